import csv
import json
import os
import subprocess
import sys
from io import BytesIO
from random import Random
from zipfile import ZipFile

import docx
import openpyxl
import pytest
from msgspec.structs import replace

from grader import Policy, mark
from question_bank.quiz import Online
from question_bank.student import Student
from quizgen import assignment as saved
from quizgen.exports import gradescope
from quizgen.exports.gradescope.marking import mark_submission
from tests.benchmarks import students
from tests.benchmarks.moodle_agreement import _scripts
from tests.benchmarks.populations import as_exercise
from tests.quizgen.exports.players import unzipped
from tests.quizgen.exports.quizzes import AWKWARD_WORDS, BUILT_IN, awkward, drawn

ADA = Student("Ada Sample", "ada@example.org")
BEN = Student("Ben Sample", "ben@example.org")
# By hand: ŷ = 7 − 1.5x, with residuals of 0.5, −0.5, −0.5 and 0.5.
QUIZ = """
title = "Four points"
[[questions]]
kind = "fit-line"
scenario = "own"
parts = ["slope", "intercept", "residuals"]
[scenarios.own]
x = { name = "x", values = [1, 2, 3, 4] }
y = { name = "y", values = [6, 3.5, 2, 1.5] }
"""
CLEAN = "1a = -1.5\n1b = 7\n1c = 0.5, -0.5, -0.5, 0.5\n"


def for_class(made, *owners):
    owners = (*owners, *[None] * len(made.sheets))
    return replace(
        made, sheets=tuple(replace(s, student=o) for s, o in zip(made.sheets, owners, strict=False))
    )


class Autograder:
    def __init__(self, root, made, **policy):
        self.root, self.sheets = root, made.sheets
        self.export = gradescope.export(made, Policy(**policy))
        ZipFile(BytesIO(*self.export.files)).extractall(root / "source")
        (root / "submission").mkdir()

    def submit(self, content, name="answers.txt", users=(ADA,)):
        path = self.root / "submission" / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        listed = [{"id": 1, "name": user.name, "email": user.email} for user in users]
        (self.root / "submission_metadata.json").write_text(json.dumps({"users": listed}))
        mark_submission(self.root)
        return self.results()

    def results(self):
        return json.loads((self.root / "results/results.json").read_bytes())


@pytest.fixture(scope="module")
def four_points(tmp_path_factory):
    (path := tmp_path_factory.mktemp("quiz") / "q.toml").write_text(QUIZ, "utf-8")
    return for_class(drawn(path, 3), ADA, BEN)


@pytest.fixture
def autograder(tmp_path, four_points):
    return Autograder(tmp_path, four_points)


def seen(results):
    """All that a student can read before marks are published."""
    tests = (test for test in results["tests"] if test["visibility"] == "visible")
    return "\n".join((results["output"], *(f"{t['name']}\n{t['output']}" for t in tests)))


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


def word_file(text):
    document, content = docx.Document(), BytesIO()
    for line in text.splitlines():
        document.add_paragraph(line[:1]).add_run(line[1:])
    document.save(content)
    return content.getvalue()


def workbook(*rows):
    book, content = openpyxl.Workbook(), BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(content)
    return content.getvalue()


SAVED = {
    "answers.txt.txt": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "notepad.txt": CLEAN.replace("-", "−").encode("utf-16"),
    "western.txt": f"José Núñez\n\n{CLEAN}".replace("-", "–").encode("cp1252"),
    "folder/no suffix": CLEAN.replace("\n", "\r"),
    "labels.txt": "Q1A: -1.5\n1(b) 7\n1.c)\t0.5 -0.5 -0.5 0.5",
    "stops.txt": "1a. -1.5\n1 b) a = 7\n\n1c. 0,5; -0,5; -0,5; 0,5\n\nThank you",
    "bare.txt": "1a -1.5\n1b 7\n1c 0.5, -0.5, -0.5, 0.5",
    "dashes.txt": "1a - -1.5\n1b - 7\n1c - 0.5, -0.5, -0.5, 0.5",
    "names.txt": "Slope = -3/2\nintercept: 7\nresiduals = 0.5, -0.5, -0.5, 0.5",
    "below.txt": "1a =\n-1.5\n1b\n\n7\n1c:\n0.5\n-0.5\n-0.5\n0.5",
    "one line.txt": "1a=-1.5, 1b=7 1c=0.5, -0.5, -0.5, 0.5",
    "wide.txt": CLEAN.replace("1b = 7", "\u200b１ｂ\u00a0＝\u00a0７"),
    "twice.txt": CLEAN + "1a = -1.5\n1b =\n",
    "list.md": "# Answers\n- **1a** = -1.5\n- **1b:** 7\n* 1c = 0.5, -0.5, -0.5, 0.5",
    "textedit.rtf": "{\\rtf1\\ansi{\\fonttbl\\f0 Helvetica;}\n\\f0 "
    + CLEAN.replace("\n", "\\\n")
    + "}",
    "word.docx": word_file(CLEAN),
    "rows.csv": 'part,answer\n1a,"-1,5"\n1b,7\n1c,0.5,-0.5,-0.5,0.5\n',
    "columns.csv": '1a slope,1b,1c\n-1.5,7,"0.5, -0.5, -0.5, 0.5"\n',
    "book.xlsx": workbook(("1a", -1.5), ("1b", 7), ("1c", 0.5, -0.5, -0.5, 0.5)),
}


@pytest.mark.parametrize("name", SAVED)
def test_answers_as_people_save_them(autograder, name):
    autograder.submit(b"\0\5\26\7", "__MACOSX/._answers.txt")
    results = autograder.submit(SAVED[name], name)
    assert results["score"] == 3, seen(results)


@pytest.mark.parametrize(
    ("text", "score", "words"),
    [
        (CLEAN + "1b = 8", 2, "two answers"),
        (CLEAN.replace("1b =", "1b -"), 2, "minus sign"),
        (CLEAN.replace("1b", "1z"), 2, "“1z = 7”"),
        (CLEAN.replace("= 7", "= <b>7</b>"), 2, "<b>7</b>"),
        (CLEAN.replace("= 7", "= " + "7" * 100_000), 2, "1b could not be read"),
        ("", 0, "1c = "),
        ("-1.5\n7", 0, "No answers were found"),
        (b"%PDF-1.7\n1a = -1.5", 0, "plain text file"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), 0, "plain text file"),
        ("x" * 1_000_001, 0, "larger than 1 MB"),
    ],
    ids=lambda value: str(value)[-12:],
)
def test_a_fault_is_named_and_costs_no_other_part(autograder, text, score, words):
    results = autograder.submit(text)
    assert (results["score"], words in seen(results)) == (score, True), seen(results)
    assert results["output_format"] == results["test_output_format"] == "text"


def test_a_written_answer_runs_over_lines_and_a_formula_keeps_its_sign(tmp_path):
    made = for_class(drawn("review"), ADA)
    part = next(part for part in made.sheets[0].parts if part.key.startswith("="))
    assert Autograder(tmp_path / "a", made).submit(part.label + part.key)["score"] == 1
    autograder = Autograder(tmp_path / "b", for_class(awkward(), ADA))
    results = autograder.submit("3a: It falls.\n\nBy 2: each time.\n4a = -2")
    assert "Your answer: It falls.\nBy 2: each time.\n" in seen(results)
    assert results["score"] == 1
    assert any(note.startswith("3a") and "manual" in note for note in autograder.export.notes)


@pytest.mark.parametrize("text", ["1a = 1.5\n1b = 99\n1c = x", "1a = ?"])
def test_keys_and_working_wait_until_marks_are_published(autograder, text):
    results = autograder.submit(text)
    (later,) = (test for test in results["tests"] if test["visibility"] == "after_published")
    assert all(key in later["output"] for key in ("1a = -1.50", "1b = 7.00", "Here "))
    assert not any(key in seen(results) for key in ("-1.5", "−1.5", "7.00", "0.5", "Here "))


def test_a_quiz_without_feedback_shows_no_marks_early(tmp_path, four_points):
    made = replace(four_points, quiz=replace(four_points.quiz, online=Online(feedback=False)))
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
    assert {row[0] for row in csv.reader(record.read_text().splitlines())} == set(
        ZipFile(wheel).namelist()
    )
    needs = record.with_name("METADATA").read_text()
    assert ("Requires-Dist: sympy" in needs, "pytest" in needs) == (True, False)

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
