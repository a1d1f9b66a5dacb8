import json
import os
import shlex
import subprocess
import sys
from types import SimpleNamespace

import pytest

from quizgen.commands import shell, welcome


@pytest.fixture
def opened(monkeypatch):
    """Pretends to be at a terminal, and lists what would have been opened."""
    paths = []
    monkeypatch.setattr(welcome, "is_at_terminal", lambda: True)
    monkeypatch.setattr(welcome, "opens", lambda path: paths.append(str(path)) or True)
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
    result = typing(["1", "1"])
    assert (result.status, result.err, result.out.split()[-1]) == (0, "", "Stopped.")
    assert (list(tmp_path.iterdir()), opened) == ([], [])


def test_nothing_is_opened_after_ctrl_c_while_sheets_are_made(typing, opened, monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("question_bank.drawing.draw_problem", interrupted)
    assert (typing(["1", "1", "1", "1"]).status, opened) == (130, [])


def test_the_most_sheets_can_be_asked_for(typing, opened, monkeypatch):
    monkeypatch.setattr("quizgen.assignment.MAX_SHEETS", 2)
    out = typing(["1", "1", "3", "2", "2"]).out
    assert "a number from 1 to 2." in out
    assert "--copies 2" in out


def test_the_questions_fit_a_narrow_window(typing, opened, monkeypatch):
    monkeypatch.setenv("COLUMNS", "32")
    assert max(map(len, typing(["1", "1"]).out.splitlines())) < 32


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr(shell, "sys", SimpleNamespace(platform="win32"))


def test_a_command_is_quoted_for_windows(windows):
    command = shell.command_line("worksheet", "--roster", r"C:\R&D.csv", "--out", r"C:\a\b")
    assert command == r'quizgen worksheet --roster "C:\R&D.csv" --out C:\a\b'


def test_windows_opens_a_file_itself(windows, monkeypatch, tmp_path):
    monkeypatch.setattr(os, "startfile", os.stat, raising=False)
    assert (shell.opens(tmp_path), shell.opens(tmp_path / "missing")) == (True, False)


def test_new_gives_a_command_that_can_be_pasted(quizgen):
    command = quizgen("new", "my quiz").out.partition("run: quizgen")[2]
    assert quizgen(*shlex.split(command), "--format", "none").status == 0
