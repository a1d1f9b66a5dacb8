"""Plots as SVG, in black and grey so that they photocopy."""

from collections.abc import Iterable
from math import ceil, floor, log10
from textwrap import wrap
from typing import NamedTuple

from gmpy2 import mpq

from question_bank.blocks import Plot, PlotLine
from question_bank.numbers import last_place, shortest, typeset
from quizgen.printing.templating import environment


class _Size(NamedTuple):
    width: int  # in units of which the type is 10 high, at every size
    height: int
    most_ticks: int


_SIZES = {"small": _Size(200, 150, 6), "usual": _Size(300, 200, 8), "large": _Size(380, 290, 10)}
_MARGIN, _X_LABELS_HEIGHT, _LINE_HEIGHT = 10, 34, 11
_CHARACTER_WIDTH = 5


class _Label(NamedTuple):
    lines: list[str]
    size: float


class Axis(NamedTuple):
    low: float
    high: float
    ticks: list[tuple[float, str]]


def round_axis(values: list[float], most_ticks: int = 8) -> Axis:
    """An axis with ticks at 1, 2 or 5 times a power of ten, and no value on its edge but 0."""
    low, high = min(values), max(values)
    margin = (high - low) / 25 or abs(high) / 10 or 1.0
    if 0 <= low <= high / 3:
        low = 0.0
    else:
        low -= margin
    high += margin
    power = last_place(-floor(log10((high - low) / most_ticks)))
    step = next(power * m for m in (1, 2, 5, 10) if (high - low) / float(power * m) <= most_ticks)
    ticks = [
        index * step for index in range(floor(low / float(step)), ceil(high / float(step)) + 1)
    ]
    labelled = [(float(tick), typeset(shortest(tick))) for tick in ticks]
    return Axis(labelled[0][0], labelled[-1][0], labelled)


def plot_svg(plot: Plot) -> str:
    xs, ys, test_xs, test_ys = map(_floats, (plot.x, plot.y, plot.test_x, plot.test_y))
    all_xs, all_ys = xs + test_xs, ys + test_ys
    fitted = [_height(plot.lines[0], x) for x in all_xs] if plot.shows_residuals else []
    width, height, _ = _SIZES[plot.size]
    x_axis, y_axis = _axes(plot, all_xs, all_ys + fitted)
    top, bottom = _MARGIN + _LINE_HEIGHT * bool(plot.caption), height - _X_LABELS_HEIGHT
    y_label = _label(plot.y_label, height - 2 * _MARGIN)
    left = 13 + _LINE_HEIGHT * len(y_label.lines) + _widest(y_axis)
    right = width - max(_MARGIN, _widest(x_axis) / 2)
    x_label = _label(plot.x_label, right - left + _MARGIN)

    def across(x: float) -> float:
        return round(left + (x - x_axis.low) / (x_axis.high - x_axis.low) * (right - left), 2)

    def up(y: float) -> float:
        return round(bottom - (y - y_axis.low) / (y_axis.high - y_axis.low) * (bottom - top), 2)

    def placed(some_xs: list[float], some_ys: list[float]) -> list[tuple[float, float]]:
        return [(across(x), up(y)) for x, y in zip(some_xs, some_ys, strict=True)]

    lines = []
    for line in plot.lines:
        ends = _visible_ends(line, x_axis, y_axis)
        lines.append(placed(ends, [_height(line, x) for x in ends]))
    is_graph_paper = plot.size == "large"
    legend = [line.label for line in plot.lines if line.label]
    return (
        environment()
        .get_template("plot.svg.j2")
        .render(
            plot=plot,
            size=(width, height + _LINE_HEIGHT * (len(x_label.lines) - 1 + bool(legend))),
            frame=(left, right, top, bottom),
            line_height=_LINE_HEIGHT,
            x_ticks=[(across(value), label) for value, label in x_axis.ticks],
            y_ticks=[(up(value), label) for value, label in y_axis.ticks],
            x_rules=[across(x) for x in _fine_rules(x_axis)] if is_graph_paper else [],
            y_rules=[up(y) for y in _fine_rules(y_axis)] if is_graph_paper else [],
            x_label=x_label,
            y_label=y_label,
            zero=up(0) if plot.has_zero_line else None,
            points=[] if plot.is_blank else placed(xs, ys),
            test_points=placed(test_xs, test_ys),
            radius=2.2 if plot.size == "small" else 2.8,
            lines=lines,
            legend=legend,
            residuals=[
                (across(x), up(y), up(f)) for x, y, f in zip(all_xs, all_ys, fitted, strict=False)
            ],
        )
    )


def _floats(column: Iterable[str]) -> list[float]:
    return [float(mpq(value)) for value in column]


def _axes(plot: Plot, xs: list[float], ys: list[float]) -> tuple[Axis, Axis]:
    xs = xs + _floats(x for x, _ in plot.axes_hold)
    ys = ys + _floats(y for _, y in plot.axes_hold)
    if plot.has_zero_line:
        ys += [-y for y in ys]
    width, _, most_ticks = _SIZES[plot.size]
    x_axis = round_axis(xs, most_ticks)
    # Long numbers would run into each other.
    if len(x_axis.ticks) * (_widest(x_axis) + _MARGIN) > width:
        x_axis = round_axis(xs, most_ticks // 2)
    return x_axis, round_axis(ys, most_ticks)


def _widest(axis: Axis) -> int:
    return _CHARACTER_WIDTH * max(len(label) for _, label in axis.ticks)


def _label(text: str, room: float) -> _Label:
    """A long label takes a second line, and is made smaller only if that is not enough."""
    fits = length = int(room / _CHARACTER_WIDTH)
    while len(lines := wrap(text, length)) > 2:
        length += 1
    return _Label(lines, round(10 * fits / length, 1))


def _fine_rules(axis: Axis) -> list[float]:
    step = (axis.high - axis.low) / (len(axis.ticks) - 1)
    squares_a_tick = 4 if f"{step:.0e}".startswith("2") else 5
    count = squares_a_tick * (len(axis.ticks) - 1)
    return [axis.low + (axis.high - axis.low) * index / count for index in range(count)]


def _height(line: PlotLine, x: float) -> float:
    return float(mpq(line.intercept)) + float(mpq(line.slope)) * x


def _visible_ends(line: PlotLine, x_axis: Axis, y_axis: Axis) -> list[float]:
    """The x values between which a line is inside the frame; none if it never is."""
    slope, start = float(mpq(line.slope)), _height(line, 0)
    if not slope:
        return [x_axis.low, x_axis.high] if y_axis.low <= start <= y_axis.high else []
    enters, leaves = sorted((edge - start) / slope for edge in (y_axis.low, y_axis.high))
    ends = [max(enters, x_axis.low), min(leaves, x_axis.high)]
    return ends if ends[0] < ends[1] else []
