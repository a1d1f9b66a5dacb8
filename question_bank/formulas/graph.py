"""What a quantity and a method are, and how a sympy expression becomes one."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from functools import cached_property

import sympy
from gmpy2 import mpq

from question_bank.formulas import tree
from question_bank.formulas.tree import Formula

Total = sympy.Function("Total")

_WRAPPERS: dict[object, Callable[[Formula], Formula]] = {
    sympy.Integer(2): tree.Square,
    sympy.S.Half: tree.Root,
    sympy.Abs: tree.Size,
    Total: tree.Total,
}


class Family(Enum):
    """A textbook's way from the data to the line. A student keeps to one."""

    SUMS = auto()  # b = (nΣxy − ΣxΣy)/(nΣx² − (Σx)²)
    CORRECTED_SUMS = auto()  # Sxy = Σxy − ΣxΣy/n
    DEVIATIONS = auto()  # Sxy = Σ(x − x̄)(y − ȳ)
    MEANS = auto()  # Sxy = Σxy − n·x̄·ȳ
    CORRELATION = auto()  # b = r·sy/sx, from Sxx, Sxy and SST
    CALCULATOR = auto()  # b = r·sy/sx, read off a calculator


class Scope(IntEnum):
    """How much must be true of the line and the points for a method to hold."""

    ANY_LINE = auto()
    FITTED_LINE = auto()  # the least-squares line, at any points
    OWN_DATA = auto()  # the least-squares line, at the points that it was fitted to


class Bounds(Enum):
    """The values that a quantity can take."""

    ANY = (None, None)
    NOT_NEGATIVE = (0, None)
    SHARE = (0, 1)
    CORRELATION = (-1, 1)

    def hold(self, value: mpq) -> bool:
        low, high = self.value
        return (low is None or value >= low) and (high is None or value <= high)

    def __str__(self) -> str:
        low, high = self.value
        return (
            "cannot be negative" if high is None else f"lies from {low} to {high}".replace("-", "−")
        )


@dataclass(frozen=True, eq=False)
class Method:
    """One way to work a quantity out from earlier ones."""

    expression: sympy.Expr
    families: tuple[Family, ...] = ()  # those that use it; otherwise they use the first method
    scope: Scope = Scope.ANY_LINE
    needs_table: bool = False  # written out row by row, which nobody does for long data

    @cached_property
    def formula(self) -> Formula:
        return as_written(self.expression)

    @cached_property
    def inputs(self) -> tuple[str, ...]:
        symbols = (node for node in tree.walk(self.formula) if isinstance(node, tree.Symbol))
        return tuple(dict.fromkeys(symbol.text for symbol in symbols))


@dataclass(frozen=True, eq=False)
class Quantity:
    name: str
    symbol: Formula | None  # None where it is written as its own formula, as Σx² is
    title: str
    methods: tuple[Method, ...]  # the first that the givens allow is the one that is printed
    per_row: bool = False
    bounds: Bounds = Bounds.ANY
    nudge: str = ""  # the first hint
    undefined_when: str = ""
    sign_means: tuple[str, str] | None = None  # why it is positive, and why negative
    # Powers of the units of x and y: a slope is (−1, 1).
    dimensions: tuple[int, int] = (0, 0)
    asked: bool = True  # False for a column of working, which has no name that users type

    @property
    def is_ratio(self) -> bool:
        """True for r and R², which are written to one more place than the rest."""
        return self.bounds in (Bounds.SHARE, Bounds.CORRELATION)


def unmistaken(name: str) -> str:
    """The name, in a mistake's formula, of a quantity as it would be without the mistake."""
    return name + "'"


def plain_name(name: str) -> str:
    return name.removesuffix("'")


def as_written(expression: sympy.Expr) -> Formula:
    """An unevaluated sympy expression, with its terms and factors in the order declared."""
    arguments = expression.args
    if expression.is_Symbol:
        return tree.Symbol(expression.name)
    if expression.is_Integer:
        size = tree.Number(str(abs(int(expression))))
        return tree.Negative(size) if int(expression) < 0 else size
    if expression.is_Add:
        return tree.Sum(tuple(map(as_written, arguments)))
    if expression.is_Mul or (expression.is_Pow and arguments[1].is_negative):
        return _quotient(_factors(expression))
    inner = as_written(arguments[0])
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
            bottom.append(as_written(factor.base if factor.exp == -1 else factor.base**-factor.exp))
        else:
            top.append(as_written(factor))
    return tree.Ratio(_product(top), _product(bottom)) if bottom else _product(top)


def _product(factors: list[Formula]) -> Formula:
    if len(factors) > 1:
        return tree.Product(tuple(factors))
    return factors[0] if factors else tree.Number("1")
