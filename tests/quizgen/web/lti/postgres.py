"""An empty schema on the PostgreSQL server that `QUIZGEN_TEST_POSTGRES` names."""

import os
from contextlib import contextmanager
from secrets import token_hex

import psycopg
import pytest
from sqlalchemy import make_url

SERVER = os.environ.get("QUIZGEN_TEST_POSTGRES")

on_both = pytest.mark.parametrize("campus", ["sqlite", "postgresql"], indirect=True)


@contextmanager
def empty_database():
    schema = f"quizgen_{token_hex(6)}"
    with psycopg.connect(SERVER, autocommit=True) as connection:
        connection.execute(f"CREATE SCHEMA {schema}")
        try:
            url = make_url(SERVER).update_query_dict({"options": f"-csearch_path={schema}"})
            yield url.render_as_string(hide_password=False)
        finally:
            connection.execute(f"DROP SCHEMA {schema} CASCADE")
