"""Blank and partial submissions from a student who has already answered."""

import pytest

FORM = "Timestamp,sheet,1a,1b,1c"
EARLY, MIDDAY, LATE = (f"2026-10-05 {hour}:00,AAAAAAAA" for hour in (10, 12, 14))
RIGHT, BLANK = "0.9,1.3,0.81", ",,"


@pytest.mark.parametrize("repeats", ["latest", "first", "best"])
def test_a_blank_submission_never_displaces_answers(room, repeats):
    rows = f"{EARLY},{BLANK}", f"{MIDDAY},{RIGHT}", f"{LATE},{BLANK}"
    outcome = room.grade(FORM, *rows, options=["--repeats", repeats])
    assert (outcome.status, outcome.scores, outcome.sheets[0]["row"]) == (0, [("Ada", 3)], 3)
    assert "row 4 is blank" in outcome.notes


def test_a_blank_form_does_not_wipe_answers_from_other_files(room):
    room.grade("sheet,1a,1b", "AAAAAAAA,0.9,1.3")
    room.grade("sheet,1c", "AAAAAAAA,0.81", name="rest.csv")
    assert room.grade(FORM, f"{LATE},{BLANK}", name="form.csv").scores == [("Ada", 3)]


def test_a_student_who_sent_only_blanks_scores_zero(room):
    outcome = room.grade(FORM, f"{EARLY},{BLANK}", f"{LATE},{BLANK}")
    assert (outcome.scores, outcome.notes) == ([("Ada", 0)], "")


def test_a_partial_attempt_counts_and_what_it_leaves_out_is_noted(room):
    outcome = room.grade(FORM, f"{EARLY},0.9,,0.5", f"{LATE},,,0.81")
    assert outcome.scores == [("Ada", 1)]
    assert "leaves out 1a, which" in outcome.notes
