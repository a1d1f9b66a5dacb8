"""A visit inside an LMS's frame. A ticket in the address says who it is, so it sets no cookie."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import TypeVar

from starlette.responses import Response

from quizgen.web.handling.visits import Visit
from quizgen.web.lti.protocol import tickets
from quizgen.web.views.rendering import page

_Kind = TypeVar("_Kind", bound=tickets.Ticket)


@dataclass
class FramedVisit(Visit):
    extras: Mapping[str, object] = field(default_factory=dict)

    def page(self, template: str, status: int = HTTPStatus.OK, /, **values: object) -> Response:
        """The templates in `lti/` extend answer entry's, and are given the extras too."""
        path = self.request.scope["path"]
        return page(f"lti/{template}", status, csrf="", path=path, **{**values, **self.extras})


def framed(visit: Visit, **extras: object) -> FramedVisit:
    return FramedVisit(visit.site, visit.request, visit.fields, grant=visit.grant, extras=extras)


def ticket_of(visit: Visit, kind: type[_Kind]) -> _Kind:
    return tickets.redeem(visit.site, visit.request.path_params["ticket"], kind)
