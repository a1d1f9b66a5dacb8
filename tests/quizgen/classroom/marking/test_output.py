import csv
from pathlib import Path

import openpyxl
import pypdfium2

from question_bank.student import Student

RESULTS = Path("hw/results")
CLASS = (
    "sheet,name,1a,1b,1c",
    "FFFFFFFX,Sam New,-2.1,12.3,0.959",
    "DDDDDDDQ,,2.5,-0.5,0.123456",
    "AAAAAAAA,,0.8,1.6,0.9",
)


def pages(path):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path)]


def marks():
    with (RESULTS / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_marks_are_in_roster_order_and_missing_is_not_zero(room):
    room.grade(*CLASS)
    expected = [("Ada Sample", "1"), ("José Núñez", ""), ("Zoë O'Test", "2"), ("Sam New", "3")]
    assert [(row["name"], row["score"]) for row in marks()] == expected
    tab = openpyxl.load_workbook(RESULTS / "marks.xlsx").active
    assert [cell.value for cell in tab["G"]] == ["score", 1, None, 2, 3]
    assert tab["C2"].value == "007"
    assert not list(RESULTS.rglob("*.pdf")) + list(RESULTS.rglob("*.html"))


def test_what_students_type_stays_text_and_never_chooses_a_path(room):
    names = ["=1+1", "@x", "../../up", "<r><script>", "#panic()"]
    rows = (f"FFFFFFFX,{name},<b>,1,1" for name in names)
    assert room.run(room.write("r.csv", CLASS[0], *rows)).status == 0
    assert [row["name"] for row in marks()[3:5]] == ["'=1+1", "'@x"]
    cells = openpyxl.load_workbook(RESULTS / "marks.xlsx").active["A"][4:]
    assert [(cell.value, cell.data_type) for cell in cells] == [(name, "s") for name in names]
    own = list((RESULTS / "feedback").glob("*.html"))
    assert len(own) == len(names)
    assert not any(tag in page.read_text("utf-8") for page in own for tag in ("<b>", "<script>"))


def test_feedback_is_private_even_on_a_borrowed_sheet(room):
    room.run(room.write("r.csv", *CLASS, "AAAAAAAA,José Núñez,0.9,1.3,0.7531"), "--allow-swaps")
    secrets = {"Ada": "0.8", "Zoë": "0.123456", "José": "0.7531", "Sam New": "12.3"}
    for owner, answer in secrets.items():
        (html,) = (RESULTS / "feedback").glob(f"{owner[:3]}*.html")
        printed = " ".join(pages(html.with_suffix(".pdf")))
        assert owner in printed
        assert answer in printed
        for other in secrets.keys() - {owner}:
            assert other not in printed + html.read_text("utf-8")
        for unique in {"0.123456", "0.7531"} - {answer}:
            assert unique not in printed + html.read_text("utf-8")


def test_a_wrong_line_is_drawn_against_the_right_one(room):
    room.run(room.write("r.csv", *CLASS, "CCCCCCCJ,,1,900,"), "--format", "html")
    drawn = {
        page.name[:3]: (">Your line<" in text, "too far above" in text)
        for page in (RESULTS / "feedback").iterdir()
        if (text := page.read_text("utf-8"))
    }
    assert drawn == {
        "Ada": (True, False),
        "Jos": (False, True),
        "Zoë": (False, False),
        "Sam": (False, False),
    }


def test_the_print_file_starts_each_student_on_a_new_leaf_and_is_split_by_section(room):
    room.run(room.write("r.csv", *CLASS, "CCCCCCCJ,,1.4,1.5,0.7"))
    printed = pages(RESULTS / "feedback-to-print-7A.pdf")
    assert [number for number, page in enumerate(printed) if "Your mark" in page] == [0, 2]
    assert "Zoë" not in " ".join(printed)
    assert "1 marked" in pages(RESULTS / "report-7B.pdf")[0]


def test_the_report_is_one_page_with_rates_mistakes_and_who_made_them(room):
    room.run(room.write("r.csv", *CLASS))
    (page,) = pages(RESULTS / "report.pdf")
    for words in (
        "mean is 67%",
        "1c R² 33%",
        "Judge a model 33%",
        "r in place of R²",
        "Ada Sample",
    ):
        assert words in page


def test_a_character_with_no_font_does_not_stop_the_class(room):
    room.set_up(students={"AAAAAAAA": Student("Ada \U00013000\U0001e900")})
    result = room.run(room.write("r.csv", CLASS[0], "AAAAAAAA,,\U00016fe1,1.3,0.81"))
    assert (result.status, "1 marked" in pages(RESULTS / "report.pdf")[0]) == (0, True)


def test_one_students_feedback_is_printed_alone(room):
    room.grade(*CLASS)
    room.run("--student", "Sam New")
    assert [path.name for path in RESULTS.rglob("*.pdf")] == ["Sam-New-FFFFFFFX.pdf"]


def test_feedback_for_a_name_that_was_corrected_is_removed(room):
    for name in ("Sam Nwe", "Sam New"):
        file = room.write("r.csv", *CLASS[::2], f"FFFFFFFX,{name},1,2,0.5")
        room.run(file, "--format", "html")
    assert [path.name for path in RESULTS.glob("feedback/Sam*")] == ["Sam-New-FFFFFFFX.html"]


def test_marks_that_the_teacher_edited_are_kept(room):
    room.grade(*CLASS)
    room.write(RESULTS / "marks.csv", "my own notes")
    assert "marks-edited-1.csv" in room.again().notes
    assert (RESULTS / "marks-edited-1.csv").read_text("utf-8") == "my own notes\n"
    assert len(marks()) == 4


def test_the_gradebook_gets_only_marks_that_are_final(room):
    download = room.write(
        "download.csv",
        "First name,Last name,Email address,Quiz: Lines (Real),Last downloaded from this course",
        "Ada,Sample,ada@example.org,-,1",
        "José,Núñez,jose@example.org,2,1",
        "Zoë,O'Test,zoe@example.org,-,1",
    )
    rows = ("AAAAAAAA,,0.9,1.3,0.5", "DDDDDDDQ,,2-May,-0.5,0.698")
    outcome = room.grade(CLASS[0], *rows, options=["--gradebook", download, "--maximum", "6"])
    _, *uploaded = csv.reader((RESULTS / "gradebook-upload.csv").read_text("utf-8").splitlines())
    assert [("ada@example.org" in row, float(row[-1])) for row in uploaded] == [(True, 4)]
    assert "not final" in outcome.notes


def test_a_gradebook_run_prints_feedback_again_only_if_it_would_differ(room):
    options = "--gradebook", room.write("g.csv", "Name", "Ada Sample"), "--format", "html"

    def is_printed(*arguments):
        return "report.html" in room.run(*arguments, *options).out

    assert is_printed(room.write("r.csv", *CLASS))
    assert not is_printed()
    room.write("hw/overrides.csv", "student,part,mark,reason", "Sam New,1a,1,Neat work")
    room.again()
    assert is_printed()
    assert is_printed("--large-print")
