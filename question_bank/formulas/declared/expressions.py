"""From a sympy expression to a method of the graph."""

from collections.abc import Callable

import sympy

from question_bank.formulas import tree
from question_bank.formulas.graph import Family, Method, Scope, unmistaken
from question_bank.formulas.tree import Formula

Total = sympy.Function("Total")

_WRAPPERS: dict[object, Callable[[Formula], Formula]] = {
    sympy.Integer(2): tree.Square,
    sympy.S.Half: tree.Root,
    sympy.Abs: tree.Size,
    Total: tree.Total,
}


def method(
    expression: sympy.Expr,
    *families: Family,
    scope: Scope = Scope.ANY_LINE,
    needs_table: bool = False,
) -> Method:
    formula, square = _as_written(expression), None
    if any(isinstance(node, tree.Root) for node in tree.walk(formula)):
        with sympy.evaluate(True):
            square = method(expression.doit() ** 2)
    return Method(formula, families, scope, needs_table, square)


def right(quantity: sympy.Symbol) -> sympy.Symbol:
    """In a mistake's formula: the quantity as it would be without the mistake."""
    return sympy.Symbol(unmistaken(quantity.name))


def _as_written(expression: sympy.Expr) -> Formula:
    """An unevaluated sympy expression, with its terms and factors in the order declared."""
    arguments = expression.args
    if expression.is_Symbol:
        return tree.Symbol(expression.name)
    if expression.is_Integer:
        size = tree.Number(str(abs(int(expression))))
        return tree.Negative(size) if int(expression) < 0 else size
    if expression.is_Add:
        return tree.Sum(tuple(map(_as_written, arguments)))
    if expression.is_Mul or (expression.is_Pow and arguments[1].is_negative):
        return _quotient(_factors(expression))
    inner = _as_written(arguments[0])
    return _WRAPPERS[arguments[1] if expression.is_Pow else expression.func](inner)


def _factors(expression: sympy.Expr) -> list[sympy.Expr]:
    if not expression.is_Mul:
        return [expression]
    return [factor for argument in expression.args for factor in _factors(argument)]


def _quotient(factors: list[sympy.Expr]) -> Formula:
    if factors[0] is sympy.S.NegativeOne:
        return tree.Negative(_quotient(factors[1:]))
    top: list[Formula] = []
    bottom: list[Formula] = []
    for factor in factors:
        if factor.is_Pow and factor.exp.is_negative:
            bottom.append(
                _as_written(factor.base if factor.exp == -1 else factor.base**-factor.exp)
            )
        else:
            top.append(_as_written(factor))
    return tree.Ratio(_product(top), _product(bottom)) if bottom else _product(top)


def _product(factors: list[Formula]) -> Formula:
    if len(factors) > 1:
        return tree.Product(tuple(factors))
    return factors[0] if factors else tree.Number("1")
