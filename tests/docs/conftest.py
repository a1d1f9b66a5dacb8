import os
import shutil
from contextlib import ExitStack, contextmanager
from secrets import token_hex

import psycopg
import pytest
from sqlalchemy import make_url

from tests.docs.pages import ROOT
from tests.docs.reader import MissingError, Reader


@contextmanager
def _empty_postgres():
    """A whole database, since pg_dump would take other tests' schemas too."""
    if not (server := os.environ.get("QUIZGEN_TEST_POSTGRES")):
        raise MissingError("QUIZGEN_TEST_POSTGRES")
    name = f"quizgen_{token_hex(6)}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        try:
            yield make_url(server).set(database=name).render_as_string(hide_password=False)
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def reader(quizgen, monkeypatch, tmp_path):
    # Leave out what trying the README in the checkout has added.
    shutil.copytree(ROOT / "examples", "examples", ignore=shutil.ignore_patterns("assignment"))
    (tmp_path / "examples/assignment").mkdir()
    shutil.copy(ROOT / "examples/assignment/assignment.json", "examples/assignment")
    monkeypatch.delenv("QUIZGEN_DATABASE", raising=False)
    monkeypatch.setenv("QUIZGEN_PROGRESS", str(tmp_path / "progress"))
    monkeypatch.setenv("COLUMNS", "80")
    with ExitStack() as databases:
        yield Reader(quizgen, lambda: databases.enter_context(_empty_postgres()))
