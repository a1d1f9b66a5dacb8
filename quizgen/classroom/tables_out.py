"""Tables as CSV and XLSX, in which text stays text whatever it starts with."""

import csv
import io
from collections.abc import Sequence
from datetime import datetime
from typing import TypeAlias

from quizgen.classroom.rows import LONGEST_CELL

Cells: TypeAlias = tuple[str | float, ...]

_WIDEST = 50
_CREATED = datetime(2000, 1, 1)  # so that the same marks give the same file


def csv_bytes(rows: Sequence[Cells]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_csv_cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read accents


def _csv_cell(cell: str | float) -> str:
    if not isinstance(cell, str):
        return f"{cell:.12g}"
    return f"'{cell}" if cell.lstrip().startswith(tuple("=+-@")) else cell


def xlsx_bytes(rows: Sequence[Cells], tab_name: str) -> bytes:
    import xlsxwriter

    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as workbook:
        workbook.set_properties({"created": _CREATED})
        tab = workbook.add_worksheet(tab_name)
        text = workbook.add_format({"num_format": 49, "text_wrap": True, "valign": "top"})
        number = workbook.add_format({"valign": "top"})
        for column, cells in enumerate(zip(*rows, strict=True)):
            width = max(len(str(cell)) for cell in cells) if any(cells[1:]) else 12
            tab.set_column(column, column, min(width + 2, _WIDEST), text)
        tab.write_row(0, 0, rows[0], workbook.add_format({"bold": True, "bottom": 1}))
        for index, row in enumerate(rows[1:], 1):
            for column, cell in enumerate(row):
                if not isinstance(cell, str):
                    tab.write_number(index, column, cell, number)
                elif cell.startswith("<r>"):  # in one piece, xlsxwriter would take it for its XML
                    tab.write_rich_string(
                        index, column, cell[0], cell[1], cell[2:LONGEST_CELL], text
                    )
                elif cell:
                    tab.write_string(index, column, cell[:LONGEST_CELL], text)
        tab.freeze_panes(1, 1)
        tab.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
    return content.getvalue()
