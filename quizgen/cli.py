"""The `quizgen` command. Each subcommand imports what it needs when it runs, so help is quick."""

import gc
import io
import sys

import typer

from question_bank.errors import InputError
from quizgen.commands import (
    check,
    export,
    follow_up,
    grade,
    listing,
    lti,
    new,
    practice,
    serve,
    solve,
    welcome,
    worksheet,
)

UNUSABLE_INPUT = 2
# Windows refuses to replace or rename a file that any program has open.
_IF_REFUSED = (
    " It may be read-only, or open in Excel, Word or another program. "
    "Nothing is lost: close it, and run the same command again."
)

app = typer.Typer(
    help="Make linear-regression worksheets, solve them exactly, and mark them fairly.",
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
app.callback(invoke_without_command=True)(welcome.run)
app.command("worksheet")(worksheet.run)
app.command("solve")(solve.run)
app.command("check")(check.run)
app.command("grade")(grade.run)
app.command("follow-up")(follow_up.run)
app.command("export")(export.run)
app.command("practice")(practice.run)
app.command("serve")(serve.run)
app.add_typer(lti.app, name="lti")
app.command("new")(new.run)
app.command("list")(listing.run)


def main() -> None:
    # Commands make a great many objects and hardly any cycles.
    gc.set_threshold(300_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    status = run(sys.argv[1:])
    gc.freeze()  # or Python spends 50 ms collecting on the way out
    sys.exit(status)


def run(arguments: list[str]) -> int:
    """Run one command, and give its exit status."""
    try:
        app(arguments, prog_name="quizgen")
    except SystemExit as finished:
        return int(finished.code or 0)
    except InputError as error:
        print(error, file=sys.stderr)
    except OSError as error:
        advice = _IF_REFUSED if isinstance(error, PermissionError) else ""
        name = error.filename or "A file"
        print(f"{name} cannot be used: {error.strerror}.{advice}", file=sys.stderr)
    return UNUSABLE_INPUT
