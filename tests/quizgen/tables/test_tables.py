import subprocess
import sys
import zipfile
from datetime import date, datetime

import pytest

from question_bank.errors import InputError
from quizgen.tables.reading import read_table
from quizgen.tables.rows import DateCell, column_letter, column_number
from quizgen.tables.text_tables import TextForm


def read(path):
    return read_table(path, lambda cells: "Name" in cells, "a Name heading")


def numbered(table):
    return [(row.number, *row.cells) for row in table.rows]


@pytest.mark.parametrize("separator", [",", ";", "\t", "|", ", "])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_separators_and_line_ends(text_file, separator, line_end):
    text = 'Name~Mark$"Sample, Ada"~"0,9"$$Bo~1$'.replace("~", separator).replace("$", line_end)
    assert numbered(read(text_file(text))) == [(2, "Sample, Ada", "0,9"), (4, "Bo", "1")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("cell", ["Zoë", "Renée", "Søren Åberg", "João O’Neil", "£2", "–3 °C"])
def test_short_western_files(text_file, encoding, cell):
    assert numbered(read(text_file(f"Name\n{cell}\n", encoding))) == [(2, cell)]


@pytest.mark.parametrize("cell", ["−980.25", "王小明 Иван Zoë"])
def test_utf8_is_never_taken_for_a_code_page(text_file, cell):
    assert numbered(read(text_file(f"Name,Price\n1.5,{cell}\n"))) == [(2, "1.5", cell)]


def test_titles_repeated_and_multi_line_headings_and_ragged_rows(text_file):
    table = read(text_file('Term 1\n\n,Name,"Slope\nof line",3.0,3.0\n,Ada\n,Bo,1,2,3,4\n'))
    assert [(row.number, row.cells) for row in table.above] == [(1, ("Term 1",))]
    assert table.headings == ("", "Name", "Slope\nof line", "3.0", "3.0")
    short, long = table.rows
    assert (short.number, short.cell(1), short.cell(4)) == (4, "Ada", "")
    with pytest.raises(InputError, match="row 5 has 6 cells under 5 headings"):
        table.check_fits(long)


def test_sep_line_decides_and_has_no_row_number(text_file):
    assert numbered(read(text_file("sep=;\nName\nSample, Ada\n"))) == [(2, "Sample, Ada")]


@pytest.mark.parametrize(
    ("text", "encoding", "form"),
    [
        ('"Name"\t"Mark"\n"Zoë"\t"1"\n', "utf-16", TextForm("\t", "utf_16", "\n", True)),
        ("Name;Mark\r\nZoë;1\r\n", "utf-8-sig", TextForm(";", "utf_8_sig", "\r\n", False)),
        ("Name,Mark\nZoë,1\n", "cp1252", TextForm(",", "cp1252", "\n", False)),
        ("Name,Mark\nAda,1\n", "ascii", TextForm(",", "utf_8", "\n", False)),
    ],
)
def test_form_is_kept_for_writing_back(text_file, text, encoding, form):
    assert read(text_file(text, encoding, "grades.xls")).text_form == form


def test_workbook_cells_on_a_later_sheet(workbook_file):
    values = [3.0, 0.1 + 0.2, 1e-7, 123456789012, "007", date(2026, 9, 10)]
    moment = datetime(2026, 10, 5, 14, 5, 7)
    table = read(
        workbook_file(
            Blank=[], Notes=[["Read me"]], Marks=[[], [None, "Name"], [None, *values, moment]]
        )
    )
    (row,) = table.rows
    assert (table.sheet_name, row.number) == ("Marks", 3)
    assert row.cells[:6] == ("", "3", "0.3", "0.0000001", "123456789012", "007")
    assert [cell for cell in row.cells if isinstance(cell, DateCell)] == [
        "2026-09-10",
        "2026-10-05 14:05:07",
    ]


def test_ods(tmp_path):
    path = tmp_path / "table.ods"
    cells = [
        'office:value-type="string" office:string-value="Name"',
        'office:value-type="float" office:value="2.5"',
    ]
    rows = "".join(f"<table:table-row><table:table-cell {c}/></table:table-row>" for c in cells)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="A">{rows}</table:table>')
    assert numbered(read(path)) == [(2, "2.5")]


def test_a_stray_quote_within_a_line_is_harmless(text_file):
    assert numbered(read(text_file('Name\nAda "Addy" Sample\n'))) == [(2, 'Ada "Addy" Sample')]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        pytest.param(b"", "is empty", id="empty"),
        pytest.param(b"\n,,\n", "is empty", id="blank"),
        pytest.param(bytes(range(256)), "is not a table", id="binary"),
        pytest.param(b"%PDF-1.7\nName\n", "is not a table", id="pdf"),
        pytest.param("Name\nИван Примеров\n".encode("cp1251"), "unusual encoding", id="cp1251"),
        pytest.param(b"PK\x03\x04broken", "is damaged", id="damaged xlsx"),
        pytest.param(b"\xd0\xcf\x11\xe0broken", "is damaged", id="damaged xls"),
        pytest.param(b"a,b\n1,2\n", "no row with a Name heading", id="no header"),
        pytest.param(b'Name,ID\nAda,1\n"Bo,2\nCy,3\n', "row 3: a quotation", id="open quote"),
        pytest.param(b'Name,ID\n"Bo,2\n"Cy",3\n', "row 2: a quotation", id="closed by another"),
        pytest.param(b'Name,ID\n"Bo,2', "row 2: a quotation", id="open in last row"),
    ],
)
def test_refusals(tmp_path, content, message):
    path = tmp_path / "table.csv"
    path.write_bytes(content)
    with pytest.raises(InputError, match=rf"table\.csv.*{message}"):
        read(path)


def test_missing_file_folder_and_oversized_file(tmp_path):
    path = tmp_path / "big.csv"
    with pytest.raises(InputError, match="no file at"):
        read(path)
    with pytest.raises(InputError, match="is a folder"):
        read(tmp_path)
    with path.open("wb") as file:
        file.truncate(51 * 1024 * 1024)
    with pytest.raises(InputError, match="larger than 50 MB"):
        read(path)


def test_column_letters():
    assert [column_letter(i) for i in (0, 25, 26, 701, 702)] == ["A", "Z", "AA", "ZZ", "AAA"]
    assert [column_number(name) for name in ("A", "Z", "AA", "XFD")] == [0, 25, 26, 16_383]


def test_slow_libraries_are_not_imported_at_start():
    code = (
        "import sys, quizgen.classroom.roster, quizgen.tables.data_file;"
        "print({'sympy', 'python_calamine', 'charset_normalizer'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
