"""Typesetting with Typst: tagged PDF, and PNG for Word. Threads can typeset side by side."""

from collections.abc import Sequence

import typst

from quizgen.printing.fonts import fonts_for
from quizgen.printing.pages import FittedPicture
from quizgen.printing.typst_source import string

_PIXELS_AN_INCH = 220  # what Word itself keeps of a picture


def typeset(source: str) -> bytes:
    return typst.compile(source.encode(), font_paths=fonts_for(source))


def pngs(pictures: Sequence[FittedPicture], type_size: float) -> list[bytes]:
    """Each picture at the size that it is printed, all drawn as the pages of one document."""
    if not pictures:
        return []
    source = "".join(
        f"#page(width: {fitted.width * type_size}pt, height: {fitted.height * type_size}pt, "
        f'margin: 0pt, image(bytes({string(fitted.picture.svg)}), format: "svg", width: 100%))\n'
        for fitted in pictures
    )
    drawn = typst.compile(
        source.encode(), font_paths=fonts_for(source), format="png", ppi=_PIXELS_AN_INCH
    )
    return [drawn] if isinstance(drawn, bytes) else drawn
