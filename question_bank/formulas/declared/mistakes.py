"""The catalogue of mistakes. Each replaces a step of the graph, and the rest follows from it."""

from collections.abc import Mapping

import sympy
from sympy import sqrt

from question_bank.formulas.declared.expressions import Total, method, right
from question_bank.formulas.declared.quantities import (
    amount,
    count,
    first_x,
    first_y,
    fitted,
    intercept,
    last_x,
    last_y,
    left_x,
    left_y,
    mean_x,
    mean_y,
    mse,
    n,
    observed,
    plain_x,
    point_x,
    point_y,
    r,
    r_squared,
    residuals,
    rmse,
    s,
    sd_x,
    sd_y,
    slope,
    sse,
    sst,
    stated_residual,
    sum_x,
    sum_x2,
    sum_xy,
    sum_y,
    sxx,
    sxy,
)
from question_bank.formulas.graph import Mistake


def _mistake(
    id: str, action: str, advice: str, *forms: Mapping[sympy.Symbol, sympy.Expr]
) -> Mistake:
    replaced = ({step.name: method(wrong) for step, wrong in form.items()} for form in forms)
    return Mistake(id, action, advice, tuple(replaced))


with sympy.evaluate(False):
    _two_point_slope = (last_y - first_y) / (last_x - first_x)
    # The sums of squares, with the point that should be left out put back.
    _all_sxx = sxx + n * (left_x - mean_x) ** 2 / (n + 1)
    _all_sxy = sxy + n * (left_x - mean_x) * (left_y - mean_y) / (n + 1)
    _all_sst = sst + n * (left_y - mean_y) ** 2 / (n + 1)

    # The more specific come first, since the first that fits breaks a tie.
    MISTAKES = (
        _mistake(
            "point-left-in",
            "including the marked point",
            "Take the marked point out of every sum, and out of n, before you fit again.",
            {
                slope: _all_sxy / _all_sxx,
                intercept: (sum_y + left_y - slope * (sum_x + left_x)) / (n + 1),
            },
            {slope: _all_sxy / _all_sxx},
            {intercept: (sum_y + left_y - _all_sxy / _all_sxx * (sum_x + left_x)) / (n + 1)},
            {r_squared: _all_sxy**2 / (_all_sxx * _all_sst)},
        ),
        _mistake(
            "two-point-line",
            "joining the first and last points",
            "The least-squares line uses every point, not just two of them.",
            {slope: _two_point_slope},
            {slope: _two_point_slope, intercept: first_y - slope * first_x},
        ),
        _mistake(
            "x-y-swapped",
            "exchanging x and y",
            "The line predicts y from x, so the slope divides by the spread of x.",
            {slope: sxy / sst},
            {slope: sxy / sst, intercept: mean_x - slope * mean_y},
            {slope: r * sd_x / sd_y},
        ),
        _mistake(
            "slope-inverted",
            "turning the slope's fraction upside down",
            "A slope is the change in y for each unit of x, so the part with y goes on top.",
            {slope: sxx / sxy},
        ),
        _mistake(
            "slope-intercept-swapped",
            "exchanging the slope and the intercept",
            "The slope is the number that multiplies x; the intercept stands alone.",
            {slope: right(intercept), intercept: right(slope)},
            {slope: right(intercept)},
            {intercept: slope},
        ),
        _mistake(
            "r-for-slope",
            "giving the correlation r as the slope",
            "r says how closely the points follow a line; the slope says how steep that line is.",
            {slope: r},
        ),
        _mistake(
            "square-of-sum",
            "confusing (Σx)² with Σx²",
            "Σx² squares each x and then adds; (Σx)² adds first and then squares.",
            {sum_x2: sum_x**2},
            {slope: (n * sum_xy - sum_x * sum_y) / (n * sum_x2 - sum_x2)},
            {slope: (n * sum_xy - sum_x * sum_y) / (n * sum_x**2 - sum_x2)},
        ),
        _mistake(
            "product-of-sums",
            "confusing ΣxΣy with Σxy",
            "Σxy multiplies each pair and then adds; ΣxΣy adds first and then multiplies.",
            {sum_xy: sum_x * sum_y},
            {slope: (n * sum_xy - sum_xy) / (n * sum_x2 - sum_x**2)},
        ),
        _mistake(
            "n-dropped",
            "leaving n out of the slope formula",
            "Both Σxy and Σx² are multiplied by the number of points.",
            {slope: (sum_xy - sum_x * sum_y) / (sum_x2 - sum_x**2)},
        ),
        _mistake(
            "not-centred",
            "using Σxy/Σx²",
            "That forces the line through the origin. The slope measures x and y from their means.",
            {slope: sum_xy / sum_x2},
        ),
        _mistake(
            "intercept-sign",
            "adding the slope times x̄ to ȳ",
            "To get from the mean point back to x = 0, subtract the slope times x̄.",
            {intercept: mean_y + slope * mean_x},
        ),
        _mistake(
            "sums-for-means",
            "using the sums Σx and Σy in place of the means",
            "Divide each sum by n first: the line passes through (x̄, ȳ).",
            {intercept: sum_y - slope * sum_x},
        ),
        _mistake(
            "means-swapped",
            "exchanging x̄ and ȳ",
            "The intercept is a value of y, so start from ȳ and subtract the slope times x̄.",
            {intercept: mean_x - slope * mean_y},
        ),
        _mistake(
            "intercept-dropped",
            "predicting without the intercept",
            "A prediction is the intercept plus the slope times x.",
            {fitted: slope * point_x},
        ),
        _mistake(
            "observed-for-predicted",
            "using the observed y as the prediction",
            "The observed value is in the table; the predicted value comes from the line.",
            {fitted: point_y},
        ),
        _mistake(
            "residual-reversed",
            "working out predicted − observed",
            "A residual is observed − predicted.",
            {residuals: fitted - point_y},
            {observed: fitted - stated_residual},
        ),
        _mistake(
            "residual-from-mean",
            "measuring from the mean of y",
            "A residual is measured from the line: observed − predicted.",
            {residuals: point_y - mean_y},
        ),
        _mistake(
            "r-for-r-squared",
            "giving r in place of R²",
            "R² is the square of the correlation.",
            {r_squared: r},
            {r_squared: abs(r)},
        ),
        _mistake(
            "r-squared-for-r",
            "giving R² in place of r",
            "r is the square root of R², with the sign of the slope.",
            {r: sxy**2 / (sxx * sst)},
        ),
        _mistake(
            "squared-twice",
            "squaring R² again",
            "R² has been squared already.",
            {r_squared: right(r_squared) ** 2},
        ),
        _mistake(
            "unexplained-share",
            "giving SSE/SST",
            "That is the share that the line does not explain; R² is what is left of 1.",
            {r_squared: sse / sst},
        ),
        _mistake(
            "adjusted-r-squared",
            "copying adjusted R²",
            "Software prints both. The plain one is labelled “R Square” or “Multiple R-squared”.",
            {r_squared: 1 - (1 - right(r_squared)) * (n - 1) / (n - 2)},
        ),
        _mistake(
            "not-squared",
            "adding the residuals without squaring them",
            "Square each residual before you add.",
            {sse: Total(abs(residuals))},
            {sse: Total(residuals)},
        ),
        _mistake(
            "divisor-n",
            "dividing SSE by n",
            "That gives a plain average, and is not the divisor asked for here.",
            {mse: sse / count},
        ),
        _mistake(
            "divisor-n-2",
            "dividing SSE by n − 2",
            "That divisor belongs to inference, and is not the one asked for here.",
            {mse: sse / (count - 2)},
        ),
        _mistake(
            "divisor-n-1",
            "dividing SSE by n − 1",
            "That divisor belongs to a sample variance, and is not the one asked for here.",
            {mse: sse / (count - 1)},
            {s: sqrt(sse / (count - 1))},
        ),
        _mistake(
            "root-forgotten",
            "leaving out the square root",
            "Take the square root at the end, to get back to the units of y.",
            {rmse: mse},
            {s: sse / (count - 2)},
        ),
        _mistake(
            "variance-for-sst",
            "using the sample variance as SST",
            "SST is the whole sum of squares, not divided by n − 1.",
            {sst: right(sst) / (n - 1)},
            {r_squared: 1 - sse / (sst / (n - 1))},
        ),
        _mistake(
            "units-not-converted",
            "not converting the units",
            "The model counts in hundreds or thousands, "
            "so convert on the way in and on the way out.",
            {amount: fitted},
            {point_x: plain_x, amount: fitted},
            {point_x: plain_x},
        ),
        # These replace no step: the grader has a small rule for each.
        _mistake(
            "wrong-row",
            "using a different point",
            "Check which row of the table the question asks about.",
        ),
        _mistake(
            "sign-lost",
            "losing or gaining a minus sign",
            "The size is right, so check each sign as you go.",
        ),
        _mistake(
            "decimal-slip",
            "putting the decimal point in the wrong place",
            "The digits are right, so check the size against the data.",
        ),
        _mistake(
            "early-rounding",
            "rounding too much along the way",
            "Keep more digits in your working than the answer needs, and round at the end.",
        ),
    )
