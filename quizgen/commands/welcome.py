"""`quizgen` alone: a few plain questions, for someone who has never typed an option."""

import os
import shlex
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

import typer

from question_bank.errors import InputError, quoted

_TOPICS = {
    "finding": "Finding the line of best fit",
    "interpreting": "Interpreting a line",
    "predicting": "Predicting with a line",
    "residuals": "Analysing residuals",
    "judging": "Judging a model",
}
_BASICS = {"basics": "The basics: slope, intercept, a prediction, a residual and R²"}
_FOR_WORKSHEETS = _BASICS | _TOPICS | {"exam": "An exam on all five of those topics"}
_FOR_PRACTICE = {"review": "A bit of everything, most of all what I find hard"} | _TOPICS | _BASICS
_JOBS = {"worksheet": "Make worksheets for a class", "practice": "Practise on my own"}
_FORMATS = {"pdf": "PDF, ready to print", "docx": "Word, to edit first"}


def run(context: typer.Context) -> None:
    if context.invoked_subcommand:
        return
    if not is_at_terminal():
        print(context.get_help())
        return
    print("quizgen makes linear-regression exercises, and marks them.")
    print("Press Enter to take the answer in [brackets], or Ctrl-C to stop.")
    if _pick("What would you like to do?", _JOBS) == "practice":
        _do(context, "practice", _pick("What would you like to practise?", _FOR_PRACTICE))
        return
    quiz = _pick("What should the sheets cover?", _FOR_WORKSHEETS)
    students = _ask_for_students()
    ending = _pick("Which kind of file?", _FORMATS)
    folder = _free_folder(quiz)
    _do(context, "worksheet", quiz, *students, "--format", ending, "--out", str(folder))
    sheets = folder / "sheets" / f"sheets.{ending}"
    # A class with sections has a file for each.
    result = (sheets if sheets.exists() else folder).resolve()
    print(f"\nOpening {result}")
    if typer.launch(str(result)):
        print("It would not open from here, so please open it yourself.")


def is_at_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def _do(context: typer.Context, *arguments: str) -> None:
    from subprocess import list2cmdline

    join = list2cmdline if os.name == "nt" else shlex.join
    print(f"\nNext time, this command does the same:\n  {join(('quizgen', *arguments))}\n")
    context.command.main(list(arguments), prog_name="quizgen", standalone_mode=False)


def _pick(question: str, choices: Mapping[str, str]) -> str:
    print(f"\n{question}")
    numbered = {str(number): name for number, name in enumerate(choices, 1)}
    for number, name in numbered.items():
        print(f"  {number}  {choices[name]}")
    while (typed := typer.prompt("Type a number", default="1").strip(" .)")) not in numbered:
        print(f"Please type a number from 1 to {len(choices)}.")
    return numbered[typed]


def _ask_for_students() -> tuple[str, str]:
    print("\nWho are they for? Every sheet has different numbers.")
    print("  For sheets with names, drag your class list (CSV or Excel) into this window.")
    print("  For sheets without, type how many.")
    while True:
        try:
            return _students(typer.prompt("Class list or number", default="30").strip())
        except InputError as error:
            print(error)
        except OSError as error:
            print(f"That file cannot be read: {error.strerror}.")


def _students(typed: str) -> tuple[str, str]:
    from quizgen.assignment import MAX_SHEETS
    from quizgen.classroom.reading.roster import read_roster

    if (digits := typed.replace(",", "")).removeprefix("-").isdecimal():
        if len(digits) > len(str(MAX_SHEETS)) or not 0 < int(digits) <= MAX_SHEETS:
            raise InputError(f"Please type a number from 1 to {MAX_SHEETS:,}.")
        return "--copies", str(int(digits))
    path = next((path for path in _meanings(typed) if path.is_file()), None)
    if path is None:
        raise InputError(f"{quoted(typed, 200)} is not a file or a whole number.")
    print(f"Students found: {len(read_roster(path)):,}")
    return "--roster", str(path)


def _meanings(dragged: str) -> Iterator[Path]:
    """Terminals quote a dragged file's path, escape its spaces, or give it as an address."""
    from urllib.parse import urlsplit
    from urllib.request import url2pathname

    bare = dragged.removeprefix("& ").strip("'\"")
    forms = [dragged, bare, bare.replace("''", "'")]
    with suppress(ValueError):
        forms.append(" ".join(shlex.split(dragged)))
        if bare.startswith("file:"):
            forms.append(url2pathname(urlsplit(bare).path))
    for form in forms:
        with suppress(RuntimeError):  # a ~name that is nobody's
            yield Path(form).expanduser()


def _free_folder(quiz: str) -> Path:
    folders = (Path(quiz if number == 1 else f"{quiz}-{number}") for number in count(1))
    return next(folder for folder in folders if not folder.exists())
