"""The one reader for rosters, data, responses and gradebooks."""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from question_bank.errors import InputError, quoted
from question_bank.student import comparable
from quizgen.files.text import read_bytes
from quizgen.tables.rows import (
    MAX_ROWS,
    MAX_ROWS_ABOVE_DATA,
    UNCLOSED_QUOTE,
    Row,
    UnclosedCell,
    too_many_rows,
)
from quizgen.tables.text_tables import TextForm, read_text_rows

MAX_FILE_MB = 50
# Content decides, not the name: Blackboard's .xls is text.
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

HeaderTest = Callable[[Sequence[str]], int]
"""How much a row's cells look like the headings: 0 or False for not at all."""


class Table(Struct, frozen=True):
    """Blank rows are left out. Blank columns and repeated headings keep their positions."""

    file_name: str
    rows: tuple[Row, ...]
    headings: tuple[str, ...] = ()  # empty if the table has none
    above: tuple[Row, ...] = ()  # titles above the headings
    sheet_name: str | None = None  # of a workbook
    text_form: TextForm | None = None  # of a text file

    @property
    def source(self) -> str:
        """The table's name in a message."""
        sheet = f", sheet {quoted(self.sheet_name)}" if self.sheet_name else ""
        return self.file_name + sheet

    def place(self, row: Row) -> str:
        return f"{self.source}, row {row.number}"

    def headed_by(self, index: int) -> "Table":
        """The table with rows[index] as its headings."""
        above, header, rows = self.rows[:index], self.rows[index], self.rows[index + 1 :]
        return replace(self, above=above, headings=header.cells, rows=rows)

    def find_header(self, is_header: HeaderTest) -> "Table | None":
        """The table headed by the first of the best-scoring rows near its top, if any scores."""
        scores = [is_header(row.cells) for row in self.rows[:MAX_ROWS_ABOVE_DATA]]
        return self.headed_by(scores.index(max(scores))) if any(scores) else None

    def check_fits(self, row: Row, subject: str = "") -> None:
        """Refuses a row that runs past the headings, as its cells may be in the wrong columns."""
        width = len(self.headings)
        if row.cells and isinstance(row.cells[-1], UnclosedCell):
            raise InputError(f"{subject or self.place(row)} cannot be read, as {UNCLOSED_QUOTE}.")
        if 0 < width < len(row.cells) and any(row.cells[width:]):
            raise InputError(
                f"{subject or self.place(row)} has {len(row.cells)} cells under {width} headings; "
                "put quotation marks round any value that has the separator in it."
            )


def heading_key(heading: str) -> str:
    """A heading's letters and digits, which survive retyping."""
    return re.sub(r"[\W_]", "", comparable(heading[:200]))


def read_table(path: Path, is_header: HeaderTest, wanted: str = "the expected headings") -> Table:
    """The first table in the file with a header. `wanted` describes the header in a refusal."""
    for grid in read_grids(path):
        if table := grid.find_header(is_header):
            if len(table.rows) > MAX_ROWS:
                raise too_many_rows(table.source)
            return table
    raise InputError(f"{path.name} has no row with {wanted} near its top.")


def read_grids(path: Path, keeps_unclosed: bool = False) -> Iterator[Table]:
    """Each sheet with anything on it, with no row yet taken as headings. There is at least one.

    A quotation mark left open refuses the file, unless the caller will report its row.
    """
    content = read_bytes(path, MAX_FILE_MB)
    is_empty = True
    for grid in _grids(content, path.name, keeps_unclosed):
        if grid.rows:
            is_empty = False
            yield grid
    if is_empty:
        raise InputError(f"{path.name} is empty.")


def _grids(content: bytes, file_name: str, keeps_unclosed: bool) -> Iterator[Table]:
    if content.startswith(_WORKBOOK_SIGNATURES):
        from quizgen.tables.workbooks import read_sheets

        for sheet_name, rows in read_sheets(content, file_name):
            yield Table(file_name, rows, sheet_name=sheet_name)
    else:
        rows, form = read_text_rows(content, file_name, keeps_unclosed)
        yield Table(file_name, rows, text_form=form)
