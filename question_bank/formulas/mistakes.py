"""The catalogue of mistakes. Each replaces a step of the graph, and the rest follows from it.

Formulas are functions of the quantities' module, so that listing mistakes does not load sympy.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

Replacement: TypeAlias = Callable[[Any], Mapping[Any, Any]]


@dataclass(frozen=True, eq=False, init=False)
class Mistake:
    id: str
    action: str  # completes "which is what comes from …"
    advice: str
    forms: tuple[Replacement, ...]  # commonest first; none where it has a small rule of its own

    def __init__(self, id: str, action: str, advice: str, *forms: Replacement) -> None:
        self.__dict__.update(id=id, action=action, advice=advice, forms=forms)


def _two_point_slope(q: Any) -> Any:
    return (q.last_y - q.first_y) / (q.last_x - q.first_x)


WRONG_ROW = Mistake(
    "wrong-row",
    "using a different point",
    "Check which row of the table the question asks about.",
)
SIGN_LOST = Mistake(
    "sign-lost",
    "losing or gaining a minus sign",
    "The size is right, so check each sign as you go.",
)
DECIMAL_SLIP = Mistake(
    "decimal-slip",
    "putting the decimal point in the wrong place",
    "The digits are right, so check the size against the data.",
)
EARLY_ROUNDING = Mistake(
    "early-rounding",
    "rounding too much along the way",
    "Keep more digits in your working than the answer needs, and round at the end.",
)

# fmt: off
# The more specific come first, since the first that fits breaks a tie.
_CATALOGUE = (
    Mistake(
        "two-point-line",
        "joining the first and last points",
        "The least-squares line uses every point, not just two of them.",
        lambda q: {q.slope: _two_point_slope(q)},
        lambda q: {q.slope: _two_point_slope(q), q.intercept: q.first_y - q.slope * q.first_x},
    ),
    Mistake(
        "x-y-swapped",
        "exchanging x and y",
        "The line predicts y from x, so the slope divides by the spread of x.",
        lambda q: {q.slope: q.sxy / q.sst},
        lambda q: {q.slope: q.sxy / q.sst, q.intercept: q.mean_x - q.slope * q.mean_y},
        lambda q: {q.slope: q.r * q.sd_x / q.sd_y},
    ),
    Mistake(
        "slope-inverted",
        "turning the slope's fraction upside down",
        "A slope is the change in y for each unit of x, so the part with y goes on top.",
        lambda q: {q.slope: q.sxx / q.sxy},
    ),
    Mistake(
        "slope-intercept-swapped",
        "exchanging the slope and the intercept",
        "The slope is the number that multiplies x; the intercept stands alone.",
        lambda q: {q.slope: q.right(q.intercept), q.intercept: q.right(q.slope)},
        lambda q: {q.slope: q.right(q.intercept)},
        lambda q: {q.intercept: q.slope},
    ),
    Mistake(
        "r-for-slope",
        "giving the correlation r as the slope",
        "r says how closely the points follow a line; the slope says how steep that line is.",
        lambda q: {q.slope: q.r},
    ),
    Mistake(
        "square-of-sum",
        "confusing (Σx)² with Σx²",
        "Σx² squares each x and then adds; (Σx)² adds first and then squares.",
        lambda q: {q.sum_x2: q.sum_x**2},
        lambda q: {q.slope: (q.n * q.sum_xy - q.sum_x * q.sum_y) / (q.n * q.sum_x2 - q.sum_x2)},
        lambda q: {q.slope: (q.n * q.sum_xy - q.sum_x * q.sum_y) / (q.n * q.sum_x**2 - q.sum_x2)},
    ),
    Mistake(
        "product-of-sums",
        "confusing ΣxΣy with Σxy",
        "Σxy multiplies each pair and then adds; ΣxΣy adds first and then multiplies.",
        lambda q: {q.sum_xy: q.sum_x * q.sum_y},
        lambda q: {q.slope: (q.n * q.sum_xy - q.sum_xy) / (q.n * q.sum_x2 - q.sum_x**2)},
    ),
    Mistake(
        "n-dropped",
        "leaving n out of the slope formula",
        "Both Σxy and Σx² are multiplied by the number of points.",
        lambda q: {q.slope: (q.sum_xy - q.sum_x * q.sum_y) / (q.sum_x2 - q.sum_x**2)},
    ),
    Mistake(
        "not-centred",
        "using Σxy/Σx²",
        "That forces the line through the origin. The slope measures x and y from their means.",
        lambda q: {q.slope: q.sum_xy / q.sum_x2},
    ),
    Mistake(
        "intercept-sign",
        "adding the slope times x̄ to ȳ",
        "To get from the mean point back to x = 0, subtract the slope times x̄.",
        lambda q: {q.intercept: q.mean_y + q.slope * q.mean_x},
    ),
    Mistake(
        "sums-for-means",
        "using the sums Σx and Σy in place of the means",
        "Divide each sum by n first: the line passes through (x̄, ȳ).",
        lambda q: {q.intercept: q.sum_y - q.slope * q.sum_x},
    ),
    Mistake(
        "means-swapped",
        "exchanging x̄ and ȳ",
        "The intercept is a value of y, so start from ȳ and subtract the slope times x̄.",
        lambda q: {q.intercept: q.mean_x - q.slope * q.mean_y},
    ),
    Mistake(
        "intercept-dropped",
        "predicting without the intercept",
        "A prediction is the intercept plus the slope times x.",
        lambda q: {q.fitted: q.slope * q.point_x},
    ),
    Mistake(
        "observed-for-predicted",
        "using the observed y as the prediction",
        "The observed value is in the table; the predicted value comes from the line.",
        lambda q: {q.fitted: q.point_y},
    ),
    Mistake(
        "residual-reversed",
        "working out predicted − observed",
        "A residual is observed − predicted.",
        lambda q: {q.residuals: q.fitted - q.point_y},
        lambda q: {q.observed: q.fitted - q.stated_residual},
    ),
    Mistake(
        "residual-from-mean",
        "measuring from the mean of y",
        "A residual is measured from the line: observed − predicted.",
        lambda q: {q.residuals: q.point_y - q.mean_y},
    ),
    Mistake(
        "r-for-r-squared",
        "giving r in place of R²",
        "R² is the square of the correlation.",
        lambda q: {q.r_squared: q.r},
        lambda q: {q.r_squared: abs(q.r)},
    ),
    Mistake(
        "r-squared-for-r",
        "giving R² in place of r",
        "r is the square root of R², with the sign of the slope.",
        lambda q: {q.r: q.sxy**2 / (q.sxx * q.sst)},
    ),
    Mistake(
        "squared-twice",
        "squaring R² again",
        "R² has been squared already.",
        lambda q: {q.r_squared: q.right(q.r_squared) ** 2},
    ),
    Mistake(
        "unexplained-share",
        "giving SSE/SST",
        "That is the share that the line does not explain; R² is what is left of 1.",
        lambda q: {q.r_squared: q.sse / q.sst},
    ),
    Mistake(
        "adjusted-r-squared",
        "copying adjusted R²",
        "Software prints both. The plain one is labelled “R Square” or “Multiple R-squared”.",
        lambda q: {q.r_squared: 1 - (1 - q.right(q.r_squared)) * (q.n - 1) / (q.n - 2)},
    ),
    Mistake(
        "not-squared",
        "adding the residuals without squaring them",
        "Square each residual before you add.",
        lambda q: {q.sse: q.Total(abs(q.residuals))},
        lambda q: {q.sse: q.Total(q.residuals)},
    ),
    Mistake(
        "divisor-n-2",
        "dividing SSE by n − 2",
        "That divisor belongs to inference, and is not the one asked for here.",
        lambda q: {q.mse: q.sse / (q.count - 2)},
    ),
    Mistake(
        "divisor-n-1",
        "dividing SSE by n − 1",
        "That divisor belongs to a sample variance, and is not the one asked for here.",
        lambda q: {q.mse: q.sse / (q.count - 1)},
        lambda q: {q.s: q.sqrt(q.sse / (q.count - 1))},
    ),
    Mistake(
        "root-forgotten",
        "leaving out the square root",
        "Take the square root at the end, to get back to the units of y.",
        lambda q: {q.rmse: q.mse},
        lambda q: {q.s: q.sse / (q.count - 2)},
    ),
    Mistake(
        "variance-for-sst",
        "using the sample variance as SST",
        "SST is the whole sum of squares, not divided by n − 1.",
        lambda q: {q.sst: q.right(q.sst) / (q.n - 1)},
        lambda q: {q.r_squared: 1 - q.sse / (q.sst / (q.n - 1))},
    ),
    Mistake(
        "units-not-converted",
        "not converting the units",
        "The model counts in hundreds or thousands, so convert on the way in and on the way out.",
        lambda q: {q.amount: q.fitted},
        lambda q: {q.point_x: q.plain_x, q.amount: q.fitted},
        lambda q: {q.point_x: q.plain_x},
    ),
    WRONG_ROW,
    SIGN_LOST,
    DECIMAL_SLIP,
    EARLY_ROUNDING,
)
# fmt: on

MISTAKES = {mistake.id: mistake for mistake in _CATALOGUE}
