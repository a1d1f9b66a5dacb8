"""The rows of a table, whatever kind of file they came from."""

import re
from collections.abc import Iterable

from msgspec import Struct

from question_bank.errors import InputError

MAX_ROWS = 100_000
MAX_ROWS_ABOVE_DATA = 50
MAX_CELLS = 5_000_000
UNCLOSED_QUOTE = 'a quotation mark (") is opened and never closed'
LONGEST_CELL = 32_767  # that a workbook can hold

_FOOTER = re.compile(r"(?i)((class|overall) )?(totals?|average|mean|median):?|[-=_`]{3,}\w*")


class DateCell(str):
    """A cell that a workbook holds as a date or time, as ISO 8601 text (a duration as H:MM:SS)."""

    __slots__ = ()


class NumberCell(str):
    """A cell that a workbook holds as a number, so a point in it is surely a decimal point."""

    __slots__ = ()


class UnclosedCell(str):
    """The rest of a line, after a quotation mark that is never closed."""

    __slots__ = ()


class Row(Struct, frozen=True, gc=False):
    number: int  # as a spreadsheet shows it
    cells: tuple[str, ...]  # without surrounding spaces; rows may differ in length

    def cell(self, column: int) -> str:
        """The text in a column, counted from 0; empty beyond the end of a short row."""
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def is_footer(self) -> bool:
        """Whether it only sums up the rows above, or rules them off."""
        return bool(_FOOTER.fullmatch(next(filter(None, self.cells), "")))


def filled_rows(records: Iterable[tuple[str, ...]], source: str) -> tuple[Row, ...]:
    """Numbers the records and drops the blank ones, giving up as soon as there are too many."""
    rows = []
    cell_count = 0
    for number, cells in enumerate(records, 1):
        if any(cells):
            rows.append(Row(number, cells))
            if len(rows) > MAX_ROWS + MAX_ROWS_ABOVE_DATA:
                raise too_many_rows(source)
            check_cell_count(cell_count := cell_count + len(cells), source)
    return tuple(rows)


def too_many_rows(source: str) -> InputError:
    return InputError(f"{source} has more than {MAX_ROWS:,} rows, which is the limit.")


def check_cell_count(count: int, source: str) -> None:
    if count > MAX_CELLS:
        raise InputError(
            f"{source} spreads over more than {MAX_CELLS:,} cells, which is the limit; "
            "delete anything that lies far below the table or far to its right."
        )


def column_number(letters: str) -> int:
    """The column, counted from 0, that a spreadsheet gives these capital letters."""
    before = column_number(letters[:-1]) + 1 if letters[1:] else 0
    return 26 * before + ord(letters[-1]) - ord("A")


def column_letter(column: int) -> str:
    """A spreadsheet's name for a column counted from 0: A, B, … Z, AA."""
    before, last = divmod(column, 26)
    return (column_letter(before - 1) if before else "") + chr(ord("A") + last)
