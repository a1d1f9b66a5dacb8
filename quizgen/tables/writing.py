"""Tables as CSV and XLSX, in which text stays text whatever it starts with."""

import csv
import io
from collections.abc import Sequence
from datetime import datetime
from typing import Any, TypeAlias

from quizgen.tables.rows import LONGEST_CELL

Cells: TypeAlias = tuple[str | float, ...]

FORMULA_STARTS = ("=", "+", "-", "@")
TEXT_FORMAT = 49  # the built-in one, which every spreadsheet knows
CREATED = datetime(2000, 1, 1)  # so that the same cells give the same file
_WIDEST = 50


def csv_bytes(rows: Sequence[Cells]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_csv_cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read accents


def _csv_cell(cell: str | float) -> str:
    return guarded(cell) if isinstance(cell, str) else f"{cell:.12g}"


def guarded(text: str, guard: str = "'") -> str:
    """Text for a CSV file, which a spreadsheet will not take for a formula."""
    return guard + text if text.lstrip().startswith(FORMULA_STARTS) else text


def write_text(tab: Any, row: int, column: int, text: str, style: Any) -> None:
    if text.startswith("<r>"):  # in one piece, xlsxwriter would take it for its own XML
        tab.write_rich_string(row, column, text[0], text[1], text[2:LONGEST_CELL], style)
    else:
        tab.write_string(row, column, text[:LONGEST_CELL], style)


def xlsx_bytes(rows: Sequence[Cells], tab_name: str) -> bytes:
    import xlsxwriter

    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as workbook:
        workbook.set_properties({"created": CREATED})
        tab = workbook.add_worksheet(tab_name)
        text = workbook.add_format({"num_format": TEXT_FORMAT, "text_wrap": True, "valign": "top"})
        number = workbook.add_format({"valign": "top"})
        for column, cells in enumerate(zip(*rows, strict=True)):
            width = max(len(str(cell)) for cell in cells) if any(cells[1:]) else 12
            tab.set_column(column, column, min(width + 2, _WIDEST), text)
        tab.write_row(0, 0, rows[0], workbook.add_format({"bold": True, "bottom": 1}))
        for index, row in enumerate(rows[1:], 1):
            for column, cell in enumerate(row):
                if not isinstance(cell, str):
                    tab.write_number(index, column, cell, number)
                elif cell:
                    write_text(tab, index, column, cell, text)
        tab.freeze_panes(1, 1)
        tab.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
    return content.getvalue()
