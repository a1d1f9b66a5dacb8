"""The tool's own key. It is made once, and kept in the database for every worker."""

from collections.abc import Mapping
from functools import lru_cache
from time import time

from joserfc import jwt
from joserfc.jwk import RSAKey

from quizgen.web.storage import secrets
from quizgen.web.storage.database import Database

ALGORITHM = "RS256"
_BACKDATED = 10  # seconds: Moodle refuses a token from even slightly ahead of its clock
_LIFETIME = 300


def public_key_set(database: Database) -> dict[str, object]:
    key = _key(database)
    public = key.as_dict(private=False)
    return {"keys": [{**public, "kid": key.thumbprint(), "alg": ALGORITHM, "use": "sig"}]}


def public_pem(database: Database) -> str:
    return _key(database).as_pem(private=False).decode()


def signed(database: Database, claims: Mapping[str, object]) -> str:
    key, now = _key(database), int(time())
    header = {"alg": ALGORITHM, "kid": key.thumbprint()}
    return jwt.encode(header, {**claims, "iat": now - _BACKDATED, "exp": now + _LIFETIME}, key)


def _key(database: Database) -> RSAKey:
    return _read(secrets.secret(database, "lti-key", _new_pem))


@lru_cache(maxsize=1)
def _read(pem: str) -> RSAKey:
    return RSAKey.import_key(pem)


def _new_pem() -> str:
    return RSAKey.generate_key(2048).as_pem(private=True).decode()
