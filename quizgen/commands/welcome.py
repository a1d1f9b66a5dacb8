"""`quizgen` alone: a few plain questions, for someone who has never typed an option."""

import shutil
import sys
import textwrap
from collections.abc import Mapping
from pathlib import Path

import typer

from question_bank.errors import InputError, quoted
from quizgen.commands.shell import command_line, dragged_file, opens
from quizgen.files.names import first_free, plain_then_numbered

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
    _say("quizgen makes linear-regression exercises, and marks them.")
    _say("Press Enter to take the answer in [brackets], or Ctrl-C to stop.")
    try:
        if _pick("What would you like to do?", _JOBS) == "practice":
            _do(context, "practice", _pick("What would you like to practise?", _FOR_PRACTICE))
        else:
            _make_worksheets(context)
    except typer.Abort:  # Ctrl-C, or the end of the input, at a question
        print("\nStopped.")


def is_at_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def _make_worksheets(context: typer.Context) -> None:
    from quizgen.assignment import SHEETS

    quiz = _pick("What should the sheets cover?", _FOR_WORKSHEETS)
    students = _ask_for_students()
    ending = _pick("Which kind of file?", _FORMATS)
    folder = first_free(plain_then_numbered(Path(quiz)))
    _do(context, "worksheet", quiz, *students, "--format", ending, "--out", str(folder))
    sheets = folder / SHEETS / f"sheets.{ending}"
    # A class with sections has a file for each.
    result = (sheets if sheets.exists() else folder).resolve()
    print(f"\nOpening {result}")
    if not opens(result):
        _say("It would not open from here, so please open it yourself.")


def _do(context: typer.Context, *arguments: str) -> None:
    print()
    _say("Next time, this command does the same:")
    print(f"  {command_line(*arguments)}\n")
    # A command that is stopped or fails gives its status back here, instead of exiting.
    if status := context.command.main(list(arguments), "quizgen", standalone_mode=False):
        raise typer.Exit(status)


def _say(words: str, lead: str = "") -> None:
    """A narrow window would break the line inside a word."""
    width = max(shutil.get_terminal_size().columns - 1, len(lead) + 1)
    print(textwrap.fill(words, width, initial_indent=lead, subsequent_indent=" " * len(lead)))


def _pick(question: str, choices: Mapping[str, str]) -> str:
    print()
    _say(question)
    numbered = {str(number): name for number, name in enumerate(choices, 1)}
    for number, name in numbered.items():
        _say(choices[name], f"  {number}  ")
    while (typed := typer.prompt("Type a number", default="1").strip(" .)")) not in numbered:
        _say(f"Please type a number from 1 to {len(choices)}.")
    return numbered[typed]


def _ask_for_students() -> tuple[str, str]:
    print()
    _say("Who are they for? Every sheet has different numbers.")
    _say("For sheets with names, drag your class list (CSV or Excel) into this window.", "  ")
    _say("For sheets without, type how many.", "  ")
    while True:
        try:
            return _students(typer.prompt("Class list or number", default="30").strip())
        except InputError as error:
            _say(str(error))
        except OSError as error:
            _say(f"That file cannot be read: {error.strerror}.")


def _students(typed: str) -> tuple[str, str]:
    from quizgen.assignment import MAX_SHEETS
    from quizgen.classroom.roster import read_roster

    if (digits := typed.replace(",", "")).removeprefix("-").isdecimal():
        if len(digits) > len(str(MAX_SHEETS)) or not 0 < int(digits) <= MAX_SHEETS:
            raise InputError(f"Please type a number from 1 to {MAX_SHEETS:,}.")
        return "--copies", str(int(digits))
    path = dragged_file(typed)
    if path is None:
        raise InputError(f"{quoted(typed, 200)} is not a file or a whole number.")
    print(f"Students found: {len(read_roster(path)):,}")
    return "--roster", str(path)
