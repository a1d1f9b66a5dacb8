"""What holds for every request: a limit on its size, and headers that confine the reply."""

from http import HTTPStatus

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from quizgen.web.handling.refusals import RefusalError, too_much
from quizgen.web.views.rendering import is_framed, refusal_page

MAX_BODY_BYTES = 1_000_000
MAX_HEAD_BYTES = 64_000  # the address and the headers
_HEAD_ADVICE = f"An address and its headers may have {MAX_HEAD_BYTES:,} bytes."

# A handler may set any of these itself.
_HEADERS = {
    b"referrer-policy": b"no-referrer",  # addresses hold sheet codes
    b"x-content-type-options": b"nosniff",
    b"x-robots-tag": b"noindex",
    b"cache-control": b"no-store",
}


def content_policy(may_be_framed: bool, form_targets: str = "'self'") -> str:
    """A page with a ticket in its address can be framed only by someone who has the ticket."""
    policy = (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        f"connect-src 'self'; form-action {form_targets}; base-uri 'none'"
    )
    return policy if may_be_framed else f"{policy}; frame-ancestors 'none'"


class HeadLimitedProtocol(HttpToolsProtocol):
    """Stops reading headers that go on and on, which httptools would hold in memory.

    The other parser, h11, has such a limit, but makes handing in a good deal slower.
    """

    _pending = 0  # bytes received since the parser last handed anything on

    def data_received(self, data: bytes) -> None:
        self._pending += len(data)
        super().data_received(data)
        # Whoever is only somewhat past the limit gets a proper page, from `Guards`.
        if self._pending > 2 * MAX_HEAD_BYTES and not self.transport.is_closing():
            self.send_400_response(_HEAD_ADVICE)

    def on_headers_complete(self) -> None:
        self._pending = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._pending = 0
        super().on_body(body)


class Guards:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        received = 0
        policy = content_policy(is_framed(scope["path"]))
        usual = _HEADERS | {b"content-security-policy": policy.encode()}

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > MAX_BODY_BYTES:
                raise _body_too_large()
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = list(message["headers"])
                named = {name for name, _ in own}
                message["headers"] = own + [h for h in usual.items() if h[0] not in named]
            await send(message)

        refusal = _refusal_by_size(scope)
        app = refusal_page(refusal, scope["path"]) if refusal else self._app
        return await app(scope, receive_within_limit, send_with_headers)


def _refusal_by_size(scope: Scope) -> RefusalError | None:
    """What can be told before any of the body is read."""
    headers = sum(len(name) + len(value) for name, value in scope["headers"])
    if headers + len(scope["path"]) + len(scope["query_string"]) > MAX_HEAD_BYTES:
        return too_much(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, _HEAD_ADVICE)
    declared = Headers(scope=scope).get("content-length", "")
    # A float, since int refuses thousands of digits.
    return _body_too_large() if declared.isdecimal() and float(declared) > MAX_BODY_BYTES else None


def _body_too_large() -> RefusalError:
    advice = "The limit is 1 MB. Go back, and send less."
    return too_much(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, advice)
