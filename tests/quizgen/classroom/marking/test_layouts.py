from datetime import date, datetime

import pytest

from question_bank.sheet import ChoicePart, Option

BOTH = [("Ada", 3), ("José", 2)]
MOODLE = '"Last name","First name","Email address",Status,Started,Completed,Grade/10.00'
WHEN = '"3 January 2027  1:50 AM"'

LAYOUTS = {
    "plain": ["sheet,1a,1b,1c", "AAAAAAAA,0.9,1.3,0.81", "CCCCCCCJ,1.4,1.5,0.1"],
    "titled, with semicolons": [
        "Homework 3",
        "",
        "1C R²;Q1(a) slope;Part 1b;E-mail",
        "0,81;0,9;1,3;ADA@example.org",
        "",
        "0,1;1,4;1,5;jose@example.org",
        "Average;1,15;1,4;",
    ],
    "google": [
        '"Timestamp","Username","Sheet code","Slope","Intercept","R²"',
        '"2026/10/05 2:05:07 PM GMT+2","ada@example.org","aaaa aaaa","9/10","1,3","81%"',
        '"2026/10/05 2:12:07 PM GMT+2","jose@example.org","CCCCCCCJ","1.4","1.5","0.1"',
    ],
    "google quiz": [
        "Timestamp,Total score,Sheet code,Sheet code [Score],1a,1a [Score],1a [Feedback],"
        "1b,1b [Puntuación],1c,1c [Score]",
        "10/5/2026 14:05:07,0.00 / 0,AAAAAAAA,-- / 0,0.9,-- / 0,Good,1.3,-- / 0,0.81,-- / 0",
        "10/5/2026 14:06:07,0.00 / 0,CCCCCCCJ,-- / 0,1.4,-- / 0,,1.5,-- / 0,0.1,1 / 1",
    ],
    "moodle": [
        f'{MOODLE},"Question 1","Response 1","Right answer 1"',
        f"Sample,Ada,ada@example.org,Finished,{WHEN},{WHEN},0,Sheet AAAAAAAA. FITTING a line,"
        '"part 1: 0,9; part 2: 1.3; part 3: 81%",part 1: 0.9; part 2: 1.3; part 3: 0.81',
        f"Núñez,José,jose@example.org,Finished,{WHEN},{WHEN},0,Sheet FFFFFFFX. FITTING a line,"
        "part 1: -2.1; part 2: ; part 3: 0.959,part 1: -2.1; part 2: 12.3; part 3: 0.959",
        f"O'Test,Zoë,zoe@example.org,In progress,{WHEN},-,-,Sheet HHHHHHH6.,-,-",
        f"Sample,Ada,ada@example.org,In progress,{WHEN},-,-,Sheet HHHHHHH6.,-,-",
    ],
    "canvas classic": [
        'name,id,sis_id,section,submitted,attempt,"71: Sheet FFFFFFFX. Fit.\nSlope: ",3.0,'
        '"72: Sheet HHHHHHH6. Fit.\nSlope: ",3.0,n correct,n incorrect,score',
        'José Núñez,92,1002,A,2026-10-05 14:48:07 UTC,1,"","","3.1,,0.98",2.0,1,0,2.0',
        'Ada Sample,91,007,A,2026-10-05 14:40:07 UTC,2,"-2\\,1,12\\,3,0\\,959",0.0,"","",0,1,0.0',
        'Ada Sample,91,007,A,2026-10-05 14:05:07 UTC,1,"","","",0.0,0,1,0.0',
    ],
    "canvas new quizzes": [
        "Name,ID,Submitted,Attempt,ItemID,ItemType,Sheet FFFFFFFX. Slope: `slope`,EarnedPoints,"
        "Status,OverallScore",
        'Ada Sample,91,2026-10-05 14:05:07 UTC,1,81,rich-fill-blank,"-2.1,12.3,0.959",0,Graded,0',
        'José Núñez,92,2026-10-05 14:06:07 UTC,1,81,rich-fill-blank,"-2.1,12.3,",0,Graded,0',
    ],
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_same_marks(room, layout):
    outcome = room.grade(*LAYOUTS[layout])
    assert (outcome.status, outcome.scores, outcome.missing) == (0, BOTH, ["DDDDDDDQ"])


def test_microsoft_forms_response_numbers_and_anonymous_identify_nobody(room):
    headings = ["ID", "Start time", "Completion time", "Email", "Name", "Total points", "Code"]
    headings += ["1a", "Points - 1a", "Feedback - 1a", "1b", "Points - 1b", "1c", "Points - 1c"]
    when = datetime(2026, 10, 5, 14, 5)
    answers = ["FFFFFFFX", "-2.1", 0, "No", "12.3", 0, "0.959", 0]
    rows = ([number, when, when, "anonymous", "", 0, *answers] for number in (7, 1002))
    assert room.again(room.workbook("r.xlsx", headings, *rows)).scores == [(None, 3), (None, 3)]


def test_an_anonymous_canvas_report_is_read(room):
    outcome = room.grade(
        "section,submitted,71: Sheet FFFFFFFX,3.0,score",
        'A,2026-10-05 14:05:07 UTC,"-2.1,12.3,0.959",3.0,3.0',
    )
    assert outcome.scores == [(None, 3)]


def test_a_download_without_codes_names_the_box_to_tick(room):
    row = f"New,Person,new@example.org,Finished,{WHEN},{WHEN},0,part 1: 1; part 2: 2; part 3: 0"
    result = room.run(room.write("r.csv", f"{MOODLE},Response 1", row))
    assert (result.status, "“question text”" in result.err) == (2, True)


def test_a_typed_gap_marker_is_not_believed(room):
    typed = "part 1: 0.9; part 2: 7; part 2: 1.3; part 3: 0.81"
    row = f"Sample,Ada,ada@example.org,Finished,{WHEN},{WHEN},0,Sheet AAAAAAAA,{typed}"
    outcome = room.grade(f"{MOODLE},Question 1,Response 1", row)
    assert (outcome.status, outcome.scores, list(outcome.unmatched)) == (1, [], [2])


def test_unescaped_decimal_commas_are_listed_and_the_rest_are_marked(room):
    headings, ada, jose = LAYOUTS["canvas new quizzes"]
    outcome = room.grade(headings, ada.replace("-2.1", "-2,1"), jose)
    assert outcome.scores == [("José", 2)]
    assert "4 answers for 3 parts" in outcome.unmatched[2]["reason"]


def test_commas_in_a_chosen_option_separate_nothing(room):
    options = (Option("Up, on average", "Yes."), Option("Down", "No.", "sign"))
    words = {"name": "trend", "topic": "trend", "prompt": "Which?", "key": "A"}
    part = ChoicePart(label="1d", quantity=None, places=None, marks=1, options=options, **words)
    room.set_up([part])
    headings, ada, _ = LAYOUTS["canvas new quizzes"]
    assert room.grade(headings, ada.replace("959", "959,Up, on average")).scores == [("Ada", 4)]


@pytest.mark.parametrize("cell", [date(2026, 9, 10), "10-Sep", "Sep-10", "9/10/2026", "10. Sep"])
def test_a_fraction_turned_into_a_date_is_reported_and_never_marked(room, cell):
    rows = ["sheet", "1a", "1b", "1c"], ["AAAAAAAA", cell, 1.3, 0.81]
    outcome = room.again(room.workbook("r.xlsx", *rows))
    (sheet,) = outcome.sheets
    assert (outcome.status, sheet["score"], sheet["is_final"]) == (1, 2, False)
    assert sheet["parts"][0]["verdict"] == "unreadable"
    assert "date" in outcome.queries[2]


def test_a_row_that_runs_past_the_headings_does_not_stop_the_class(room):
    outcome = room.grade("sheet,1a,1b,1c", "AAAAAAAA,0,9,1.3,0.81", "CCCCCCCJ,1.4,1.5,0.7")
    assert (outcome.status, outcome.scores, list(outcome.unmatched)) == (1, [("José", 3)], [2])


def test_absent_and_unknown_parts_are_noted(room):
    notes = room.grade("sheet,1a,1b,1d", "AAAAAAAA,0.9,1.3,0.81").notes
    assert "no column for 1c" in notes
    assert "“1d”" in notes


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["sheet,first,second", "AAAAAAAA,1,2"], "row 1 has no heading for a part"),
        (["1a,1b,1c", "1,2,3"], "whose answers"),
        (('sheet,"1a', "AAAAAAAA,0.9"), "row 1"),
        ([""], "empty"),
    ],
)
def test_an_unusable_file_is_refused_with_its_name_and_the_cause(room, lines, cause):
    result = room.run(room.write("bad.csv", *lines), "--json")
    assert (result.status, result.out) == (2, "")
    assert "bad.csv" in result.err
    assert cause in result.err
