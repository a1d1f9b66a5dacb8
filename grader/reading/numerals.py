"""One unsigned value in tidied text: a decimal, a fraction or a number times a power of ten."""

import re
from collections.abc import Sequence

from gmpy2 import mpq

from grader.reading.text import TIE
from grader.reading.unreadable import Code, Unreadable
from question_bank.numbers import MAX_DIGITS, MAX_EXPONENT

# Two readings mean a comma that may group digits (the first) or mark decimals (the last).
Readings = tuple[mpq, ...]

_NUMERAL = r"(?>\.?\d+(?:[.,']\d+|[ ]\d{3}(?!\d))*)"
VALUE = rf"""(?:
    (?P<whole>\d++)[ {TIE}](?P<part>\d++)\ ?/\ ?(?P<parts>\d++)(?![.,']\d|\ \d{{3}})
  | (?P<top>{_NUMERAL})
    (?: \ ?/\ ?(?P<flip>-)?(?P<bottom>{_NUMERAL})
      | \ ?e(?P<exponent>[-+]?\d++)
      | \ ?[x*]\ ?10\ ?\^\ ?(?P<power>[-+]?\d++|\([-+]?\d++\))
    )?
)"""
VALUE_FLAGS = re.VERBOSE | re.IGNORECASE

_WITH_POINT = re.compile(
    r"(\d*|[1-9]\d{0,2}(?:(?:,\d{3})+|(?: \d{3})+|(?:'\d{3})+)|[1-9]\d?(?:,\d\d)+,\d{3})"
    r"(?:\.(\d+))?"
)
_WITH_COMMA = re.compile(r"(\d+|[1-9]\d{0,2}(?:(?:\.\d{3})+|(?: \d{3})+|(?:'\d{3})+))(?:,(\d+))?")
_SURE_DECIMAL_COMMA = re.compile(r"(?<![\d,])0,\d|\d,(?:\d\d?|\d{4,})(?![\d,])")


def _numeral(text: str) -> Readings:
    if sum(map(str.isdigit, text)) > MAX_DIGITS:
        raise Unreadable(Code.TOO_MANY_DIGITS)
    readings: list[mpq] = []
    for convention in (_WITH_POINT, _WITH_COMMA):
        # A lone point is always a decimal point: 5.286 is never 5286.
        if (found := convention.fullmatch(text)) and (not readings or "," in text):
            whole, decimals = found.groups("")
            readings.append(mpq(int(re.sub(r"\D", "", whole) + decimals), 10 ** len(decimals)))
    if not readings:
        raise Unreadable(Code.TWO_ANSWERS if re.search("[, ]", text) else Code.NOT_A_NUMBER)
    return tuple(readings)


def together(values: Sequence[Readings], text: str = "") -> tuple[tuple[mpq, ...], ...]:
    """The values with every doubtful comma read one way, then the other: the likelier first."""
    ends = (-1, 0) if _SURE_DECIMAL_COMMA.search(text) else (0, -1)
    first, second = (tuple(readings[end] for readings in values) for end in ends)
    return (first,) if first == second else (first, second)


def divide(top: Readings, bottom: Readings) -> Readings:
    """The readings of a quotient."""
    if 0 in bottom:
        raise Unreadable(Code.DIVISION_BY_ZERO)
    return tuple(dict.fromkeys(above / below for above, below in together([top, bottom])))


def _mixed_number(found: re.Match[str]) -> Readings:
    (whole,), (part,), parts = (_numeral(found[name]) for name in ("whole", "part", "parts"))
    (fraction,) = divide((part,), parts)
    readings = (whole + fraction,) if fraction < 1 else ()
    if _WITH_POINT.fullmatch(grouped := found.string[found.start("whole") : found.end("part")]):
        return readings + divide(_numeral(grouped), parts)  # 1 250/500
    if not readings:
        raise Unreadable(Code.TWO_ANSWERS)
    return readings


def value_of(found: re.Match[str], *, negative: bool = False) -> Readings:
    """The readings of a match of VALUE."""
    readings = _mixed_number(found) if found["whole"] else _numeral(found["top"])
    if found["bottom"]:
        readings = divide(readings, _numeral(found["bottom"]))
    exponent = int((found["exponent"] or found["power"] or "0").strip("()"))
    if abs(exponent) > MAX_EXPONENT:
        raise Unreadable(Code.HUGE_EXPONENT)
    sign = -1 if negative != bool(found["flip"]) else 1
    return tuple(sign * reading * mpq(10) ** exponent for reading in readings)
