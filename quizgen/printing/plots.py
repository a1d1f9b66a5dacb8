"""Plots as SVG, in black and grey so that they photocopy."""

from math import ceil, floor, log10
from typing import NamedTuple

from gmpy2 import mpq

from question_bank.blocks import Plot, PlotLine
from question_bank.numbers import last_place, shortest, typeset
from quizgen.printing.templating import environment

WIDTH, HEIGHT = 300, 200
_RIGHT, _TOP, _BOTTOM = 290, 8, 166
_MOST_TICKS = 8
_CHARACTER_WIDTH = 5
_LONGEST_LABELS = {"x": 60, "y": 36}


class Axis(NamedTuple):
    low: float
    high: float
    ticks: list[tuple[float, str]]


def round_axis(values: list[float]) -> Axis:
    """An axis with ticks at 1, 2 or 5 times a power of ten, and no value on its edge but 0."""
    low, high = min(values), max(values)
    margin = (high - low) / 25 or abs(high) / 10 or 1.0
    if 0 <= low <= high / 3:
        low = 0.0
    else:
        low -= margin
    high += margin
    power = last_place(-floor(log10((high - low) / _MOST_TICKS)))
    step = next(power * m for m in (1, 2, 5, 10) if (high - low) / float(power * m) <= _MOST_TICKS)
    ticks = [
        index * step for index in range(floor(low / float(step)), ceil(high / float(step)) + 1)
    ]
    labelled = [(float(tick), typeset(shortest(tick))) for tick in ticks]
    return Axis(labelled[0][0], labelled[-1][0], labelled)


def plot_svg(plot: Plot) -> str:
    xs, ys, test_xs, test_ys = (
        [float(mpq(v)) for v in c] for c in (plot.x, plot.y, plot.test_x, plot.test_y)
    )
    all_xs, all_ys = xs + test_xs, ys + test_ys
    fitted = [_height(plot.lines[0], x) for x in all_xs] if plot.shows_residuals else []
    x_axis, y_axis = round_axis(all_xs), round_axis(all_ys + fitted)
    left = 24 + _CHARACTER_WIDTH * max(len(label) for _, label in y_axis.ticks)

    def across(x: float) -> float:
        return round(left + (x - x_axis.low) / (x_axis.high - x_axis.low) * (_RIGHT - left), 2)

    def up(y: float) -> float:
        return round(_BOTTOM - (y - y_axis.low) / (y_axis.high - y_axis.low) * (_BOTTOM - _TOP), 2)

    def placed(some_xs: list[float], some_ys: list[float]) -> list[tuple[float, float]]:
        return [(across(x), up(y)) for x, y in zip(some_xs, some_ys, strict=True)]

    lines = []
    for line in plot.lines:
        ends = _visible_ends(line, x_axis, y_axis)
        lines.append((placed(ends, [_height(line, x) for x in ends]), line.label))
    return (
        environment()
        .get_template("plot.svg.j2")
        .render(
            plot=plot,
            size=(WIDTH, HEIGHT),
            frame=(left, _RIGHT, _TOP, _BOTTOM),
            x_ticks=[(across(value), label) for value, label in x_axis.ticks],
            y_ticks=[(up(value), label) for value, label in y_axis.ticks],
            x_size=min(1, _LONGEST_LABELS["x"] / max(len(plot.x_label), 1)) * 10,
            y_size=min(1, _LONGEST_LABELS["y"] / max(len(plot.y_label), 1)) * 10,
            points=placed(xs, ys),
            test_points=placed(test_xs, test_ys),
            lines=lines,
            residuals=[
                (across(x), up(y), up(f)) for x, y, f in zip(all_xs, all_ys, fitted, strict=False)
            ],
        )
    )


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
