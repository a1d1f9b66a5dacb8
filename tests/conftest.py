import json
from typing import NamedTuple

import pytest

from quizgen import cli


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def quizgen(capsys, monkeypatch, tmp_path):
    """Runs the command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        status = cli.run([str(argument) for argument in arguments])
        return Result(status, *capsys.readouterr())

    return run
