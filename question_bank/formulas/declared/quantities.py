"""Every quantity of a regression, declared once with its textbook methods.

The line is fitted to the data (x, y) and applied to points (point_x, point_y). The points are
the data again, one row of it, a new x, or held-out data: one declaration serves them all.
"""

from typing import Any

import sympy
from sympy import Abs, sqrt

from question_bank.formulas.declared.expressions import Total, method
from question_bank.formulas.graph import Bounds, Family, Method, Quantity, Scope
from question_bank.formulas.tree import Formula, Square, Symbol

QUANTITIES: list[Quantity] = []


def _declare(
    name: str,
    symbol: str | Formula | None,
    title: str,
    *methods: Method | sympy.Expr,
    **traits: Any,
) -> sympy.Symbol:
    """Add a quantity to the graph, and give the symbol that later formulas use for it."""
    quantity = Quantity(
        name,
        Symbol(*symbol.split("_")) if isinstance(symbol, str) else symbol,
        title,
        tuple(each if isinstance(each, Method) else method(each) for each in methods),
        **traits,
    )
    QUANTITIES.append(quantity)
    return sympy.Symbol(name)


def _column(name: str, symbol: str | None, *methods: sympy.Expr) -> sympy.Symbol:
    return _declare(name, symbol, name, *methods, per_row=True, asked=False)


_SQUARES = Bounds.NOT_NEGATIVE
_ADD_UP = "Make a column for it, and add the column up."
_FLAT = "all the y values are equal"
_TREND = ("y tends to rise as x rises", "y tends to fall as x rises")

# fmt: off
with sympy.evaluate(False):
    x = _column("x", "x")
    y = _column("y", "y")
    n = _declare("n", "n", "number of points", nudge="Count the pairs, not the numbers.")
    # Only mistakes use these.
    first_x, first_y, last_x, last_y, left_x, left_y = (
        _declare(name, name, name, asked=False)
        for name in ("first_x", "first_y", "last_x", "last_y", "left_x", "left_y")
    )

    sum_x = _declare("sum_x", None, "sum of x", Total(x), nudge=_ADD_UP)
    sum_y = _declare("sum_y", None, "sum of y", Total(y), nudge=_ADD_UP)
    sum_x2 = _declare("sum_x2", None, "sum of x²", Total(x**2), bounds=_SQUARES, nudge=_ADD_UP)
    sum_y2 = _declare("sum_y2", None, "sum of y²", Total(y**2), bounds=_SQUARES, nudge=_ADD_UP)
    sum_xy = _declare("sum_xy", None, "sum of xy", Total(x * y), nudge=_ADD_UP)

    _AVERAGE = "Add the values up and divide by how many there are."
    mean_x = _declare("mean_x", "x̄", "mean of x", sum_x / n, dimensions=(1, 0), nudge=_AVERAGE)
    mean_y = _declare("mean_y", "ȳ", "mean of y", sum_y / n, dimensions=(0, 1), nudge=_AVERAGE)

    dx = _column("dx", None, x - mean_x)
    dy = _column("dy", None, y - mean_y)
    dx2 = _column("dx2", None, dx**2)
    dy2 = _column("dy2", None, dy**2)
    dxdy = _column("dxdy", None, dx * dy)

    sxx = _declare(
        "sxx", "S_xx", "Sxx",
        sum_x2 - sum_x**2 / n,
        method(Total(dx2), Family.DEVIATIONS, needs_table=True),
        method(sum_x2 - n * mean_x**2, Family.MEANS),
        bounds=_SQUARES,
        nudge="Sxx adds up the squared distances of the x values from their mean.",
    )
    sxy = _declare(
        "sxy", "S_xy", "Sxy",
        sum_xy - sum_x * sum_y / n,
        method(Total(dxdy), Family.DEVIATIONS, needs_table=True),
        method(sum_xy - n * mean_x * mean_y, Family.MEANS),
        sign_means=_TREND,
        nudge="Sxy adds up, point by point, x's distance from its mean times y's.",
    )
    sst = _declare(
        "sst", "SST", "total sum of squares",
        sum_y2 - sum_y**2 / n,
        method(Total(dy2), Family.DEVIATIONS, needs_table=True),
        method(sum_y2 - n * mean_y**2, Family.MEANS),
        bounds=_SQUARES,
        nudge="SST adds up the squared distances of the y values from their mean.",
    )

    _SPREAD = "Find the sample variance, which divides by n − 1, and take its square root."
    sd_x = _declare(
        "sd_x", "s_x", "standard deviation of x",
        sqrt(sxx / (n - 1)),
        method(sqrt((n * sum_x2 - sum_x**2) / (n * (n - 1))), Family.CALCULATOR),
        bounds=_SQUARES, dimensions=(1, 0), nudge=_SPREAD,
    )
    sd_y = _declare(
        "sd_y", "s_y", "standard deviation of y",
        sqrt(sst / (n - 1)),
        method(sqrt((n * sum_y2 - sum_y**2) / (n * (n - 1))), Family.CALCULATOR),
        bounds=_SQUARES, dimensions=(0, 1), nudge=_SPREAD,
    )
    r = _declare(
        "r", "r", "correlation",
        sxy / sqrt(sxx * sst),
        method(
            (n * sum_xy - sum_x * sum_y) / sqrt((n * sum_x2 - sum_x**2) * (n * sum_y2 - sum_y**2)),
            Family.SUMS, Family.CALCULATOR,
        ),
        bounds=Bounds.CORRELATION, undefined_when=_FLAT, sign_means=_TREND,
        nudge="r compares how x and y vary together with how much each varies alone.",
    )

    slope = _declare(
        "slope", "b", "slope",
        (n * sum_xy - sum_x * sum_y) / (n * sum_x2 - sum_x**2),
        method(sxy / sxx, Family.CORRECTED_SUMS, Family.DEVIATIONS, Family.MEANS),
        method(r * sd_y / sd_x, Family.CORRELATION, Family.CALCULATOR),
        dimensions=(-1, 1), undefined_when="all the x values are equal", sign_means=_TREND,
        nudge="The slope compares how x and y vary together with how much x varies alone.",
    )
    intercept = _declare(
        "intercept", "a", "intercept",
        mean_y - slope * mean_x,
        dimensions=(0, 1),
        sign_means=("the line is above 0 at x = 0", "the line is below 0 at x = 0"),
        nudge="The line passes through the point (x̄, ȳ). Use that with the slope.",
    )

    # Where the model counts x or y in hundreds or thousands, and the question does not.
    plain_x = _column("plain_x", "stated x")
    x_scale = _declare("x_scale", "unit of x", "scale of x", asked=False)
    y_scale = _declare("y_scale", "unit of y", "scale of y", asked=False)

    point_x = _declare("point_x", "x", "x", plain_x / x_scale, per_row=True, asked=False)
    point_y = _column("point_y", "y")
    count = _declare("count", "n", "number of points", asked=False)

    fitted = _declare(
        "fitted", "ŷ", "predicted value",
        intercept + slope * point_x,
        method(mean_y + slope * (point_x - mean_x), scope=Scope.FITTED_LINE, needs_table=True),
        per_row=True, dimensions=(0, 1),
        nudge="Put the x value into the equation of the line.",
    )
    amount = _declare(
        "amount", "amount", "predicted amount",
        fitted * y_scale,
        per_row=True, asked=False,
        nudge="Change x to the model's units, predict, and change the prediction back.",
    )
    residuals = _declare(
        "residuals", "e", "residual",
        point_y - fitted,
        per_row=True, dimensions=(0, 1),
        sign_means=("the point lies above the line", "the point lies below the line"),
        nudge="Predict y at this x, then see how far the observed value is above the prediction.",
    )
    squared_residuals = _column("squared_residuals", None, residuals**2)

    # For questions that state a residual, or a change in x, and work from it.
    stated_residual = _declare("stated_residual", "e", "stated residual", asked=False)
    observed = _declare(
        "observed", "y", "observed value",
        fitted + stated_residual,
        per_row=True, asked=False, dimensions=(0, 1),
        nudge="Predict y at this x. The residual says how far above that the observed value is.",
    )
    x_change = _declare("x_change", "Δx", "change in x", asked=False)
    y_change = _declare(
        "y_change", "Δŷ", "change in the prediction",
        slope * x_change,
        asked=False, dimensions=(0, 1),
        nudge="The slope is the change in the prediction for each single unit of x.",
    )

    sse = _declare(
        "sse", "SSE", "sum of squared errors",
        Total(residuals**2),
        method(Total(squared_residuals), needs_table=True),
        method(sst - slope * sxy, scope=Scope.OWN_DATA),
        bounds=_SQUARES, dimensions=(0, 2),
        nudge="Find each point's residual, square it, and add the squares up.",
    )
    ssr = _declare(
        "ssr", "SSR", "regression sum of squares",
        method(slope * sxy, scope=Scope.OWN_DATA),
        method(sst - sse, scope=Scope.OWN_DATA),
        method(Total((fitted - mean_y) ** 2), scope=Scope.OWN_DATA, needs_table=True),
        bounds=_SQUARES, dimensions=(0, 2),
        nudge="SSR is the part of SST that the line explains.",
    )
    r_squared = _declare(
        "r_squared", Square(Symbol("R")), "R²",
        1 - sse / sst,
        method(r**2, scope=Scope.OWN_DATA),
        method(ssr / sst, scope=Scope.OWN_DATA),
        bounds=Bounds.SHARE, undefined_when=_FLAT,
        nudge="R² is the share of the variation in y that the line explains.",
    )
    mse = _declare(
        "mse", "MSE", "mean squared error",
        sse / count,
        bounds=_SQUARES, dimensions=(0, 2), undefined_when="there are only two points",
        nudge="MSE is the average of the squared residuals.",
    )
    rmse = _declare(
        "rmse", "RMSE", "root mean squared error",
        sqrt(mse),
        bounds=_SQUARES, dimensions=(0, 1), undefined_when="there are only two points",
        nudge="Find the mean squared error first. RMSE brings it back to the units of y.",
    )
    mae = _declare(
        "mae", "MAE", "mean absolute error",
        Total(Abs(residuals)) / count,
        bounds=_SQUARES, dimensions=(0, 1),
        nudge="MAE is the average size of the residuals, whatever their signs.",
    )
    s = _declare(
        "s", "s", "residual standard error",
        sqrt(sse / (count - 2)),
        bounds=_SQUARES, dimensions=(0, 1), undefined_when="there are only two points",
        nudge="Share SSE out among n − 2 degrees of freedom, then take the square root.",
    )

    MSE_BY_DIVISOR = {"n-1": method(sse / (count - 1)), "n-2": method(sse / (count - 2))}
# fmt: on
