"""A document as one web page that needs no other file."""

from quizgen.printing.document import Document, Layout
from quizgen.printing.folding import fitted_equation, fitted_tables, steps
from quizgen.printing.mathml import mathml
from quizgen.printing.pages import LABEL_WIDTH, page_of
from quizgen.printing.pictures import picture
from quizgen.printing.qr import link_of
from quizgen.printing.templating import render

_PHONE_WIDTH = 18  # ems
_WIDER_FONT = 1.1  # a browser may have only Georgia


def html(document: Document, layout: Layout) -> str:
    page = page_of(document, layout)
    room = (page.room - LABEL_WIDTH) / _WIDER_FONT
    return render(
        "document.html.j2",
        document=document,
        paper=layout.paper,
        page=page,
        steps=lambda equation: steps(equation, _PHONE_WIDTH),
        tables=lambda table: [fitted.table for fitted in fitted_tables(table, room)],
        printed_scale=lambda equation: fitted_equation(equation, room).scale,
        mathml=mathml,
        picture=picture,
        link_of=lambda booklet: link_of(booklet, document, layout, page.type_size),
    )
