"""`quizgen grade`"""

from pathlib import Path
from typing import Annotated

import typer

from quizgen.commands import options

NEEDS_TEACHER = 1


def run(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="An assignment's folder.")],
    responses: Annotated[list[Path] | None, typer.Argument(help="Files of answers.")] = None,
    json: options.Json = False,
) -> None:
    """Mark a class, with feedback for each student and a report for you."""
    from quizgen.classroom.grade_json import graded_json
    from quizgen.classroom.grading import Request, grade
    from quizgen.classroom.ledger import save_ledger

    graded = grade(folder, Request(responses or ()))
    save_ledger(graded.ledger, folder)
    if json:
        options.print_json(graded_json(graded, graded.results.marked, ()))
    else:
        for result in graded.results.marked:
            print(f"{result.name}: {result.report.score:g} of {result.report.out_of:g}")
    raise typer.Exit(NEEDS_TEACHER * graded.results.needs_teacher)
