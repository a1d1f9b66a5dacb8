"""The x and y values of a regression, from a file or from the command line."""

import math
import re
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from question_bank.errors import InputError, quoted
from question_bank.formulas.givens import MAX_POINTS
from quizgen.tables.data_layout import Layout, Names, find_layout
from quizgen.tables.number_columns import Column, read_column, shown_decimal_mark
from quizgen.tables.reading import read_grids

_SUMMARY_WORD = (
    r"(?:sub)?totals?|sums?|means?|averages?|avg|median|minimum|maximum|variance|"
    r"st(?:andar)?d\.? ?dev(?:iation)?|summe|gesamt|mittelwert|somme|moyenne|suma|promedio"
)
_SUMMARY_LABEL = re.compile(
    rf"(?:(?:grand|class|column|overall|sample) )?(?:{_SUMMARY_WORD})\b"
    r"|[Σ∑](?:[xy]|\W|$)|(?:count|std)$",
    re.IGNORECASE,
)


class DataFile(Struct, frozen=True):
    """Each value is a plain ASCII decimal, such as "-1234.50", or a fraction "p/q"."""

    x: tuple[str, ...]
    y: tuple[str, ...]
    x_name: str = "x"
    y_name: str = "y"


def read_data(path: Path, x_column: str | None = None, y_column: str | None = None) -> DataFile:
    """The points in a table. A column is named by its heading or its spreadsheet letter."""
    layout = _find_points(path, (x_column, y_column))
    _check_no_summary_label(layout)
    x_cells, y_cells = _column(layout, layout.x), _column(layout, layout.y)
    _check_pairs(x_cells, y_cells)
    x = read_column(x_cells, _doubts_point(layout, other=y_cells))
    y = read_column(y_cells, _doubts_point(layout, other=x_cells))
    if _ends_in_total(x) and _ends_in_total(y):
        raise InputError(
            f"{layout.point_place(layout.table.rows[-1])} holds the totals of the other values; "
            "delete it or, if it is really a point, move it from the end."
        )
    return DataFile(x, y, layout.heading(layout.x) or "x", layout.heading(layout.y) or "y")


def read_numbers(text: str, option_name: str) -> tuple[str, ...]:
    """A typed list, such as "1,2,3", "1 2 3", "1, 2, 3" or "1,5; 2,5"."""
    text = text.strip().strip("[]{}").strip().rstrip(",;")
    if not text:
        raise InputError(f"{option_name} has no numbers; give a list such as 1,2,3.")
    cells = [cell.strip() for cell in re.split(_list_separator(text), text)]
    if len(cells) > MAX_POINTS:
        raise InputError(f"{option_name} has more than {MAX_POINTS:,} numbers, which is the limit.")
    if ";" not in text and any(re.search(r"\d,\d", cell) for cell in cells):
        _check_commas_are_in_numbers(text, cells, option_name)
    return read_column(Column(cells, lambda index: f"{option_name}, value {index + 1}"))


def _list_separator(text: str) -> str:
    if ";" in text:
        return ";"
    if re.search(r",\s|\s,", text):
        return r",(?!\d)|(?<!\d),|\n(?<!,\n)"
    return r"[ \t\r\n]+" if re.search(r"[ \t\n]", text) else ","


def _check_commas_are_in_numbers(text: str, cells: list[str], option_name: str) -> None:
    """In "1,2, 3" a space may have been forgotten; in "1,5, 2,5" none was."""
    with_comma = [cell for cell in cells if "," in cell]
    if re.search(r",\s|\s,", text) and len(with_comma) < len(cells):
        raise InputError(
            f"{option_name}: {quoted(with_comma[0])} could be one number or more; "
            "put a semicolon between the numbers."
        )


def _find_points(path: Path, names: Names) -> Layout:
    refusal = None
    for grid in read_grids(path):
        try:
            layout = find_layout(grid, names)
        except InputError as error:  # the data may yet be on a later sheet
            refusal = refusal or error
            continue
        if layout and layout.table.rows:
            return _without_notes(layout)
    raise refusal or InputError(f"{path.name} does not have two columns of numbers, for x and y.")


def _without_notes(layout: Layout) -> Layout:
    """Leaves out the rows with neither an x nor a y."""
    table = layout.table
    for row in table.rows:
        if len(row.cells) > len(table.headings):
            table.check_fits(row)
    rows = tuple(row for row in table.rows if row.cell(layout.x) or row.cell(layout.y))
    if not rows:
        raise InputError(f"{table.source} has no numbers under its x and y headings.")
    if len(rows) > MAX_POINTS:
        raise InputError(f"{table.source} has more than {MAX_POINTS:,} points, which is the limit.")
    return replace(layout, table=replace(table, rows=rows))


def _column(layout: Layout, column: int) -> Column:
    rows = layout.table.rows
    return Column([row.cell(column) for row in rows], lambda i: layout.cell_place(rows[i], column))


def _check_pairs(x: Column, y: Column) -> None:
    for column, other, name in ((x, y, "x"), (y, x, "y")):
        if "" in column.cells:
            index = column.cells.index("")
            raise InputError(
                f"{column.place(index)}: there is no {name} value to go with "
                f"{quoted(other.cells[index])}; x and y must have the same length."
            )


def _check_no_summary_label(layout: Layout) -> None:
    for row in layout.table.rows:
        for cell in row.cells:
            if cell >= "A" and _SUMMARY_LABEL.match(cell):  # numbers sort before letters
                raise InputError(
                    f"{layout.point_place(row)} is labelled {quoted(cell)}, like a summary; "
                    "delete it or, if it is really a point, change the label."
                )


def _doubts_point(layout: Layout, other: Column) -> bool:
    """Whether the file shows signs of a country where 1.234 is over a thousand."""
    form = layout.table.text_form
    mark = shown_decimal_mark(other.cells)
    return mark == "," or (mark is None and form is not None and form.separator == ";")


def _ends_in_total(values: tuple[str, ...]) -> bool:
    # In a shorter list, such as 1, 2, 3, 6, it is too often chance.
    if len(values) < 5 or "/" in "".join(values):
        return False
    total = math.fsum(map(float, values[:-1]))
    return total != 0 and math.isclose(total, float(values[-1]))
