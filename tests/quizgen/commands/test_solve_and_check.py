import subprocess
import sys
from pathlib import Path

import pytest

CLASSIC = "--x", "1,2,3,4,5", "--y", "2,3,5,4,6"


def test_solve_gives_exact_values_as_json(quizgen):
    result = quizgen(
        "solve", "--x", "1,2,3,4,5,6", "--y", "58,65,70,75,80,85", "--at", "4.5", "--json"
    )
    values = result.json["values"]
    assert values["slope"] == {"exact": "37/7", "decimal": "5.28571428571429"}
    assert values["rmse"] == {"exact": "sqrt(20/63)", "decimal": "0.563436169819011"}
    assert values["prediction@4.5"]["exact"] == "3253/42"
    assert [value["exact"] for value in values["residuals"]][:2] == ["-20/21", "16/21"]


def test_solve_shows_the_working_for_a_file(quizgen):
    Path("data.csv").write_text("hours;score\n1;2\n2;3\n3;5\n4;4\n5;6\n", encoding="utf-8")
    result = quizgen("solve", "data.csv")
    assert result.status == 0
    assert all(words in result.out for words in ("x is “hours”", "45/50 = 0.90", "ŷ = 1.3 + 0.9x"))


def test_with_equal_y_the_line_is_given_and_r_squared_is_undefined(quizgen):
    flat = "solve", "--x", "1,2,3", "--y", "4,4,4"
    values = quizgen(*flat, "--json").json["values"]
    assert (values["intercept"]["exact"], values["r_squared"], values["r"]) == ("4", None, None)
    assert "ŷ = 4" in quizgen(*flat).out
    assert "undefined" in quizgen(*flat).out


def test_solve_and_check_work_from_a_given_line(quizgen):
    line = "--given", "slope=0.178", "--given", "intercept=-2.85"
    assert (
        quizgen("solve", *line, "--at", "50", "--json").json["values"]["prediction@50"]["decimal"]
        == "6.05"
    )
    (part,) = quizgen("check", *line, "prediction@50=8.9", "--json").json["parts"]
    assert part["mistake"] == "intercept-dropped"


@pytest.mark.parametrize("command", [("solve",), ("check", "slope=1")])
@pytest.mark.parametrize(
    ("x", "y", "cause"),
    [
        ("1,2,3", "1,2", "3 values"),
        ("1", "2", "two points"),
        ("2,2,2", "1,2,3", "x values are equal"),
        ("1,two,3", "1,2,3", "two"),
        ("1,2," + "3" * 51, "1,2,3", "50 digits"),
    ],
)
def test_bad_data_gets_one_sentence_and_status_2(quizgen, command, x, y, cause):
    result = quizgen(*command, "--x", x, "--y", y, "--json")
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert cause in result.err


def test_check_marks_with_follow_through_and_exits_0(quizgen):
    result = quizgen("check", *CLASSIC, "slope=1", "intercept=1", "r_squared=81%", "--json")
    assert (result.status, result.json["score"], result.json["out_of"]) == (0, 2, 3)
    assert [(p["label"], p["verdict"], p["mistake"]) for p in result.json["parts"]] == [
        ("slope", "wrong", "two-point-line"),
        ("intercept", "follow_through", None),
        ("r_squared", "correct", None),
    ]


def test_check_goes_through_a_missed_part_in_steps(quizgen):
    out = quizgen("check", *CLASSIC, "intercept=6.7", "--steps").out
    places = [
        out.index(words) for words in ("adding", "A nudge", "The formula", "4 − 0.9(3)", "= 1.30")
    ]
    assert places == sorted(places)


def test_check_marks_one_sheet_by_its_code_in_any_case(quizgen):
    (sheet,) = quizgen("worksheet", "--format", "none", "--out", "a", "--json").json["sheets"]
    keys = [f"{part['label']}={part['key']}" for part in sheet["problems"][0]["parts"]]
    on_sheet = "check", "--assignment", "a", "--sheet"
    marked = quizgen(*on_sheet, sheet["code"].lower(), *keys[:4], "--json").json
    assert (marked["score"], marked["out_of"], marked["parts"][4]["verdict"]) == (4, 5, "blank")
    assert "mistyped" in quizgen(*on_sheet, "ACDFHJK1", "1a=1").err
    assert "no part" in quizgen(*on_sheet, sheet["code"], "2a=1").err


def test_list_names_what_is_built_in(quizgen):
    listed = {
        group: [entry["name"] for entry in entries]
        for group, entries in quizgen("list", "--json").json.items()
    }
    assert "basics" in listed["quizzes"]
    assert "fit-line" in listed["kinds"]
    assert "penguins" in listed["data_sets"]
    assert len(listed["mistakes"]) == 33


@pytest.mark.parametrize("argument", ["--help", "list"])
def test_help_and_list_do_not_load_sympy(argument):
    command = [sys.executable, "-X", "importtime", "-m", "quizgen", argument]
    result = subprocess.run(command, capture_output=True, check=True, encoding="utf-8")
    assert "typer" in result.stderr
    assert "sympy" not in result.stderr
