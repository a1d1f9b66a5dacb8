"""Opening the database, and bringing its tables up to date."""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from datetime import UTC, datetime
from pathlib import Path
from threading import Lock
from typing import Any, TypeAlias

import msgspec
from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, Row, Table, create_engine, event, func, make_url, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError

from question_bank.errors import InputError

AnyRow: TypeAlias = "Row[*tuple[Any, ...]]"

_INSERTS: dict[str, Any] = {"sqlite": sqlite.insert, "postgresql": postgresql.insert}
_MIGRATIONS = Path(__file__).with_name("migrations")
_MIGRATION_LOCK = int.from_bytes(b"quizgen")


class Database:
    def __init__(self, address: str) -> None:
        """Open a URL or an SQLite file, and migrate it."""
        url = _url(address)
        self._is_sqlite = url.get_backend_name() == "sqlite"
        shown = url.difference_update_query(["password"]).render_as_string(hide_password=True)
        self.name = str(url.database) if self._is_sqlite else shown
        try:
            self.engine = create_engine(url, hide_parameters=True)
        except (ImportError, ArgumentError) as error:
            raise InputError(f"{self.name} needs a driver that is missing: {error}.") from None
        # SQLite's own way to wait for another writer is to sleep and try again.
        self._one_writer: AbstractContextManager[object] = nullcontext()
        if self._is_sqlite:
            self._one_writer = Lock()
            Path(self.name).touch(mode=0o600)  # it holds keys; Windows ignores the mode
            event.listen(self.engine, "connect", _make_durable)
        try:
            self._migrate()
        except (DBAPIError, CommandError) as error:
            self.close()
            raise InputError(f"{self.name} {_why_unusable(error)}.") from None

    def reading(self) -> Connection:
        return self.engine.connect()

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction, which is on disk when the block ends."""
        with self._one_writer, self.engine.begin() as connection:
            yield connection

    def check(self) -> None:
        with self.reading() as connection:
            connection.execute(select(1))

    def close(self) -> None:
        self.engine.dispose()

    def _migrate(self) -> None:
        config = Config()
        config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
        with self.writing() as connection:
            if self._is_sqlite:
                # Or Python would commit each table alone, and a crash could leave half of them.
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                # Of workers that start together, one migrates and the rest find it done.
                connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            config.attributes["connection"] = connection
            command.upgrade(config, "head")


def is_shared(address: str) -> bool:
    """Whether several workers can use the database at the address."""
    return _url(address).get_backend_name() == "postgresql"


def insert_new(connection: Connection, table: Table, *rows: Mapping[str, object]) -> None:
    """Leaves out the rows that are there already."""
    if rows:
        connection.execute(upsert(connection, table).on_conflict_do_nothing(), rows)


def insert_or_update(
    connection: Connection, table: Table, column: str, *rows: Mapping[str, object]
) -> None:
    """In a row that is there already, only the one column changes."""
    if rows:
        new = upsert(connection, table)
        change = {column: new.excluded[column]}
        statement = new.on_conflict_do_update(index_elements=table.primary_key, set_=change)
        connection.execute(statement, rows)


def upsert(connection: Connection, table: Table) -> sqlite.Insert:
    """An insert that can say what to do on a conflict. Both dialects have the same methods."""
    statement: sqlite.Insert = _INSERTS[connection.dialect.name](table)
    return statement


def cause_of(error: DBAPIError) -> str:
    """Only the first line, since later ones may quote what was being stored."""
    return str(error.orig).partition("\n")[0]


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def utc_now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None, microsecond=0)


def _url(address: str) -> URL:
    is_url = "://" in address[2:]  # C://quiz.db is a file
    try:
        url = make_url(address) if is_url else URL.create("sqlite", database=address)
    except (ArgumentError, ValueError):
        raise InputError("--database must be a file, or a URL such as sqlite:///quiz.db.") from None
    if url.drivername in ("postgres", "postgresql"):
        url = url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() not in _INSERTS:
        raise InputError(f"--database is for {url.get_backend_name()}; use SQLite or PostgreSQL.")
    if url.get_backend_name() == "sqlite" and url.database in (None, "", ":memory:"):
        raise InputError("--database needs a file, since answers kept in memory would be lost.")
    return url


def _why_unusable(error: DBAPIError | CommandError) -> str:
    if isinstance(error, CommandError):
        return "was written by a newer quizgen"
    return f"cannot be used as the database: {cause_of(error)}"


def _make_durable(connection: Any, _record: object) -> None:
    for setting in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {setting}")
