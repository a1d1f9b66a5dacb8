import csv
import os
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from random import Random
from zipfile import ZipFile

import pytest
from msgspec.structs import replace

from grader import Policy, mark
from question_bank.quiz import Online
from question_bank.student import Student
from quizgen import assignment as saved
from quizgen.exports import gradescope
from quizgen.exports.gradescope import wheel as own
from quizgen.exports.gradescope.marking import try_keys
from tests.benchmarks import students
from tests.benchmarks.moodle_agreement import _scripts
from tests.benchmarks.populations import as_exercise
from tests.quizgen.exports.autograder import (
    ADA,
    BEN,
    CLEAN,
    Autograder,
    for_class,
    four_points,
    seen,
)
from tests.quizgen.exports.players import unzipped
from tests.quizgen.exports.quizzes import AWKWARD_WORDS, BUILT_IN, awkward, drawn


@pytest.fixture
def autograder(tmp_path):
    return Autograder(tmp_path, four_points())


@pytest.mark.parametrize("quiz", [*BUILT_IN, "awkward"])
def test_the_keys_earn_full_marks(tmp_path, quiz):
    made = for_class(awkward() if quiz == "awkward" else drawn(quiz), ADA)
    sheet = made.sheets[0]
    results = Autograder(tmp_path, made).submit(
        "\n".join(f"{p.label} = {p.key}" for p in sheet.parts)
    )
    assert results["score"] == sum(test["score"] for test in results["tests"]) == sheet.marks
    assert sum(test["max_score"] for test in results["tests"]) == sheet.marks
    assert quiz != "awkward" or AWKWARD_WORDS in seen(results)


def test_simulated_students_get_the_graders_marks(tmp_path):
    policy = {"follow_through": 0.5, "marks": {"1a": 2}, "void": ("1d",)}
    autograder = Autograder(tmp_path, for_class(drawn("basics"), ADA), **policy)
    exercise = as_exercise(sheet := autograder.sheets[0])
    for _, answers in _scripts(exercise, Random(1)):
        typed = {a.label: students.as_text(answers[a.label], a.places) for a in exercise.asks}
        tests = autograder.submit("\n".join(map(" = ".join, typed.items())))["tests"]
        parts = mark(sheet, typed, Policy(**policy)).parts.values()
        assert [test["score"] for test in tests[:-1]] == [part.score for part in parts]


@pytest.mark.parametrize("text", ["1a = 1.5\n1b = 99\n1c = x", "1a = ?"])
def test_keys_and_working_wait_until_marks_are_published(autograder, text):
    results = autograder.submit(text)
    (later,) = (test for test in results["tests"] if test["visibility"] == "after_published")
    assert all(key in later["output"] for key in ("1a = -1.50", "1b = 7.00", "Here "))
    assert not any(key in seen(results) for key in ("-1.5", "−1.5", "7.00", "0.5", "Here "))


def test_a_quiz_without_feedback_shows_no_marks_early(tmp_path):
    made = replace(four_points(), quiz=replace(four_points().quiz, online=Online(feedback=False)))
    results = Autograder(tmp_path, made).submit(CLEAN)
    assert (results["score"], seen(results)) == (3, f"Sheet {made.sheets[0].code}: received.")


CY = Student("Cy Sample", "cy@example.org")


@pytest.mark.parametrize(
    ("users", "code", "marked_on", "words"),
    [
        pytest.param([Student("A", " ADA@Example.org")], None, 0, "", id="email"),
        pytest.param([ADA], 1, 0, "your own sheet", id="another's code"),
        pytest.param([CY, BEN, ADA], 0, 0, "", id="group"),
        pytest.param([CY], 2, 2, "", id="spare"),
        pytest.param([Student("Sample, Ben", "b@example.net")], 1, 1, "", id="alias"),
        pytest.param([CY], None, None, "cy@example.org", id="unknown"),
        pytest.param([CY], 1, None, "another name and email", id="taken"),
        pytest.param([], "AAAAAAAC", None, "mistyped", id="mistyped"),
    ],
)
def test_whose_sheet(autograder, users, code, marked_on, words):
    code = autograder.sheets[code].code if isinstance(code, int) else code
    line = f"Sheet code: {code[:4].lower()} {code[4:]}\n" if code else ""
    results = autograder.submit(line + CLEAN, users=users)
    start = "Nothing" if marked_on is None else f"Sheet {autograder.sheets[marked_on].code}: 3"
    assert results["output"].startswith(start)
    assert words in results["output"]
    assert "Ben" not in results["output"]


def test_the_scripts_are_programs_and_the_seed_is_left_out(autograder):
    archive = ZipFile(BytesIO(*autograder.export.files))
    for name in ("setup.sh", "run_autograder"):
        assert archive.getinfo(name).external_attr >> 16 & 0o111 == 0o111
        assert archive.read(name).startswith(b"#!/usr/bin/env bash\n")
    assert saved.load(autograder.root / "source").seed == ""


def test_the_wheel_marks_alone_and_can_export_itself_again(autograder, tmp_path):
    (wheel,) = (tmp_path / "source").glob("*.whl")
    ZipFile(wheel).extractall(site := tmp_path / "site")
    (record,) = site.glob("*.dist-info/RECORD")
    assert {row[0] for row in csv.reader(record.read_text("utf-8").splitlines())} == set(
        ZipFile(wheel).namelist()
    )
    needs = record.with_name("METADATA").read_text("utf-8")
    assert ("Requires-Dist: gmpy2" in needs, "pytest" in needs) == (True, False)

    def run(*arguments):
        environment = os.environ | {"PYTHONPATH": str(site)}
        subprocess.run(
            [sys.executable, "-m", *arguments], cwd=tmp_path, env=environment, check=True
        )

    first = autograder.submit(CLEAN)
    (tmp_path / "results/results.json").unlink()
    run("quizgen.exports.gradescope.marking", ".")
    assert autograder.results() == first
    run("quizgen", "export", "source", "--to", "gradescope", "--out", "again.zip")
    again = ZipFile(tmp_path / "again.zip").read(wheel.name)
    assert again == unzipped(autograder.export)[wheel.name]


def test_the_teacher_is_told_to_move_a_written_answers_points():
    notes = gradescope.export(awkward(), Policy()).notes
    assert sum("move its points" in note for note in notes) == 1


@pytest.mark.parametrize("lines", ["Sheet 1\nsheet = {}", "Code of honour\nSheet code {} (Cy)"])
def test_other_words_are_not_taken_for_a_code(autograder, lines):
    code = autograder.sheets[2].code
    results = autograder.submit(f"{lines.format(code)}\n{CLEAN}", users=[CY])
    assert results["output"].startswith(f"Sheet {code}: 3")


def test_the_keys_follow_a_change_of_divisor(tmp_path):
    quiz = Path(__file__).with_name("four_points.toml").read_text("utf-8")
    (tmp_path / "q.toml").write_text(quiz.replace('"residuals"', '"mse"'), "utf-8")
    made = for_class(drawn(tmp_path / "q.toml", 1), ADA)
    results = Autograder(tmp_path, made, mse_divisor="n-2").submit("1a = 1")
    assert "1c = 0.50" in results["tests"][-1]["output"]  # the SSE is 1, over 4 − 2
    assert "3 out of 3" in try_keys(tmp_path)


def test_scripts_from_a_windows_checkout_run_on_linux(tmp_path, monkeypatch):
    for script in gradescope._SCRIPTS.iterdir():
        (tmp_path / script.name).write_text(script.read_text("utf-8"), "utf-8", newline="\r\n")
    monkeypatch.setattr(gradescope, "_SCRIPTS", tmp_path)
    archive = ZipFile(BytesIO(*gradescope.export(four_points(), Policy()).files))
    for name in ("setup.sh", "run_autograder"):
        entry = archive.getinfo(name)
        assert b"\r" not in archive.read(name)
        assert (entry.create_system, entry.external_attr >> 16) == (3, 0o100755)  # Unix, rwxr-xr-x


def test_the_wheel_has_every_data_file_and_no_cache(tmp_path, monkeypatch):
    wanted = {"question_bank/formulas/a.json", "grader/b.new", "quizgen/scripts/no_suffix"}
    for name in (*wanted, "grader/__pycache__/c.pyc", "quizgen/.DS_Store", "tests/d.py"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    monkeypatch.setattr(own, "_HOME", tmp_path)
    names = ZipFile(BytesIO(own.own_wheel()[1])).namelist()
    assert {name for name in names if ".dist-info/" not in name} == wanted
