"""Signed values that stand in for a session. They travel in addresses, since a frame may be
allowed no cookies, and any worker can check one."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from http import HTTPStatus
from time import time
from typing import ClassVar, TypeVar

import msgspec
from msgspec import Struct

from quizgen.web.handling.refusals import RefusalError
from quizgen.web.site import Site

_HOUR = 3600


class Ticket(Struct, frozen=True, array_like=True):
    LIFETIME: ClassVar[int]  # seconds


class LoginTicket(Ticket, frozen=True):
    """OIDC's `state`."""

    LIFETIME = 600
    platform: str
    nonce: str


class SheetTicket(Ticket, frozen=True):
    LIFETIME = 12 * _HOUR
    assignment: str
    code: str


class CourseTicket(Ticket, frozen=True):
    LIFETIME = 4 * _HOUR
    course: str


class PickerTicket(Ticket, frozen=True):
    LIFETIME = _HOUR
    platform: str
    deployment: str
    return_url: str
    data: object  # the platform's own, to be given back


_Kind = TypeVar("_Kind", bound=Ticket)


def issue(site: Site, ticket: Ticket) -> str:
    content = urlsafe_b64encode(msgspec.json.encode(ticket)).decode().rstrip("=")
    signed = f"{content}.{int(time()) + ticket.LIFETIME}"
    return f"{signed}.{site.signature(type(ticket).__name__, signed)}"


def redeem(site: Site, offered: str, kind: type[_Kind]) -> _Kind:
    signed, _, signature = offered.rpartition(".")
    if not site.is_signed(signature, kind.__name__, signed):
        raise RefusalError(
            HTTPStatus.FORBIDDEN, "This page is not open to you", "Open it from your course."
        )
    content, _, expires = signed.partition(".")
    if time() > int(expires):
        advice = "Open it again from your course. All that was handed in before is safe."
        raise RefusalError(HTTPStatus.FORBIDDEN, "This page has been open too long", advice)
    return msgspec.json.decode(urlsafe_b64decode(f"{content}=="), type=kind)
