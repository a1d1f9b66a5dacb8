import zipfile
from datetime import date
from xml.etree import ElementTree

import pytest
from python_calamine import CalamineWorkbook

from question_bank.errors import InputError
from question_bank.quiz_file import built_in_quiz
from question_bank.student import Student
from quizgen import issuing
from quizgen.classroom.answer_entry.files import write_answer_entry

ADA = Student("Ada Sample", "ada@example.edu", "007")
BO = Student("Bo Example", "bo@example.edu", "008")
PARTS = ["1a slope", "1b intercept", "1c prediction", "1d residual", "1e R²"]
MARKS = ["mark 1a", "mark 1b", "mark 1c", "mark 1d", "mark 1e"]
XML = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"


def assigned(*students, copies=0):
    return issuing.with_sheets(issuing.start(built_in_quiz("basics"), "entry"), students, copies)


def cells(path, tab=0):
    return (
        CalamineWorkbook.from_path(path)
        .get_sheet_by_index(tab, load_merged_cells=False)
        .to_python()
    )


def xml(path, member):
    with zipfile.ZipFile(path) as archive:
        return ElementTree.fromstring(archive.read(member))


def test_a_row_for_each_sheet_and_nothing_else(tmp_path):
    assignment = assigned(ADA, BO)
    workbook, _ = write_answer_entry(assignment, tmp_path)
    first, second = (sheet.code for sheet in assignment.sheets)
    assert cells(workbook) == [
        ["sheet", "name", "email", "id", *PARTS, *MARKS],
        [first, "Ada Sample", "ada@example.edu", "007", *[""] * 10],
        [second, "Bo Example", "bo@example.edu", "008", *[""] * 10],
    ]


@pytest.mark.parametrize(
    ("students", "copies", "details"),
    [([Student(id="7")], 0, ["id"]), ([], 2, ["name"]), ([Student(id="7")], 1, ["name", "id"])],
)
def test_only_the_details_in_use(tmp_path, students, copies, details):
    workbook, _ = write_answer_entry(assigned(*students, copies=copies), tmp_path)
    assert cells(workbook)[0] == ["sheet", *details, *PARTS, *MARKS]


def test_every_cell_is_text_under_frozen_headings(tmp_path):
    workbook, _ = write_answer_entry(assigned(ADA), tmp_path)
    tab = xml(workbook, "xl/worksheets/sheet1.xml")
    formats = [
        style.get("numFmtId") for style in xml(workbook, "xl/styles.xml").find(f"{XML}cellXfs")
    ]
    used = [cell.get("s") for cell in tab.iter(f"{XML}c")]
    assert len(used) == 2 * 14
    used += [column.get("style") for column in tab.iter(f"{XML}col")]
    assert {formats[int(style)] for style in used} == {"49"}  # the standard's number for text
    pane = next(tab.iter(f"{XML}pane"))
    assert (pane.get("state"), pane.get("ySplit")) == ("frozen", "1")


@pytest.mark.parametrize("name", ["=1+1", "+Ada", "-Ada", "@Ada", "{=A1}", "<r><t>A&</t></r>"])
def test_a_name_stays_text(tmp_path, name):
    workbook, _ = write_answer_entry(assigned(Student(name)), tmp_path)
    assert cells(workbook)[1][1] == name
    assert not list(xml(workbook, "xl/worksheets/sheet1.xml").iter(f"{XML}f"))


def test_form_titles_hold_for_any_sheet(tmp_path):
    _, form = write_answer_entry(assigned(ADA), tmp_path)
    assert form.read_text("utf-8").splitlines()[3:] == ["Sheet code", "Email", *PARTS]


def test_a_workbook_with_every_sheet_is_not_touched(tmp_path, workbook_file):
    assignment = assigned(ADA)
    typed = workbook_file(Mine=[["Sheet", "1a"], [assignment.sheets[0].code.lower(), "9/10"]])
    before = typed.rename(tmp_path / "answers.xlsx").read_bytes()
    workbook, _ = write_answer_entry(assignment, tmp_path)
    assert workbook.read_bytes() == before
    assert not (tmp_path / "earlier").exists()


def test_a_late_student_gets_a_row_and_nothing_typed_is_lost(tmp_path, workbook_file):
    assignment = assigned(ADA, BO)
    ada, bo = (sheet.code for sheet in assignment.sheets)
    headings = ["1b my own title", "sheet", "1a slope", "1c prediction", "remarks"]
    row = ["9/10", ada, 0.9, date(2026, 9, 10), "late"]
    typed = workbook_file(Mine=[["Year 12"], headings, row], Notes=[["see me"]])
    before = typed.rename(tmp_path / "answers.xlsx").read_bytes()
    workbook, _ = write_answer_entry(assignment, tmp_path)
    title, new_headings, first, second = cells(workbook)
    assert title[0] == "Year 12"
    assert new_headings == [*headings, "name", "email", "id", *PARTS[3:], *MARKS]
    assert first[:5] == row
    assert second[:8] == ["", bo, "", "", "", "Bo Example", "bo@example.edu", "008"]
    assert cells(workbook, 1) == [["see me"]]
    assert (tmp_path / "earlier" / "answers-1.xlsx").read_bytes() == before


def test_a_damaged_workbook_is_left_alone(tmp_path):
    (tmp_path / "answers.xlsx").write_bytes(b"PK\x03\x04 cut short")
    with pytest.raises(InputError, match="left as it is"):
        write_answer_entry(assigned(ADA), tmp_path)
    assert (tmp_path / "answers.xlsx").read_bytes() == b"PK\x03\x04 cut short"


def test_edited_form_questions_are_kept(tmp_path):
    _, form = write_answer_entry(assigned(ADA), tmp_path)
    form.write_bytes(b"my own")
    write_answer_entry(assigned(ADA), tmp_path)
    assert [path.read_bytes() for path in tmp_path.glob("earlier/*.txt")] == [b"my own"]
