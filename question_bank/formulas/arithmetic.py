"""Compiling a formula, once, into a function on exact numbers."""

import operator
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import reduce
from itertools import repeat
from typing import Any, NamedTuple, TypeAlias, assert_never

from gmpy2 import mpq

from question_bank.formulas import tree
from question_bank.formulas.long_columns import LongColumn
from question_bank.formulas.tree import Formula
from question_bank.numbers import square_root

Rows: TypeAlias = tuple[mpq, ...]
Value: TypeAlias = mpq | Rows | LongColumn
Compute: TypeAlias = Callable[[Sequence[Any]], Any]

_ZERO = mpq(0)


class _Compiled(NamedTuple):
    compute: Compute
    per_row: bool


def compile_formula(
    formula: Formula, inputs: Sequence[str] = (), per_row: Collection[str] = ()
) -> Compute:
    """A function from the values of `inputs`, in order, to one number or one for each row."""
    row_by_row = _compile(formula, inputs, per_row)
    if not per_row:
        return row_by_row
    at_once = _compile(formula, inputs, ())
    columns = [*map(inputs.index, per_row)]

    def compute(values: Sequence[Value]) -> Any:
        for column in columns:
            if isinstance(values[column], tuple):
                return row_by_row(values)
        return at_once(values)

    return compute


def _compile(formula: Formula, inputs: Sequence[str], per_row: Collection[str]) -> Compute:
    def compiled(node: Formula) -> _Compiled:
        match node:
            case tree.Number(text):
                constant = mpq(text)
                return _Compiled(lambda _: constant, per_row=False)
            case tree.Symbol(name):
                return _Compiled(operator.itemgetter(inputs.index(name)), name in per_row)
            case tree.Sum(terms):
                return reduce(with_term, terms[1:], compiled(terms[0]))
            case tree.Product(factors):
                return reduce(lambda a, b: _binary(operator.mul, a, b), map(compiled, factors))
            case tree.Ratio(top, bottom):
                return _binary(operator.truediv, compiled(top), compiled(bottom))
            case tree.Negative(inner):
                return _unary(operator.neg, compiled(inner))
            case tree.Square(inner):
                return _unary(lambda value: value * value, compiled(inner))
            case tree.Root(inner):
                return _unary(square_root, compiled(inner))
            case tree.Size(inner):
                return _unary(abs, compiled(inner))
            case tree.Total(inner):
                rows = compiled(inner).compute
                return _Compiled(lambda values: total(rows(values)), per_row=False)
            case tree.Brackets(inner):
                return compiled(inner)
        assert_never(node)

    def with_term(so_far: _Compiled, term: Formula) -> _Compiled:
        if isinstance(term, tree.Negative):
            return _binary(operator.sub, so_far, compiled(term.inner))
        return _binary(operator.add, so_far, compiled(term))

    compute, gives_rows = compiled(formula)
    return (lambda values: tuple(compute(values))) if gives_rows else compute


def total(cells: Iterable[mpq]) -> mpq:
    return cells.total() if isinstance(cells, LongColumn) else sum(cells, _ZERO)


def _unary(operation: Callable[[Any], Any], operand: _Compiled) -> _Compiled:
    inner = operand.compute
    if operand.per_row:
        return _Compiled(lambda values: map(operation, inner(values)), per_row=True)
    return _Compiled(lambda values: operation(inner(values)), per_row=False)


def _binary(operation: Callable[[Any, Any], Any], left: _Compiled, right: _Compiled) -> _Compiled:
    if not (left.per_row or right.per_row):
        one, other = left.compute, right.compute
        return _Compiled(lambda values: operation(one(values), other(values)), per_row=False)
    lefts, rights = _for_each_row(left), _for_each_row(right)
    return _Compiled(lambda values: map(operation, lefts(values), rights(values)), per_row=True)


def _for_each_row(operand: _Compiled) -> Compute:
    compute = operand.compute
    return compute if operand.per_row else lambda values: repeat(compute(values))
