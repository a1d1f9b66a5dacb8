from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction

import pytest
from gmpy2 import mpq
from hypothesis import given, settings
from hypothesis import strategies as st

from question_bank.numbers import fixed, places_for_figures, read_exact, roundings, write_root


@settings(derandomize=True, database=None)
@given(st.decimals(-(10**9), 10**9, places=5), st.integers(0, 6))
def test_rounding_takes_ties_away_from_zero(value, places):
    with localcontext(prec=60):
        expected = value.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP) + 0
    assert fixed(mpq(Fraction(value)), places) == f"{expected:f}"


@settings(derandomize=True, database=None)
@given(st.decimals(-(10**9), 10**9, places=12).filter(bool), st.integers(1, 6))
def test_places_for_significant_figures(value, figures):
    assert places_for_figures(mpq(Fraction(value)), figures) == figures - 1 - value.adjusted()


def test_a_tie_has_two_roundings():
    assert roundings(mpq("-0.125"), 2) == (mpq("-0.13"), mpq("-0.12"))
    assert roundings(mpq("0.126"), 2) == (mpq("0.13"),)


@pytest.mark.parametrize(
    ("square", "negative", "form", "value"),
    [
        ("81/100", True, "-9/10", -0.9),
        ("2", False, "sqrt(2/1)", 2**0.5),
        ("1/3", True, "-sqrt(1/3)", -(3**-0.5)),
    ],
)
def test_roots_are_written_exactly(square, negative, form, value):
    assert write_root(mpq(square), negative) == form
    assert float(read_exact(form)) == pytest.approx(value)
