"""Exact numbers: taking them in, rounding them as people do, and writing them out."""

import re
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import cache
from typing import Any

from gmpy2 import isqrt, mpq

from question_bank.errors import InputError, quoted

MAX_DIGITS = 50
MAX_EXPONENT = 100
HALF = mpq(1, 2)

# An irrational root is worked to far more bits than any rounding can see.
_ROOT_BITS = 600
_NUMBER = re.compile(r"([+-]?)(?:(\d+)/(\d+)|(?=\.?\d)(\d*)\.?(\d*)(?:[eE]([+-]?\d+))?)", re.ASCII)
_PLAIN = re.compile(r"-?\d{1,25}(\.\d{1,25})?", re.ASCII)
_FIFTEEN_FIGURES = Context(prec=15, rounding=ROUND_HALF_UP)


def exact(value: object, place: str) -> mpq:
    """The number that an int, str, Decimal, Fraction or float is written as: 0.1 is 1/10."""
    if isinstance(value, str) and _PLAIN.fullmatch(value):
        return mpq(value)
    too_long = f"{place} has more than {MAX_DIGITS} digits."
    if isinstance(value, int) and abs(value) >= 10**MAX_DIGITS:
        raise InputError(too_long)
    match = _NUMBER.fullmatch(str(value).strip().replace("−", "-"))
    if not match:
        raise InputError(f"{place} is {quoted(value)}, which is not a number.")
    sign, top, bottom, whole, decimals, exponent = match.groups("")
    if max(len(top), len(bottom), len(whole) + len(decimals), len(exponent)) > MAX_DIGITS:
        raise InputError(too_long)
    if top:
        if not int(bottom):
            raise InputError(f"{place} is {quoted(value)}, which divides by zero.")
        return mpq(int(sign + top), int(bottom))
    power = int(exponent or 0)
    if abs(power) > MAX_EXPONENT:
        raise InputError(f"{place} has an exponent beyond ±{MAX_EXPONENT}.")
    return int(sign + whole + decimals) * last_place(len(decimals) - power)


def exact_column(cells: Sequence[Any], name: str) -> tuple[mpq, ...]:
    if set(map(type, cells)) == {str} and all(map(_PLAIN.fullmatch, cells)):
        return tuple(map(mpq, cells))  # as files give them, and three times as quick
    return tuple(exact(cell, f"Value {row} of {name}") for row, cell in enumerate(cells, 1))


@cache
def last_place(places: int) -> mpq:
    """One unit in the last of so many decimal places. Negative places are tens, hundreds…"""
    return mpq(10) ** -places


def rounded(value: mpq, places: int) -> mpq:
    """Round as people do, with ties away from zero."""
    unit = last_place(places)
    units = value / unit
    if (denominator := units.denominator) > 2:
        return round(units) * unit
    return value if denominator == 1 else (units + HALF if units > 0 else units - HALF) * unit


def rounded_rows(values: tuple[mpq, ...], places: int) -> tuple[mpq, ...]:
    scale = last_place(-places)
    return tuple([v if (v * scale).denominator == 1 else rounded(v, places) for v in values])


def roundings(value: mpq, places: int) -> tuple[mpq, ...]:
    """The right roundings of a value: two for a tie, away from zero first."""
    unit = last_place(places)
    units = value / unit
    if (denominator := units.denominator) > 2:
        return (round(units) * unit,)
    if denominator == 1:
        return (value,)
    away = rounded(value, places)
    return away, 2 * value - away


def ends_within(value: mpq, places: int) -> bool:
    return bool((value / last_place(places)).denominator == 1)


def places_needed(value: mpq, most: int) -> int:
    """The decimal places that write a value exactly, or `most` if those are too few."""
    denominator = value.denominator
    return next((places for places in range(most) if not 10**places % denominator), most)


def places_for_figures(value: mpq, figures: int) -> int:
    """The decimal places at which a value shows so many significant figures."""
    if not value:
        return figures - 1
    power: int = value.numerator.num_digits() - value.denominator.num_digits() + 1
    size = abs(value)
    while size < last_place(-power):
        power -= 1
    return figures - 1 - power


def square_root(value: mpq) -> mpq:
    """The root, which is exact whenever it is rational."""
    if value < 0:
        raise ArithmeticError("root of a negative number")
    top, bottom = value.numerator, value.denominator
    return mpq(isqrt((top * bottom) << (2 * _ROOT_BITS)), bottom << _ROOT_BITS)


def write_root(square: mpq, negative: bool) -> str:
    """A root in exact form: "-9/10" if it is rational, else "-sqrt(2/3)"."""
    root = square_root(square)
    size = str(root) if root * root == square else f"sqrt({square.numerator}/{square.denominator})"
    return "-" * negative + size


def read_exact(text: str) -> mpq:
    """The value of an exact form that we wrote."""
    sign, is_root, square = text.partition("sqrt(")
    if not is_root:
        return mpq(text)
    root = square_root(mpq(square.removesuffix(")")))
    return -root if sign else root


def fixed(value: mpq, places: int) -> str:
    """A plain ASCII decimal to so many places, never "-0.00"."""
    units = (rounded(value, places) / last_place(places := max(places, 0))).numerator
    sign, digits = "-" if units < 0 else "", str(abs(units)).rjust(places + 1, "0")
    return f"{sign}{digits[:-places]}.{digits[-places:]}" if places else sign + digits


def shortest(value: mpq, most: int = MAX_DIGITS) -> str:
    """A plain decimal with no needless zeros, rounded if it needs more than `most` places."""
    return fixed(value, places_needed(value, most))


def fifteen_figures(value: mpq) -> str:
    top, bottom = Decimal(int(value.numerator)), Decimal(int(value.denominator))
    return f"{_FIFTEEN_FIGURES.divide(top, bottom):f}"


def typeset(plain: str) -> str:
    """A plain decimal as it is printed: a true minus sign, and five digits or more grouped."""
    whole, point, decimals = plain.removeprefix("-").partition(".")
    if len(whole) > 4 and whole.isdigit():
        whole = f"{int(whole):,}"
    return ("−" if plain.startswith("-") else "") + whole + point + decimals


def whole_if_possible(value: float) -> int | float:
    """So that it is saved as 2, and not 2.0."""
    return int(value) if value == int(value) else value
