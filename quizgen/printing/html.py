"""A document as one web page that needs no other file."""

from quizgen.printing.document import Document, Layout
from quizgen.printing.mathml import mathml
from quizgen.printing.pictures import picture
from quizgen.printing.templating import render


def html(document: Document, layout: Layout) -> str:
    return render(
        "document.html.j2", document=document, layout=layout, mathml=mathml, picture=picture
    )
