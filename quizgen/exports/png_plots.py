"""Plots as PNG files in a package, for platforms that strip SVG."""

from collections.abc import Iterable, Mapping
from hashlib import sha256
from html import escape

from question_bank.blocks import Plot, flattened
from question_bank.sheet import Sheet
from quizgen.exports.fragments import PIXELS_A_UNIT
from quizgen.printing.charts.pictures import Picture, picture
from quizgen.printing.layout.pages import FittedPicture

_POINTS_A_UNIT = 0.5  # at the printer's resolution, a few more pixels than are shown


class Plots(dict[str, Picture]):
    """Plots by file name."""

    def tag(self, plot: Picture) -> str:
        # Canvas finds a file by the end of its path, among those of earlier imports too.
        name = f"plots/{sha256(plot.svg.encode()).hexdigest()[:16]}.png"
        self[name] = plot
        width = plot.width * PIXELS_A_UNIT
        return f'<img src="{name}" alt="{escape(plot.alt)}" width="{width:.0f}"/>'


def plots_on(sheets: Iterable[Sheet]) -> Plots:
    plots = Plots()
    for sheet in sheets:
        blocks = [block for problem in sheet.problems for block in problem.blocks]
        blocks += [block for part in sheet.parts for block in part.blocks]
        for block in flattened(tuple(blocks)):
            if isinstance(block, Plot):
                plots.tag(picture(block))
    return plots


def png_files(plots: Mapping[str, Picture]) -> dict[str, bytes]:
    """Never call this in a forked helper, where Typst would wait for threads that have gone."""
    from quizgen.printing.formats.pdf import pngs

    fitted = [FittedPicture(plot, plot.width) for plot in plots.values()]
    return dict(zip(plots, pngs(fitted, _POINTS_A_UNIT), strict=True))
