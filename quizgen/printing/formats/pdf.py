"""Typesetting with Typst: tagged PDF, and PNG for Word. Threads can typeset side by side."""

from collections import deque
from collections.abc import Iterator, Sequence

import typst

from quizgen.printing.formats.fonts import fonts_for
from quizgen.printing.formats.typst_source import string
from quizgen.printing.layout.pages import FittedPicture

_PIXELS_AN_INCH = 220  # what Word itself keeps of a picture
_PICTURES_AT_A_TIME = 40

# Typst keeps the work of its last ten jobs: some hundreds of bytes for each character of source.
_JOBS_REMEMBERED = 10
_MOST_SOURCE_REMEMBERED = 500_000
_PIXELS_WEIGHT = 3  # how much more it keeps of a picture that it has drawn
_CELL_WEIGHT = 150  # characters; a cell of words is short to write and costly to lay out
_remembered: deque[int] = deque(maxlen=_JOBS_REMEMBERED)


def typeset(source: str) -> bytes:
    _make_room_for(len(source) + _CELL_WEIGHT * source.count("cell("))
    return typst.compile(source.encode(), font_paths=fonts_for(source))


def pngs(pictures: Sequence[FittedPicture], type_size: float) -> Iterator[bytes]:
    """Each picture at the size that it is printed, drawn as the pages of a document."""
    for start in range(0, len(pictures), _PICTURES_AT_A_TIME):
        source = "".join(
            f"#page(width: {fitted.width * type_size}pt, height: {fitted.height * type_size}pt, "
            f"margin: 0pt, image(bytes({string(fitted.picture.svg)}), width: 100%))\n"
            for fitted in pictures[start : start + _PICTURES_AT_A_TIME]
        )
        _make_room_for(len(source) * _PIXELS_WEIGHT)
        drawn = typst.compile(
            source.encode(), font_paths=fonts_for(source), format="png", ppi=_PIXELS_AN_INCH
        )
        yield from [drawn] if isinstance(drawn, bytes) else drawn


def _make_room_for(size: int) -> None:
    """Empty jobs are the only way to have Typst forget, and too slow to run every time."""
    if _remembered and sum(_remembered.copy()) + size > _MOST_SOURCE_REMEMBERED:
        _remembered.clear()
        for _ in range(_JOBS_REMEMBERED + 1):
            typst.compile(b"", font_paths=fonts_for(""), format="svg")
    _remembered.append(size)
