"""From a request to a handler: who is asking, what they typed, and whether our form sent it."""

import re
from asyncio import get_running_loop, sleep
from collections.abc import Awaitable, Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from http import HTTPStatus
from secrets import token_urlsafe
from typing import Any, NamedTuple, TypeAlias
from urllib.parse import parse_qsl

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from quizgen.printing.templating import printable
from quizgen.web.handling.refusals import RefusalError, TooSoonError, too_much
from quizgen.web.site import Site
from quizgen.web.views.rendering import page

_YEAR = 365 * 24 * 3600
_MOST_FIELDS = 2000
_ID = re.compile(r"[\w-]{22}", re.ASCII)
# Handlers are mostly Python, so more threads would only take turns.
_THREADS = ThreadPoolExecutor(4, "handler")


class Grant(NamedTuple):
    """What an LMS has let a teacher in to."""

    home: str
    assignments: Sequence[str]


@dataclass
class Visit:
    site: Site
    request: Request
    fields: Mapping[str, str]  # of the form, or of the query
    has_waited: bool = False
    grant: Grant | None = None
    cookies_to_set: dict[str, dict[str, Any]] = field(default_factory=dict)

    @property
    def browser(self) -> str:
        """A random id that lasts a year."""
        return self._id("browser", _YEAR)

    def sitting(self) -> str:
        """A random id that lasts until the browser is closed."""
        return self._id("sitting", None)

    @property
    def address(self) -> str:
        return self.request.client.host if self.request.client else ""

    def text(self, name: str) -> str:
        return self.fields.get(name, "")

    def whole_number(self, name: str) -> int | None:
        return whole_number(self.text(name))

    def cookie(self, name: str) -> str:
        return self.request.cookies.get(f"quizgen_{name}", "")

    def set_cookie(self, name: str, value: str, path: str = "/", age: int | None = None) -> None:
        self.cookies_to_set[name] = {"value": value, "path": path, "max_age": age}

    def clear_cookie(self, name: str, path: str = "/") -> None:
        self.set_cookie(name, "", path, age=0)

    def page(self, template: str, status: int = HTTPStatus.OK, /, **values: object) -> Response:
        csrf = self.site.signature("form", self.browser)
        return page(template, status, csrf=csrf, path=self.request.scope["path"], **values)

    def _id(self, name: str, age: int | None) -> str:
        if _ID.fullmatch(known := self.cookie(name)):
            return known
        if name not in self.cookies_to_set:
            self.set_cookie(name, token_urlsafe(16), age=age)
        return str(self.cookies_to_set[name]["value"])


Handler: TypeAlias = Callable[[Visit], Response]
Routes: TypeAlias = tuple[tuple[str, str, Handler], ...]  # methods, address and handler


def whole_number(text: str) -> int | None:
    """None unless it is one, and small enough for the database."""
    return int(text) if text.isdecimal() and len(text) < 10 else None


def see_other(path: str) -> Response:
    return RedirectResponse(path, HTTPStatus.SEE_OTHER)


def endpoint(
    site: Site, handler: Handler, uses_cookies: bool
) -> Callable[[Request], Awaitable[Response]]:
    async def respond(request: Request) -> Response:
        is_post = request.method == "POST"
        sent = await request.body() if is_post else request.scope["query_string"]
        visit = Visit(site, request, _fields(sent))
        if is_post and uses_cookies:
            _refuse_forgery(visit)
        in_thread = get_running_loop().run_in_executor
        try:
            response = await in_thread(_THREADS, handler, visit)
        except TooSoonError as wait:
            await sleep(wait.seconds)
            visit.has_waited = True
            response = await in_thread(_THREADS, handler, visit)
        is_secure = request.scope["scheme"] == "https"
        for name, cookie in visit.cookies_to_set.items():
            response.set_cookie(f"quizgen_{name}", httponly=True, secure=is_secure, **cookie)
        return response

    return respond


def _fields(sent: bytes) -> dict[str, str]:
    try:
        pairs = parse_qsl(
            sent.decode(errors="replace"), keep_blank_values=True, max_num_fields=_MOST_FIELDS
        )
    except ValueError:
        advice = f"A form may have {_MOST_FIELDS:,} fields."
        raise too_much(HTTPStatus.BAD_REQUEST, advice) from None
    return {name: _cleaned(text) for name, text in pairs}


def _cleaned(text: str) -> str:
    """Tabs stay, since they separate the columns of a pasted table."""
    return "\t".join(map(printable, text.replace("\r\n", "\n").split("\t"))).strip()


def _refuse_forgery(visit: Visit) -> None:
    is_ours = visit.request.headers.get("sec-fetch-site", "same-origin") in ("same-origin", "none")
    if not (is_ours and visit.site.is_signed(visit.text("csrf"), "form", visit.browser)):
        raise RefusalError(
            HTTPStatus.FORBIDDEN,
            "That was not sent",
            "The form did not come from this site, or cookies are blocked. Nothing was changed. "
            "Go back, reload the page and try again.",
        )
