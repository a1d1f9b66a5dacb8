"""Options that several commands share, and reading them."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from question_bank.errors import InputError, quoted
from question_bank.limits import MAX_PLACES

Json = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]
X = Annotated[str | None, typer.Option("--x", metavar="LIST", help="The x values: 1,2,3.")]
Y = Annotated[str | None, typer.Option("--y", metavar="LIST", help="The y values: 2,3,5.")]
XColumn = Annotated[str | None, typer.Option(metavar="HEADING", help="The file's column of x.")]
YColumn = Annotated[str | None, typer.Option(metavar="HEADING", help="The file's column of y.")]
Given = Annotated[
    list[str] | None,
    typer.Option(
        metavar="NAME=VALUE", help="A known value, such as slope=0.9 or sum_x=15. Repeatable."
    ),
]
Places = Annotated[
    int | None, typer.Option(min=0, max=MAX_PLACES, help="Decimal places for the answers.")
]

Column = tuple[str, ...] | None


def read_columns(
    file: Path | None,
    x: str | None,
    y: str | None,
    headings: tuple[str | None, str | None],
    given: bool,
) -> tuple[Column, Column, str]:
    """The data from a file or from --x and --y, with a note of which column is which."""
    from quizgen.tables.data_file import read_data, read_numbers

    if file and (x is not None or y is not None):
        raise InputError("Give the data as a file or as --x and --y, not both.")
    if file:
        data = read_data(file, *headings)
        return data.x, data.y, f"x is {quoted(data.x_name)} and y is {quoted(data.y_name)}."
    if x is not None and y is not None:
        return read_numbers(x, "--x"), read_numbers(y, "--y"), ""
    if x is not None or y is not None:
        raise InputError(f"{'--y' if y is None else '--x'} is missing: give both --x and --y.")
    if not given:
        raise InputError("There is no data: give a file, or --x and --y, or --given values.")
    return None, None, ""


def named_values(items: Iterable[str] | None, example: str) -> dict[str, str]:
    values: dict[str, str] = {}
    for item in items or ():
        name, is_named, value = item.partition("=")
        if not is_named:
            raise InputError(f"{quoted(item)} needs a name and an equals sign, as in {example}.")
        if (name := name.strip().lower()) in values:
            raise InputError(f"{quoted(name)} is given twice.")
        values[name] = value
    return values


def print_json(value: object) -> None:
    import msgspec

    sys.stdout.write(msgspec.json.encode(value).decode() + "\n")
