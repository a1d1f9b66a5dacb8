"""The `quizgen` command. Each subcommand imports what it needs when it runs, so help is quick."""

import gc
import io
import sys

import typer

from question_bank.errors import InputError
from quizgen.commands import check, listing, new, solve, worksheet

UNUSABLE_INPUT = 2

app = typer.Typer(
    help="Make linear-regression worksheets, solve them exactly, and mark them fairly.",
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
app.command("worksheet")(worksheet.run)
app.command("solve")(solve.run)
app.command("check")(check.run)
app.command("new")(new.run)
app.command("list")(listing.run)


def main() -> None:
    # Loading sympy makes a great many objects and no garbage.
    gc.set_threshold(100_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(prog_name="quizgen")
    except InputError as error:
        _fail(str(error))
    except OSError as error:
        _fail(f"{error.filename or 'A file'} cannot be used: {error.strerror}.")
    finally:
        gc.freeze()  # or Python spends 50 ms collecting on the way out


def _fail(message: str) -> None:
    print(message, file=sys.stderr)
    sys.exit(UNUSABLE_INPUT)
