"""Listening on a port."""

import gc
import signal
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from ipaddress import ip_address
from threading import Thread
from types import FrameType

import uvicorn
from uvicorn.server import HANDLED_SIGNALS

from question_bank.errors import InputError, quoted
from quizgen.web.app import create_app
from quizgen.web.handling.guards import HeadLimitedProtocol
from quizgen.web.lti.courier import delivering
from quizgen.web.site import Site

_WAITING_CONNECTIONS = 2048


class _PatientServer(uvicorn.Server):
    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """A second word to stop cuts no request short. On Ctrl-C, a worker always gets two."""
        self.should_exit = True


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


@contextmanager
def until_stopped() -> Iterator[None]:
    """A block that ends quietly on Ctrl-C, on SIGTERM, and on Ctrl-Break in Windows."""
    for stop in HANDLED_SIGNALS:
        signal.signal(stop, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        yield


def serve(
    site: Site, listener: socket.socket, workers: int = 1, until: Callable[[], None] | None = None
) -> None:
    """Returns when told to stop, or when `until` does. `workers` counts all who share the port."""
    config = uvicorn.Config(
        create_app(site),
        access_log=False,  # addresses hold sheet codes and the teacher's secret
        log_level="warning",
        server_header=False,
        ws="none",
        lifespan="off",
        http=HeadLimitedProtocol,
        timeout_graceful_shutdown=5,
        workers=workers,  # on Windows, picks an event loop that can share a socket
    )
    running = _PatientServer(config)

    def stop_after(wait: Callable[[], None]) -> None:
        wait()
        running.should_exit = True

    if until:
        Thread(target=stop_after, args=(until,), daemon=True).start()
    gc.freeze()  # or each full collection would stop the server to look through its libraries
    with until_stopped(), delivering(site):
        running.run([listener])
