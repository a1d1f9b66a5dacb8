"""Find the line from n and the sums, or from r, the means and the standard deviations.

Asking for `slope_from_r` gives the student r, the means and the standard deviations.
"""

from gmpy2 import mpq

from question_bank.authoring.brief import Brief
from question_bank.authoring.displays import stated_values, story, variables
from question_bank.authoring.draft import Ask, Draft
from question_bank.authoring.points import Points
from question_bank.authoring.suitability import has_a_slope
from question_bank.errors import InputError
from question_bank.formulas.compiled import MEANS, SUMS
from question_bank.formulas.outcomes import RATIO_PLACES
from question_bank.numbers import places_for_figures, rounded
from question_bank.sampling.data import new_x_inside

OUTCOME = "find"

suits = has_a_slope

_FROM_EITHER = ("slope", "intercept", "equation", "r_squared")
_FROM_SUMS_ONLY = (*MEANS, "sxx", "sxy", "sst", "sd_x", "sd_y", "r", "sse")
_LEAST_FIGURES = 3


def draw(brief: Brief) -> Draft:
    scenario, points = brief.scenario, brief.points(usual_count=6)
    usual = brief.by_level(
        (*MEANS, "slope", "intercept"),
        ("slope", "intercept", "prediction"),
        ("slope_from_r", "intercept", "prediction", "r_squared"),
    )
    asked = brief.asked(usual)
    if "slope_from_r" not in asked:
        given = {name: points.value(name) for name in ("n", *SUMS)}
    elif clash := next((name for name in asked if name in _FROM_SUMS_ONLY), None):
        raise InputError(
            f"from-sums gives no sums with slope_from_r, so ask for {clash} in another question."
        )
    else:
        given = _statistics(points)
    return Draft(
        blocks=(story(scenario, len(points.x)), variables(scenario), *stated_values(brief, given)),
        parts=(
            *(Ask(name, name) for name in _FROM_EITHER + _FROM_SUMS_ONLY),
            Ask("slope_from_r", "slope"),
            Ask("prediction", f"prediction@{new_x_inside(brief.rng, scenario.x, points.x)}"),
        ),
        usual=usual,
        given=given,
    )


def _statistics(points: Points) -> dict[str, mpq]:
    """The summary as a report would round it. The student works from these values."""
    values = {name: points.value(name) for name in (*MEANS, "sd_x", "sd_y")}
    return {
        name: rounded(value, max(1, places_for_figures(value, _LEAST_FIGURES)))
        for name, value in values.items()
    } | {"r": rounded(points.value("r"), RATIO_PLACES)}
