"""The workbook for typing answers in: writing it, and reading back what it holds."""

import io
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, TypeAlias

import xlsxwriter
from msgspec import Struct

from question_bank.errors import InputError
from quizgen.tables.rows import DateCell, NumberCell, Row
from quizgen.tables.writing import CREATED, TEXT_FORMAT, write_text

Cell: TypeAlias = str | None
NOT_ASKED = None

_GUIDE_LINES = (
    "Type each answer just as the student wrote it. Cells are text, so 9/10 stays 9/10.",
    "To award marks by hand, put them under “mark 1a” and so on. They replace the automatic ones.",
    "Leave a row empty for a student who handed nothing in. A grey cell is not on that sheet.",
    "If several students took the same sheet, give each a row with its code and their name.",
    "Save the file, and give it to `quizgen grade` after the assignment's folder.",
)
_GUIDE = tuple(Row(number, (line,)) for number, line in enumerate(_GUIDE_LINES, 1))
_WIDTHS = {"sheet": 12, "name": 24, "email": 28, "id": 12}
_ANSWER_WIDTH, _MARK_WIDTH = 16, 9


class Entries(Struct, frozen=True):
    headings: tuple[str, ...] = ()
    rows: tuple[tuple[Cell, ...], ...] = ()
    above: tuple[Row, ...] = ()  # titles that the teacher put over the headings
    tab: str = "Answers"
    other_tabs: tuple[tuple[str, tuple[Row, ...]], ...] = (("Guide", _GUIDE),)


def read_entries(path: Path) -> Entries:
    from quizgen.tables.reading import read_grids

    grids = list(read_grids(path))
    for grid in grids:
        if table := grid.find_header(lambda cells: "sheet" in map(str.casefold, cells)):
            width = max(len(row.cells) for row in grid.rows)
            rows = (Row(0, table.headings), *table.rows)
            headings, *cells = (tuple(map(row.cell, range(width))) for row in rows)
            others = tuple((g.sheet_name or "", g.rows) for g in grids if g is not grid)
            return Entries(headings, tuple(cells), table.above, table.sheet_name or "", others)
    raise InputError(f"{path.name} has no column headed “sheet”.")


def workbook_bytes(entries: Entries, title: str) -> bytes:
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as workbook:
        workbook.set_properties({"title": title, "created": CREATED})
        pen = _Pen(workbook)
        _write_answers(workbook.add_worksheet(entries.tab), entries, pen)
        for name, rows in entries.other_tabs:
            tab = workbook.add_worksheet(name)
            for row in rows:
                pen.write_row(tab, row.number - 1, row.cells)
    return content.getvalue()


def _write_answers(tab: Any, entries: Entries, pen: "_Pen") -> None:
    top = len(entries.above)
    for index, row in enumerate(entries.above):
        pen.write_row(tab, index, row.cells)
    for column, heading in enumerate(entries.headings):
        width = _MARK_WIDTH if heading.startswith("mark ") else _ANSWER_WIDTH
        tab.set_column(column, column, _WIDTHS.get(heading, width), pen.text)
        tab.write_string(top, column, heading, pen.heading)
    tab.set_row(top, 32)
    tab.freeze_panes(top + 1, 2)
    for index, cells in enumerate(entries.rows, top + 1):
        pen.write_row(tab, index, cells)
    tab.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})


class _Pen:
    def __init__(self, workbook: Any) -> None:
        as_text = {"num_format": TEXT_FORMAT}
        self.text = workbook.add_format(as_text)
        self.heading = workbook.add_format(
            as_text | {"bold": True, "text_wrap": True, "valign": "top", "bottom": 1}
        )
        self._grey = workbook.add_format(as_text | {"bg_color": "#D9D9D9"})
        self._date = workbook.add_format({"num_format": "d-mmm"})

    def write_row(self, tab: Any, row: int, cells: Sequence[Cell]) -> None:
        for column, cell in enumerate(cells):
            if not cell:
                tab.write_blank(row, column, None, self._grey if cell is NOT_ASKED else self.text)
            elif isinstance(cell, NumberCell):
                tab.write_number(row, column, float(cell), self.text)
            elif date := _as_date(cell):
                tab.write_datetime(row, column, date, self._date)
            else:
                write_text(tab, row, column, cell, self.text)


def _as_date(cell: str) -> datetime | None:
    """A fraction that a spreadsheet turned into a date stays one, so that marking reports it."""
    if isinstance(cell, DateCell):
        with suppress(ValueError):
            return datetime.fromisoformat(cell)
    return None
