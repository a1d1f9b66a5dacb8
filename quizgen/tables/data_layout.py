"""Where in a table the x and y values are."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from msgspec import Struct
from msgspec.structs import replace

from question_bank.errors import InputError, quoted
from question_bank.student import comparable
from question_bank.words import first_of
from quizgen.tables.number_columns import looks_numeric
from quizgen.tables.reading import Table
from quizgen.tables.rows import MAX_ROWS_ABOVE_DATA, Row, column_letter

Names = tuple[str | None, str | None]
"""The headings that the user gave for x and y, if any."""

_NAME_THEM = "head two of them x and y, or name them with --x-column and --y-column"
_UNIT = re.compile(r"[(\[]\D*[)\]]|\W|[kmc][gml]|[hms]|min|°[CF]|USD|EUR|GBP")
_YEAR = re.compile(r"(19|20)\d\d")


class Layout(Struct, frozen=True):
    """A table with one point in each row. Data printed as two rows has been turned round."""

    table: Table
    x: int
    y: int
    file_rows: tuple[int, ...] = ()  # if turned round, the row that each column came from

    def heading(self, column: int) -> str:
        return " ".join(Row(0, self.table.headings).cell(column).split())

    def point_place(self, row: Row) -> str:
        if self.file_rows:
            return f"{self.table.source}, column {column_letter(row.number)}"
        return self.table.place(row)

    def cell_place(self, row: Row, column: int) -> str:
        if self.file_rows:
            letter = column_letter(row.number)
            return f"{self.table.source}, row {self.file_rows[column]}, column {letter}"
        return f"{self.table.place(row)}, column {_listed(self.table, [column])}"


def find_layout(grid: Table, names: Names) -> Layout | None:
    """None if the sheet holds nothing like data."""
    grid = _split_at_spaces(grid)
    if layout := _by_headings(grid, names):
        return layout
    turned = _turn_round(grid)
    if turned and (layout := _by_headings(turned, names)):
        return replace(layout, file_rows=tuple(row.number for row in grid.rows))
    top = grid.rows[:MAX_ROWS_ABOVE_DATA]
    start = next((i for i, row in enumerate(top) if _count_numbers(row) >= 2), None)
    if start is None:
        return None
    if turned and not any(names) and _is_two_rows(grid, start):
        has_labels = not any(looks_numeric(cell) for cell in turned.rows[0].cells[start:])
        table = turned.headed_by(0) if has_labels else turned
        return Layout(table, start, start + 1, tuple(row.number for row in grid.rows))
    return _by_content(grid, start, names)


def _split_at_spaces(grid: Table) -> Table:
    """Numbers lined up with spaces come from the table reader as a single column."""
    if not grid.text_form or any(len(row.cells) > 1 for row in grid.rows):
        return grid
    rows = (Row(row.number, tuple(re.split(" +", row.cells[0]))) for row in grid.rows)
    return replace(grid, rows=tuple(rows))


def _turn_round(grid: Table) -> Table | None:
    """A short table with its columns as rows, each numbered by its position from 0."""
    if len(grid.rows) > 10:
        return None
    columns = zip_longest(*(row.cells for row in grid.rows), fillvalue="")
    return replace(grid, rows=tuple(Row(i, cells) for i, cells in enumerate(columns) if any(cells)))


def _is_two_rows(grid: Table, start: int) -> bool:
    """Whether the table is two rows of three or more numbers, under a title at most."""
    rows = grid.rows[start:]
    has_headings = start > 0 and sum(map(bool, grid.rows[start - 1].cells)) > 2
    return len(rows) == 2 and not has_headings and max(map(_count_numbers, rows)) >= 3


def _count_numbers(row: Row) -> int:
    return sum(map(looks_numeric, row.cells[:1000]))


def _headed(cells: Sequence[str], name: str) -> list[int]:
    """The columns with a heading, or failing that with one like "x (hours)" or "Hours (x)"."""
    headings, wanted = [comparable(cell[:200]) for cell in cells[:1000]], comparable(name)
    word = re.escape(wanted)
    loose = re.compile(rf"{word} ?[(\[:=].*|.*(\({word}\)|, {word})|{word}[- _]values?")
    exact = [i for i, heading in enumerate(headings) if heading == wanted]
    return exact or [i for i, heading in enumerate(headings) if loose.fullmatch(heading)]


def _by_headings(grid: Table, names: Names) -> Layout | None:
    wanted = (names[0] or "x", names[1] or "y")
    table = grid.find_header(lambda cells: all(_headed(cells, name) for name in wanted))
    if table is None:
        return None
    x, y = (_only_column(table, name) for name in wanted)
    return _layout(table, x, y)


def _only_column(table: Table, name: str) -> int:
    """The column with this heading or, failing that, this letter."""
    width = max(len(row.cells) for row in (Row(0, table.headings), *table.rows[:200]))
    lettered = [i for i in range(min(width, 26)) if column_letter(i) == name]
    found = _headed(table.headings, name) or lettered
    if len(found) > 1:
        raise InputError(
            f"{table.source} has {len(found)} columns headed {quoted(name)}; keep one."
        )
    if not found:
        raise InputError(
            f"{table.source} has no column {quoted(name)}; it has {_listed(table, range(width))}."
        )
    return found[0]


def _by_content(grid: Table, start: int, names: Names) -> Layout:
    numeric = _numeric_columns(grid.rows[start : start + 200])
    header = _header_above(grid, start, numeric)
    table = _without_titles(grid, start, numeric) if header is None else grid.headed_by(header)
    x, y = (
        _only_column(table, name) if name else next(iter(_headed(table.headings, axis)), None)
        for name, axis in zip(names, "xy", strict=True)
    )
    spare = [column for column in numeric if column not in (x, y)]
    if len(spare) != (x, y).count(None) and None in (x, y):
        found = f"numbers in columns {_listed(table, numeric)}" if numeric[1:] else "few numbers"
        raise InputError(f"{table.source} has {found}, so x and y are unclear; {_NAME_THEM}.")
    x = spare.pop(0) if x is None else x
    y = spare.pop(0) if y is None else y
    if header is None and not any(names):
        _check_not_years(table, x, y)
    return _layout(table, x, y)


def _numeric_columns(rows: Sequence[Row]) -> list[int]:
    numeric = []
    for column, cells in enumerate(zip_longest(*(row.cells[:1000] for row in rows), fillvalue="")):
        filled = [cell for cell in cells if cell]
        if filled and 4 * sum(map(looks_numeric, filled)) >= len(filled):
            numeric.append(column)
    return numeric


def _header_above(grid: Table, start: int, columns: list[int]) -> int | None:
    """The nearest row above the data that names its columns."""
    units_row = None
    for index in reversed(range(start)):
        cells = [cell for column in columns if (cell := grid.rows[index].cell(column))]
        # A row like "n/a, 4" or "n/a, n/a" is bad data, to be reported.
        if len(set(cells)) < 2 or any(map(looks_numeric, cells)):
            continue
        if not all(map(_UNIT.fullmatch, cells)):
            return index
        units_row = index
    return units_row


def _without_titles(grid: Table, start: int, columns: list[int]) -> Table:
    first = next(
        index
        for index, row in enumerate(grid.rows)
        if index == start or any(looks_numeric(row.cell(column)) for column in columns)
    )
    return replace(grid, rows=grid.rows[first:])


def _check_not_years(table: Table, x: int, y: int) -> None:
    """Refuses to take the headings "2019, 2020" as a point."""
    years = [all(_YEAR.fullmatch(row.cell(column)) for column in (x, y)) for row in table.rows[:3]]
    if years[0] and not any(years[1:]):
        raise InputError(
            f"{table.place(table.rows[0])} could be headings or a point; "
            "head the two columns x and y."
        )


def _layout(table: Table, x: int, y: int) -> Layout:
    if x == y:
        raise InputError(f"{table.source}: x and y are the same column, {_listed(table, [x])}.")
    units = [cell for row in table.rows[:1] for cell in (row.cell(x), row.cell(y)) if cell]
    if table.headings and all(map(_UNIT.fullmatch, units)):
        table = replace(table, rows=table.rows[1:])
    return Layout(table, x, y)


def _listed(table: Table, columns: Sequence[int]) -> str:
    headings = Row(0, table.headings)
    shown = [
        quoted(headings.cell(i)) if headings.cell(i) else column_letter(i) for i in columns[:8]
    ]
    return first_of(shown, len(columns))
