"""Random values that are made once and shared by every worker."""

from collections.abc import Callable
from secrets import token_urlsafe

from sqlalchemy import delete, select

from quizgen.web.storage.database import Database, insert_new
from quizgen.web.storage.tables import secrets

TEACHER, SIGNING = "teacher", "signing"


def secret(
    database: Database, name: str, make: Callable[[], str] = lambda: token_urlsafe(24)
) -> str:
    stored = select(secrets.c.value).where(secrets.c.name == name)
    with database.reading() as connection:
        value: str | None = connection.scalar(stored)
    if value:
        return value
    with database.writing() as connection:
        insert_new(connection, secrets, {"name": name, "value": make()})
        return str(connection.scalar(stored))


def forget(database: Database, name: str) -> None:
    with database.writing() as connection:
        connection.execute(delete(secrets).where(secrets.c.name == name))
