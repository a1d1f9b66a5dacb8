import io

import pytest

from grader.checking import sheet_for
from quizgen.practice import tutor


@pytest.fixture(autouse=True)
def progress_file(monkeypatch, tmp_path):
    """Keeps every test away from the real data folder."""
    monkeypatch.setenv("QUIZGEN_PROGRESS", str(tmp_path / "data"))
    monkeypatch.setenv("COLUMNS", "80")
    return tmp_path / "data" / "progress.json"


@pytest.fixture
def typing(quizgen, monkeypatch):
    """Runs a command with lines piped to it."""

    def run(lines, *arguments):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        return quizgen(*arguments)

    return run


@pytest.fixture
def textbook():
    """ŷ = 1.3 + 0.9x, so the prediction at 4.5 is 5.35. The end points give a slope of 1."""
    asked = ["slope", "intercept", "prediction@4.5"]
    return tutor.begin(sheet_for([1, 2, 3, 4, 5], [2, 3, 5, 4, 6], asked, 2).problems[0])
