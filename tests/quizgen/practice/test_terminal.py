import io
import json
import os
import re
import select
import signal
import subprocess
import sys
from functools import partial
from itertools import count
from pathlib import Path
from unittest.mock import Mock

import pytest
from rich.cells import cell_len
from rich.console import Console

from question_bank.blocks import Paragraph, Plot, Table
from question_bank.kinds import kind_names
from quizgen.practice import session as practice
from quizgen.practice.rich_blocks import rendered
from quizgen.practice.source import practice_quiz
from quizgen.practice.text_plots import plot_text

BASICS = ("practice", "basics", "--seed", "1")


def keys():
    return [part.key for part in practice.start(practice_quiz("basics"), "1").work.problem.parts]


def parts_done(progress_file):
    outcomes = json.loads(progress_file.read_text("utf-8"))["progress"].get("outcomes", {})
    return sum(record["parts"] for record in outcomes.values())


def test_a_piped_round_runs_to_the_end_of_its_input(typing, progress_file):
    result = typing(["hint", "what?", "", "progress", "help", *keys(), "show"], *BASICS)
    assert (result.status, result.err) == (0, "")
    assert result.out.count(" Correct.") == 5
    assert result.out.count("No try was used") == 2
    assert result.out.index("The working") < result.out.index("Problem 2")
    assert "\x1b" not in result.out
    assert parts_done(progress_file) == 5


def test_a_seed_repeats_a_round_and_progress_still_adds_up(typing, progress_file):
    def problems():
        out = typing([*["skip"] * 12, "QUIT", "skip"], "practice", "--seed", "7").out
        return [line for line in out.splitlines() if not re.search("[░█]", line)]

    assert problems() == problems()
    assert parts_done(progress_file) == 24


def test_the_next_round_goes_back_to_a_mistake(typing):
    typing([-float(keys()[0])], *BASICS)
    assert "minus sign" in " ".join(typing([], "practice", "basics").out.split())


@pytest.mark.parametrize("kind", kind_names())
def test_every_kind_fits_a_narrow_window(typing, monkeypatch, kind):
    width = 30
    monkeypatch.setenv("COLUMNS", str(width))
    result = typing(["hint"] * 20, "practice", kind, "--seed", "1", "--level", "easy")
    assert result.status == 0
    assert "Marks:" in result.out
    assert max(map(cell_len, result.out.splitlines())) <= width


@pytest.mark.parametrize(
    "content",
    [b"", b'{"format": 1, "prog', b"\xff\xfe", b'{"format": 1, "progress": {"problems": -1}}'],
)
def test_a_damaged_file_is_kept_and_reported(typing, progress_file, content):
    progress_file.parent.mkdir()
    for number in (1, 2):
        progress_file.write_bytes(content)
        assert "is damaged" in typing(["skip"], *BASICS).out
        assert progress_file.with_name(f"progress-damaged-{number}.json").read_bytes() == content
        assert parts_done(progress_file) == 1


def test_two_windows_add_to_the_same_progress(quizgen, monkeypatch, progress_file):
    def skip_after_the_other_window(prompt):
        monkeypatch.setattr("builtins.input", lambda prompt: "quit")
        other = {"outcomes": {"judge": {"parts": 4, "recent": [1, 1, 0, 1]}}}
        progress_file.write_text(json.dumps({"format": 1, "progress": other}))
        return "skip"

    monkeypatch.setattr("sys.stdin", io.StringIO())
    monkeypatch.setattr("builtins.input", skip_after_the_other_window)
    quizgen(*BASICS)
    assert parts_done(progress_file) == 5


def test_a_file_that_is_locked_for_a_moment_loses_nothing(typing, monkeypatch, progress_file):
    read_bytes, reads = Path.read_bytes, count(1)

    def locked_once(path):
        if path == progress_file and next(reads) == 3:
            raise PermissionError(13, "Permission denied", str(path))
        return read_bytes(path)

    monkeypatch.setattr(Path, "read_bytes", locked_once)
    assert typing(["skip"] * 3, *BASICS).status == 0
    assert parts_done(progress_file) == 3


def test_piped_lines_as_notepad_saves_them(quizgen, monkeypatch):
    slope, intercept, *_ = keys()
    saved = f"\N{BYTE ORDER MARK}hint\r\n{slope}\r\n".encode()
    # An en dash from an old code page must not be dropped, which would change the sign.
    saved += f"\N{EN DASH}{intercept.lstrip('-')}\r\n".encode("cp1252")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(saved), "cp850"))
    out = quizgen(*BASICS).out
    assert ("A nudge" in out, out.count(" Correct."), out.count("No try was used")) == (True, 1, 1)


@pytest.mark.parametrize("stop", [KeyboardInterrupt, EOFError])
def test_the_old_windows_console(quizgen, monkeypatch, progress_file, stop):
    monkeypatch.setattr("quizgen.practice.screen.Console", partial(Console, legacy_windows=True))
    monkeypatch.setattr("rich.console.get_fileno", lambda file: None)
    monkeypatch.setitem(sys.modules, "readline", None)
    monkeypatch.setattr("sys.stdin", Mock(isatty=lambda: True))
    monkeypatch.setattr("builtins.input", Mock(side_effect=["12345", keys()[0], stop]))
    result = quizgen(*BASICS)
    assert (result.status, result.err, parts_done(progress_file)) == (0, "", 1)
    assert "√ Correct." in result.out
    assert set(result.out).isdisjoint("✓✗━╭")


@pytest.mark.parametrize(("width", "is_drawn"), [(26, True), (25, False)])
def test_a_plot_needs_26_columns(typing, monkeypatch, width, is_drawn):
    monkeypatch.setattr(Console, "width", width)
    out = " ".join(typing([], *BASICS).out.split())
    assert ("●" in out, "Widen the window to 26" in out) == (is_drawn, not is_drawn)


def test_a_newer_file_is_left_alone(typing, progress_file):
    progress_file.parent.mkdir()
    progress_file.write_text('{"format": 2}')
    result = typing(["skip"], *BASICS)
    assert (result.status, progress_file.read_text("utf-8")) == (2, '{"format": 2}')
    assert "newer quizgen" in result.err


def test_practice_goes_on_when_progress_cannot_be_saved(typing, progress_file):
    progress_file.parent.write_text("a file where the folder should be")
    result = typing(keys(), *BASICS)
    assert result.status == 0
    assert result.out.count("cannot be saved") == 1
    assert "Marks: 5 of 5" in result.out


def test_an_unknown_name_is_met_with_the_nearest(typing):
    result = typing([], "practice", "fitline")
    assert result.status == 2
    assert "“fit-line”" in result.err


def test_text_is_never_markup_or_a_control_code(typing, tmp_path):
    title = "[/b] [red]x :smile:"
    (tmp_path / "own.toml").write_text(f'title = "{title}"\n[[questions]]\nkind = "predict"\n')
    out = typing(["[/bold]\x1b[2J"], "practice", "own.toml").out
    assert title in out
    assert "[/bold]" in out
    assert "\x1b" not in out
    plot = Plot(title, title, ("1", "2"), ("1", "2"), "alt")
    console = Console(width=80)
    with console.capture() as printed:
        console.print(rendered([Paragraph(title), Table((title,), ((title,),)), plot], 80))
    assert printed.get().count(title) == 5


def test_a_wide_table_keeps_every_number_whole():
    numbers = tuple(f"{n}2345.67" for n in range(1, 8))
    console = Console(width=24)
    with console.capture() as printed:
        console.print(rendered([Table(tuple("abcdefg"), (numbers,))], 24))
    assert all(number in printed.get() for number in numbers)


def test_a_point_is_drawn_level_with_its_tick_and_above_its_own():
    drawn = plot_text(Plot("x", "y", ("0", "4", "10"), ("0", "30", "50"), ""), 80).splitlines()
    (row,) = (line for line in drawn if line.startswith("30"))
    assert row.index("●") == drawn[-1].index("4")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals")
def test_a_round_in_a_terminal_survives_ctrl_c(progress_file):
    ours, theirs = os.openpty()
    process = subprocess.Popen(
        [sys.executable, "-m", "quizgen", *BASICS],
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        env=os.environ | {"TERM": "xterm", "NO_COLOR": "1"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    )

    def read_until(ending):
        seen = b""
        while not re.search(ending, seen):
            assert select.select([ours], [], [], 60)[0], seen.decode()
            seen += os.read(ours, 65536)
        assert not re.search(rb"\x1b\[(\d;)?3\dm", seen), "a colour"
        return seen.decode()

    def reply_to(line):
        os.write(ours, f"{line}\n".encode())
        return read_until(rb"\n(\x1b\[\?\d+h)?> $")

    try:
        assert "●" in read_until(rb"> $")
        slope, *others = keys()
        assert "2 tries left" in reply_to(-float(slope))
        assert "A nudge" in reply_to("hint")
        assert "Correct" in reply_to(slope)
        assert parts_done(progress_file) == 1
        assert "Press Enter" in [reply_to(key) for key in others][-1]
        assert "Problem 2" in reply_to("")
        process.send_signal(signal.SIGINT)
        # readline misses a signal that comes just before it starts to wait, until a key wakes it.
        os.write(ours, b"\n")
        assert "5 parts" in read_until(rb"saved in")
        assert process.wait(60) == 0
    finally:
        process.kill()
        os.close(ours)
        os.close(theirs)
    assert parts_done(progress_file) == 5
