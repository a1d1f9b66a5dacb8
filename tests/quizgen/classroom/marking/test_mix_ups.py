"""Rows that could take another student's mark, or stop the class from being marked."""

from pathlib import Path

import pytest

from question_bank.student import Student
from quizgen.classroom.marking.results_folder import ResultsFolder
from quizgen.files import names

RIGHT, WRONG = "0.9,1.3,0.81", "99,99,99"
FORM = "Timestamp,Username,Sheet code,Email,1a,1b,1c"


def test_typing_anothers_email_does_not_replace_their_work(room):
    outcome = room.grade(
        FORM,
        f"2026-10-05 14:00,ada@example.org,AAAAAAAA,ada@example.org,{RIGHT}",
        f"2026-10-05 15:00,jose@example.org,AAAAAAAA,ada@example.org,{WRONG}",
    )
    assert (outcome.scores, list(outcome.unmatched)) == ([("Ada", 3)], [3])


@pytest.mark.parametrize("emails", ["ada@example.org,,a@home.org", "a@home.org,,ada@example.org"])
def test_of_two_emails_the_rosters_counts(room, emails):
    assert room.grade(FORM, f"2026-10-05 14:00,{emails},{RIGHT}").scores == [("Ada", 3)]


@pytest.mark.parametrize(
    ("row", "scores"),
    [
        ("FFFFFFFX,New Kid,7", []),
        (",New Kid,7", []),
        (",Ada,7", [("Ada", 3)]),
        ("AAAAAAAA,Nickname,7", [("Ada", 3)]),
    ],
)
def test_an_id_beside_another_name(room, row, scores):
    outcome = room.grade("sheet,name,id,1a,1b,1c", f"{row},{RIGHT}")
    assert (outcome.scores, len(outcome.unmatched)) == (scores, 1 - len(scores))


@pytest.mark.parametrize(("typed", "marked", "listed"), [("77", 0, [2, 3]), ("none", 2, [])])
def test_two_people_who_type_one_id_are_not_merged(room, typed, marked, listed):
    rows = (f"FFFFFFFX,{name},{typed},{WRONG}" for name in ("Sam Li", "Jo Po"))
    outcome = room.grade("sheet,name,id,1a,1b,1c", *rows)
    assert (len(outcome.sheets), list(outcome.unmatched)) == (marked, listed)


def test_an_override_that_names_two_students_is_queried(room):
    room.write("hw/overrides.csv", "name,id,part,mark", "José Núñez,007,1a,0", "Ada,007,1b,0")
    outcome = room.grade("sheet,1a,1b,1c", f"AAAAAAAA,{RIGHT}")
    assert (outcome.scores, list(outcome.queries)) == ([("Ada", 2)], [2])


def test_an_open_quotation_mark_costs_only_its_row(room):
    rows = ('CCCCCCCJ,"1.4,1.5,0.7', f"AAAAAAAA,{RIGHT}", 'DDDDDDDQ,2.5,-0.5,"0.7')
    outcome = room.grade("sheet,1a,1b,1c", *rows)
    assert (outcome.scores, list(outcome.unmatched)) == ([("Ada", 3)], [2, 4])
    assert "never closed" in outcome.unmatched[2]["reason"]
    mended = room.grade("sheet,1a,1b,1c", "CCCCCCCJ,1.4,1.5,0.7", rows[1])
    assert (mended.scores, mended.unmatched) == ([("Ada", 3), ("José", 3)], {})


def test_rows_between_two_stray_quotation_marks_are_not_lost_silently(room):
    rows = ('CCCCCCCJ,"1.4,1.5,0.7', f"AAAAAAAA,{RIGHT}", 'DDDDDDDQ,2.5,-0.5,"')
    outcome = room.grade("sheet,1a,1b,1c", *rows)
    assert (outcome.scores, list(outcome.unmatched)) == ([], [2])


def test_many_open_quotation_marks_refuse_the_file(room):
    result = room.run(room.write("r.csv", "sheet,1a", *['AAAAAAAA,"1'] * 20))
    assert (result.status, "row 12" in result.err) == (2, True)


def test_a_huge_answer_costs_only_its_part(room):
    outcome = room.grade("sheet,1a,1b,1c", f"AAAAAAAA,0.9,1.3,{'1' * 200_000}")
    assert outcome.scores == [("Ada", 2)]


def test_pages_from_a_killed_run_are_not_taken_for_edits(room, monkeypatch):
    record = ResultsFolder.record

    def killed_before_pages_are_recorded(folder, paths):
        record(folder, [path for path in paths if path.suffix != ".html"])

    with monkeypatch.context() as patch:
        patch.setattr(ResultsFolder, "record", killed_before_pages_are_recorded)
        room.run(room.write("r.csv", "sheet,1a,1b,1c", f"AAAAAAAA,{RIGHT}"), "--format", "html")
    room.run("--format", "html")
    assert [path.name for path in Path("hw/results/feedback").iterdir()] == [
        "Ada-Sample-AAAAAAAA.html"
    ]


def test_a_file_name_under_an_ascii_locale(monkeypatch):
    monkeypatch.setattr(names.sys, "getfilesystemencoding", lambda: "ascii")
    assert names.file_stem("Zoë 李", "AAAAAAAA") == "Zo-AAAAAAAA"


@pytest.mark.parametrize(
    ("other", "typed"), [(Student("Jo Po", id="7"), "7"), (Student("Sample Ada"), "Sample Ada")]
)
def test_an_override_goes_to_the_student_named_and_not_to_a_near_namesake(room, other, typed):
    room.set_up(students={"CCCCCCCJ": other})
    room.write("hw/overrides.csv", "student,part,mark", f"{typed},1a,0")
    outcome = room.grade("sheet,1a,1b,1c", f"AAAAAAAA,{RIGHT}")
    assert (outcome.scores, list(outcome.queries)) == ([("Ada", 3)], [2])
    late = room.grade("sheet,1a,1b,1c", "CCCCCCCJ,1.4,1.5,0.7", name="late.csv")
    assert [score for _, score in late.scores] == [3, 2]
