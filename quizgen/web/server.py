"""Listening on a port."""

import gc
import socket
from contextlib import suppress
from ipaddress import ip_address

import uvicorn

from question_bank.errors import InputError, quoted
from quizgen.web.app import create_app
from quizgen.web.lti.courier import delivering
from quizgen.web.site import Site

_WAITING_CONNECTIONS = 2048


def listen(host: str, port: int) -> socket.socket:
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address, family=family, backlog=_WAITING_CONNECTIONS)
    except (OSError, UnicodeError) as error:
        cause = (getattr(error, "strerror", "") or "it is not an address").partition(" (")[0]
        raise InputError(
            f"Port {port} of {quoted(host)} cannot be used: {cause}. Try another --port or --host."
        ) from None
    # Without this, each reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    if ip_address(host).is_unspecified:
        host = socket.gethostname()
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def is_private(listener: socket.socket) -> bool:
    return ip_address(listener.getsockname()[0]).is_loopback


def serve(site: Site, listener: socket.socket) -> None:
    """Returns on Ctrl-C."""
    # There is no access log, since addresses hold sheet codes and the teacher's secret.
    config = uvicorn.Config(
        create_app(site),
        access_log=False,
        log_level="warning",
        server_header=False,
        ws="none",
        timeout_graceful_shutdown=5,
    )
    gc.freeze()  # or each full collection would stop the server to look through sympy
    with suppress(KeyboardInterrupt), delivering(site):
        uvicorn.Server(config).run([listener])
