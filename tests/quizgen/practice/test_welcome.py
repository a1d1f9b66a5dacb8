import json
import os
import shlex
import subprocess
import sys

import pytest

from quizgen.commands import welcome


@pytest.fixture
def opened(monkeypatch):
    """Pretends to be at a terminal, and lists what would have been opened."""
    paths = []
    monkeypatch.setattr(welcome, "is_at_terminal", lambda: True)
    monkeypatch.setattr("typer.launch", lambda path: paths.append(path) or 0)
    return paths


def sheets_in(folder):
    return json.loads((folder / "assignment.json").read_text("utf-8"))["sheets"]


def test_away_from_a_terminal_it_prints_the_help(typing, quizgen):
    assert typing(["1"]) == quizgen("--help")


def test_help_loads_nothing_slow():
    script = "import sys; from quizgen.cli import run; run(['--help']); print(*sys.modules)"
    out = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    assert not {b"sympy", b"plotext", b"rich.console", b"platformdirs"} & set(out.split())


def test_copies_are_made_and_opened_after_bad_answers(typing, opened, tmp_path):
    result = typing(["9", "one", "", "", "0", "-3", "9" * 5000, "no.csv", "x" * 5000, "2", ""])
    assert result.status == 0
    assert "quizgen worksheet basics --copies 2 --format pdf --out basics" in result.out
    assert len(sheets_in(tmp_path / "basics")) == 2
    assert opened == [str((tmp_path / "basics" / "sheets" / "sheets.pdf").resolve())]


def test_an_earlier_folder_is_left_alone(typing, opened, tmp_path):
    (tmp_path / "basics").mkdir()
    typing(["1", "1", "1", "2"])
    assert not list((tmp_path / "basics").iterdir())
    assert opened == [str((tmp_path / "basics-2" / "sheets" / "sheets.docx").resolve())]


@pytest.mark.parametrize(
    "dragged",
    [
        pytest.param(str, id="bare"),
        pytest.param(lambda path: f'"{path}"', id="Windows"),
        pytest.param(lambda path: "& '" + str(path).replace("'", "''") + "'", id="PowerShell"),
        pytest.param(lambda path: shlex.quote(str(path)) + " ", id="GNOME"),
        pytest.param(
            lambda path: "".join("\\" * (c in " '()\\") + c for c in str(path)) + " ", id="macOS"
        ),
        pytest.param(lambda path: path.as_uri(), id="address"),
    ],
)
def test_a_dragged_class_list(typing, quizgen, opened, tmp_path, dragged):
    roster = tmp_path / "Year 9's list (é).csv"
    roster.write_text("name\nStudent One\nStudent Two\n")
    out = typing(["1", "1", dragged(roster), "2"]).out
    names = [sheet["student"]["name"] for sheet in sheets_in(tmp_path / "basics")]
    assert names == ["Student One", "Student Two"]
    if os.name != "nt":
        (command,) = (line for line in out.splitlines() if line.startswith("  quizgen "))
        assert quizgen(*shlex.split(command)[1:]).status == 0


def test_it_starts_practice(typing, opened):
    result = typing(["2", "5", "quit"])
    assert "  quizgen practice residuals\n" in result.out
    assert "Problem 1" in result.out
    assert (result.status, opened) == (0, [])


def test_stopping_part_way_makes_nothing(typing, opened, tmp_path):
    assert "Traceback" not in typing(["1", "1"]).err
    assert (list(tmp_path.iterdir()), opened) == ([], [])
