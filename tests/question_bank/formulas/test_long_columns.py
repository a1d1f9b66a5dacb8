"""Long data is marked from its sums, and must get what a pass over every row would give."""

from fractions import Fraction
from random import Random
from statistics import linear_regression

import pytest

from grader import check
from question_bank import solve
from question_bank.formulas import long_columns

RNG = Random(5)
XS = [RNG.randrange(5000) / 10 for _ in range(400)]
YS = [round(30 + 2.3 * x + RNG.gauss(0, 90), 1) for x in XS]
SLOPE, INTERCEPT = linear_regression(XS, YS)


def residuals(slope, intercept):
    rows = [
        [Fraction(str(value)) for value in (x, y, slope, intercept)]
        for x, y in zip(XS, YS, strict=True)
    ]
    return [y - a - b * x for x, y, b, a in rows]


def sse(slope, intercept):
    return sum(e * e for e in residuals(slope, intercept))


def test_totals_and_rows_are_exact():
    fit = solve(XS, YS, given={"slope": "2.25", "intercept": "-3.5"})
    expected = residuals(2.25, -3.5)
    assert fit["residuals"] == expected
    assert fit["sse"] == sse(2.25, -3.5)
    assert fit["mae"] == sum(map(abs, expected)) / len(XS)


def test_the_working_shows_the_first_rows_and_the_totals_of_all():
    sections = solve(XS, YS, given={"slope": "2.25", "intercept": "-3.5"}).worked_solution()
    (table,) = (
        b for section in sections for b in section.blocks if "|e|" in getattr(b, "headings", ())
    )
    total = table.totals[table.headings.index("|e|")].removeprefix("Σ = ").replace(",", "")
    assert len(table.rows) == 20
    assert Fraction(total) == sum(map(abs, residuals(2.25, -3.5)))


@pytest.mark.parametrize(
    ("answers", "verdict", "mistake"),
    [
        ({"sse": sse(round(SLOPE, 2), round(INTERCEPT, 2))}, "correct", None),
        ({"slope": 3, "intercept": 12, "sse": sse(3, 12)}, "follow_through", None),
        ({"sse": sum(map(abs, residuals(SLOPE, INTERCEPT)))}, "wrong", "not-squared"),
        ({"sse": sse(SLOPE, 0)}, "wrong", "intercept-dropped"),
    ],
)
def test_an_sse_is_judged_as_on_short_data(answers, verdict, mistake):
    typed = {name: f"{float(value):.2f}" for name, value in answers.items()}
    part = check(XS, YS, typed, places=2).parts["sse"]
    assert (part.verdict, part.mistake) == (verdict, mistake)


def test_diagnosis_does_not_write_out_a_column_for_each_line_that_it_tries(monkeypatch):
    passes, rows = [], long_columns.LongColumn.__iter__
    monkeypatch.setattr(long_columns.LongColumn, "__iter__", lambda c: passes.append(c) or rows(c))
    answers = {"slope": "0.43", "intercept": "500", "residual_2": "4", "r_squared": "0.9"}
    assert check(XS, YS, answers).parts["r_squared"].verdict == "wrong"
    assert len(passes) < 10


def test_a_wrong_value_far_down_a_list_is_pointed_to():
    typed = [f"{float(e):.2f}" for e in residuals(SLOPE, INTERCEPT)]
    typed[79] = "999"
    assert "number 80" in check(XS, YS, {"residuals": typed}).parts["residuals"].feedback
