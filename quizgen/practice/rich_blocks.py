"""Blocks for rich, fitted to the terminal's width."""

from collections.abc import Iterable, Iterator
from typing import assert_never

from rich import box
from rich.cells import cell_len
from rich.console import Group, RenderableType
from rich.table import Table as RichTable
from rich.text import Text

from question_bank.blocks import Beside, Block, Equation, Paragraph, Plot, Table
from question_bank.formulas.text import formula_text
from question_bank.words import visible
from quizgen.practice import text_plots

_GAP = 3
_CELL_EDGES = 3
_SHORT_CELL = 10  # never broken, so that “Σ = 2063” and “(y − ŷ)²” stay whole


def plain(words: str, style: str = "") -> Text:
    """Text that is shown as it is: never as markup, and with no control character."""
    return Text(visible(words), style)


def rendered(blocks: Iterable[Block], room: int) -> Group:
    return Group(*(piece for block in blocks for piece in _pieces(block, room)))


def _pieces(block: Block, room: int) -> Iterator[RenderableType]:
    match block:
        case Paragraph():
            yield plain(block.text, "dim" if block.small else "")
        case Equation():
            yield from map(plain, _equation_lines(block, room))
        case Table():
            yield from _table(block, room)
        case Plot():
            yield from _plot(block, room)
        case Beside():
            yield from _beside(block, room)
        case _:
            assert_never(block)


def _equation_lines(equation: Equation, room: int) -> list[str]:
    """One line if it fits, or else a line for each step, as it would be written by hand."""
    first, *rest = map(formula_text, equation.terms)
    steps = [f"{sign} {term}" for sign, term in zip(equation.relations, rest, strict=True)]
    if cell_len(equation.text) <= room or not steps:
        return [equation.text]
    return [f"{first} {steps[0]}", *(" " * (cell_len(first) + 1) + step for step in steps[1:])]


def _columns(table: Table) -> list[tuple[str, ...]]:
    rows = (*table.rows, table.totals) if table.totals else table.rows
    return list(zip(table.headings, *rows, strict=True))


def _table(table: Table, room: int) -> Iterator[RichTable]:
    """A table that is too wide is cut between columns, since a number must never be cut."""
    groups: list[list[tuple[str, ...]]] = [[]]
    for column in _columns(table):
        if groups[-1] and sum(map(_least_width, (*groups[-1], column))) + 1 > room:
            groups.append([])
        groups[-1].append(column)
    for columns in groups:
        shown = RichTable(box=box.ROUNDED, border_style="dim", show_footer=bool(table.totals))
        spare = room - 1 - sum(map(_least_width, columns))
        for column in columns:
            least = _least_width(column) - _CELL_EDGES
            extra = max(min(max(map(cell_len, column)) - least, spare), 0)
            spare -= extra
            shown.add_column(
                plain(column[0]),
                plain(column[-1]),
                justify="right",
                overflow="fold",
                width=least + extra,
            )
        for row in range(1, len(table.rows) + 1):
            shown.add_row(*(plain(column[row]) for column in columns))
        yield shown


def _least_width(column: tuple[str, ...]) -> int:
    words = (
        word
        for cell in column
        for word in (cell.split() if cell_len(cell) > _SHORT_CELL else [cell])
    )
    return max(map(cell_len, words), default=1) + _CELL_EDGES


def _plot(plot: Plot, room: int) -> Iterator[Text]:
    if plot.caption:
        yield plain(plot.caption, "bold")
    if room < text_plots.NARROWEST:
        advice = f"Widen the window to {text_plots.NARROWEST} or more, and type show to see it."
        yield plain(f"[{plot.alt} {advice}]")
        return
    yield plain(f"↑ {plot.y_label}")
    drawn = Text(text_plots.plot_text(plot, room), no_wrap=True)
    drawn.highlight_regex(f"[{text_plots.POINT}{text_plots.TEST_POINT}]", "cyan")
    drawn.highlight_regex("[─│┌┐└┘┤┬]+", "dim")
    yield drawn
    yield plain(f"→ {plot.x_label}")
    if legend := text_plots.legend(plot):
        yield plain(legend)


def _beside(beside: Beside, room: int) -> Iterator[RenderableType]:
    """As many to a row as fit when squeezed, so that the data stays on screen with its question."""
    rows: list[list[Block]] = [[]]
    for block in beside.blocks:
        if rows[-1] and _spare([*rows[-1], block], room) < 0:
            rows.append([])
        rows[-1].append(block)
    for row in rows:
        grid, cells, spare = RichTable.grid(), [], _spare(row, room)
        for index, block in enumerate(row, 1):
            least = _squeezed_width(block, room)
            width = min(_usual_width(block, room), least + spare // len(row))
            grid.add_column(width=width + _GAP * (index < len(row)), overflow="fold")
            cells.append(rendered([block], width))
        grid.add_row(*cells)
        yield grid


def _spare(row: list[Block], room: int) -> int:
    return room + _GAP - sum(_squeezed_width(block, room) + _GAP for block in row)


def _squeezed_width(block: Block, room: int) -> int:
    if isinstance(block, Table):
        return min(1 + sum(map(_least_width, _columns(block))), room)
    usual = _usual_width(block, room)
    return min(usual * 2 // 3 if isinstance(block, Plot) and block.size == "usual" else usual, room)


def _usual_width(block: Block, room: int) -> int:
    match block:
        case Paragraph() | Equation():
            return cell_len(block.text)
        case Table():
            return 1 + sum(max(map(cell_len, column)) + _CELL_EDGES for column in _columns(block))
        case Plot():
            return text_plots.plot_width(block)
    return room
