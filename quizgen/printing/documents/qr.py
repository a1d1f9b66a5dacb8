"""The address of a sheet's page for answers, in words and as a QR code."""

from typing import NamedTuple

from quizgen.addresses import sheet_path
from quizgen.printing.charts.pictures import Picture
from quizgen.printing.document import Booklet, Document, Layout
from quizgen.printing.layout.pages import FittedPicture

_SIDE = 54  # points


class Link(NamedTuple):
    words: str
    qr: FittedPicture


def link_of(booklet: Booklet, document: Document, layout: Layout, type_size: float) -> Link | None:
    if not (layout.url and document.is_handed_out and booklet.code):
        return None
    import segno

    address = layout.url + sheet_path(booklet.code)
    # Trying all eight masks would take longer than typesetting the sheet.
    code = segno.make_qr(address, error="m", mask=2)
    side, _ = code.symbol_size(border=0)
    svg = code.svg_inline(border=0, omitsize=True, svgclass=None, lineclass=None).replace(
        "<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1
    )
    drawn = Picture(svg, f"QR code for {address}", side, side)
    return Link(f"Answer online at {layout.url}", FittedPicture(drawn, _SIDE / type_size))
