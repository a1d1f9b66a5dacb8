"""A document as one web page that needs no other file."""

from quizgen.printing.document import Document, Layout
from quizgen.printing.folding import steps
from quizgen.printing.mathml import mathml
from quizgen.printing.pages import page_of
from quizgen.printing.pictures import picture
from quizgen.printing.templating import render

_PHONE_WIDTH = 18  # ems


def html(document: Document, layout: Layout) -> str:
    page = page_of(document, layout)
    return render(
        "document.html.j2",
        document=document,
        paper=layout.paper,
        page=page,
        steps=lambda equation: steps(equation, _PHONE_WIDTH),
        mathml=mathml,
        picture=picture,
    )
