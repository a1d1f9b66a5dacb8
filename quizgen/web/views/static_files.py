"""The style sheet, scripts and pictures. They are few and small, so they are kept in memory."""

from functools import cache
from hashlib import sha256
from pathlib import Path, PurePath

from starlette.requests import Request
from starlette.responses import Response

from quizgen.web.handling.refusals import not_found

ROUTE = "/static/{name}"
# Not from `mimetypes`: the registry of Windows may call a script text/plain, which never runs.
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_LASTING = {"cache-control": "max-age=31536000, immutable"}


@cache
def address_of(name: str) -> str:
    """It changes with the file, so that browsers can keep what they fetch."""
    return f"{ROUTE.format(name=name)}?v={sha256(_contents()[name]).hexdigest()[:8]}"


async def send(request: Request) -> Response:
    if (name := request.path_params["name"]) not in _contents():
        raise not_found()
    return Response(_contents()[name], media_type=_TYPES[PurePath(name).suffix], headers=_LASTING)


@cache
def _contents() -> dict[str, bytes]:
    folder = Path(__file__).parents[1] / "static"
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.suffix in _TYPES}
