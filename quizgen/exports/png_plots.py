"""Plots as PNG files in a package, for platforms that strip SVG."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from html import escape

from quizgen.exports.fragments import PIXELS_A_UNIT
from quizgen.printing.pages import FittedPicture
from quizgen.printing.pictures import Picture

_POINTS_A_UNIT = 0.5  # at the printer's resolution, a few more pixels than are shown
_THREADS = 2


class Plots(dict[str, Picture]):
    """The plots of one variant, by file name."""

    def tag(self, picture: Picture) -> str:
        # Canvas finds a file by the end of its path, among those of earlier imports too.
        name = f"plots/{sha256(picture.svg.encode()).hexdigest()[:16]}.png"
        self[name] = picture
        width = picture.width * PIXELS_A_UNIT
        return f'<img src="{name}" alt="{escape(picture.alt)}" width="{width:.0f}"/>'


def png_files(plots: Mapping[str, Picture]) -> dict[str, bytes]:
    """Call this after the work that forks, as Typst's threads do not survive a fork."""
    from quizgen.printing.pdf import pngs

    def drawn(names: list[str]) -> dict[str, bytes]:
        fitted = [FittedPicture(plots[name], plots[name].width) for name in names]
        return dict(zip(names, pngs(fitted, _POINTS_A_UNIT), strict=True))

    shares = [list(plots)[start::_THREADS] for start in range(_THREADS)]
    with ThreadPoolExecutor(_THREADS) as threads:
        return {name: png for share in threads.map(drawn, shares) for name, png in share.items()}
