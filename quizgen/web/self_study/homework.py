"""Checking a student's own homework: reading what they were given, and marking what they found."""

from collections.abc import Mapping
from itertools import accumulate
from math import lcm
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from grader import Verdict, hints, mark
from grader.checking import problem_for
from grader.hints import Hint
from grader.reading import Unreadable, read_number
from question_bank.errors import InputError, quoted
from question_bank.formulas.compiled import LINE, MEANS, QUANTITIES, SUMS
from question_bank.formulas.givens import Givens, read_givens
from question_bank.formulas.targets import EQUATION
from question_bank.limits import MAX_PLACES
from question_bank.sheet import Sheet
from question_bank.words import capitalised
from quizgen.tables.data_file import read_data, read_numbers

MOST_POINTS = 1000
_DENOMINATOR_DIGITS = 50

GIVEN_GROUPS = {
    "A line": LINE,
    "Sums": ("n", *SUMS),
    "r, means and standard deviations": ("r", *MEANS, "sd_x", "sd_y"),
}
USUAL = (*LINE, "prediction", "residual", "r", "r_squared")
FURTHER = (
    *(EQUATION, "fitted", "residuals", "sse", "sst", "ssr", "mse", "rmse", "mae", "s"),
    *(*MEANS, "sd_x", "sd_y", "sxx", "sxy", *SUMS),
)
# These two need a second box, to say where.
WHERE = {"prediction": "at x =", "residual": "of point number"}
_TITLES = {
    EQUATION: "equation of the line",
    "prediction": "prediction",
    "residual": "residual",
    "fitted": "all the predicted values",
    "residuals": "all the residuals",
    "r": "correlation, r",
}


class Checked(NamedTuple):
    verdict: Verdict
    comment: str  # never gives the answer
    hints: list[Hint]  # those that are due
    hints_left: int  # the last of them is the full working


def title_of(name: str) -> str:
    title = _TITLES.get(name) or QUANTITIES[name].title
    return capitalised(title)


def read_given(form: Mapping[str, str]) -> Givens:
    names = (name for group in GIVEN_GROUPS.values() for name in group)
    stated = {n: _one_number(t, title_of(n)) for n in names if (t := form.get(f"given_{n}"))}
    x, y = _columns(form.get("x", ""), form.get("y", ""), form.get("table", ""))
    if not (x or stated):
        raise InputError("Start with what the question gives you: data, a line, or sums.")
    if max(len(x), len(y)) > MOST_POINTS:
        raise InputError(f"This page takes {MOST_POINTS:,} points; the check command takes more.")
    givens = read_givens(x or None, y or None, stated)
    # Exact sums of many unlike fractions would hold the server up for everyone.
    denominators = accumulate((int(value.denominator) for value in givens.x + givens.y), lcm)
    if any(common >= 10**_DENOMINATOR_DIGITS for common in denominators):
        raise InputError(
            f"The fractions here have a common denominator of over {_DENOMINATOR_DIGITS} digits; "
            "round them to decimals."
        )
    return givens


def asked_names(form: Mapping[str, str], hinted: Mapping[str, int]) -> dict[str, str]:
    """The quantity that each row in use stands for."""
    names = {row: row for row in (*USUAL, *FURTHER) if form.get(row) or row in hinted}
    if not names:
        raise InputError("Now type at least one answer, or ask for a hint.")
    for row in WHERE.keys() & names.keys():
        if not (where := form.get(f"{row}_where", "")):
            raise InputError(f"Fill in “{WHERE[row]}” beside the {row}.")
        if row == "prediction":
            names[row] = f"prediction@{_one_number(where, 'The x of the prediction')}"
        elif where.isascii() and where.isdecimal():
            names[row] = f"residual_{where}"
        else:
            raise InputError(f"The point number is {quoted(where)}; count 1, 2, 3 down the data.")
    return names


def check_homework(
    givens: Givens, names: Mapping[str, str], form: Mapping[str, str], hinted: Mapping[str, int]
) -> dict[str, Checked]:
    """By row. `hinted` has how many hints each has been given."""
    places = _places(form.get("places", ""))
    x, y = givens.x or None, givens.y or None
    problem = problem_for(x, y, list(names.values()), places, given=givens.stated)
    report = mark(Sheet.unissued(problem), {n: form.get(row, "") for row, n in names.items()})
    checked = {}
    for row, part in zip(names, problem.parts, strict=True):
        marked = report.parts[part.label]
        is_correct = marked.verdict is Verdict.CORRECT
        steps, due = [] if is_correct else hints(problem, part), hinted.get(row, 0)
        comment = marked.finding.beyond_verdict + (marked.finding.correction if is_correct else "")
        checked[row] = Checked(marked.verdict, comment, steps[:due], len(steps[due:]))
    return checked


def _columns(x: str, y: str, table: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    if table and (x or y):
        raise InputError("Give the data as a table or as x and y values, not both.")
    if not table:
        return (read_numbers(x, "x"), read_numbers(y, "y")) if x or y else ((), ())
    with TemporaryDirectory() as folder:
        path = Path(folder, "Your table")
        path.write_text(table, encoding="utf-8", newline="")
        data = read_data(path)
    return data.x, data.y


def _one_number(typed: str, what: str) -> str:
    try:
        readings = read_number(typed)
    except Unreadable as why:
        raise InputError(f"{what}: {why}") from None
    if len(readings) > 1:
        raise InputError(f"{what}: {quoted(typed)} can be read in two ways; use only a point.")
    return str(readings[0])


def _places(typed: str) -> int | None:
    allowed = {"": None} | {str(places): places for places in range(MAX_PLACES + 1)}
    if typed not in allowed:
        raise InputError(f"The decimal places must be a whole number from 0 to {MAX_PLACES}.")
    return allowed[typed]
