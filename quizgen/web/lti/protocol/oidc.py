"""Sending a browser to its platform to log in, and checking the token that it comes back with."""

import logging
from collections.abc import Mapping
from contextlib import suppress
from http import HTTPStatus
from secrets import token_urlsafe
from time import time

import httpx
import msgspec
from joserfc import jws
from joserfc.errors import JoseError
from sqlalchemy import delete, insert
from sqlalchemy.exc import IntegrityError

from quizgen.web.handling.refusals import RefusalError
from quizgen.web.lti.protocol import addresses, platforms, tickets
from quizgen.web.lti.protocol.client import PlatformError
from quizgen.web.lti.protocol.keys import ALGORITHM
from quizgen.web.lti.protocol.messages import Launch
from quizgen.web.lti.protocol.platforms import Platform
from quizgen.web.lti.protocol.tickets import LoginTicket
from quizgen.web.site import Site, is_same
from quizgen.web.storage.database import Database
from quizgen.web.storage.lti_tables import spent_nonces

_log = logging.getLogger(__name__)

_CLOCKS_DIFFER = 30  # seconds
_SIGNATURES = jws.JWSRegistry(algorithms=[ALGORITHM], strict_check_header=False)
_MALFORMED = (JoseError, ValueError, TypeError, RecursionError)


def refused(reason: str, status: HTTPStatus = HTTPStatus.FORBIDDEN) -> RefusalError:
    """The reason is logged, so it must quote nothing from the request."""
    _log.warning("A launch was refused: %s.", reason)
    advice = f"The launch was refused: {reason}. Open it again from your course."
    return RefusalError(status, "quizgen could not be opened", advice)


def login_address(site: Site, asked: Mapping[str, str]) -> str:
    """Nothing is stored yet, since anyone can ask for this."""
    if not (asked.get("iss") and asked.get("login_hint")):
        raise refused("the login has no iss or no login_hint", HTTPStatus.BAD_REQUEST)
    found = platforms.matching(site.database, asked["iss"], asked.get("client_id"))
    if deployment := asked.get("lti_deployment_id"):
        found = [each for each in found if deployment in each.deployments]
    if not found:
        raise refused("no LMS is registered with that issuer, client id and deployment")
    if len(found) > 1:
        raise refused("the login needs a client_id", HTTPStatus.BAD_REQUEST)
    platform, nonce = found[0], token_urlsafe(24)
    query = {
        "scope": "openid",
        "response_type": "id_token",
        "response_mode": "form_post",
        "prompt": "none",
        "client_id": platform.client_id,
        "redirect_uri": platform.tool_url + addresses.LAUNCH,
        "state": tickets.issue(site, LoginTicket(platform.id, nonce)),
        "nonce": nonce,
    }
    query |= {hint: asked[hint] for hint in ("login_hint", "lti_message_hint") if hint in asked}
    try:
        return str(httpx.URL(platform.auth_url).copy_merge_params(query))
    except httpx.InvalidURL:
        raise refused("the login's hints are too long", HTTPStatus.BAD_REQUEST) from None


def accept(site: Site, state: str, id_token: str) -> tuple[Platform, Launch]:
    """The launch in a token, which can be accepted only once."""
    if not (state and id_token):
        raise refused("the LMS sent no state or no id_token", HTTPStatus.BAD_REQUEST)
    try:
        login = tickets.redeem(site, state, LoginTicket)
    except RefusalError:
        raise refused("its state is unknown or has expired") from None
    if not (platform := platforms.find_platform(site.database, login.platform)):
        raise refused("the LMS is no longer registered")
    try:
        launch = msgspec.json.decode(_verified(site, platform, id_token), type=Launch)
    except msgspec.ValidationError as error:
        cause = f"a claim is missing or malformed ({error})"
        raise RefusalError(HTTPStatus.BAD_REQUEST, "That is no LTI 1.3 launch", cause) from None
    except _MALFORMED:
        raise refused("its token is malformed", HTTPStatus.BAD_REQUEST) from None
    if fault := _fault(platform, launch, login):
        raise refused(fault)
    _spend(site.database, login.nonce)
    return platform, launch


def _verified(site: Site, platform: Platform, id_token: str) -> bytes:
    token = jws.extract_compact(id_token.encode(), registry=_SIGNATURES)
    header = dict(token.headers())
    if header.get("alg") != ALGORITHM:
        raise refused(f"its token is not signed with {ALGORITHM}")
    try:
        candidates = site.platform_client.keys_named(platform, header.get("kid"))
    except PlatformError as error:
        _log.warning("%s: %s", platform.issuer, error)
        advice = f"{error} Try again in a moment."
        raise RefusalError(HTTPStatus.BAD_GATEWAY, "The launch was not checked", advice) from None
    for key in candidates:
        with suppress(JoseError):
            if jws.validate_compact(token, key, registry=_SIGNATURES):
                return token.payload
    raise refused("its signature is not the LMS's")


def _fault(platform: Platform, launch: Launch, login: LoginTicket) -> str | None:
    audience = (launch.aud,) if isinstance(launch.aud, str) else launch.aud
    party = launch.azp or (audience[0] if len(audience) == 1 else None)
    if launch.iss != platform.issuer:
        return "its issuer is wrong"
    if platform.client_id not in audience or party != platform.client_id:
        return "its audience is another tool"
    if launch.deployment not in platform.deployments:
        return "its deployment is not registered"
    if launch.exp < time() - _CLOCKS_DIFFER:
        return "its token has expired"
    if max(launch.iat, launch.nbf) > time() + _CLOCKS_DIFFER:
        return "its token is dated in the future, so a server's clock is wrong"
    if not is_same(launch.nonce, login.nonce):
        return "its nonce belongs to another login"
    return None


def _spend(database: Database, nonce: str) -> None:
    """A nonce is remembered for longer than the state that carries it can last."""
    spent = insert(spent_nonces).values(nonce=nonce, expires=time() + 2 * LoginTicket.LIFETIME)
    try:
        with database.writing() as connection:
            connection.execute(delete(spent_nonces).where(spent_nonces.c.expires < time()))
            connection.execute(spent)
    except IntegrityError:
        raise refused("it has been used before") from None
