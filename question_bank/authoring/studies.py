"""Drawing the details of a study: its printed line, a row to ask about, and further points."""

from gmpy2 import mpq

from question_bank.authoring.brief import Brief
from question_bank.authoring.points import LINE_FIGURES, Line, Points
from question_bank.formulas.arithmetic import Rows
from question_bank.formulas.compiled import LINE
from question_bank.formulas.outcomes import DEFAULT_PLACES
from question_bank.numbers import places_for_figures, rounded
from question_bank.sampling.data import grid
from question_bank.scenario import Variable, span


def worked_points(brief: Brief, usual_count: int, *, is_fine: bool = False) -> Points:
    """Points with their line as it is printed. With a fine one, the residuals still cancel."""
    points = brief.points(usual_count)
    places = {name: max(brief.places(name), DEFAULT_PLACES) for name in LINE}
    if is_fine:
        digits_of_x = 1 - places_for_figures(max(map(abs, points.x)), 1)
        places["slope"] = max(places["slope"], places["intercept"] + digits_of_x)
    slope = points.value("slope")
    places["slope"] = max(places["slope"], places_for_figures(slope, LINE_FIGURES))
    return points.with_line(Line(*(rounded(points.value(name), places[name]) for name in LINE)))


def large_residual_row(brief: Brief, points: Points) -> int:
    """One of the two rows, from 1, with the largest residuals. Rounding blurs a small one."""
    sizes = [abs(residual) for residual in points.values("residuals")]
    # At x̄, a residual is also the distance from ȳ.
    middle = points.value("mean_x")
    rows = [row for row, x in enumerate(points.x) if x != middle]
    largest = sorted(rows, key=sizes.__getitem__)[-2:]
    return 1 + (largest[-1] if brief.scenario.is_fixed else brief.rng.choice(largest))


def x_values_between(brief: Brief, low: mpq, high: mpq) -> Rows:
    """The x values of a simulated study that ran from `low` to `high`."""
    grain = brief.scenario.x.grain
    inside = range(int(low / grain) + 1, int(high / grain))
    steps = brief.rng.sample(inside, min(len(inside), brief.point_count(4) - 2))
    return (low, *(each * grain for each in steps), high)


def as_measured(variable: Variable, value: mpq) -> mpq:
    """The nearest value on the variable's step."""
    return rounded(value / variable.grain, 0) * variable.grain


def is_believable(variable: Variable, value: mpq) -> bool:
    low, high = span(variable.range)
    return bool(low <= value <= high)


def some_values(brief: Brief, variable: Variable, count: int) -> list[mpq]:
    """Different believable values, in no order."""
    return [steps * variable.grain for steps in brief.rng.sample(grid(variable), count)]
