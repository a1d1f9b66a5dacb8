"""Bar charts as SVG."""

from math import ceil

from quizgen.printing.charts.plots import round_axis
from quizgen.printing.document import Bars
from quizgen.printing.templating import render

_WIDTH, _HEIGHT = 400, 170
_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 394, 12, 136
_CHARACTER_WIDTH = 5.5
_LEAST_HEIGHT = 5  # a shorter axis would have ticks between whole numbers


def bars_svg(bars: Bars) -> str:
    axis = round_axis([0, max((*bars.counts, _LEAST_HEIGHT))])
    slot = (_RIGHT - _LEFT) / max(len(bars.counts), 1)
    longest_label = max(map(len, bars.labels), default=1)

    def up(count: float) -> float:
        return round(_BOTTOM - count / axis.high * (_BOTTOM - _TOP), 2)

    return render(
        "bars.svg.j2",
        bars=bars,
        size=(_WIDTH, _HEIGHT),
        frame=(_LEFT, _RIGHT, _TOP, _BOTTOM),
        ticks=[(up(value), label) for value, label in axis.ticks],
        columns=[
            (round(_LEFT + slot * (index + 0.5), 2), up(count), count, label)
            for index, (count, label) in enumerate(zip(bars.counts, bars.labels, strict=True))
        ],
        half_width=round(slot * 0.4, 2),
        label_every=max(ceil(longest_label * _CHARACTER_WIDTH / slot), 1),
    )
