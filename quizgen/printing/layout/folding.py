"""Making tables and equations fit a width: by folding them, and only then by smaller type."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from msgspec import Struct

from question_bank.blocks import Equation, Table
from question_bank.formulas import tree
from question_bank.formulas.tree import Formula
from quizgen.printing.document import Cell, Grid, has_blanks
from quizgen.printing.layout.widths import (
    SIGN_WIDTH,
    Span,
    formula_width,
    shared_out,
    text_span,
    widest,
)

CELL_PADDING = 0.4  # ems, on each side
FOLD_INDENT = 1.0
_ROOM_TO_WRITE = Span(3.0, 4.4)
_AIR = 0.7  # between columns of numbers, where there is room
_SHORT_CELL = 7
_BOLD_SPREAD = 1.1
_SMALLEST_TYPE = 0.85  # a table that would need smaller is cut in two
_MOST_ROWS_KEPT_WHOLE = 12


class FittedTable(Struct, frozen=True):
    table: Table
    widths: list[float]
    scale: float

    @property
    def stays_whole(self) -> bool:
        return len(self.table.rows) <= _MOST_ROWS_KEPT_WHOLE

    @property
    def has_one_line_rows(self) -> bool:
        rows = (*self.table.rows, self.table.totals)
        return all("\n" not in c and text_span(c).most < _SHORT_CELL for row in rows for c in row)


class FittedGrid(Struct, frozen=True):
    grid: Grid
    widths: list[float]
    scale: float


class Step(NamedTuple):
    """A stretch of an equation, with the sign that joins it to the one before."""

    sign: str
    formula: Formula


class FittedEquation(Struct, frozen=True):
    equation: Equation
    lines: list[list[Step]]
    scale: float


def fitted_tables(table: Table, room: float) -> Iterator[FittedTable]:
    """A table, or if it is too wide, several that each repeat its first column."""
    spans = table_spans(table)
    scale = _scale(spans, room)
    if scale >= _SMALLEST_TYPE or len(spans) <= 2:
        yield FittedTable(table, shared_out(spans, room), scale)
        return
    middle = len(spans) // 2 + 1
    for start, stop in ((1, middle), (middle, None)):
        headings, totals, *rows = (
            row[:1] + row[start:stop] for row in (table.headings, table.totals, *table.rows)
        )
        yield from fitted_tables(Table(headings, tuple(rows), totals), room)


def table_spans(table: Table) -> list[Span]:
    blank = _ROOM_TO_WRITE if has_blanks(table) else Span(0, 0)
    columns = zip_longest(table.headings, *table.rows, table.totals, fillvalue=" ")
    spans = (
        widest([text_span(heading), *(_cell_span(cell) if cell else blank for cell in cells)])
        for heading, *cells in columns
    )
    padding = 2 * CELL_PADDING
    return [Span(least + padding, most + padding + _AIR) for least, most in spans]


def _cell_span(cell: str) -> Span:
    """A short cell, such as “Σ = 48”, stays on one line."""
    span = text_span(cell)
    return Span(span.most, span.most) if span.most < _SHORT_CELL else span


def fitted_grid(grid: Grid, room: float) -> FittedGrid:
    columns = zip(map(Cell, grid.headings), *grid.rows, strict=True)
    spans = [widest(_line_spans(column), 2 * CELL_PADDING + 0.2) for column in columns]
    return FittedGrid(grid, shared_out(spans, room), _scale(spans, room))


def _line_spans(cells: Sequence[Cell]) -> Iterator[Span]:
    for cell in cells:
        least, most = _cell_span(cell.lead)
        yield Span(least * _BOLD_SPREAD, most * _BOLD_SPREAD)
        yield from map(_cell_span, cell.lines)


def _scale(spans: Sequence[Span], room: float) -> float:
    return min(room / sum(span.least for span in spans), 1)


def fitted_equation(equation: Equation, room: float) -> FittedEquation:
    lines: list[list[Step]] = [[]]
    used = longest = 0.0
    for step in steps(equation, room - FOLD_INDENT):
        width = _step_width(step)
        if lines[-1] and used + width > room:
            lines.append([])
            used = FOLD_INDENT
        lines[-1].append(step)
        used += width
        longest = max(longest, used)
    return FittedEquation(equation, lines, min(room / longest, 1))


def equation_width(equation: Equation) -> float:
    return sum(map(formula_width, equation.terms)) + SIGN_WIDTH * len(equation.relations)


def steps(equation: Equation, room: float) -> Iterator[Step]:
    """Where an equation may fold: at each relation, and within a sum that is too long."""
    for step in map(Step, ("", *equation.relations), equation.terms):
        if not isinstance(step.formula, tree.Sum) or _step_width(step) <= room:
            yield step
            continue
        first, *rest = step.formula.terms
        yield Step(step.sign, first)
        yield from (
            Step("−", t.inner) if isinstance(t, tree.Negative) else Step("+", t) for t in rest
        )


def _step_width(step: Step) -> float:
    return formula_width(step.formula) + SIGN_WIDTH * bool(step.sign)
