"""Plots and bar charts, as the printers take them."""

import re
from functools import lru_cache
from typing import NamedTuple

from question_bank.blocks import Plot
from quizgen.printing.charts.bars import bars_svg
from quizgen.printing.charts.plots import plot_svg
from quizgen.printing.document import Bars
from quizgen.printing.templating import printable

_VIEW_BOX = re.compile(r'viewBox="\S+ \S+ (\S+) ([^"]+)"')


class Picture(NamedTuple):
    svg: str
    alt: str
    width: float  # in the drawing's own units, of which its type is 10 high
    height: float


@lru_cache(maxsize=8)  # a plot is measured before it is placed
def picture(item: Plot | Bars) -> Picture:
    svg = printable(plot_svg(item)) if isinstance(item, Plot) else bars_svg(item)
    width, height = _VIEW_BOX.findall(svg)[0]
    return Picture(svg, item.alt, float(width), float(height))
