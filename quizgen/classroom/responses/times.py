"""When each response was handed in, and answers that a spreadsheet mistook for dates."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta

from quizgen.classroom.reading.rows import DateCell

_CLOCK = re.compile(r"(?<![\d:])\d{1,2}:\d\d")
_YEAR = re.compile(r"\d{4}|\d[/.-]\d{1,2}[/.-]\d\d")
_EITHER_ORDER = re.compile(r"(?<![\d/.-])(\d{1,2})([/.-])(\d{1,2})\2\d{2,4}")
_OFFSET = re.compile(r"\s*(?:GMT|UTC)?\s*([+-])(\d{1,2})(?::?(\d\d))?$")
_SERIAL_NUMBER = re.compile(r"[3-6]\d{4}([.,]\d+)?")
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
    return len(cell) < 60 and bool(_CLOCK.search(cell) and _YEAR.search(cell))


def read_times(cells: Sequence[str]) -> list[tuple[datetime, ...]]:
    """Each cell's time: none if it has none, and two if the column may be day or month first."""
    pairs = [match for cell in cells if (match := _EITHER_ORDER.search(cell[:60]))]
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
    if len(cell) > 60 or not _YEAR.search(cell):
        return ()
    from dateutil import parser

    # The offset is applied here because the library reads GMT+2 as two hours behind.
    text, ahead = cell, timedelta()
    if (offset := _OFFSET.search(cell)) and _CLOCK.search(cell[: offset.start()]):
        text = cell[: offset.start()]
        ahead = int(offset[1] + "1") * timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
    try:
        times = [
            parser.parse(text, default=_SERIAL_ZERO, dayfirst=day_first, ignoretz=True) - ahead
            for day_first in (day_first_or_not if _EITHER_ORDER.search(text) else [False])
        ]
    except (ValueError, OverflowError):
        return ()
    return tuple(dict.fromkeys(time.replace(microsecond=0) for time in times))
