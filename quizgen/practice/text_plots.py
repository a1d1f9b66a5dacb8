"""A plot drawn in characters. Its marks differ in shape, so it needs no colour."""

from collections.abc import Iterable

from gmpy2 import mpq

from question_bank.blocks import Plot

POINT, TEST_POINT = "●", "○"
LINE_MARKS = "·+~"
NARROWEST = 26

_SIZES = {"small": (36, 10), "usual": (60, 14), "large": (72, 22)}  # columns, and rows roughly
_COLUMNS_A_TICK = 4  # besides its label
_FRAME_ROWS = 3


def plot_width(plot: Plot) -> int:
    return _SIZES[plot.size][0]


def plot_text(plot: Plot, room: int) -> str:
    """The frame, ticks and marks. Words are left to the caller, who can wrap them."""
    # These take a third of the time to the first question, and most questions have no plot.
    import plotext

    from quizgen.printing.charts.plots import round_axis

    width, rows = min(plot_width(plot), room), _SIZES[plot.size][1]
    xs, ys, test_xs, test_ys = map(_floats, (plot.x, plot.y, plot.test_x, plot.test_y))
    across = xs + test_xs + _floats(x for x, _ in plot.axes_hold)
    up = ys + test_ys + _floats(y for _, y in plot.axes_hold)
    longest = max(len(label) for _, label in round_axis(across).ticks)
    x_axis = round_axis(across, min(max(width // (longest + _COLUMNS_A_TICK) - 2, 2), 10))
    y_axis = round_axis(up + [-y for y in up] * plot.has_zero_line, rows // 2)
    # Every tick falls on a row of its own, so heights can be read off.
    gaps = len(y_axis.ticks) - 1
    rows = gaps * max(round(rows / gaps), 1) + 1

    figure = plotext.figure
    figure.clear()
    plotext.terminal.limit(False, False)
    figure.plot_size(width, rows + _FRAME_ROWS)
    for name, axis in (("x", x_axis), ("y", y_axis)):
        figure.ruler(name).lim(axis.low, axis.high)
        figure.ruler(name).ticks(*map(list, zip(*axis.ticks, strict=True)))
    along = [x_axis.low + (x_axis.high - x_axis.low) * step / width for step in range(width + 1)]
    lines = [(0.0, 0.0, "─")] * plot.has_zero_line + [
        (float(mpq(line.intercept)), float(mpq(line.slope)), mark)
        for line, mark in zip(plot.lines, LINE_MARKS, strict=False)
    ]
    series = [(along, [a + b * x for x in along], mark) for a, b, mark in lines]
    # A blank plot is for the student to draw on, which cannot be done here.
    for some_xs, some_ys, mark in (*series, (xs, ys, POINT), (test_xs, test_ys, TEST_POINT)):
        pairs = zip(some_xs, some_ys, strict=True)
        if inside := [(x, y) for x, y in pairs if y_axis.low <= y <= y_axis.high]:
            figure.draw(figure.signal(*map(list, zip(*inside, strict=True)), marker=mark))
    drawn: str = figure.build().string(colorless=True)
    return "\n".join(line.rstrip() for line in drawn.splitlines())


def legend(plot: Plot) -> str:
    marked = zip(plot.lines, LINE_MARKS, strict=False)
    return "   ".join(f"{mark * 3} {line.label}" for line, mark in marked if line.label)


def _floats(column: Iterable[str]) -> list[float]:
    return [float(mpq(value)) for value in column]
