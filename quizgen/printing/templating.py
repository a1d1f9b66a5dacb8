"""The Jinja templates, each escaped for its own format."""

import re
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

from quizgen.printing.document import has_blanks, kind_of

# XML cannot hold these even when they are escaped, and no font has a shape for them.
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


@cache
def environment() -> Environment:
    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=select_autoescape(("svg.j2", "html.j2", "xml.j2")),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters["kind"] = kind_of
    templates.globals["has_blanks"] = has_blanks
    return templates


def render(template: str, /, **values: object) -> str:
    return printable(environment().get_template(template).render(values))


def printable(text: str) -> str:
    """The text with a space in place of each control character but the line feed."""
    return _UNPRINTABLE.sub(" ", text)
