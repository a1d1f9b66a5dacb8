"""Pages from templates."""

from functools import cache
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.responses import HTMLResponse, Response

from quizgen.addresses import sheet_path
from quizgen.printing.documents.sheets import marks_words
from quizgen.web.handling.refusals import RefusalError
from quizgen.web.views.blocks import shown

STATIC = Path(__file__).parents[1] / "static"


def is_framed(path: str) -> bool:
    """Whether the page is one that an LMS shows inside its own."""
    return path.startswith("/lti/")


def page(template: str, status: int, /, **values: object) -> Response:
    return HTMLResponse(_templates().get_template(f"{template}.html.j2").render(values), status)


def refusal_page(refusal: RefusalError, path: str = "") -> Response:
    response = page("refusal", refusal.status, refusal=refusal, path=path)
    if refusal.retry_after:
        response.headers["retry-after"] = str(refusal.retry_after)
    return response


@cache
def _static(name: str) -> str:
    """An address that changes with the file, so that browsers can keep it."""
    return f"/static/{name}?v={sha256((STATIC / name).read_bytes()).hexdigest()[:8]}"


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
        shown=shown, static=_static, is_framed=is_framed, sheet_path=sheet_path
    )
    templates.filters.update(marks=marks_words, plain="{:g}".format)
    return templates
