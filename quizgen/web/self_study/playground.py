"""What the playground shows: some points, their least-squares line, and the student's own."""

from collections.abc import Sequence
from typing import NamedTuple

from gmpy2 import mpq

from grader.reading import Line, Unreadable
from question_bank.errors import InputError
from question_bank.formulas.compiled import LINE
from question_bank.formulas.givens import Givens, read_givens
from question_bank.formulas.outcomes import UndefinedError, default_places
from question_bank.formulas.targets import target
from question_bank.formulas.working import line_equation
from question_bank.notation import Notation
from question_bank.numbers import ends_within, fixed, typeset
from question_bank.solution import Fit
from quizgen.printing.charts.plots import Axis
from quizgen.tables.data_file import read_numbers
from quizgen.web.views.board import Board, Point, axis_for, read_line

MOST_POINTS = 30
_MOST_PLACES, _LARGEST = 6, 10**9
_USUAL_AXIS = Axis(0, 10, [(tick, str(tick)) for tick in range(0, 11, 2)])
# Each remark is for a line whose SSE is at most so many times the least.
_REMARKS = (
    (mpq(1), "That is the least-squares line. No line does better."),
    (mpq(21, 20), "Superb: within 5% of the least possible."),
    (mpq(5, 4), "Very close. Try a small tilt, or a small lift."),
    (mpq(2), "Getting warm. Look for the biggest square."),
)


class Example(NamedTuple):
    title: str
    x: str
    y: str


EXAMPLES = (
    Example("A trend", "1.5, 3, 4, 5.5, 7, 8.5", "2, 4.2, 3.1, 6.4, 5.6, 8"),
    Example("An outlier", "1.5, 2.5, 3, 4, 5, 8.5", "3, 4.6, 4.4, 6.2, 7, 1.5"),
    Example("A curve", "1.5, 2.5, 3.5, 5, 6.5, 7.5, 8.5", "2.6, 5.3, 7.1, 8, 7.1, 5.3, 2.6"),
    Example("No pattern", "1.5, 2.5, 4, 5, 6, 7.5, 8.5", "6.5, 3, 7.5, 2.5, 6, 3.5, 7"),
)


class Drawn(NamedTuple):
    line: Line
    equation: str
    sse: str


class Scene(NamedTuple):
    board: Board
    best: Drawn
    own: Drawn
    r_squared: str
    closeness: float  # the least SSE, as a share of the student's
    remark: str


def read_points(x: str, y: str) -> Givens:
    columns = read_numbers(x, "x"), read_numbers(y, "y")
    if max(map(len, columns)) > MOST_POINTS:
        raise InputError(f"The playground has room for {MOST_POINTS} points.")
    givens = read_givens(*columns)
    if any(abs(v) >= _LARGEST or not ends_within(v, _MOST_PLACES) for v in givens.x + givens.y):
        raise InputError(
            f"The playground takes numbers under {_LARGEST:,}, with up to {_MOST_PLACES} decimals."
        )
    return givens


def scene(points: Givens, typed_line: str) -> Scene:
    xs, ys = ([float(value) for value in column] for column in (points.x, points.y))
    alt = "Points, the least-squares line and your line."
    board = Board(_axis(xs), _axis(ys), tuple(map(Point, xs, ys)), alt)
    try:
        line = read_line(typed_line) if typed_line else board.level_line()
    except Unreadable:
        raise InputError(
            "Give your line as y = 2 + 0.5x, or as two points: (1, 3) (9, 7)."
        ) from None
    best = Fit(points)
    own = Fit(Givens(points.x, points.y, {"slope": line.slope, "intercept": line.intercept}))
    (least,), (yours,) = best.rationals("sse"), own.rationals("sse")
    remarks = (words for times, words in _REMARKS if yours <= times * least)
    remark = next(remarks, "Move your line to make its squares as small as you can.")
    closeness = float(least / yours) if yours else 1.0
    return Scene(board, _drawn(best), _drawn(own), _written(best, "r_squared"), closeness, remark)


def _axis(values: Sequence[float]) -> Axis:
    fits = _USUAL_AXIS.low <= min(values) and 1 < max(values) <= _USUAL_AXIS.high
    return _USUAL_AXIS if fits else axis_for(values)


def _drawn(fit: Fit) -> Drawn:
    slope, intercept = (fit.rationals(name)[0] for name in LINE)
    places = _places(fit, "slope"), _places(fit, "intercept")
    equation = line_equation(slope, intercept, places, Notation.A_BX)
    return Drawn(Line(slope, intercept), equation.text, _written(fit, "sse"))


def _places(fit: Fit, name: str) -> int:
    return min(default_places(target(name), fit.rationals(name)), 2 * _MOST_PLACES)


def _written(fit: Fit, name: str) -> str:
    try:
        return typeset(fixed(fit.rationals(name)[0], _places(fit, name)))
    except UndefinedError:
        return "undefined"
