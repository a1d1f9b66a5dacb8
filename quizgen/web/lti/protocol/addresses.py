"""The tool's addresses, and the rule for a platform's."""

from contextlib import suppress
from ipaddress import ip_address

import httpx

from question_bank.errors import InputError, quoted

LOGIN, LAUNCH, KEY_SET = "/lti/login", "/lti/launch", "/lti/jwks"
# Each of these is followed by a ticket.
SHEET, COURSE, PICKER = "/lti/sheet", "/lti/course", "/lti/pick"


def origin(address: str) -> str | None:
    """The scheme, host and port, as read by the library that would make the call."""
    with suppress(httpx.InvalidURL, ValueError):
        url = httpx.URL(address)
        # A browser takes a backslash for a slash, and so might see another host.
        if url.scheme in ("http", "https") and url.host and not (url.userinfo or "\\" in address):
            return f"{url.scheme}://{url.netloc.decode()}"
    return None


def secure_address(typed: str, option: str) -> str:
    address = typed.strip()
    if not origin(address):
        raise InputError(f"{option} is {quoted(typed)}; give an address that starts with https://.")
    url = httpx.URL(address)
    if url.scheme == "http" and not _is_this_computer(url.host):
        raise InputError(f"{option} must start with https://, since tokens and marks go to it.")
    return address


def _is_this_computer(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost"
