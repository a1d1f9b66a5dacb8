"""The plot that points and a line are dragged on. It holds geometry, and no statistics."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import floor, log10
from typing import NamedTuple

from gmpy2 import mpq

from grader.reading import Line, Unreadable, read_equation
from grader.reading.points import read_two_points
from question_bank.blocks import Beside, Block, Plot, flattened
from quizgen.printing.charts.plots import Axis, round_axis

_WIDTH, _HEIGHT, _MARGIN, _LABELS_HEIGHT = 400, 330, 18, 46
_CHARACTER_WIDTH = 7
_FAR_AWAY = mpq(10**18)


class Point(NamedTuple):
    x: float
    y: float


@dataclass(frozen=True)
class Board:
    x_axis: Axis
    y_axis: Axis
    points: tuple[Point, ...]
    alt: str
    x_label: str = "x"
    y_label: str = "y"

    size = _WIDTH, _HEIGHT

    @property
    def frame(self) -> tuple[float, float, float, float]:
        """Left, right, top and bottom."""
        widest = max(len(label) for _, label in self.y_axis.ticks)
        left = min(30 + _CHARACTER_WIDTH * widest, _WIDTH / 3)
        return left, _WIDTH - _MARGIN, _MARGIN, _HEIGHT - _LABELS_HEIGHT

    @property
    def places(self) -> tuple[int, int]:
        """The decimal places of one small step along each axis."""
        x, y = (-floor(log10((a.high - a.low) / 50)) for a in (self.x_axis, self.y_axis))
        return x, y

    def across(self, x: float) -> float:
        left, right, _, _ = self.frame
        return round(left + _share(x, self.x_axis) * (right - left), 2)

    def up(self, y: float) -> float:
        _, _, top, bottom = self.frame
        return round(bottom - _share(y, self.y_axis) * (bottom - top), 2)

    def on_line(self, line: Line, xs: Sequence[float]) -> list[Point]:
        heights = (line.intercept + line.slope * mpq(x) for x in xs)
        bounded = (float(max(min(height, _FAR_AWAY), -_FAR_AWAY)) for height in heights)
        return list(map(Point, xs, bounded))

    def ends(self, line: Line) -> list[Point]:
        return self.on_line(line, (self.x_axis.low, self.x_axis.high))

    def level_line(self) -> Line:
        """Where a line starts from, which says nothing about the answer."""
        return Line(mpq(0), mpq((self.y_axis.low + self.y_axis.high) / 2))


def axis_for(values: Sequence[float]) -> Axis:
    return round_axis(list(values), most_ticks=7)


def read_line(typed: str) -> Line:
    """An equation, or two points. Raises Unreadable for anything else."""
    return (read_two_points(typed) or read_equation(typed))[0]


def drawn_line(typed: str) -> Line | None:
    try:
        return read_line(typed) if typed else None
    except Unreadable:
        return None


def split_off_board(blocks: tuple[Block, ...]) -> tuple[tuple[Block, ...], Board | None]:
    """A question's blocks without their first plot, and that plot as a board to draw on."""
    plot = next((block for block in flattened(blocks) if isinstance(block, Plot)), None)
    if plot is None:
        return blocks, None
    xs, ys = ([float(mpq(value)) for value in column] for column in (plot.x, plot.y))
    alt = f"Scatter plot of {plot.y_label} against {plot.x_label}."
    points = tuple(map(Point, xs, ys))
    board = Board(axis_for(xs), axis_for(ys), points, alt, plot.x_label, plot.y_label)
    return _without(plot, blocks), board


def _without(plot: Plot, blocks: tuple[Block, ...]) -> tuple[Block, ...]:
    return tuple(
        Beside(_without(plot, block.blocks)) if isinstance(block, Beside) else block
        for block in blocks
        if block is not plot
    )


def _share(value: float, axis: Axis) -> float:
    return (value - axis.low) / (axis.high - axis.low)
