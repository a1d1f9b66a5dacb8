"""Slowing down whoever guesses sheet codes.

A class shares one address, so an address is never shut out for its wrong codes. It is put in a
queue instead, and right codes queue too, or a quick reply would give a guess away.
"""

from contextlib import suppress
from http import HTTPStatus
from ipaddress import IPv6Address, IPv6Network
from math import ceil
from time import time

from quizgen.web.handling.refusals import RefusalError, TooSoonError
from quizgen.web.site import Site
from quizgen.web.storage import backlogs

BROWSER_MISSES, ADDRESS_MISSES = 5, 10  # that are forgiven at once
SECONDS_A_MISS = 30
SECONDS_A_TURN = 0.25
LONGEST_WAIT = 20
_LONGEST_MEMORY = 1800


class Guesser:
    def __init__(self, site: Site, browser: str, address: str) -> None:
        self._database = site.database
        self._browser = site.signature("misses", browser)
        self._address = site.signature("misses", _network(address))

    def take_turn(self) -> None:
        """Returns if a code may be looked up now."""
        now = time()
        own, shared = backlogs.backlogs_of(self._database, (self._browser, self._address), now)
        if (excess := own - (BROWSER_MISSES - 1) * SECONDS_A_MISS) > 0:
            raise _too_many("Several codes from this browser were wrong.", excess)
        if shared > (ADDRESS_MISSES - 1) * SECONDS_A_MISS:
            queue = f"queue {self._address}"
            if wait := backlogs.add(self._database, queue, SECONDS_A_TURN, LONGEST_WAIT, now):
                raise TooSoonError(wait)
            raise _too_many("A lot of codes are coming from your network.", LONGEST_WAIT)

    def missed(self) -> None:
        for source in (self._browser, self._address):
            backlogs.add(self._database, source, SECONDS_A_MISS, _LONGEST_MEMORY, time())


def _too_many(cause: str, seconds: float) -> RefusalError:
    advice = f"{cause} Wait {ceil(seconds)} seconds, then try again."
    return RefusalError(HTTPStatus.TOO_MANY_REQUESTS, "One moment", advice, ceil(seconds))


def _network(address: str) -> str:
    """One IPv6 machine can choose any address in its /64."""
    with suppress(ValueError):
        six = IPv6Address(address)
        return str(six.ipv4_mapped or IPv6Network((int(six), 64), strict=False))
    return address
