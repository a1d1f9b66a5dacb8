import pytest

from question_bank.errors import InputError
from question_bank.student import Student
from quizgen.classroom.roster import read_roster

ADA, EMAIL = "Ada Sample", "ada@example.edu"

PLATFORMS = {
    "moodle participants": (
        f'\ufeff"First name","Last name","Email address",Groups\nAda,Sample,{EMAIL},"Lab 1"\n',
        Student(ADA, EMAIL, None, "Lab 1"),
    ),
    "moodle gradebook": (
        '"First name","Last name","ID number",Institution,Department,"Email address"\n'
        f"Ada,Sample,007,,,{EMAIL}\n",
        Student(ADA, EMAIL, "007"),
    ),
    "canvas": (
        "Student,ID,SIS User ID,SIS Login ID,Section,Essay (12)\n,,,,,Manual Posting\n"
        f'    Points Possible,,,,,5.00\n"Sample, Ada",31,007,{EMAIL},Lab 1,4.00\n'
        '"Student, Test",32,,ab12,Lab 1,\n',
        Student(ADA, EMAIL, "007", "Lab 1"),
    ),
    "classroom": (
        'Last Name,First Name,Email Address,Essay\nDate,,,"May 4, 2026"\nPoints,,,5.0\n'
        f"Sample,Ada,{EMAIL},4.0\n",
        Student(ADA, EMAIL),
    ),
    "blackboard": (
        '"Last Name","First Name","Username","Student ID","Essay [Total Pts: 5 Score] |12"\n'
        '"Sample","Ada","asample","",""\n"Teacher_PreviewUser","A","t_previewuser","",""\n',
        Student(ADA, None, "asample"),
    ),
    "brightspace": (
        "OrgDefinedId,Username,Last Name,First Name,Email,End-of-Line Indicator\r\n"
        f"#007,#asample,Sample,Ada,{EMAIL},#\r\n",
        Student(ADA, EMAIL, "007"),
    ),
    "with staff": ("Name,Role\nA Teacher,Instructor\nAda Sample,Student\n", Student(ADA)),
    "with several roles": (
        'Name,Roles\nA Teacher,"Teacher, Manager"\nAda Sample,"Student, Non-editing teacher"\n',
        Student(ADA),
    ),
    "with details above": (
        f"Name,Statistics 1\n\nName,Email\n{ADA},{EMAIL}\nName,Email\nTotal,1\n",
        Student(ADA, EMAIL),
    ),
    "no headings": (f"{ADA},{EMAIL}\n", Student(ADA, EMAIL)),
    "comma in the only column": ("Name\nSample, Ada\n", Student("Sample, Ada")),
}


@pytest.mark.parametrize(("text", "student"), PLATFORMS.values(), ids=PLATFORMS)
def test_layouts(text_file, text, student):
    assert read_roster(text_file(text)) == (student,)


@pytest.mark.parametrize("top", ["", "Name\n", "STUDENTS\n", "Class 9B\n\n", "# Saved: today\n"])
def test_one_column_of_names(text_file, top):
    assert read_roster(text_file(f"{top}{ADA}\nBo Li\n")) == (Student(ADA), Student("Bo Li"))


@pytest.mark.parametrize(
    ("name", "encoding", "read_as"),
    [
        ("José Müller", "cp1252", "José Müller"),
        ("Pavel Dvořák", "cp1250", "Pavel Dvoøák"),
        ("José Sample", "mac_roman", "JosŽ Sample"),
    ],
)
def test_accents_from_a_code_page_are_shown_with_the_cure(
    text_file, caplog, name, encoding, read_as
):
    students = read_roster(text_file(f"Name\n{ADA}\n{name}\n", encoding))
    assert students == (Student(ADA), Student(read_as))
    (note,) = caplog.messages
    assert f"“{read_as}”" in note and "CSV UTF-8" in note and ADA not in note


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("Name\nZoë\n", "utf-8"), ("Name\nZoë\n", "utf-16"), ("Name,Fee\nAda,£2\n", "cp1252")],
)
def test_names_that_are_sure_need_no_note(text_file, caplog, text, encoding):
    assert read_roster(text_file(text, encoding))
    assert not caplog.messages


def test_workbook_ids_stay_whole(workbook_file):
    path = workbook_file(Notes=[["Read me"]], List=[["Name", "ID"], [ADA, 20260001]])
    assert read_roster(path) == (Student(ADA, id="20260001"),)


def test_namesakes_with_ids_are_two_students(text_file):
    assert [s.id for s in read_roster(text_file("Name,ID\nBo,1\nBo,2\n"))] == ["1", "2"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Name,ID\nAda,1\n\nBo,1\n", "rows 2 and 4 have the same id"),
        ("ID,Email\n1,a@example.edu\n2,A@example.edu\n", "rows 2 and 3 have the same email"),
        ("Name,Class\nBo Li,A\nbo  li,B\n", "rows 2 and 3 have the same name"),
        ("Name,Email\n", "lists no students"),
        ("Name,Email\nSample, Ada,a@example.edu\n", "row 2 has 3 cells"),
        ("Sample,Ada\nLi,Bo\n", "row 1: it is not clear"),
        ("Autumn\n\nAda\nBo\n", "row 1 could be a title"),
    ],
)
def test_refusals(text_file, text, message):
    with pytest.raises(InputError, match=message):
        read_roster(text_file(text))


def test_limit(text_file):
    text = "ID\n" + "".join(f"{number}\n" for number in range(10_000))
    assert len(read_roster(text_file(text))) == 10_000
    with pytest.raises(InputError, match="more than 10,000 students"):
        read_roster(text_file(text + "last\n"))


def test_a_tab_for_each_class(workbook_file):
    first, second = [["Name", "ID"], [ADA, 1]], [["ID", "Name"], [2, ADA]]
    marks = [["Name", "Mark"], [ADA, 5]]
    path = workbook_file(Notes=[["Read me"]], Red=first, Blue=second, Marks=marks)
    assert read_roster(path) == (Student(ADA, None, "1", "Red"), Student(ADA, None, "2", "Blue"))


def test_a_tab_that_lists_the_class_again_is_no_section(workbook_file):
    rows = [["Name"], [ADA]]
    assert read_roster(workbook_file(Autumn=rows, Spring=rows)) == (Student(ADA),)


@pytest.mark.parametrize(
    ("red", "blue", "message"),
    [
        ([["Name"], [ADA]], [["Name"], ["Bo"], [ADA]], "“Red”, row 2 and .*“Blue”, row 3"),
        ([["Name", "ID"], [ADA, 1]], [["Name", "ID"], ["Bo", 1]], "“Blue”, row 2: “Bo” has the id"),
        ([["Al"], ["Bo"], ["Cy"]], [["Di"], ["Ed"], ["Flo"]], "several sheets and no headings"),
    ],
)
def test_doubtful_tabs_lose_nobody(workbook_file, red, blue, message):
    with pytest.raises(InputError, match=message):
        read_roster(workbook_file(Red=red, Blue=blue))


@pytest.mark.parametrize("between", ["\nYear 9 Set 2\nName\n", "Class 9B\n", "Name\n"])
def test_the_title_of_a_second_class_is_no_student(text_file, between):
    students = read_roster(text_file(f"Class 9A\nName\n{ADA}\n{between}Bo Li\n"))
    assert students == (Student(ADA), Student("Bo Li"))
