"""Each limit on a table from both sides, and small workbooks that open into huge ones."""

import io

import pytest
import xlsxwriter

from question_bank.errors import InputError
from quizgen.classroom.roster import read_roster
from quizgen.tables import data_file, reading, rows, text_tables, workbook_size, workbooks
from tests.fuzz.table_files import ods_members, xlsx_members, zipped

NAMES = [["Name"], ["Ada"]]


@pytest.fixture
def read(tmp_path):
    def rows_of(content, **options):
        path = tmp_path / "table"
        path.write_bytes(content)
        return next(reading.read_grids(path, **options)).rows

    return rows_of


def shared_text(uses):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as workbook:
        workbook.add_worksheet().write_column(0, 0, ["a" * 32_000] * uses)
    return content.getvalue()


def test_file_size(read, monkeypatch):
    monkeypatch.setattr(reading, "MAX_FILE_MB", 1)
    assert len(read(b"Name\nAda".ljust(2**20))) == 2
    with pytest.raises(InputError, match="larger than 1 MB"):
        read(b"Name\nAda".ljust(2**20 + 1))


def test_rows(text_file):
    def table(count):
        return reading.read_table(text_file("Name\n" + "a\n" * count), lambda row: "Name" in row)

    assert len(table(100_000).rows) == 100_000
    with pytest.raises(InputError, match="more than 100,000 rows"):
        table(100_001)


def test_lines_with_the_blank_ones(read, monkeypatch):
    monkeypatch.setattr(text_tables, "_MAX_LINES", 1000)
    assert len(read(b"Name" + b"\n" * 1000)) == 1
    with pytest.raises(InputError, match="rows, which is the limit"):
        read(b"Name" + b"\n" * 1001)


def test_rows_above_the_headings(text_file):
    def table(titles):
        return reading.read_table(
            text_file("Title\n" * titles + "Name\n"), lambda row: "Name" in row
        )

    assert len(table(49).above) == 49
    with pytest.raises(InputError, match="near its top"):
        table(50)


def test_open_quotation_marks(read):
    def table(count):
        return read(b"Name,1a\n" + b'Ada,"5\n' * count, keeps_unclosed=True)

    assert len(table(10)) == 11
    with pytest.raises(InputError, match="row 12: a quotation mark"):
        table(11)


def test_typed_numbers():
    assert len(data_file.read_numbers("1," * 100_000, "--x")) == 100_000
    with pytest.raises(InputError, match="more than 100,000 numbers"):
        data_file.read_numbers("1," * 100_001, "--x")


@pytest.mark.parametrize(
    "table",
    [
        pytest.param(lambda height: b"a,b,c,d,e\n" * height, id="csv"),
        pytest.param(lambda height: zipped(xlsx_members(NAMES, [f"E{height}"])), id="xlsx"),
        pytest.param(lambda height: zipped(ods_members(NAMES, height - 1, 5)), id="ods"),
    ],
)
def test_cells(read, monkeypatch, table):
    monkeypatch.setattr(rows, "MAX_CELLS", 100)
    assert read(table(20))[-1].number == 20
    with pytest.raises(InputError, match="more than 100 cells"):
        read(table(21))


def test_one_endless_line_is_refused_before_it_is_cut_up(read, monkeypatch):
    monkeypatch.delattr(text_tables, "_rows_alike")
    with pytest.raises(InputError, match="5,000,000 cells"):
        read(b"a," * 5_000_001)


def test_unpacked_size(read, monkeypatch):
    monkeypatch.setattr(workbook_size, "MAX_UNPACKED_MB", 1)
    members = xlsx_members(NAMES)
    room = 2**20 - sum(map(len, members.values()))
    assert len(read(zipped(members | {"padding": " " * room}))) == 2
    with pytest.raises(InputError, match="more than 1 MB"):
        read(zipped(members | {"padding": " " * (room + 1)}))


BOMBS = {
    "last cell": (lambda: zipped(xlsx_members(NAMES, ["XFD1048576"])), "5,000,000 cells"),
    "far cell": (lambda: zipped(xlsx_members(NAMES, ["XFD6000"])), "5,000,000 cells"),
    "repeated cell": (lambda: zipped(ods_members(NAMES, 6000, 16_000)), "5,000,000 cells"),
    "repeated text": (lambda: zipped(ods_members([["a" * 30_000]], 1000, 1000)), "250 MB"),
    "shared text": (lambda: shared_text(10_000), "250 MB"),
}


@pytest.mark.parametrize(("bomb", "limit"), BOMBS.values(), ids=BOMBS)
def test_a_small_workbook_that_would_fill_memory_is_never_opened(read, monkeypatch, bomb, limit):
    monkeypatch.delattr(workbooks, "CalamineWorkbook")
    with pytest.raises(InputError, match=limit):
        read(bomb())


def test_formatting_far_from_the_table_costs_nothing(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "class.xlsx") as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_column("A1", ["Name", "Ada"])
        sheet.write_blank("XFD1048576", None, workbook.add_format({"bold": True}))
    assert [student.name for student in read_roster(tmp_path / "class.xlsx")] == ["Ada"]


def test_a_number_too_large_for_its_time_format(read):
    with pytest.raises(InputError, match="format it as a number"):
        read(zipped(xlsx_members([["1e15"]], style=2)))


def test_a_date_that_makes_the_library_panic(read):
    with pytest.raises(InputError, match=r"is damaged|format it as a number"):
        read(zipped(xlsx_members([["-1e100"]], style=1)))


@pytest.mark.parametrize("offset", [6, 8, 10, 16], ids=["version", "flags", "method", "checksum"])
def test_a_damaged_archive(read, offset):
    content = bytearray(zipped(xlsx_members(NAMES)))
    content[content.rindex(b"PK\x01\x02") + offset] ^= 0x71
    with pytest.raises(InputError, match="is damaged"):
        read(bytes(content))
