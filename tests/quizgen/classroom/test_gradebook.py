"""Each expected upload is written out by hand, from the rules of the platform's importer."""

import pytest

from question_bank.errors import InputError
from question_bank.student import Student
from quizgen.classroom.gradebooks.filling import Mark, fill_gradebook

ADA = Student("Ada Sample", "ada@example.edu", "007")
BO = Student("Bo Example", "bo@example.edu", "008")
MARKS = [Mark(BO, 0, 5), Mark(ADA, 4, 5)]

MOODLE = """\
"First name","Last name","ID number",Institution,"Email address","Quiz: Essay (Real)",\
"Quiz: Lines (Real)","Quiz: Lines (Percentage)","Course total (Real)",\
"Last downloaded from this course"
Ada,Sample,007,,ada@example.edu,9.00,-,-,9.00,1790000000
Bo,Example,,,BO@example.edu,-,-,-,-,1790000000
Cy,Absent,009,,cy@example.edu,7.00,3.00,60.00 %,10.00,1790000000
"""
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Notes,Essay (50),Lines (51),Current Score
,,,,,,,Manual Posting,
    Points Possible,,,,,,10.00,3.00,(read only)
"Absent, Cy",13,009,cy@example.edu,A,,7.00,3.00,76.92
"Sample, Ada",11,007,ada@example.edu,A,keen,9.00,,90.00
"Example, Bo",12,008,bo@example.edu,A,,EX,,
"Student, Test",99,,0123abc,A,,,,
"""
CANVAS_UPLOAD = """\
Student,ID,SIS User ID,SIS Login ID,Section,Lines (51)
"Sample, Ada",11,007,ada@example.edu,A,2.4
"Example, Bo",12,008,bo@example.edu,A,0
"""
BLACKBOARD = """\
"Last Name","First Name","Username","Student ID","Last Access","Availability",\
"Total [Total Pts: up to 30 Score] |70","Essay [Total Pts: 10 Letter] |71",\
"Lines [Total Pts: 20 Score] |72"
"Sample","Ada","asample","007","2026-10-05 14:05:07","Yes","9.00","A",""
"Example","Bo","bexample","008","","Yes","","","Needs Grading"
"Absent","Cy","cabsent","009","","Yes","3.00","","3.00"
"""
BLACKBOARD_UPLOAD = """\
"Last Name","First Name","Username","Student ID","Lines [Total Pts: 20 Score] |72"
"Sample","Ada","asample","007","16"
"Example","Bo","bexample","008","0"
"""
BRIGHTSPACE = """\
OrgDefinedId,Username,Last Name,First Name,Email,\
Lines Points Grade <Numeric MaxPoints:10 Weight:5>,Lines Scheme Symbol,\
Calculated Final Grade Numerator,End-of-Line Indicator
#007,#asample,Sample,Ada,ada@example.edu,,,9,#
#008,#bexample,Example,Bo,bo@example.edu,,,0,#
#009,#cabsent,Absent,Cy,cy@example.edu,3,F,3,#
"""
CLASSROOM = """\
Last Name,First Name,Email Address,Lines
Date,,,"Oct 5, 2026"
Points,,,100.0
Sample,Ada,ada@example.edu,
Absent,Cy,cy@example.edu,30.0
Example,Bo,bo@example.edu,
"""


@pytest.fixture
def fill(text_file):
    def run(download, marks=MARKS, title="Lines", encoding="utf-8", **options):
        return fill_gradebook(text_file(download, encoding), title, marks, **options)

    return run


def lines(filled):
    return filled.content.decode("utf-8-sig").splitlines()


def left_out(filled):
    return [
        note.split("“")[1].split("”")[0] for note in filled.notes if note.startswith("Left out")
    ]


def said(filled):
    return " ".join(filled.notes)


def test_moodle_gets_no_blank_key_and_no_time_stamp(fill):
    assert fill(MOODLE).content.decode() == (
        "First name,Last name,Email address,Quiz: Lines (Real)\n"
        "Ada,Sample,ada@example.edu,4\nBo,Example,BO@example.edu,0\n"
    )


def test_moodle_does_not_give_the_maximum(fill):
    assert "already holds a grade of 9" in said(fill(MOODLE, column="essay"))
    assert lines(fill(MOODLE, maximum=10))[1].endswith(",8")


def test_moodle_in_another_language_gets_commas_and_points(fill):
    download = (
        "Vorname;Nachname;E-Mail-Adresse;Test: Lines (Punkte);Zuletzt geladen\n"
        "Ada;Sample;ada@example.edu;1,50;1790000000\nBo;Example;bo@example.edu;-;1790000000\n"
    )
    filled = fill(download, [Mark(ADA, 2.5, 5)])
    assert lines(filled)[1:] == ["Ada,Sample,ada@example.edu,2.5"]
    assert "In Moodle" in filled.notes[-1]


def test_canvas(fill):
    filled = fill(CANVAS)
    assert filled.content.decode() == CANVAS_UPLOAD
    assert "from out of 5 to out of 3" in said(filled)
    assert "Cy Absent" in said(filled)


def test_canvas_retyped_with_wide_brackets(fill):
    assert fill(CANVAS.replace("(51)", "（51）")).content.decode() == CANVAS_UPLOAD


def test_canvas_keeps_semicolons_and_decimal_commas(fill):
    download = "Student;ID;Section;Lines (51)\nPoints Possible;;;3,00\nSample, Ada;11;A;\n"
    filled = fill(download, encoding="utf-8-sig")
    assert filled.content.decode() == "\ufeffStudent;ID;Section;Lines (51)\nSample, Ada;11;A;2,4\n"


def test_canvas_saved_again_as_a_workbook(workbook_file):
    rows = [
        ["Autumn term"],
        ["SECTION", "student", "id", "Lines (51)"],
        ["", "Points Possible", "", 3],
        ["A", "Sample, Ada", 11, ""],
    ]
    filled = fill_gradebook(workbook_file(Grades=rows), "Lines", MARKS)
    assert filled.content.decode() == 'Student,ID,Section,Lines (51)\n"Sample, Ada",11,A,2.4\n'


@pytest.mark.parametrize("cell", ["EX", "ex", "N/A"])
def test_an_excused_student_is_left_out(fill, cell):
    filled = fill(CANVAS.replace("EX", cell), column="Essay")
    assert lines(filled)[1:] == ['"Sample, Ada",11,007,ada@example.edu,A,8']
    assert left_out(filled) == ["Bo Example"]
    assert "“Ada Sample” from 9 to 8" in said(filled)


@pytest.mark.parametrize(
    ("title", "heading"),
    [("Fits", "Fits"), ("Fits (50)", "Fits [50]"), ("Final Score test", "Final score test")],
)
def test_a_new_canvas_column_has_its_maximum_and_no_ones_id(fill, title, heading):
    header, points, ada, _ = lines(fill(CANVAS, title=title))
    assert header.endswith(f",Section,{heading}")
    assert (points, ada[-2:]) == ("    Points Possible,,,,,5", ",4")


def test_blackboard(fill):
    assert fill(BLACKBOARD, encoding="utf-8-sig").content == BLACKBOARD_UPLOAD.encode("utf-8-sig")


def test_blackboard_with_tabs(fill):
    filled = fill(BLACKBOARD.replace('","', '"\t"'), encoding="utf-16")
    assert filled.content.decode("utf-16") == BLACKBOARD_UPLOAD.replace('","', '"\t"')
    assert filled.file_name.endswith(".xls")


def test_brightspace_gets_its_keys_and_no_names(fill):
    assert lines(fill(BRIGHTSPACE)) == [
        "OrgDefinedId,Username,Lines Points Grade <Numeric MaxPoints:10 Weight:5>,"
        "End-of-Line Indicator",
        "#007,#asample,8,#",
        "#008,#bexample,0,#",
    ]
    assert lines(fill(BRIGHTSPACE, title="Fits"))[0].split(",")[2] == "Fits Points Grade"


def test_classroom_has_no_import(fill):
    filled = fill(CLASSROOM)
    assert lines(filled)[1:] == ["Sample,Ada,ada@example.edu,80", "Example,Bo,bo@example.edu,0"]
    assert "cannot import" in filled.notes[-1]


def test_each_mark_is_scaled_from_its_own_total_and_ties_round_up(fill):
    marks = [Mark(ADA, 1, 8), Mark(BO, 2, 3)]
    filled = fill("Name,Lines (out of 1)\nAda Sample,\nBo Example,\n", marks)
    assert lines(filled)[1:] == ["Ada Sample,0.13", "Bo Example,0.67"]


@pytest.mark.parametrize(
    ("download", "options", "message"),
    [
        (CANVAS.replace("Essay", "lines"), {}, r"2 columns.*“lines \(50\)”, “Lines \(51\)”"),
        (CANVAS, {"column": "Line"}, "no column.*“Essay”, “Lines”"),
        (CANVAS, {"column": "Current Score"}, "calculates it"),
        (CANVAS, {"title": "Notes"}, "not for grades"),
        (CANVAS, {"maximum": 10}, "out of 3, not 10"),
        (CANVAS, {"marks": []}, "no marks"),
        (CANVAS, {"marks": [Mark(Student("Di Other"), 1, 5)]}, "None of the marks.*Di Other"),
        (BLACKBOARD, {"column": "Total"}, "calculates it"),
        (BLACKBOARD, {"column": "Essay"}, "not points"),
        (BLACKBOARD.replace("Username", "Town"), {}, "no Username column"),
        (MOODLE, {"column": "Course total"}, "calculates it"),
        ("x,y\n1,2\n", {}, "no row with a heading"),
    ],
)
def test_refusals(fill, download, options, message):
    with pytest.raises(InputError, match=message):
        fill(download, **options)


def test_a_whole_heading_picks_between_columns_of_one_title(fill):
    filled = fill(CANVAS.replace("Essay", "Lines"), column="Lines (51)")
    assert filled.content.decode() == CANVAS_UPLOAD


@pytest.mark.parametrize(
    ("students", "found"),
    [
        pytest.param([Student(id="007")], ["007"], id="id"),
        pytest.param([Student(email="ADA@example.edu")], ["007"], id="email"),
        pytest.param([Student(id="asample")], ["007"], id="login"),
        pytest.param([Student("sample,  ADA")], ["007"], id="name"),
        pytest.param([Student("Ada Sample", id="7")], ["007"], id="name, and id without zeros"),
        pytest.param([Student("Ada Married", id="007")], ["007"], id="new name"),
        pytest.param([Student("Jo Twin", id="011")], ["011"], id="namesake with an id"),
        pytest.param([Student(id="7")], [], id="part of an id"),
        pytest.param([Student("Jo Twin")], [], id="namesakes there"),
        pytest.param([Student("Ada Sample"), Student("Ada Sample", id="9")], [], id="ours"),
        pytest.param([Student("Ada Sample", id="555")], [], id="another id"),
        pytest.param([Student("Ada Sample", "a@else.org")], [], id="another email"),
        pytest.param([Student(None, "ada@example.edu", "010")], [], id="id against email"),
        pytest.param([Student("Ada Sample", id="010")], [], id="id against name"),
        pytest.param([Student(id="007"), Student(id="asample")], [], id="two marks, one row"),
    ],
)
def test_matching_never_guesses(fill, students, found):
    download = (
        "ID,Username,Name,Email\n007,asample,Ada Sample,ada@example.edu\n"
        "010,jo1,Jo Twin,\n011,jo2,Jo Twin,\n008,bo,Bo Example,bo@example.edu\n"
    )
    filled = fill(download, [Mark(student, 1, 5) for student in (*students, BO)])
    assert [line.split(",")[0] for line in lines(filled)[1:]] == [*found, "008"]
    assert len(left_out(filled)) == len(students) - len(found)


def test_two_students_with_one_name_in_two_orders_keep_their_own_rows(fill):
    marks = [Mark(Student("Li Wei"), 1, 5), Mark(Student("Wei Li"), 2, 5)]
    filled = fill('Name,Lines\n"Li, Wei",\n"Wei, Li",\n', marks)
    assert lines(filled)[1:] == ['"Li, Wei",2', '"Wei, Li",1']


@pytest.mark.parametrize(("count", "ending"), [(30, "“Test 29”."), (31, "“Test 29” and 1 more.")])
def test_thirty_columns_are_offered(fill, count, ending):
    headings = ",".join(f"Test {number}" for number in range(count))
    assert fill(f"Name,{headings}\nAda Sample\n").notes[1].endswith(ending)


@pytest.mark.parametrize(("maximum", "is_taken"), [(0.01, True), (0, False), (float("nan"), False)])
def test_a_maximum_must_be_positive(fill, maximum, is_taken):
    if is_taken:
        assert lines(fill(MOODLE, maximum=maximum))[1].endswith(",0.01")
    else:
        with pytest.raises(InputError, match="maximum"):
            fill(MOODLE, maximum=maximum)


@pytest.mark.parametrize(
    ("download", "old", "new", "row"),
    [
        (CANVAS, '"Sample, Ada"', "=1+1", "'=1+1,11,007,ada@example.edu,A,2.4"),
        (CANVAS, '"Sample, Ada"', '"=""=1+1"""', "'=1+1,11,007,ada@example.edu,A,2.4"),
        (BRIGHTSPACE, "#asample", "-ada", "#007,#-ada,8,#"),
        (MOODLE, "ada@", "+ada@", "Ada,Sample, +ada@example.edu,4"),  # Moodle trims the space
        (BLACKBOARD, "asample", "@ada", '"Example","Bo","bexample","008","0"'),
    ],
)
def test_formulas_stay_text_and_keys_stay_usable(fill, download, old, new, row):
    assert lines(fill(download.replace(old, new)))[1] == row


def test_a_title_stays_text(fill):
    assert lines(fill(MOODLE, title="=A1"))[0].endswith(",'=A1")


@pytest.mark.parametrize(
    ("name", "names"), [("Zed Other", ["Ada Sample"]), ("Adá Married", []), ("AdaSample", [])]
)
def test_an_id_alone_never_overwrites_a_strangers_grade(fill, name, names):
    filled = fill(f"Name,ID,Lines\n{name},007,5\nBo Example,008,\n")
    assert left_out(filled) == names
