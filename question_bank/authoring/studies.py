"""A line that someone else has fitted, with as much of their data as a question needs."""

from typing import NamedTuple

from gmpy2 import mpq

from question_bank.authoring.brief import Brief, Line, Points
from question_bank.formulas.arithmetic import Rows
from question_bank.formulas.evaluation import Evaluation
from question_bank.formulas.givens import Givens
from question_bank.formulas.outcomes import DEFAULT_PLACES
from question_bank.formulas.quantities import LINE
from question_bank.formulas.targets import target
from question_bank.formulas.working import MAX_ROWS_SHOWN
from question_bank.numbers import places_for_figures, rounded
from question_bank.scenario import Scenario, span

_LINE_FIGURES = 3


class Worked(NamedTuple):
    """Points with their least-squares line as it is printed, which is what a student works from."""

    points: Points
    line: Line

    @property
    def evaluation(self) -> Evaluation:
        return Evaluation(Givens(*self.points, stated=self.line._asdict()))

    def values(self, name: str) -> Rows:
        return self.evaluation.exact(target(name))


def worked_points(brief: Brief, usual_count: int, *, is_fine: bool = False) -> Worked:
    """Points and their rounded line. A fine one is so near that the residuals still cancel."""
    points = brief.points(usual_count)
    places = {name: max(brief.places(name), DEFAULT_PLACES) for name in LINE}
    if is_fine:
        digits_of_x = 1 - places_for_figures(max(map(abs, points.x)), 1)
        places["slope"] = max(places["slope"], places["intercept"] + digits_of_x)
    slope = points.value("slope")
    places["slope"] = max(places["slope"], places_for_figures(slope, _LINE_FIGURES))
    return Worked(points, Line(*(rounded(points.value(name), places[name]) for name in LINE)))


def to_figures(value: mpq, figures: int) -> mpq:
    return rounded(value, places_for_figures(value, figures))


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


def has_a_slope(scenario: Scenario) -> bool:
    """Data whose line is not flat."""
    return not scenario.is_fixed or bool(fixed_points(scenario).value("slope"))


def has_scatter(scenario: Scenario) -> bool:
    """Data that is neither flat nor exactly on a line."""
    return not scenario.is_fixed or (
        has_a_slope(scenario) and bool(fixed_points(scenario).value("sse"))
    )


def has_residuals_to_list(scenario: Scenario) -> bool:
    """At most 20 points, which are neither flat nor exactly on a line."""
    is_long = scenario.is_fixed and len(scenario.pool) > MAX_ROWS_SHOWN
    return not is_long and has_scatter(scenario)


def fixed_points(scenario: Scenario) -> Points:
    return Points(*zip(*map(span, scenario.pool), strict=True))
