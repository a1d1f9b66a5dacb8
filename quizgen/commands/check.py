"""`quizgen check`"""

from pathlib import Path
from typing import Annotated

import typer

from question_bank.errors import InputError
from quizgen.commands import options


def run(
    answers: Annotated[
        list[str],
        typer.Argument(metavar="NAME=ANSWER...", help="slope=0.9, or 1a=0.9 for a sheet."),
    ],
    data: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A CSV file or workbook with x and y.")
    ] = None,
    x: options.X = None,
    y: options.Y = None,
    given: options.Given = None,
    places: options.Places = None,
    assignment: Annotated[
        Path | None, typer.Option(metavar="DIR", help="An assignment's folder.")
    ] = None,
    sheet: Annotated[
        str | None, typer.Option(metavar="CODE", help="The code of a sheet in it.")
    ] = None,
    steps: Annotated[
        bool, typer.Option("--steps", help="Go through each missed part step by step.")
    ] = False,
    x_column: options.XColumn = None,
    y_column: options.YColumn = None,
    json: options.Json = False,
) -> None:
    """Mark answers for any data, or for one sheet."""
    typed = options.named_values(answers, "1a=0.9" if assignment else "slope=0.9")
    stated = options.named_values(given, "slope=0.9")
    if (assignment is None) != (sheet is None):
        raise InputError("--assignment and --sheet go together: give both.")
    if assignment and any(option is not None for option in (data, x, y, given or None, places)):
        raise InputError("A sheet has its own data and places, so give only the answers.")

    from grader import Policy, mark
    from grader.checking import sheet_for
    from quizgen.assignment import load
    from quizgen.classroom.marking.ledger import policy_in_force
    from quizgen.json_forms import report_json
    from quizgen.printing.terminal.marked import report_text

    policy, columns_note = Policy(), ""
    if assignment and sheet is not None:
        saved = load(assignment)
        asked, policy = saved.sheet(sheet), policy_in_force(assignment, saved.quiz)
    else:
        xs, ys, columns_note = options.read_columns(data, x, y, (x_column, y_column), bool(stated))
        asked = sheet_for(xs, ys, list(typed), places, given=stated)
    report = mark(asked, typed, policy)
    if json:
        options.print_json(report_json(report))
    else:
        print("\n\n".join(filter(None, (columns_note, report_text(asked, report, policy, steps)))))
