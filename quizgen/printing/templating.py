"""The Jinja templates, each escaped for its own format."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

from quizgen.printing.document import kind_of


@cache
def environment() -> Environment:
    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=select_autoescape(("svg.j2", "html.j2")),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters["kind"] = kind_of
    return templates
