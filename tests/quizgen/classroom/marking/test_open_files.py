"""As on Windows, where a file that is open in Excel can be neither replaced nor renamed."""

import os
from pathlib import Path

import pytest

HEADINGS, RIGHT, WORSE = "sheet,1a,1b,1c", "AAAAAAAA,0.9,1.3,0.81", "AAAAAAAA,0.9,1.3,0.5"
RESULTS, HTML = Path("hw/results"), ("--format", "html")


@pytest.fixture
def open_files(monkeypatch):
    names = set()

    def refusing(move):
        def guarded(source, target):
            for path in (source, target):
                if Path(path).name in names:
                    raise PermissionError(13, "Access is denied", os.fspath(path))
            return move(source, target)

        return guarded

    monkeypatch.setattr(Path, "replace", refusing(Path.replace))
    monkeypatch.setattr(Path, "rename", refusing(Path.rename))
    return names


@pytest.mark.parametrize("name", ["marks.xlsx", "marks.csv", "report.html"])
def test_an_open_file_is_named_and_the_next_run_tells_what_changed(room, open_files, name):
    room.run(room.write("r.csv", HEADINGS, WORSE), *HTML)
    before = (RESULTS / name).read_bytes()
    open_files.add(name)
    refused = room.run(room.write("late.csv", HEADINGS, RIGHT), *HTML)
    assert (refused.status, (RESULTS / name).read_bytes()) == (2, before)
    assert all(words in refused.err for words in (name, "open in Excel"))
    open_files.clear()
    assert "from 2 of 3 to 3 of 3" in room.run(*HTML).out
    assert not [*RESULTS.rglob("*edited*"), *RESULTS.rglob("*.tmp")]
    assert room.again().json["changed"] == []


def test_edits_in_an_open_file_are_kept(room, open_files):
    room.grade(HEADINGS, RIGHT)
    room.write(RESULTS / "marks.csv", "my own notes")
    open_files.add("marks.csv")
    assert "open in Excel" in room.run(*HTML).err
    open_files.clear()
    room.again()
    assert (RESULTS / "marks-edited-1.csv").read_text("utf-8") == "my own notes\n"


def test_open_files_that_would_not_change_do_not_stop_the_gradebook(room, open_files):
    room.run(room.write("r.csv", HEADINGS, RIGHT), *HTML)
    open_files.update(("marks.xlsx", "marks.csv", "report.html"))
    assert room.run("--gradebook", room.write("g.csv", "Name", "Ada Sample"), *HTML).status == 0


def test_an_open_follow_up_sheet_is_named(room, open_files):
    room.grade(HEADINGS, WORSE)
    open_files.add("assignment.json")
    assert "open in Excel" in room.quizgen("follow-up", "hw", *HTML).err
