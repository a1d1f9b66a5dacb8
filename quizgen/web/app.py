"""The addresses, and what happens when a request goes wrong."""

import logging
from http import HTTPStatus

from sqlalchemy.exc import DBAPIError
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp

from question_bank.errors import InputError
from quizgen.addresses import sheet_path
from quizgen.web.handling.guards import Guards
from quizgen.web.handling.refusals import RefusalError, not_found
from quizgen.web.handling.visits import Routes, endpoint
from quizgen.web.lti import routes as lti
from quizgen.web.pages import home, homework, playground, practice, sheet, teacher
from quizgen.web.site import Site
from quizgen.web.storage.database import cause_of
from quizgen.web.views import static_files
from quizgen.web.views.rendering import refusal_page

_log = logging.getLogger(__name__)

_CLASS = f"{teacher.HOME}/class/{{assignment}}"
_ROUTES: Routes = (
    ("GET POST", sheet_path("{code}"), sheet.show_or_take),
    ("GET", "/", home.show),
    ("GET", "/healthz", home.health),
    ("GET", "/s", sheet.enter_code),
    ("POST", "/leave", sheet.leave),
    ("GET", practice.TOPICS, practice.show_topics),
    ("POST", practice.TOPICS, practice.start),
    ("GET", practice.ROUND, practice.show_round),
    ("POST", practice.ROUND, practice.take_step),
    ("GET", "/playground", playground.show),
    ("GET", "/playground/fit", playground.fit),
    ("GET", "/check", homework.show),
    ("POST", "/check", homework.check),
    ("GET", teacher.HOME, teacher.overview),
    ("POST", f"{teacher.HOME}/leave", teacher.sign_out),
    ("GET", f"{teacher.HOME}/{{secret}}", teacher.sign_in),
    ("GET", _CLASS, teacher.show_class),
    ("POST", _CLASS, teacher.release),
    ("GET", f"{_CLASS}/answers.xlsx", teacher.send_answers),
    ("GET", f"{_CLASS}/work/{{work}}", teacher.show_work),
    ("POST", f"{_CLASS}/work/{{work}}", teacher.allow_attempt),
)


def create_app(site: Site) -> ASGIApp:
    routes = [
        Route(path, endpoint(site, handler, uses_cookies), methods=methods.split())
        for table, uses_cookies in ((_ROUTES, True), (lti.ROUTES, False))
        for methods, path, handler in table
    ]
    faults = (RefusalError, InputError, HTTPException, ClientDisconnect, DBAPIError, Exception)
    app = Starlette(
        routes=[*routes, Route(static_files.ROUTE, static_files.send)],
        exception_handlers=dict.fromkeys(faults, _explain),
    )
    return Guards(app)


async def _explain(request: Request, error: Exception) -> Response:
    return refusal_page(_as_refusal(error), request.scope["path"])


def _as_refusal(error: Exception) -> RefusalError:
    match error:
        case RefusalError():
            return error
        case InputError() | ClientDisconnect():
            return RefusalError(HTTPStatus.BAD_REQUEST, "That did not work", str(error))
        case HTTPException(status_code=HTTPStatus.NOT_FOUND):
            return not_found()
        case HTTPException():
            status = HTTPStatus(error.status_code)
            return RefusalError(status, "That did not work", f"{status.phrase}.")
        case DBAPIError():
            _log.error("The database failed: %s", cause_of(error))
            advice = "Nothing was saved. Go back, and try again in a moment."
            return RefusalError(HTTPStatus.SERVICE_UNAVAILABLE, "The site is in trouble", advice)
    advice = "The fault is ours, not yours. Go back and try again, or tell your teacher."
    return RefusalError(HTTPStatus.INTERNAL_SERVER_ERROR, "Something went wrong", advice)
