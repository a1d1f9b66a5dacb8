import random
from decimal import Decimal
from fractions import Fraction as F

import pytest
import sympy
from scipy import stats

from question_bank import solve

CLASSIC = [1, 2, 3, 4, 5], [2, 3, 5, 4, 6]
LESSON = [1, 2, 3, 4, 5, 6], [58, 65, 70, 75, 80, 85]

# NIST Statistical Reference Datasets, linear least squares, "Norris" (public domain).
NORRIS_X = """0.2 337.4 118.2 884.6 10.1 226.5 666.3 996.3 448.6 777.0 558.2 0.4 0.6 775.5 666.9
338.0 447.5 11.6 556.0 228.1 995.8 887.6 120.2 0.3 0.3 556.8 339.1 887.2 999.0 779.0 11.1 118.3
229.2 669.1 448.9 0.5"""
NORRIS_Y = """0.1 338.8 118.1 888.0 9.2 228.1 668.5 998.5 449.1 778.9 559.2 0.3 0.1 778.1 668.8
339.3 448.9 10.8 557.7 228.3 998.0 888.8 119.6 0.3 0.6 557.6 339.3 888.0 998.5 778.9 10.2 117.6
228.9 668.4 449.2 0.2"""


@pytest.mark.parametrize(
    ("data", "name", "expected"),
    [
        (CLASSIC, "sum_x", 15),
        (CLASSIC, "sum_y", 20),
        (CLASSIC, "sum_x2", 55),
        (CLASSIC, "sum_xy", 69),
        (CLASSIC, "intercept", F("1.3")),
        (CLASSIC, "slope", F("0.9")),
        (CLASSIC, "prediction@4", F("4.9")),
        (CLASSIC, "fitted_4", F("4.9")),
        (CLASSIC, "residual_4", F("-0.9")),
        (CLASSIC, "residuals", [F("-0.2"), F("-0.1"), 1, F("-0.9"), F("0.2")]),
        (CLASSIC, "sse", F("1.9")),
        (CLASSIC, "mse", F("0.38")),
        (CLASSIC, "rmse", sympy.sqrt(sympy.Rational(38, 100))),
        (CLASSIC, "mae", F("0.48")),
        (CLASSIC, "sst", 10),
        (CLASSIC, "r_squared", F("0.81")),
        (CLASSIC, "r", F("0.9")),
        (([1, 2, 3, 4], [3, 5, 4, 8]), "intercept", F("1.5")),
        (([1, 2, 3, 4], [3, 5, 4, 8]), "slope", F("1.4")),
        (LESSON, "slope", F(37, 7)),
        (LESSON, "intercept", F(161, 3)),
        (LESSON, "sse", F(40, 21)),
        (LESSON, "r_squared", F(4107, 4123)),
    ],
)
def test_reference_values(data, name, expected):
    assert solve(*data)[name] == expected


@pytest.mark.parametrize(
    ("slope", "intercept", "x", "expected"),
    [(35, 120, 5, 295), (2500, 80000, 120, 380000), ("0.178", "-2.85", 50, F("6.05"))],
)
def test_prediction_from_a_given_line(slope, intercept, x, expected):
    assert solve(given={"slope": slope, "intercept": intercept})[f"prediction@{x}"] == expected


def test_line_from_the_sums_and_from_summary_statistics():
    sums = solve(given={"n": 5, "sum_x": 15, "sum_y": 20, "sum_x2": 55, "sum_xy": 69})
    assert (sums["slope"], sums["intercept"]) == (F("0.9"), F("1.3"))
    summary = solve(given={"r": "-0.5", "sd_x": 2, "sd_y": 8, "mean_x": 10, "mean_y": 30})
    assert (summary["slope"], summary["intercept"], summary["r_squared"]) == (-2, 50, F(1, 4))


def test_a_given_line_is_not_treated_as_the_best_one():
    fit = solve(*CLASSIC, given={"slope": 1, "intercept": 0})
    assert (fit["residuals"], fit["sse"]) == ([1, 1, 2, 0, 1], 7)


def test_norris_has_the_certified_values():
    fit = solve(NORRIS_X.split(), NORRIS_Y.split())
    certified = {
        "intercept": -0.262323073774029,
        "slope": 1.00211681802045,
        "s": 0.884796396144373,
        "r_squared": 0.999993745883712,
        "ssr": 4255954.13232369,
        "sse": 26.6173985294224,
    }
    assert {name: float(f"{float(fit[name]):.15g}") for name in certified} == certified


def test_agrees_with_scipy_on_random_data():
    rng = random.Random(1)
    for _ in range(1000):
        count, scale = rng.randint(3, 30), 10 ** rng.randint(-3, 4)
        x = [value / 10 for value in rng.sample(range(-500, 500), count)]
        y = [round(rng.gauss(0, 50) + rng.choice((-2, 1)) * value, 2) * scale for value in x]
        fit, oracle = solve(x, y), stats.linregress(x, y)
        errors = [b - oracle.intercept - oracle.slope * a for a, b in zip(x, y, strict=True)]
        expected = {
            "slope": oracle.slope,
            "intercept": oracle.intercept,
            "r": oracle.rvalue,
            "r_squared": oracle.rvalue**2,
            "sd_x": stats.tstd(x),
            "sd_y": stats.tstd(y),
            "sse": sum(e * e for e in errors),
            "mae": sum(map(abs, errors)) / count,
            "s": oracle.stderr * stats.tstd(x) * (count - 1) ** 0.5,
            "residual_2": errors[1],
        }
        found = {name: float(fit.rationals(name)[0]) for name in expected}
        assert found == pytest.approx(expected, rel=1e-7)


def test_every_kind_of_number_means_what_is_written():
    fit = solve(
        [0.1, "0.2", Decimal("0.3"), F(2, 5)], [1e-3, "2e-3", sympy.Rational(3, 1000), 0.004]
    )
    assert (fit["slope"], fit["intercept"]) == (F(1, 100), 0)


def test_equal_y_values_have_a_line_but_no_r_squared():
    fit = solve([1, 2, 3], [4, 4, 4])
    assert (fit["slope"], fit["intercept"]) == (0, 4)
    with pytest.raises(ValueError, match="undefined, because all the y values are equal"):
        fit["r_squared"]


@pytest.mark.parametrize(
    ("x", "y", "cause"),
    [
        ([1, 2, 3], [1, 2], "x has 3 values and y has 2"),
        ([1], [1], "at least two points"),
        ([], [], "at least two points"),
        ([2, 2, 2], [1, 2, 3], "All the x values are equal"),
        ([1, "two"], [1, 2], "Value 2 of x"),
        ([1, 2], [float("nan"), 2], "Value 1 of y"),
        ([1, 2], [float("inf"), 2], "not a number"),
        ([1, "1/0"], [1, 2], "divides by zero"),
        ([1, "9" * 51], [1, 2], "more than 50 digits"),
        ([1, 10**5000], [1, 2], "more than 50 digits"),
        ([1, "1e999999999"], [1, 2], "exponent"),
        (range(100_001), range(100_001), "the limit is 100,000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_data_with_no_line_is_refused(x, y, cause):
    with pytest.raises(ValueError, match=cause):
        solve(x, y)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"n": 5, "sum_x": 15, "sum_x2": 5}, "No data has these values"),
        ({"n": 2, "sum_x": 8, "mean_x": 7}, "make mean_x 4, not 7"),
        ({"r": 2}, "lies from −1 to 1"),
        ({"n": 2.5}, "whole number"),
        ({"slop": 1}, "Did you mean “slope”"),
    ],
)
def test_impossible_givens_are_refused(given, cause):
    with pytest.raises(ValueError, match=cause):
        solve(given=given)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("residual_6", "has 5 rows"),
        ("fitted_0", "from 1"),
        ("rsquared", "r_squared"),
        ("prediction@x", "not a number"),
    ],
)
def test_unknown_quantities_are_refused(name, cause):
    with pytest.raises(ValueError, match=cause):
        solve(*CLASSIC)[name]
