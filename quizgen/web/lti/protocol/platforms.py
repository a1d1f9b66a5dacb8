"""The LMSs that may launch the tool."""

from hashlib import sha256

import msgspec
from msgspec import Struct
from sqlalchemy import delete, select

from quizgen.web.lti.protocol.addresses import origin
from quizgen.web.storage.database import Database, as_json, insert_or_update
from quizgen.web.storage.lti_tables import activities, platforms
from quizgen.web.storage.tables import assignments


class Platform(Struct, frozen=True):
    issuer: str
    client_id: str
    deployments: tuple[str, ...]
    auth_url: str
    token_url: str
    keys_url: str
    tool_url: str  # where this platform's users reach quizgen
    other_urls: tuple[str, ...] = ()  # further hosts that its services are on
    token_audience: str | None = None  # if it is not the token URL

    @property
    def id(self) -> str:
        return digest(self.issuer, self.client_id)

    @property
    def origins(self) -> list[str]:
        urls = (self.issuer, self.auth_url, self.token_url, self.keys_url, *self.other_urls)
        return sorted({each for each in map(origin, urls) if each})

    def owns(self, address: str) -> bool:
        return origin(address) in self.origins


def digest(*names: str) -> str:
    """One key for ids that a platform chose, and that mean nothing apart."""
    return sha256(as_json(names).encode()).hexdigest()[:32]


def register(database: Database, platform: Platform) -> None:
    """Add a platform, or replace its details and keep its courses."""
    row = {"id": platform.id, "content": as_json(platform)}
    with database.writing() as connection:
        insert_or_update(connection, platforms, "content", row)


def registered(database: Database) -> list[Platform]:
    with database.reading() as connection:
        stored = connection.scalars(select(platforms.c.content).order_by(platforms.c.content))
        return [msgspec.json.decode(content, type=Platform) for content in stored]


def find_platform(database: Database, platform_id: str) -> Platform | None:
    with database.reading() as connection:
        content = connection.scalar(
            select(platforms.c.content).where(platforms.c.id == platform_id)
        )
    return msgspec.json.decode(content, type=Platform) if content else None


def matching(database: Database, issuer: str, client_id: str | None) -> list[Platform]:
    issued = (each for each in registered(database) if each.issuer == issuer)
    return [each for each in issued if not client_id or each.client_id == client_id]


def remove(database: Database, platform: Platform) -> int:
    """Delete a platform with all its courses' data, and count the activities that it had."""
    own = select(activities.c.assignment_id).where(activities.c.platform_id == platform.id)
    with database.writing() as connection:
        gone = connection.execute(delete(assignments).where(assignments.c.id.in_(own))).rowcount
        connection.execute(delete(platforms).where(platforms.c.id == platform.id))
    return gone
