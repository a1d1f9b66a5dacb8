"""sympy proves the graph: the line solves the normal equations, and all methods agree."""

import subprocess
import sys
from functools import cache

import msgspec
import pytest
import sympy

from question_bank.formulas import tree
from question_bank.formulas.compiled import GRAPH_FILE, QUANTITIES, compile_graph

XS, YS = sympy.symbols("x1:4", real=True), sympy.symbols("y1:4", real=True)
DATA = {"x": XS, "y": YS, "point_x": XS, "point_y": YS, "n": len(XS), "count": len(XS)}
OPERATIONS = {
    tree.Sum: sympy.Add,
    tree.Product: sympy.Mul,
    tree.Ratio: lambda top, bottom: top / bottom,
    tree.Negative: lambda inner: -inner,
    tree.Square: lambda inner: inner**2,
    tree.Root: sympy.sqrt,
    tree.Size: sympy.Abs,
}


@cache
def value(name, row=None):
    if name in DATA:
        return DATA[name][row] if QUANTITIES[name].per_row else sympy.Integer(DATA[name])
    return sympy.factor(expanded(QUANTITIES[name].methods[0].formula, row))


def expanded(formula, row):
    """A compiled formula, in terms of the three points."""
    return in_sympy(
        formula, lambda name, at: value(name, at if QUANTITIES[name].per_row else None), row
    )


def in_sympy(formula, lookup, row=None):
    match formula:
        case tree.Number(text):
            return sympy.Integer(int(text))
        case tree.Symbol(name):
            return lookup(name, row)
        case tree.Total(inner):
            return sum(in_sympy(inner, lookup, each) for each in range(len(XS)))
    operands = (in_sympy(child, lookup, row) for child in tree.children(formula))
    return OPERATIONS[type(formula)](*operands)


def test_the_stored_graph_is_what_the_declarations_compile_to():
    is_current = GRAPH_FILE.read_bytes().strip() == msgspec.json.encode(compile_graph())
    assert is_current, "Run: python -m question_bank.formulas.declared"


def test_marking_does_not_wait_for_sympy():
    program = (
        "import sys; from grader import check; "
        "print(check([1, 2, 4], [2, 3, 7], {'r': '0.3'}).out_of, 'sympy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program]).split() == [b"1.0", b"False"]


def test_the_line_solves_the_normal_equations_for_any_number_of_points():
    a, b = sympy.symbols("a b")
    n, sx, sy, sx2, sy2, sxy = sympy.symbols("n sum_x sum_y sum_x2 sum_y2 sum_xy")
    # Σ(y − a − bx)², multiplied out.
    sse = sy2 + n * a**2 + b**2 * sx2 - 2 * a * sy - 2 * b * sxy + 2 * a * b * sx
    best = sympy.solve([sse.diff(a), sse.diff(b)], [a, b])
    slope, intercept = (
        in_sympy(QUANTITIES[q].methods[0].formula, lambda name, _: sympy.Symbol(name))
        for q in ("slope", "intercept")
    )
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
    printed, other = value(name, row), expanded(method.formula, row)
    # Equal squares prove roots equal up to sign, and one point settles the sign.
    assert sympy.cancel(sympy.together(printed**2 - other**2)) == 0
    point = dict(zip(XS + YS, (1, 2, 4, 9, 3, 2), strict=True))
    assert float(other.subs(point)) == pytest.approx(float(printed.subs(point)))
