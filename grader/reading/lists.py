"""A list of numbers. Each way of separating values is tried once, across the whole text."""

import re
from collections.abc import Iterator
from itertools import pairwise

from gmpy2 import mpq

from grader.reading.numbers import read_tidy_number
from grader.reading.numerals import Readings, together
from grader.reading.text import LETTER, TIE, answer_text, unwrap
from grader.reading.unreadable import MAX_CHARACTERS, Code, Unreadable

_HEADING = re.compile(rf"^(?:{LETTER}[^\d=:;,\n]{{0,60}}[=:]\s?)?(?:c(?=\())?")
_LABEL = re.compile(rf"(?<!\w){LETTER}++[_(]?(\d{{1,6}})\)? ?[=:]")
_SURE_COMMA = r",(?!\d)|(?<= ),(?=\d+\.)"
_SURE = rf"[;\n]| and |{_SURE_COMMA}"
_SPACE = rf"(?<![=:/]) (?=[-+$(]{{0,3}}{TIE}?\.?\d)"


def _separators(text: str) -> Iterator[str]:
    """Spaces and commas between digits separate values only where nothing clearer does."""
    yield _SURE
    if ";" in text:
        return
    if not re.search(_SURE_COMMA, text):
        yield f"{_SURE}|{_SPACE}"
    has_decimal_points = "." in text and not re.search(r",\d{3}(?!\d)", text)
    if has_decimal_points or not re.search(r"\s|,0\d", text):
        yield f"{_SURE}|,"


def _read_item(item: str, position: int, unit: str) -> Readings:
    try:
        if len(item) > MAX_CHARACTERS:
            raise Unreadable(Code.TOO_LONG)
        return read_tidy_number(item, unit)
    except Unreadable as problem:
        problem.position = position
        raise


def read_list(text: str, count: int, *, unit: str = "") -> tuple[tuple[mpq, ...], ...]:
    """Every reading of the text as `count` numbers, the likeliest first."""
    text = unwrap(_HEADING.sub("", answer_text(text, count)))
    if any(int(this) > int(following) for this, following in pairwise(_LABEL.findall(text))):
        raise Unreadable(Code.LIST_ORDER)
    lengths = []
    problems = []
    for separator in _separators(text):
        items = [item for piece in re.split(separator, text) if (item := piece.strip())]
        lengths.append(len(items))
        if len(items) != count:
            continue
        try:
            values = [_read_item(item, position, unit) for position, item in enumerate(items, 1)]
        except Unreadable as problem:
            problems.append(problem)
        else:
            return together(values, " ".join(items))
    if problems:
        raise problems[0]
    wanted = "1 value" if count == 1 else f"{count} values"
    found = min(lengths, key=lambda length: abs(length - count))
    raise Unreadable(Code.LIST_LENGTH, wanted=wanted, found=found)
