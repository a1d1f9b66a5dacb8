"""Marking a line by eye, by how near it stays to the least-squares line across the data."""

from gmpy2 import mpq

from grader.reading import Line, Unreadable, is_blank, read_equation
from grader.reading.points import read_two_points
from grader.reading.unreadable import Code
from grader.report import SAYS_CORRECT, Finding, Ground
from question_bank.by_eye import bands
from question_bank.numbers import shortest
from question_bank.sheet import LinePart, Problem

_FORMS = "Please type an equation such as y = 2 + 3x, or two points such as (1, 5) (4, 14)."
_VERTICAL = "Please give two points with different x values, one near each end of your line."
_PLACES_READ = 6
_COMMENTS = {
    "coordinates-swapped": "That line would fit with x and y exchanged. In a point, x comes first.",
    "slope-intercept-swapped": "That line would fit with its two numbers exchanged. The slope is "
    "the one that multiplies x.",
    "two-point-line": "Your line joins the first and last points. A line of best fit takes account "
    "of all of them.",
    "wrong-direction": "Your line slopes the opposite way from the points.",
    "too-steep": "Your line is too steep. Turn it about the middle of the points until it follows "
    "them at both ends.",
    "too-shallow": "Your line is not steep enough. Turn it about the middle of the points until it "
    "follows them at both ends.",
    "too-high": "Your line is too high. The points above it should balance those below it.",
    "too-low": "Your line is too low. The points below it should balance those above it.",
}


def examine(part: LinePart, typed: str, problem: Problem) -> Finding:
    correction = f"A good line passes {bands(part, part.tolerance)}."
    if is_blank(typed):
        return Finding(Ground.BLANK, "No answer was given.", correction)
    try:
        readings = read_two_points(typed)
        if readings is None:
            readings = read_equation(typed, x_name=problem.x_name)
    except Unreadable as why:
        is_about_form = why.code in (Code.NOT_AN_EQUATION, Code.LIST_LENGTH, Code.TWO_ANSWERS)
        return Finding(Ground.UNREADABLE, _FORMS if is_about_form else str(why), correction)
    if not readings:
        return Finding(Ground.UNREADABLE, _VERTICAL, correction)
    line = min(readings, key=lambda reading: _distance(reading, part))
    read_as = tuple(shortest(value, _PLACES_READ) for value in line)
    distance = _distance(line, part)
    if distance <= mpq(part.tolerance):
        return Finding(Ground.CLOSE_LINE, SAYS_CORRECT, read_as=read_as)
    ground = Ground.FAIR_LINE if distance <= mpq(part.outer_tolerance) else Ground.FAR_LINE
    mistake = _slip(line, part, problem) or _fault(line, part)
    return Finding(ground, _COMMENTS[mistake], correction, mistake, read_as)


def _gaps(line: Line, part: LinePart) -> list[mpq]:
    """How far above the least-squares line it passes, at the left end and at the right."""
    ends = zip(part.ends, part.heights, strict=True)
    return [line.intercept + line.slope * mpq(x) - mpq(height) for x, height in ends]


def _distance(line: Line, part: LinePart) -> mpq:
    return max(map(abs, _gaps(line, part)))


def _slip(line: Line, part: LinePart, problem: Problem) -> str | None:
    slope, intercept = line
    points = sorted(zip(map(mpq, problem.x or ()), map(mpq, problem.y or ()), strict=True))
    if points and all(intercept + slope * x == y for x, y in (points[0], points[-1])):
        return "two-point-line"
    meant = {"slope-intercept-swapped": Line(intercept, slope)}
    if slope:
        meant["coordinates-swapped"] = Line(1 / slope, -intercept / slope)
    close = (name for name, other in meant.items() if _distance(other, part) <= mpq(part.tolerance))
    return next(close, None)


def _fault(line: Line, part: LinePart) -> str:
    left, right = _gaps(line, part)
    rise = mpq(part.heights[1]) - mpq(part.heights[0])
    if line.slope * rise < 0:
        return "wrong-direction"
    # Whichever is greater: the gap at the middle, or what the tilt adds to it at an end.
    if abs(left + right) > abs(right - left):
        return "too-high" if left + right > 0 else "too-low"
    return "too-steep" if (right - left) * rise > 0 else "too-shallow"
