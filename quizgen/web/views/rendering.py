"""Pages from templates."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.responses import HTMLResponse, Response

from quizgen.addresses import sheet_path
from quizgen.printing.documents.sheets import marks_words
from quizgen.web.handling.refusals import RefusalError
from quizgen.web.views import static_files
from quizgen.web.views.blocks import shown


def is_framed(path: str) -> bool:
    """Whether the page is one that an LMS shows inside its own."""
    return path.startswith("/lti/")


def page(template: str, status: int, /, **values: object) -> Response:
    return HTMLResponse(_templates().get_template(f"{template}.html.j2").render(values), status)


def refusal_page(refusal: RefusalError, path: str) -> Response:
    response = page("refusal", refusal.status, refusal=refusal, path=path)
    if refusal.retry_after:
        response.headers["retry-after"] = str(refusal.retry_after)
    return response


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("quizgen.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.globals.update(
        shown=shown, static=static_files.address_of, is_framed=is_framed, sheet_path=sheet_path
    )
    templates.filters.update(marks=marks_words, plain="{:g}".format)
    return templates
