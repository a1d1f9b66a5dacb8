"""From an export, through a platform's download, to `grade`."""

import csv
from pathlib import Path

import pytest

from grader import Policy
from quizgen import assignment
from quizgen.exports import moodle
from tests.quizgen.exports.cloze import read_questions
from tests.quizgen.exports.quizzes import awkward, drawn

WHEN = "3 January 2027  1:50 AM"


def right_answers(made):
    questions = read_questions(*moodle.export(made, Policy()).files)
    return {code: [gap.right_answer for gap in each.gaps] for code, each in questions.items()}


def write(*rows):
    with Path("r.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return "r.csv"


def moodle_download(*attempts, has_codes=True):
    headings = ["Last name", "First name", "Email address", "Status", "Completed"]
    rows = [[*headings, *["Question 1"] * has_codes, "Response 1"]]
    for name, code, typed in attempts:
        gaps = "; ".join(f"part {number}: {text}" for number, text in enumerate(typed, 1))
        question = [f"Sheet code: {code} 1. WAITING _____"] * has_codes
        rows.append(["Sample", name, f"{name}@example.org", "Finished", WHEN, *question, gaps])
    return write(*rows)


def canvas_download(*attempts):
    ((name, code, typed),) = attempts
    cell = ",".join(text.replace(",", "\\,") for text in typed)
    return write(
        ["name", "id", "submitted", f"71: Sheet code: {code}", "1.0", "score"],
        [name, "91", "2026-10-05 14:05:07 UTC", cell, "0.0", "0.0"],
    )


@pytest.fixture
def class_of_two(quizgen):
    Path("class.csv").write_text(
        "name,email\nAda Sample,Ada@example.org\nBen Sample,Ben@example.org", encoding="utf-8"
    )
    quizgen("worksheet", "--roster", "class.csv", "--seed", 1, "--format", "none", "--out", "hw")
    return list(right_answers(assignment.load(Path("hw"))).items())


@pytest.mark.parametrize("download", [moodle_download, canvas_download])
@pytest.mark.parametrize("make", [awkward, lambda: drawn("review")], ids=["awkward", "review"])
def test_the_gaps_of_every_type_of_part_are_put_together_again(quizgen, download, make):
    assignment.save(make(), Path("hw"))
    code, typed = next(iter(right_answers(make()).items()))
    result = quizgen("grade", "hw", download(("Ada", code, typed)), "--json")
    (sheet,) = result.json["sheets"]
    assert (result.status, sheet["score"]) == (0, make().sheet(code).marks)


def test_an_empty_gap_is_neither_a_number_nor_a_place_for_the_next(quizgen):
    assignment.save(awkward(), Path("hw"))
    ((code, typed),) = right_answers(awkward()).items()
    typed[1] = typed[3] = typed[5] = ""  # the intercept, the equation's intercept, and a residual
    graded = quizgen("grade", "hw", moodle_download(("Ada", code, typed)), "--json").json
    verdicts = [part["verdict"] for part in graded["sheets"][0]["parts"][:5]]
    assert verdicts == ["correct", "blank", "unreadable", "correct", "unreadable"]


def test_an_option_is_known_by_its_letter_when_the_download_has_spoilt_its_words(quizgen):
    assignment.save(awkward(), Path("hw"))
    ((code, typed),) = right_answers(awkward()).items()
    typed[10] = typed[10].replace("<i>", "").replace("&amp;", "&")
    graded = quizgen("grade", "hw", moodle_download(("Ada", code, typed)), "--json").json
    assert graded["sheets"][0]["score"] == 11.5


@pytest.mark.parametrize("kept", [3, 11], ids=["a few", "as many as there are parts"])
def test_a_response_that_was_cut_short_is_listed(quizgen, kept):
    assignment.save(awkward(), Path("hw"))
    ((code, typed),) = right_answers(awkward()).items()
    graded = quizgen("grade", "hw", moodle_download(("Ada", code, typed[:kept])), "--json").json
    assert f"{kept} answers for 16 boxes" in graded["unmatched"][0]["reason"]


def test_drawing_another_students_sheet_is_no_cause_for_a_flag(quizgen, class_of_two):
    _, bens = class_of_two
    result = quizgen("grade", "hw", moodle_download(("Ada", *bens), ("Cy", *bens)), "--json")
    marked = [(s["student"]["name"], s["code"], s["score"]) for s in result.json["sheets"]]
    assert marked == [("Ada Sample", bens[0], 5), ("Cy Sample", bens[0], 5)]
    assert (result.status, result.json["notes"], result.json["missing"]) == (0, [], [bens[0]])


def test_a_download_without_codes_is_refused_even_with_a_roster(quizgen, class_of_two):
    result = quizgen("grade", "hw", moodle_download(("Ada", *class_of_two[1]), has_codes=False))
    assert (result.status, "tick “question text”" in result.err) == (2, True)
    assert not Path("hw/results").exists()


@pytest.mark.parametrize(("code", "cause"), [("AAAAAAAA", "another assignment"), ("", "no sheet")])
def test_a_row_with_no_known_code_is_never_marked_on_the_students_own_sheet(
    quizgen, class_of_two, code, cause
):
    adas, bens = class_of_two
    download = moodle_download(("Ada", code, adas[1]), ("Ben", *bens))
    result = quizgen("grade", "hw", download, "--json")
    assert (result.status, len(result.json["sheets"])) == (1, 1)
    assert cause in result.json["unmatched"][0]["reason"]
