"""What `serve` and `lti` share: where the database is, and the need for the web extra."""

from importlib.util import find_spec

from question_bank.errors import InputError

DATABASE_NAME = "quizgen.db"
DATABASE_VARIABLE = "QUIZGEN_DATABASE"  # keeps a password out of the list of processes
_WEB_PACKAGES = ("starlette", "uvicorn", "httptools", "sqlalchemy", "alembic", "joserfc", "httpx")


def require_web_extra() -> None:
    if not all(map(find_spec, _WEB_PACKAGES)):
        raise InputError(
            "This needs the web extra. In the folder that you installed quizgen from, run the "
            'install command again with [web], as in: pip install ".[web]"'
        )
