"""What kinds need of a scenario. A teacher whose data will not do is shown the docstring."""

from question_bank.authoring.points import Points
from question_bank.formulas.working import MAX_ROWS_SHOWN
from question_bank.scenario import Scenario


def has_a_slope(scenario: Scenario) -> bool:
    """Data whose line is not flat."""
    return not scenario.is_fixed or bool(Points.from_pool(scenario.pool).value("slope"))


def has_scatter(scenario: Scenario) -> bool:
    """Data that is neither flat nor exactly on a line."""
    if not scenario.is_fixed:
        return True
    points = Points.from_pool(scenario.pool)
    return bool(points.value("slope") and points.value("sse"))


def has_residuals_to_list(scenario: Scenario) -> bool:
    """At most 20 points, which are neither flat nor exactly on a line."""
    is_long = scenario.is_fixed and len(scenario.pool) > MAX_ROWS_SHOWN
    return not is_long and has_scatter(scenario)
