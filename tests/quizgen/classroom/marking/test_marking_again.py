from pathlib import Path

import openpyxl
import pytest

from question_bank.policy import Policy
from quizgen.classroom.marking.class_marking import load_results

HEADINGS = "sheet,1a,1b,1c"
ADA, JOSE, ZOE = "AAAAAAAA,0.9,1.3,0.81", "CCCCCCCJ,1.4,1.5,0.1", "DDDDDDDQ,2.5,,"
NOBODY = "FFFFFFFX,-2.1,12.3,0.959"
OVERRIDES = "student,part,mark,reason"
LEDGER = Path("hw/results/ledger.json")


def test_reading_a_file_twice_or_a_copy_of_it_changes_nothing(room):
    lines = (HEADINGS, ADA, NOBODY, NOBODY, "NONSENSE,1,2,3")
    first, saved = room.grade(*lines), LEDGER.read_bytes()
    assert room.grade(*lines).json == room.again().json == first.json
    assert LEDGER.read_bytes() == saved
    copy = room.grade(*lines, name="copy.csv")
    assert (copy.scores, len(copy.json["unmatched"])) == (first.scores, 1)


def test_a_fuller_download_does_not_count_nameless_rows_twice(room):
    rows = [f"Timestamp,{HEADINGS}", f"2026-10-05 09:00,{NOBODY}", f"2026-10-05 10:00,{NOBODY}"]
    room.grade(*rows[:2])
    assert len(room.grade(*rows, name="r (1).csv").sheets) == 2


@pytest.mark.parametrize("name", ["late.csv", "r.csv"])
def test_a_late_file_loses_nothing_even_under_the_old_name(room, name):
    room.grade(HEADINGS, ADA, JOSE, "NONSENSE,1,2,3")
    outcome = room.grade(HEADINGS, ZOE, name=name)
    assert outcome.scores == [("Ada", 3), ("José", 2), ("Zoë", 1)]
    assert list(outcome.unmatched) == [4]
    assert room.again(name).scores == outcome.scores


@pytest.mark.parametrize("repeats", ["latest", "first", "best"])
def test_a_corrected_cell_replaces_the_old_one(room, repeats):
    room.grade(HEADINGS, ADA, NOBODY, options=["--repeats", repeats])
    outcome = room.grade(HEADINGS, "AAAAAAAA,0.9,1.3,0.5", "FFFFFFFX,-2.1,12.3,")
    assert outcome.scores == [("Ada", 2), (None, 2)]
    assert outcome.json["changed"][0]["before"] == [3, 3]


@pytest.mark.parametrize("name", ["r.csv", "corrected.csv"])
def test_a_corrected_code_settles_its_row(room, name):
    assert room.grade(HEADINGS, "AAAAAAAB,0.9,1.3,0.81").status == 1
    outcome = room.grade(HEADINGS, ADA, name=name)
    assert (outcome.status, outcome.scores) == (0, [("Ada", 3)])


def test_a_row_moved_to_the_right_student_leaves_the_wrong_one(room):
    room.grade(HEADINGS, "CCCCCCCJ,0.9,1.3,0.81", ZOE)
    assert room.grade(HEADINGS, ADA, ZOE).scores == [("Ada", 3), ("Zoë", 1)]


def test_a_deleted_row_counts_until_its_file_is_forgotten(room):
    room.grade(HEADINGS, ADA, JOSE)
    outcome = room.grade(HEADINGS, ADA)
    assert (len(outcome.sheets), "--forget" in outcome.notes) == (2, True)
    assert room.again("r.csv", "--forget", "r.csv").scores == [("Ada", 3)]


def test_a_file_with_other_parts_adds_to_the_first(room):
    room.grade("sheet,1a,1b", "AAAAAAAA,0.9,1.3")
    assert room.grade("sheet,1c", "AAAAAAAA,0.81", name="rest.csv").scores == [("Ada", 3)]


def test_an_unusable_file_leaves_the_results_whole(room):
    room.grade(HEADINGS, ADA)
    saved = LEDGER.read_bytes()
    assert room.run(room.write("ok.csv", HEADINGS, JOSE), room.write("bad.csv", "x")).status == 2
    assert LEDGER.read_bytes() == saved


def test_a_write_that_is_cut_short_leaves_the_results_whole(room, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    room.grade(HEADINGS, ADA)
    monkeypatch.setattr("os.fsync", fail)
    assert room.run(room.write("late.csv", HEADINGS, JOSE)).status == 2
    assert [result.name for result in load_results(Path("hw")).marked] == ["Ada Sample"]


@pytest.mark.parametrize(("content", "cause"), [('{"format": 2}', "newer"), ("{", "damaged")])
def test_a_ledger_that_cannot_be_read_is_never_replaced(room, content, cause):
    room.grade(HEADINGS, ADA)
    LEDGER.write_text(content, "utf-8")
    assert cause in room.run("r.csv").err
    assert LEDGER.read_text("utf-8") == content


def test_overrides_survive_a_late_file_and_the_loss_of_their_own(room):
    room.grade(HEADINGS, JOSE)
    room.write("hw/overrides.csv", OVERRIDES, "jose@example.org,1c,0.5,Right method, bad sum")
    (sheet,) = room.again().sheets
    assert (sheet["score"], sheet["teacher_marks"]["1c"]["reason"]) == (
        2.5,
        "Right method, bad sum",
    )
    Path("hw/overrides.csv").unlink()
    for _ in range(2):
        assert room.grade(HEADINGS, ADA, name="late.csv").scores == [("Ada", 3), ("José", 2.5)]
    room.write("hw/overrides.csv", OVERRIDES)
    assert room.again().scores == [("Ada", 3), ("José", 2)]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Jose Nunez,1c,1,", "Did you mean José Núñez"),
        ("Ada Sample,1c,1,", "Nothing has been handed in"),
        ("1002,1z,1,", "no part"),
        ("1002,1c,2,", "from 0 to 1"),
        ("1002,1c,yes,", "not a number"),
        ("1002,1c,2-Jan,", "date"),
        ("1002,1c,0,5,kind", "comma"),
    ],
)
def test_a_bad_override_is_listed_and_the_others_apply(room, row, cause):
    table = room.write("mine.csv", OVERRIDES, row, "CCCCCCCJ,1a,0,Copied the key")
    outcome = room.grade(HEADINGS, JOSE, options=["--overrides", table])
    assert (outcome.status, outcome.scores) == (1, [("José", 1)])
    assert cause in outcome.queries[2]


def test_marks_by_hand_count_with_or_without_answers(room):
    room.grade(HEADINGS, JOSE)
    outcome = room.grade(
        "sheet,1a,1b,1c,mark 1a,mark 1b,mark 1c",
        "AAAAAAAA,,,,1,0.5,0",
        "CCCCCCCJ,,,,,,0.5",
        "DDDDDDDQ,,,,,,",
        name="hw/answers.csv",
    )
    assert (outcome.scores, outcome.missing) == ([("Ada", 1.5), ("José", 2.5)], ["DDDDDDDQ"])


@pytest.mark.parametrize("heading", ["Timestamp", "Časová značka"])
def test_marks_typed_into_a_form_never_count(room, heading):
    outcome = room.grade(f"{heading},{HEADINGS},mark 1c", f"2026/10/05 14:05:07,{JOSE},1")
    assert (outcome.scores, "were not read" in outcome.notes) == ([("José", 2)], True)


def test_written_answers_wait_in_a_workbook_that_is_never_overwritten(room):
    room.add_written_part()
    outcome = room.grade(f"{HEADINGS},1d", f"{ADA},=It goes up", f"{NOBODY},Down")
    assert (outcome.status, outcome.sheets[0]["is_final"]) == (1, False)
    workbook = openpyxl.load_workbook("hw/to-mark.xlsx")
    assert (workbook.active["E2"].value, workbook.active["E2"].data_type) == ("=It goes up", "s")
    workbook.active["F2"], workbook.active["F3"] = 1.5, 2
    workbook.save("hw/to-mark.xlsx")
    typed = Path("hw/to-mark.xlsx").read_bytes()
    outcome = room.again()
    assert (outcome.status, outcome.scores) == (0, [("Ada", 4.5), (None, 5)])
    outcome = room.grade(f"{HEADINGS},1d", f"{ADA},Second thoughts", name="late.csv")
    assert (outcome.status, outcome.scores[0]) == (1, ("Ada", 3))
    assert Path("hw/to-mark.xlsx").read_bytes() == typed
    assert openpyxl.load_workbook("hw/to-mark-2.xlsx").active["E2"].value == "Second thoughts"


def test_a_policy_lists_who_changed_and_stays_in_force_for_check_too(room):
    room.grade(HEADINGS, ADA, "CCCCCCCJ,1.45,,0.1")
    policy = room.write("p.toml", 'void = ["1c"]', "absolute_tolerance = 0.05", "marks.1a = 2")
    outcome = room.again("--policy", policy)
    changes = [(each["code"], each["before"], each["after"]) for each in outcome.json["changed"]]
    assert changes == [("CCCCCCCJ", [0, 3], [2, 3])]
    Path(policy).unlink()
    assert room.again().scores == [("Ada", 3), ("José", 2)]
    check = room.quizgen("check", "--assignment", "hw", "--sheet", "CCCCCCCJ", "1a=1.45", "--json")
    assert (check.json["score"], check.json["out_of"]) == (2, 3)


def test_a_policy_file_keeps_the_settings_of_the_quiz_that_it_leaves_out(room):
    room.set_up(marking=Policy(follow_through=0.25))
    policy = room.write("p.toml", "[marking]", 'void = ["1c"]')
    outcome = room.grade(HEADINGS, "AAAAAAAA,0.8,1.6,0.81", options=["--policy", policy])
    assert outcome.scores == [("Ada", 0.25)]


@pytest.mark.parametrize(
    ("line", "cause"),
    [('void = ["1z"]', "“1z”"), ("imprecise = 2", "imprecise"), ("vod = 1", "void")],
)
def test_a_bad_policy_is_refused(room, line, cause):
    result = room.run(room.write("r.csv", HEADINGS, ADA), "--policy", room.write("p.toml", line))
    assert (result.status, cause in result.err, LEDGER.exists()) == (2, True, False)


def test_a_regrade_request_shows_what_was_typed_read_and_accepted(room):
    room.grade(HEADINGS, "AAAAAAAA,b = 4/5,1.6,0.81", JOSE)
    shown = room.run("--student", "ada@example.org", "--format", "none").out
    for words in ("“b = 4/5”", "Read as:  0.8", "Accepted: 0.90", "own earlier answers"):
        assert words in shown
    assert "José" not in shown


def test_files_of_one_name_in_two_folders_are_told_apart(room):
    for folder, row in (("7A", ADA), ("7B", ZOE)):
        Path(folder).mkdir()
        outcome = room.grade(HEADINGS, row, NOBODY, name=f"{folder}/r.csv")
    assert [sheet["file"] for sheet in outcome.sheets] == ["r.csv", "7B/r.csv", "7B/r.csv", "r.csv"]


def test_marks_given_on_paper_keep_their_share_when_a_part_is_reweighted(room):
    policy = room.write("p.toml", "marks.1a = 4")
    outcome = room.grade("sheet,mark 1a", "AAAAAAAA,0.5", options=["--policy", policy])
    assert outcome.scores == [("Ada", 2)]
