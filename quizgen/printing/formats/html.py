"""A document as one web page that needs no other file, or its items for another page."""

from collections.abc import Callable, Iterable

from question_bank.blocks import Equation, Table
from quizgen.printing.charts.pictures import Picture, picture
from quizgen.printing.document import Document, Item, Layout
from quizgen.printing.documents.qr import link_of
from quizgen.printing.formats.mathml import mathml
from quizgen.printing.layout.folding import Step, fitted_equation, fitted_tables, steps
from quizgen.printing.layout.pages import LABEL_WIDTH, page_of
from quizgen.printing.templating import environment, printable, render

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


def item_printer(
    steps_of: Callable[[Equation], Iterable[Step]],
    tables_of: Callable[[Table], Iterable[Table]],
    redrawn: Callable[[Picture], Picture] = lambda drawn: drawn,
) -> Callable[[Item], str]:
    """Prints one item as `html` does, but with equations and tables folded to suit its page."""
    values = {
        "steps": steps_of,
        "tables": tables_of,
        "printed_scale": lambda equation: 1,
        "mathml": mathml,
        "picture": lambda item: redrawn(picture(item)),
    }
    macro = vars(environment().get_template("items.html.j2").make_module(values))["shown"]
    return lambda item: printable(str(macro(item)))
