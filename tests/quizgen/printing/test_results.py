"""The feedback and the class report that `grade` prints."""

from pathlib import Path

from tests.quizgen.printing.printed import text_in

# By hand: ŷ = 7 − 1.5x, and the SSE is 1.
QUESTION = """
[[questions]]
kind = "fit-line"
scenario = "own"
parts = ["{}"]
"""
DATA = """
[scenarios.own]
x = { name = "x", values = [1, 2, 3, 4] }
y = { name = "y", values = [6, 3.5, 2, 1.5] }
"""


def graded(quizgen, parts, answers, *options):
    questions = "".join(map(QUESTION.format, parts))
    Path("q.toml").write_text(f'title = "T"\n{questions}{DATA}', "utf-8")
    code = quizgen("worksheet", "q.toml", "--format", "none", "--json").json["sheets"][0]["code"]
    rows = f"name,sheet,{','.join(answers)}\nAnn,{code},{','.join(answers.values())}\n"
    Path("answers.csv").write_text(rows, "utf-8")
    quizgen("grade", "q", "answers.csv", "--format", "html", *options)
    pages = (Path(f"q/results/feedback/Ann-{code}.html"), Path("q/results/report.html"))
    return ["".join(text_in(page.read_bytes(), "html").split()) for page in pages]


def test_the_working_follows_a_change_of_divisor(quizgen):
    Path("policy.toml").write_text('mse_divisor = "n-2"', "utf-8")
    feedback, _ = graded(quizgen, ["mse"], {"1a": "9"}, "--policy", "policy.toml")
    assert feedback.partition("stepbystep")[2].partition("MSE=")[2].count("=0.50") == 1


def test_parts_are_listed_in_the_order_of_the_quiz(quizgen):
    _, report = graded(quizgen, ["slope"] * 10, {"2a": "1.5", "10a": "1.5"})
    assert "2a,10a" in report
