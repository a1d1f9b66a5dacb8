import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest
from fasteners import InterProcessLock

from quizgen.files import writing
from quizgen.files.locking import locked
from quizgen.files.names import file_stem
from quizgen.files.writing import write_atomically

PREAMBLE = """
import os, sys, time
from pathlib import Path
from quizgen.files.locking import locked
from quizgen.files.writing import write_atomically
"""
COUNT = """
sys.stdin.read()
for _ in range(10):
    with locked(Path()):
        seen = Path("count").read_bytes()
        time.sleep(0.005)
        write_atomically(Path("count"), seen + b"|")
"""


def start(script, folder):
    command = [sys.executable, "-c", PREAMBLE + script]
    return subprocess.Popen(command, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def refuse_to_replace(monkeypatch, times):
    """As Windows does while another program has the file open."""
    replace, refusals = Path.replace, [PermissionError(errno.EACCES, "Access is denied")] * times

    def refusing(new, path):
        if refusals:
            raise refusals.pop()
        return replace(new, path)

    monkeypatch.setattr(Path, "replace", refusing)


@pytest.fixture
def marks(tmp_path):
    (tmp_path / "marks.csv").write_bytes(b"old")
    return tmp_path / "marks.csv"


def test_a_killed_run_leaves_the_old_file_and_the_next_run_tidies_up(tmp_path, marks):
    (tmp_path / ".notes.1.tmp").write_bytes(b"another program's")
    write = "write_atomically(Path('marks.csv'), b'new')"
    start(f"os.fsync = lambda _: os._exit(1); {write}", tmp_path).communicate()
    assert (marks.read_bytes(), len(names(tmp_path))) == (b"old", 3)
    for path in tmp_path.iterdir():
        os.utime(path, (1e9, 1e9))  # some disks round times up
    start(write, tmp_path).communicate()
    assert (marks.read_bytes(), names(tmp_path)) == (b"new", [".notes.1.tmp", "marks.csv"])


def test_a_file_that_another_run_is_writing_is_left_alone(tmp_path, marks):
    (theirs := tmp_path / ".quizgen-1-1.tmp").touch()
    os.utime(theirs, (writing._STARTED + 5,) * 2)
    write_atomically(marks, b"new")
    assert theirs.exists()


def test_a_file_that_is_open_elsewhere_is_named_and_kept(quizgen, tmp_path, marks, monkeypatch):
    quizgen("worksheet", "--format", "none")
    if sys.platform != "win32":
        refuse_to_replace(monkeypatch, times=99)
    with marks.open("rb"):
        result = quizgen("export", "basics", "--to", "moodle", "--out", marks)
    assert (result.status, result.err.count("Excel")) == (2, 1)
    assert result.err.startswith(str(marks))
    assert (marks.read_bytes(), names(tmp_path)) == (b"old", ["basics", "marks.csv"])


def test_a_file_that_is_open_for_a_moment_is_replaced(marks, monkeypatch):
    refuse_to_replace(monkeypatch, times=2)
    write_atomically(marks, b"new")
    assert marks.read_bytes() == b"new"


def test_runs_on_one_folder_take_turns(tmp_path):
    (tmp_path / "count").touch()
    runs = [start("print(flush=True)" + COUNT, tmp_path) for _ in range(3)]
    for run in runs:
        run.stdout.readline()
    for run in runs:
        run.stdin.close()
    for run in runs:
        with run:
            assert run.wait() == 0
    assert (tmp_path / "count").read_bytes() == b"|" * 30


def test_the_lock_is_not_left_in_the_folder(quizgen, tmp_path):
    quizgen("worksheet", "--format", "none")
    assert names(tmp_path / "basics") == ["assignment.json"]


@pytest.mark.skipif(sys.getfilesystemencoding() != "utf-8", reason="no file can have these names")
def test_a_file_name_keeps_vowel_marks_and_no_part_of_a_path():
    assert file_stem("प्रिया", "../O'Test_2") == "प्रिया-O-Test-2"


def test_a_killed_run_frees_its_lock(tmp_path):
    with start("with locked(Path()): os._exit(9)", tmp_path) as run:
        assert run.wait() == 9
    with start("with locked(Path()): pass", tmp_path) as run:
        assert run.wait(timeout=120) == 0


def test_a_refused_run_leaves_no_new_folder(tmp_path):
    with pytest.raises(ValueError), locked(tmp_path / "year/class"):
        raise ValueError
    assert names(tmp_path) == []


def test_a_drive_without_locks_can_be_used(tmp_path, monkeypatch):
    def unsupported(_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr(InterProcessLock, "trylock", unsupported)
    with locked(tmp_path / "class"):
        write_atomically(tmp_path / "class/marks.csv", b"new")
    assert (tmp_path / "class/marks.csv").read_bytes() == b"new"
