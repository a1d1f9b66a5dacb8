"""The equation of a line: at most one constant term and one term in x, in either order."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gmpy2 import mpq

from grader.reading.numerals import VALUE, VALUE_FLAGS, Readings, divide, together, value_of
from grader.reading.text import LETTER, answer_text, is_balanced, tidy, unwrap
from grader.reading.units import FUNCTION, HEDGE, scale_of
from grader.reading.unreadable import Code, Unreadable


class Line(NamedTuple):
    """The line y = intercept + slope·x."""

    slope: mpq
    intercept: mpq


_TOKEN = re.compile(
    rf"""(?P<n>{VALUE})
    | (?:(?<=\d\ )x\ (?=\(?{LETTER}{{2}}))?  # An x may be a times sign: 0.9 x hours.
      (?P<v>{LETTER}\w*+|\({LETTER}[\w ]*+\))
    | [^\s$]""",
    VALUE_FLAGS,
)
# A term's shape has n for a number and v for the variable, and no signs or brackets.
_LINEAR_SHAPE = re.compile(r"n|(?:n\*?)?v(?:/n)?|v\*n")
_CURVED_SHAPE = re.compile(r"v\^|\^v|/n?\*?v|v\*v|√v")
_FUNCTION = re.compile(rf"(?<!{LETTER})(?:(?:{FUNCTION})x?|x[2-9]|x[xy])(?!{LETTER})|\be\^")
_RESPONSE = re.compile(rf"(?:{LETTER}\w*+(?:-(?={LETTER}{{2}}))?|[\s^'\\()|:$%.])*+")
_Y = re.compile(r"y(?:\W*_?hat|\^|')?")
_COEFFICIENT = re.compile(r"[abcm](?:_?[01])?x?|slope|gradient|intercept")
_STATISTIC = re.compile(rf"{_COEFFICIENT.pattern}|r\^?2?")
_SPREADSHEET_R_SQUARED = re.compile(r"[,;]?\s?(?<![a-z])r\^?2 ?= ?[\d.,]+$")


def _right_side(text: str) -> tuple[str, str]:
    """The name of y, if given, and the last expression for it."""
    *earlier, last = (side.strip() for side in text.split("="))
    if len(earlier) == 1 and _Y.fullmatch(last):
        earlier, last = [last], earlier[0]
    name, *working = earlier or [""]
    if HEDGE.search(text) or any(re.search(r"[;\n]|,\D|\sy\S*$", step) for step in working):
        raise Unreadable(Code.TWO_ANSWERS if name[:1] == "y" else Code.NOT_AN_EQUATION)
    if not _RESPONSE.fullmatch(re.sub(r" ?- ?hat", "", name)) or name == "x":
        raise Unreadable(Code.NOT_AN_EQUATION)
    return name, unwrap(last)


def _terms(expression: str) -> Iterator[list[re.Match[str]]]:
    term: list[re.Match[str]] = []
    for token in _TOKEN.finditer(expression):
        if token[0] in "+-" and term and (term[-1].lastgroup or term[-1][0] == ")"):
            yield term
            term = []
        term.append(token)
    yield term


def _shape(term: list[re.Match[str]]) -> str:
    marks = (token.lastgroup or token[0] for token in term)
    return "".join(mark for mark in marks if mark not in "+-()")


def _check_variable(variable: str, y_name: str, expression: str) -> None:
    if variable == "x":
        return
    if multiplier := next(filter(scale_of, variable.split()), None):
        raise Unreadable(Code.MULTIPLIER, word=multiplier)
    is_taken = variable in (y_name, "e") or _Y.fullmatch(variable)
    is_garbled = _COEFFICIENT.fullmatch(variable) or re.match(r"x(?!1$)\d|e\d", variable)
    if is_taken or is_garbled or not re.search(r"\d", expression):
        raise Unreadable(Code.NOT_AN_EQUATION)


def _coefficient(term: list[re.Match[str]]) -> Readings:
    numbers = [token for token in term if token["n"]]
    divisor = numbers.pop() if _shape(term).endswith("/n") else None
    readings = value_of(numbers[0]) if numbers else (mpq(1),)
    if divisor:
        if "/" in divisor[0]:  # x/2/3 is not x ÷ ⅔.
            raise Unreadable(Code.UNFINISHED)
        readings = divide(readings, value_of(divisor))
    sign = (-1) ** sum(token[0] == "-" for token in term)
    return tuple(sign * reading for reading in readings)


def read_equation(text: str, *, x_name: str = "") -> tuple[Line, ...]:
    """Every reading of a line such as `ŷ = 1.3 + 0.9x`, the likeliest first.

    The variable is x, `x_name`, any other single word, or a name in brackets.
    """
    text = _SPREADSHEET_R_SQUARED.sub("", answer_text(text).lower())
    if x_name := tidy(x_name).lower():
        own_name = rf"(?<!{LETTER})(?:x (?=\S))?{re.escape(x_name)}(?!\w|(?<=\de)[-+]\d)"
        text = re.sub(own_name, "x", text)
    y_name, expression = _right_side(text)
    terms = list(_terms(expression))
    shapes = [_shape(term) for term in terms]
    if _FUNCTION.search(text) or any(map(_CURVED_SHAPE.search, shapes)):
        raise Unreadable(Code.NOT_LINEAR)
    # In `b = 0.9` and `y = 2x when x = 4`, the last number is not a level line.
    is_another_value = text.count("=") > 1 or _STATISTIC.fullmatch(y_name)
    if not is_balanced(expression) or (is_another_value and "v" not in "".join(shapes)):
        raise Unreadable(Code.NOT_AN_EQUATION)
    coefficients: dict[bool, Readings] = {}
    for term, shape in zip(terms, shapes, strict=True):
        for variable in (token["v"] for token in term if token["v"]):
            _check_variable(unwrap(variable), y_name, expression)
        is_slope = "v" in shape
        if not is_balanced("".join(token[0] for token in term)) or re.match(r"n[*/^]n", shape):
            raise Unreadable(Code.UNFINISHED)
        if not _LINEAR_SHAPE.fullmatch(shape):
            raise Unreadable(Code.NOT_AN_EQUATION)
        if is_slope in coefficients:
            raise Unreadable(Code.NOT_AN_EQUATION if is_slope else Code.UNFINISHED)
        coefficients[is_slope] = _coefficient(term)
    slope, intercept = (coefficients.get(is_slope, (mpq(0),)) for is_slope in (True, False))
    return tuple(Line(*reading) for reading in together([slope, intercept], expression))
