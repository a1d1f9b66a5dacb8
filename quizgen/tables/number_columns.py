"""A column of numbers as people write them, turned into plain decimals and fractions."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import NoReturn

from msgspec import Struct

from question_bank.errors import InputError, quoted
from question_bank.numbers import MAX_DIGITS
from quizgen.tables.rows import DateCell, NumberCell

# Not NFKC, which would turn 10² into 102.
_TO_ASCII = str.maketrans(
    {chr(wide): chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)}
    | dict.fromkeys("−–—‐‑‒﹣", "-")
    | dict.fromkeys("\u00a0\u2007\u2009\u202f\u3000", " ")
    | dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff", "")
    | {"’": "'", "⁄": "/"}
)
_CURRENCY = r"(?:[A-Z]{0,2}\$|[£€¥₹₩₽₪₺]|USD|EUR|GBP|CHF|kr|zł)"
_WRITTEN = re.compile(
    rf"(?P<sign>[-+]?) ?(?:(?P<currency>{_CURRENCY}) ?(?P<late_sign>-?))?"
    r"(?P<digits>[\d.,](?:[\d.,' /]*[\d.,])?)"
    r"(?:(?:[eE]| ?[×x*] ?10\^)(?P<exponent>[-+]?\d{1,3}))?"
    rf" ?(?P<unit>{_CURRENCY}|%|°[CF]?)?",
    re.ASCII,
)
# With money, brackets are an accountant's minus sign. Without, "(2)" may only number something.
_DEBT = re.compile(rf"(?=.*{_CURRENCY})({_CURRENCY})? *\(([^()]+)\) ?({_CURRENCY})?")
_FRACTION = re.compile(r"(?:(\d+) )?(\d+) ?/ ?(0*[1-9]\d*)")
_BY_DECIMAL_MARK = {
    ".": re.compile(r"(\d*|[1-9]\d{0,2}(?:[, ']\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d*))?"),
    ",": re.compile(r"(\d*|[1-9]\d{0,2}(?:[. ']\d{3})+)(?:,(\d+))?"),
}
_PLAIN = re.compile(r"-?(?:0|[1-9][0-9]{0,24})(?:\.[0-9]{1,25})?")
_MAY_BE_GROUPED = re.compile(r"-?[1-9][0-9]{0,2}[.,][0-9]{3}|[^.,]*")
_NUMBER_AND_UNIT = re.compile(
    rf"[-+(<>~≈]? ?{_CURRENCY}? *[-(]?[.,]?\d[-+\d.,'/ ]*\S*(?: ?[€$%]\)?)?"
)
_DATE_OR_TIME = re.compile(r"\d{1,4}([-/.])(?:\d\d?|[A-Za-z]{3})\1\d{2,4}\b|\d\d?:\d\d")


class Column(Struct, frozen=True):
    cells: Sequence[str]
    place: Callable[[int], str]  # where cells[i] is, for a message


class _Reading(Struct, frozen=True, gc=False):
    by_mark: dict[str, str]  # the value under each decimal mark that makes sense of the text
    unit: str


def looks_numeric(cell: str) -> bool:
    """Whether a cell was meant as a number, even if it cannot be read as one, like "12 kg"."""
    text = cell[:100].translate(_TO_ASCII)
    return bool(_NUMBER_AND_UNIT.fullmatch(text)) and not _DATE_OR_TIME.match(text)


def shown_decimal_mark(cells: Sequence[str]) -> str | None:
    """The decimal mark of the first cell, among the top few, that leaves no doubt about it."""
    for cell in cells[:200]:
        reading = _read(cell)
        if reading and len(reading.by_mark) == 1:
            return next(iter(reading.by_mark))
    return None


def read_column(column: Column, doubt_point: bool = False) -> tuple[str, ...]:
    """Each cell as "-1234.50" or "p/q".

    The other cells decide what "1,234" means. Where they cannot, it is refused, and so is "1.234"
    with `doubt_point`.
    """
    if (plain := _read_plain(column.cells, doubt_point)) is not None:
        return plain
    readings = [_read(cell) or _refuse(column, i) for i, cell in enumerate(column.cells)]
    _check_one_unit(column, readings)
    marks = {mark for reading in readings if len(reading.by_mark) == 1 for mark in reading.by_mark}
    values = []
    for index, (cell, reading) in enumerate(zip(column.cells, readings, strict=True)):
        choices = set(reading.by_mark.values())
        if len(choices) == 1:
            value = choices.pop()
        elif len(marks) == 1:
            value = reading.by_mark[next(iter(marks))]
        elif not marks and not doubt_point and "," not in cell.translate(_TO_ASCII):
            value = reading.by_mark["."]
        else:
            whole, decimal = sorted(choices, key=len)
            raise InputError(
                f"{column.place(index)}: {quoted(cell)} could mean {whole} or {decimal}; "
                f"write it as {whole} or as {decimal}0, and the others likewise."
            )
        if len(value) > MAX_DIGITS and sum(map(str.isdigit, value)) > MAX_DIGITS:
            raise InputError(
                f"{column.place(index)}: {quoted(cell)} has more than {MAX_DIGITS} digits, "
                "which is the limit."
            )
        values.append(value)
    return tuple(values)


def _read_plain(cells: Sequence[str], doubt_point: bool) -> tuple[str, ...] | None:
    """The quick way for a column with nothing but digits, minus signs and one decimal mark."""
    text = "".join(cells)
    has_comma = "," in text
    if has_comma and "." in text:
        return None
    may_be_grouped = has_comma or (doubt_point and "." in text)
    if may_be_grouped and all(map(_MAY_BE_GROUPED.fullmatch, cells)):
        return None
    values = [cell.replace(",", ".") for cell in cells] if has_comma else cells
    return tuple(map(str, values)) if all(map(_PLAIN.fullmatch, values)) else None


def _read(cell: str) -> _Reading | None:
    if isinstance(cell, NumberCell) and cell[-1].isdigit():
        return _Reading(dict.fromkeys(".,", str(cell)), "")
    text = cell if cell.isascii() else cell.translate(_TO_ASCII).strip()
    if "(" in text and (debt := _DEBT.fullmatch(text)):
        text = "-" + "".join(debt.groups(""))
    written = _WRITTEN.fullmatch(text)
    if not written or (written["sign"] and written["late_sign"]):
        return None
    sign = "-" if "-" in (written["sign"], written["late_sign"]) else ""
    digits, exponent = written["digits"], written["exponent"]
    by_mark = {}
    if "/" not in digits:
        for mark, pattern in _BY_DECIMAL_MARK.items():
            if (parts := pattern.fullmatch(digits)) and (parts[1] or parts[2]):
                whole = re.sub(r"\D", "", parts[1])
                value = Decimal(f"{sign}{whole}.{parts[2] or ''}e{exponent or 0}")
                by_mark[mark] = format(value, "f")
        if exponent and len(set(by_mark.values())) > 1:  # 1,234E+05 is never grouped
            by_mark = {mark: value for mark, value in by_mark.items() if mark in digits}
    elif len(digits) < 4 * MAX_DIGITS and not exponent and (parts := _FRACTION.fullmatch(digits)):
        units, top, bottom = (int(part or 0) for part in parts.groups())
        by_mark = dict.fromkeys(".,", f"{sign}{units * bottom + top}/{bottom}")
    return _Reading(by_mark, written["currency"] or written["unit"] or "") if by_mark else None


def _refuse(column: Column, index: int) -> NoReturn:
    cell = column.cells[index]
    if isinstance(cell, DateCell):
        cause = (
            f"the spreadsheet holds {quoted(cell)} as a date or time; "
            "if it was a fraction, type it again as a decimal"
        )
    elif cell.startswith("(") and cell.endswith(")") and _read(cell[1:-1]):
        cause = f"{quoted(cell)} is in brackets; write negative numbers with a minus sign"
    elif looks_numeric(cell) and cell[-1].isalpha():
        cause = f"{quoted(cell)} is not a number; units belong in the heading"
    else:
        cause = f"{quoted(cell)} is not a number" if cell else "the number is missing"
    raise InputError(f"{column.place(index)}: {cause}.")


def _check_one_unit(column: Column, readings: list[_Reading]) -> None:
    units = [reading.unit for reading in readings]
    # A currency may be shown once for all, but 45% beside 0.5 is on another scale.
    compared = (
        [i for i, unit in enumerate(units) if unit] if "%" not in units else range(len(units))
    )
    for index in compared:
        if units[index] != units[compared[0]]:
            raise InputError(
                f"{column.place(index)}: {quoted(column.cells[index])} is not in the same unit as "
                f"{quoted(column.cells[compared[0]])}; write them all in the same way."
            )
