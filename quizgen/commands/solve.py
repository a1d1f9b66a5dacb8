"""`quizgen solve`"""

from pathlib import Path
from typing import Annotated

import typer

from quizgen.commands import options


def run(
    file: Annotated[
        Path | None, typer.Argument(help="A CSV file or workbook with x and y.")
    ] = None,
    x: options.X = None,
    y: options.Y = None,
    at: Annotated[
        list[str] | None, typer.Option(metavar="X", help="Predict at this x. Repeatable.")
    ] = None,
    given: options.Given = None,
    places: options.Places = None,
    x_column: options.XColumn = None,
    y_column: options.YColumn = None,
    json: options.Json = False,
) -> None:
    """Show the worked solution for any data."""
    stated = options.named_values(given, "slope=0.9")
    xs, ys, columns_note = options.read_columns(file, x, y, (x_column, y_column), bool(stated))

    from question_bank import solve
    from quizgen.json_forms import solution_json
    from quizgen.printing.terminal.blocks import as_text

    fit = solve(xs, ys, given=stated)
    predictions = [f"prediction@{place.strip()}" for place in at or ()]
    if json:
        options.print_json(solution_json(fit, predictions))
        return
    sections = (
        f"{title}\n{as_text(blocks)}" for title, blocks in fit.worked_solution(predictions, places)
    )
    print("\n\n".join(filter(None, (columns_note, *sections))))
