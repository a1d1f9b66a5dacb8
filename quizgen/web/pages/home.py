"""The front page, and the health check."""

from starlette.responses import JSONResponse, Response

from quizgen.web.handling.visits import Visit


def show(visit: Visit) -> Response:
    return visit.page("home", has_sheets=bool(visit.site.folders.served()), typed="", error="")


def health(visit: Visit) -> Response:
    visit.site.database.check()
    return JSONResponse({"status": "ok"})
