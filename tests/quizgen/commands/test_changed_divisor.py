"""After printing, the teacher has MSE divided by n − 2, and everything must keep to that."""

import json
from pathlib import Path
from statistics import linear_regression

import pytest

QUIZ = 'title = "T"\n[[questions]]\nkind = "fit-line"\nparts = ["mse"]\n'


def only_sheet(folder):
    (sheet,) = json.loads(Path(folder, "assignment.json").read_bytes())["sheets"]
    return sheet["code"], sheet["problems"][0]


def mse_by_n_less_two(problem):
    x, y = ([*map(float, problem[name])] for name in "xy")
    slope, intercept = linear_regression(x, y)
    return sum((b - intercept - slope * a) ** 2 for a, b in zip(x, y, strict=True)) / (len(x) - 2)


@pytest.fixture
def marked(quizgen):
    Path("q.toml").write_text(QUIZ, encoding="utf-8")
    quizgen("worksheet", "q.toml", "--format", "none", "--seed", "divisor")
    code, problem = only_sheet("q")
    Path("r.csv").write_text(f"sheet,name,1a\n{code},Ada,987654\n", encoding="utf-8")
    Path("policy.toml").write_text('mse_divisor = "n-2"\n', encoding="utf-8")
    assert quizgen("grade", "q", "r.csv", "--policy", "policy.toml", "--json").status == 0
    return code, problem


def test_the_steps_end_at_the_new_key(quizgen, marked):
    code, problem = marked
    steps = quizgen("check", "--assignment", "q", "--sheet", code, "1a=987654", "--steps").out
    assert "n − 2" in steps
    assert f"{mse_by_n_less_two(problem):,.2f}" in steps


def test_a_follow_up_sheet_prints_the_key_that_it_is_marked_by(quizgen, marked):
    quizgen("follow-up", "q", "--format", "none", "--out", "next")
    code, problem = only_sheet("next")
    key = problem["parts"][0]["key"]
    assert float(key) == pytest.approx(mse_by_n_less_two(problem), abs=0.0051)
    checked = quizgen("check", "--assignment", "next", "--sheet", code, f"1a={key}", "--json")
    assert checked.json["score"] == 1


@pytest.mark.parametrize(("divisor", "less"), [("n-1", 1), ("n-2", 2)])
def test_a_quiz_can_set_the_divisor_from_the_start(quizgen, divisor, less):
    Path("q.toml").write_text(f'{QUIZ}[marking]\nmse_divisor = "{divisor}"\n', encoding="utf-8")
    assert quizgen("worksheet", "q.toml", "--format", "none", "--seed", "divisor").status == 0
    code, problem = only_sheet("q")
    count = len(problem["x"])
    sse = mse_by_n_less_two(problem) * (count - 2)
    marked = [
        quizgen("check", "--assignment", "q", "--sheet", code, f"1a={sse / by:.2f}", "--json")
        for by in (count - less, count)
    ]
    found = [(part["verdict"], part["mistake"]) for each in marked for part in each.json["parts"]]
    assert found == [("correct", None), ("wrong", "divisor-n")]
