"""Items as HTML for a platform's own page, which has none of our style sheet."""

import re
from collections.abc import Callable

from quizgen.printing.charts.pictures import Picture
from quizgen.printing.document import Item
from quizgen.printing.formats.html import item_printer
from quizgen.printing.layout.folding import Step

PIXELS_A_UNIT = 1.3  # of a drawing, whose type is 10 units high

_ROW = "display:flex;flex-wrap:wrap;align-items:baseline;"
_TABLE = 'border="1" cellpadding="5" style="border-collapse:collapse;text-align:center"'
_IN_PLACE_OF_CLASS = {
    "equation": f' style="{_ROW}gap:.4em 0;margin:.6em 0"',
    "heading": f' style="{_ROW}gap:1em;margin-top:1.5em"',
    "prompt": f' style="{_ROW}gap:0 .6em;margin-top:1.2em"',
    "beside": ' style="display:flex;flex-wrap:wrap;align-items:center;gap:0 2em"',
    "scrolls": ' style="overflow-x:auto;margin-bottom:1em"',
    "small": ' style="font-size:.85em"',
    "numbers": f" {_TABLE}",
    "words": f" {_TABLE}",
}
_CLASS = re.compile(r' class="([a-z]+)[a-z ]*"(?: style="[^"]*")?')
_PROMPT = '</b><p style="flex:1 1 60%;margin:0 0 .4em">'


def fragment_printer(image: Callable[[Picture], str]) -> Callable[[Item], str]:
    """Prints items as the web page does. `image` keeps a plot and gives the tag that shows it."""
    shown = item_printer(
        lambda equation: map(Step, ("", *equation.relations), equation.terms),
        lambda table: [table],
        lambda drawn: drawn._replace(svg=image(drawn)),
    )

    def printed(item: Item) -> str:
        html = shown(item).replace(">\n", ">")
        html = _CLASS.sub(lambda found: _IN_PLACE_OF_CLASS.get(found[1], ""), html)
        # The platform's page has the larger headings.
        html = html.replace("<h2>", "<h4>").replace("</h2>", "</h4>").replace("</b><p>", _PROMPT)
        return html.replace("\n", "<br/>")

    return printed
