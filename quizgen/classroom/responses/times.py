"""When each response was handed in, and answers that a spreadsheet mistook for dates."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import lru_cache

from quizgen.tables.rows import DateCell

_CLOCK = re.compile(r"(?<![\d:])\d{1,2}:\d\d")
_PAST_THE_HOUR = re.compile(r"(?<![\d:])(\d{1,2}):([0-5]\d)(?::([0-5]\d)(?:[.,]\d+)?)?(?![\d:])")
_YEAR = re.compile(r"\d{4}|\d[/.-]\d{1,2}[/.-]\d\d")
_EITHER_ORDER = re.compile(r"(?<![\d/.-])(\d{1,2})([/.-])(\d{1,2})\2\d{2,4}")
_OFFSET = re.compile(r"\s*(?:GMT|UTC)?\s*([+-])(\d{1,2})(?::?(\d\d))?$")
_SERIAL_NUMBER = re.compile(r"[3-6]\d{4}([.,]\d+)?")
_LONGEST_TIME = 60
_SERIAL_ZERO = datetime(1899, 12, 30)

_MONTH = (
    "(?:jan|janv|ene|gen|feb|févr?|mar|mars|mär|mrz|apr|avr|abr|may|mai|jun|juin|jul|juil|aug|"
    r"août|ago|sept?|set|oct|okt|out|nov|dec|dez|déc|dic)\.?"
)
_DATE = re.compile(
    rf"\d{{1,2}}(?:[-/]|\.? ){_MONTH}(?:[-/ ]\d{{2,4}})?|{_MONTH}[-/ ]\d{{1,4}}"
    r"|(?:\d{4}([-/])\d\d?\1\d\d?|\d\d?([/.-])\d\d?\2(?:19|20)\d\d|\d\d?/\d\d?/\d\d)"
    r"(?:[ T]0?0:00(?::00)?)?",
    re.IGNORECASE,
)


def is_date(cell: str) -> bool:
    """Whether an answer is what a spreadsheet makes of a fraction such as 9/10."""
    return isinstance(cell, DateCell) or bool(_DATE.fullmatch(cell))


def is_timestamp(cell: str) -> bool:
    return len(cell) <= _LONGEST_TIME and bool(_CLOCK.search(cell) and _YEAR.search(cell))


def read_times(cells: Sequence[str]) -> list[tuple[datetime, ...]]:
    """Each cell's time: none if it has none, and two if the column may be day or month first."""
    pairs = [match for cell in cells if (match := _EITHER_ORDER.search(cell[:_LONGEST_TIME]))]
    if any(int(match[1]) > 12 or match[2] == "." for match in pairs):
        orders = [True]
    elif any(int(match[3]) > 12 for match in pairs):
        orders = [False]
    else:
        orders = [False, True]
    return [_readings(cell, orders) for cell in cells]


def _readings(cell: str, day_first_or_not: list[bool]) -> tuple[datetime, ...]:
    if _SERIAL_NUMBER.fullmatch(cell):
        seconds = round(float(cell.replace(",", ".")) * 86_400)
        return (_SERIAL_ZERO + timedelta(seconds=seconds),)
    if len(cell) > _LONGEST_TIME or not _YEAR.search(cell):
        return ()
    text, ahead = _without_offset(cell)
    text, past = _on_the_hour(text)
    orders = day_first_or_not if _EITHER_ORDER.search(text) else [False]
    try:
        times = [_parse(text, day_first) + past - ahead for day_first in orders]
    except (ValueError, ArithmeticError):
        return ()
    return tuple(dict.fromkeys(times))


def _without_offset(text: str) -> tuple[str, timedelta]:
    """The library would read GMT+2 as two hours behind."""
    offset = _OFFSET.search(text)
    if not (offset and _CLOCK.search(text[: offset.start()])):
        return text, timedelta()
    size = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
    return text[: offset.start()], -size if offset[1] == "-" else size


def _on_the_hour(text: str) -> tuple[str, timedelta]:
    """The library is slow, and a class hands in within a few hours, so each is parsed once."""
    if not (clock := _PAST_THE_HOUR.search(text)):
        return text, timedelta()
    past = timedelta(minutes=int(clock[2]), seconds=int(clock[3] or 0))
    return text.replace(clock[0], f"{clock[1]}:00", 1), past


@lru_cache(maxsize=4096)
def _parse(text: str, day_first: bool) -> datetime:
    from dateutil import parser

    time: datetime = parser.parse(text, default=_SERIAL_ZERO, dayfirst=day_first, ignoretz=True)
    return time.replace(microsecond=0)
