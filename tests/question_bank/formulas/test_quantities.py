"""sympy proves the graph: the line solves the normal equations, and all methods agree."""

from functools import cache

import pytest
import sympy

from question_bank.formulas.graph import Total
from question_bank.formulas.quantities import QUANTITIES

XS, YS = sympy.symbols("x1:4", real=True), sympy.symbols("y1:4", real=True)
DATA = {"x": XS, "y": YS, "point_x": XS, "point_y": YS, "n": len(XS), "count": len(XS)}


@cache
def value(name, row=None):
    if name in DATA:
        return DATA[name][row] if QUANTITIES[name].per_row else sympy.Integer(DATA[name])
    return sympy.factor(expanded(QUANTITIES[name].methods[0].expression, row))


def expanded(expression, row):
    if expression.is_Symbol:
        return value(expression.name, row if QUANTITIES[expression.name].per_row else None)
    if expression.func is Total:
        return sum(expanded(expression.args[0], each) for each in range(len(XS)))
    if not expression.args:
        return expression
    return expression.func(*(expanded(argument, row) for argument in expression.args))


def test_the_line_solves_the_normal_equations_for_any_number_of_points():
    a, b = sympy.symbols("a b")
    n, sx, sy, sx2, sy2, sxy = sympy.symbols("n sum_x sum_y sum_x2 sum_y2 sum_xy")
    # Σ(y − a − bx)², multiplied out.
    sse = sy2 + n * a**2 + b**2 * sx2 - 2 * a * sy - 2 * b * sxy + 2 * a * b * sx
    best = sympy.solve([sse.diff(a), sse.diff(b)], [a, b])
    slope, intercept = (QUANTITIES[q].methods[0].expression.doit() for q in ("slope", "intercept"))
    known = {"slope": slope, "mean_x": sx / n, "mean_y": sy / n}
    assert sympy.simplify(slope - best[b]) == 0
    assert sympy.simplify(intercept.subs(known) - best[a]) == 0


@pytest.mark.parametrize(
    ("name", "method"),
    [
        pytest.param(name, method, id=f"{name}-{index}")
        for name, quantity in QUANTITIES.items()
        for index, method in enumerate(quantity.methods[1:], 1)
    ],
)
def test_every_method_equals_the_printed_one(name, method):
    row = 0 if QUANTITIES[name].per_row else None
    printed, other = value(name, row), expanded(method.expression, row)
    # Equal squares prove roots equal up to sign, and one point settles the sign.
    assert sympy.cancel(sympy.together(printed**2 - other**2)) == 0
    point = dict(zip(XS + YS, (1, 2, 4, 9, 3, 2), strict=True))
    assert float(other.subs(point)) == pytest.approx(float(printed.subs(point)))
