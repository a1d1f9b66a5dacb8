"""Every command that works without the web extra."""

import csv
import json
import shlex
from pathlib import Path
from zipfile import ZipFile

import pypdfium2

from tests.docs.pages import agrees, commands, text_of

ALL_FORMATS = ("--format", "pdf,html,docx")


def take(quizgen):
    _readme(quizgen)
    assert "x̄" in quizgen("solve", "--x", "1,2,3,4,5", "--y", "2,3,5,4,6")
    assert "web extra" in quizgen("serve", "--port", 0, status=2)
    assert "web extra" in quizgen("lti", "list", status=2)
    assert "penguins" in quizgen("list")
    _every_kind(quizgen)
    _exports(quizgen)
    _own_quiz(quizgen)
    _practice(quizgen)


def _readme(quizgen):
    toured = 0
    for command in commands(text_of("README.md"), ()):
        for program, *arguments in map(shlex.split, command.steps):
            if program.endswith("quizgen") and not command.is_inline:
                printed = quizgen(*arguments)
                assert not command.shown or agrees(command.shown, printed), printed
                toured += 1
    assert toured, "The README has no commands."


def _every_kind(quizgen):
    Path("roster.csv").write_bytes("name,id\r\nZoë Müller,1\r\nRené Díaz,2\r\n".encode("cp1252"))
    address = ("--url", "http://127.0.0.1:8000")
    quizgen("worksheet", "review", "--roster", "roster.csv", "--seed", 1, *address, *ALL_FORMATS)
    _check_documents("review/sheets")
    _check_documents("review/keys")
    with Path("responses.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("id", "1a", "2a"), (1, 1, 1), (2, 2, 2)])
    assert "2 marked" in quizgen("grade", "review", "responses.csv", *ALL_FORMATS)
    _check_documents("review/results")
    quizgen("follow-up", "examples/assignment", "--out", "again", *ALL_FORMATS)
    _check_documents("again/sheets", name="Díaz")


def _check_documents(folder, name="Müller"):
    for suffix, read in ((".pdf", _pdf_text), (".html", _html_text), (".docx", _word_text)):
        paths = Path(folder).rglob(f"*{suffix}")
        assert any(name in read(path) for path in paths), f"No {suffix} in {folder} has {name}."


def _pdf_text(path):
    with pypdfium2.PdfDocument(path.read_bytes()) as document:
        return "".join(page.get_textpage().get_text_bounded() for page in document)


def _html_text(path):
    return path.read_text("utf-8")


def _word_text(path):
    with ZipFile(path) as package:
        return package.read("word/document.xml").decode()


def _exports(quizgen):
    quizgen("export", "review", "--to", "moodle", "--out", "moodle.xml")
    assert b"<quiz>" in Path("moodle.xml").read_bytes()
    for platform in ("canvas", "qti21"):
        quizgen("export", "review", "--to", platform, "--out", f"{platform}.zip")
        with ZipFile(f"{platform}.zip") as package:
            assert b"<manifest" in package.read("imsmanifest.xml")
    quizgen("export", "review", "--to", "gradescope", "--out", "gradescope.zip", is_noted=False)
    with ZipFile("gradescope.zip") as package:
        for script in map(package.read, ("setup.sh", "run_autograder")):
            assert script.startswith(b"#!") and b"\r" not in script


def _own_quiz(quizgen):
    quizgen("new", "my quiz.toml")
    # Enough for helper processes to be started, even where each must start afresh.
    made = quizgen("worksheet", "my quiz.toml", "--copies", 500, "--format", "none", "--json")
    assert len({sheet["code"] for sheet in json.loads(made)["sheets"]}) == 500


def _practice(quizgen):
    printed = quizgen("practice", "residual-plot", "--seed", 1, typed="hint\nshow\nquit\n")
    assert "progress is saved" in printed, printed
