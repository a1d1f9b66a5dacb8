"""Every call that the tool makes. Each goes to a registered platform's own address, or nowhere."""

import ssl
from collections import defaultdict
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from http import HTTPStatus
from secrets import token_urlsafe
from threading import Lock
from time import monotonic
from typing import Annotated, Any, NamedTuple, TypeVar

import httpx
import msgspec
from joserfc.errors import JoseError
from joserfc.jwk import RSAKey
from msgspec import Meta, Struct

from quizgen.web.lti.protocol import keys
from quizgen.web.lti.protocol.addresses import origin
from quizgen.web.lti.protocol.platforms import Platform
from quizgen.web.storage.database import Database

SCORE_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/score"
TIMEOUT = 10  # seconds
KEYS_LAST, KEYS_REST = 3600, 5  # seconds that a key set is trusted, and between fetches of it
_LONGEST_REPLY = 1_000_000
_Reply = TypeVar("_Reply")


class PlatformError(Exception):
    """Says what went wrong, for the teacher and the log. It never quotes a reply or a token."""

    def __init__(self, reason: str, status: int | None = None) -> None:
        super().__init__(reason)
        self.status = status


class Score(NamedTuple):
    user: str
    given: float
    maximum: float
    stamp: float  # Unix time


class _KeySet(Struct, frozen=True):
    keys: list[dict[str, Any]]


class _Grant(Struct, frozen=True):
    access_token: Annotated[str, Meta(pattern=r"^[!-~]+\Z")]
    expires_in: float = 300


class _Known:
    """What one worker remembers about one platform. All of it can be fetched again."""

    def __init__(self) -> None:
        self.keys: list[RSAKey] = []
        self.token = ""
        self.keys_expire = self.keys_rest_until = self.token_expires = float("-inf")
        self.keys_lock, self.token_lock = Lock(), Lock()


class Client:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._known: defaultdict[Platform, _Known] = defaultdict(_Known)

    def keys_named(self, platform: Platform, key_id: str | None) -> list[RSAKey]:
        """An unknown name may be a new key, so the set is fetched again, but not at every ask."""
        known = self._known[platform]

        def named() -> list[RSAKey]:
            return [key for key in known.keys if key_id in (None, key.kid)]

        if monotonic() < known.keys_expire and (found := named()):
            return found
        with known.keys_lock:
            if monotonic() >= known.keys_rest_until:
                try:
                    reply = _call(platform, "GET", platform.keys_url)
                finally:
                    known.keys_rest_until = monotonic() + KEYS_REST
                known.keys = _signing_keys(_read(reply, _KeySet, "a key set"))
                known.keys_expire = monotonic() + KEYS_LAST
            if monotonic() >= known.keys_expire:
                raise PlatformError("The LMS's keys could not be fetched.")
            return named()

    def send_score(self, platform: Platform, line_item: str, score: Score) -> None:
        _refuse_stranger(platform, line_item)
        path, mark, query = line_item.partition("?")
        stamp = datetime.fromtimestamp(score.stamp, UTC)
        body = {
            "userId": score.user,
            "scoreGiven": score.given,
            "scoreMaximum": score.maximum,
            "timestamp": stamp.isoformat(timespec="milliseconds"),
            "activityProgress": "Completed",
            # Even while writing waits for the teacher: Moodle erases a grade that is "Pending".
            "gradingProgress": "FullyGraded",
        }
        headers = {
            "authorization": f"Bearer {self._token(platform)}",
            "content-type": "application/vnd.ims.lis.v1.score+json",
        }
        address = f"{path.rstrip('/')}/scores{mark}{query}"
        try:
            _call(platform, "POST", address, headers=headers, content=msgspec.json.encode(body))
        except PlatformError as error:
            if error.status == HTTPStatus.UNAUTHORIZED:
                self._known[platform].token_expires = float("-inf")
            raise

    def _token(self, platform: Platform) -> str:
        known = self._known[platform]
        # Senders do not queue behind a platform that hangs, or their hold on a score would lapse.
        if not known.token_lock.acquire(timeout=TIMEOUT):
            raise PlatformError("The LMS is slow to give an access token.")
        try:
            if monotonic() >= known.token_expires:
                grant = self._new_grant(platform)
                known.token = grant.access_token
                known.token_expires = monotonic() + 0.9 * grant.expires_in
            return known.token
        finally:
            known.token_lock.release()

    def _new_grant(self, platform: Platform) -> _Grant:
        claims = {
            "iss": platform.client_id,
            "sub": platform.client_id,
            "aud": platform.token_audience or platform.token_url,
            "jti": token_urlsafe(16),
        }
        form = {
            "grant_type": "client_credentials",
            "client_assertion_type": "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
            "client_assertion": keys.signed(self._database, claims),
            "scope": SCORE_SCOPE,
        }
        try:
            return _read(_call(platform, "POST", platform.token_url, data=form), _Grant, "a token")
        except PlatformError as error:
            raise PlatformError(f"No access token was given. {error}") from None


@cache
def _http() -> httpx.Client:
    return httpx.Client(
        follow_redirects=False,
        trust_env=False,
        timeout=TIMEOUT,
        verify=ssl.create_default_context(),
        headers={"user-agent": "quizgen", "accept-encoding": "identity"},
    )


def _refuse_stranger(platform: Platform, address: str) -> None:
    if not platform.owns(address):
        raise PlatformError(
            f"{origin(address) or 'The address'} is not registered for this LMS, so it was not "
            "called. If it is the LMS's own, register again with --also."
        )


def _call(platform: Platform, method: str, address: str, **content: Any) -> bytes:
    _refuse_stranger(platform, address)
    deadline, body = monotonic() + TIMEOUT, bytearray()
    try:
        with _http().stream(method, address, **content) as reply:
            if not reply.is_success:
                status = reply.status_code
                raise PlatformError(f"The LMS answered with status {status}.", status)
            for chunk in reply.iter_bytes():
                body += chunk
                if len(body) > _LONGEST_REPLY:
                    raise PlatformError(f"The LMS's answer was over {_LONGEST_REPLY:,} bytes.")
                if monotonic() > deadline:
                    raise PlatformError(f"The LMS took over {TIMEOUT} seconds to answer.")
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise PlatformError(f"The LMS could not be reached ({type(error).__name__}).") from None
    return bytes(body)


def _read(reply: bytes, shape: type[_Reply], what: str) -> _Reply:
    try:
        return msgspec.json.decode(reply, type=shape, strict=False)
    except (ValueError, RecursionError):
        raise PlatformError(f"The LMS's answer was not {what}.") from None


def _signing_keys(published: _KeySet) -> list[RSAKey]:
    usable = []
    for key in published.keys:
        # A key of another kind, or a damaged one, must not spoil the rest.
        with suppress(JoseError, ValueError, TypeError, KeyError):
            if key.get("kty") == "RSA" and key.get("use", "sig") == "sig":
                usable.append(RSAKey.import_key(key))
    return usable
