"""What the formula graph is made of: quantities, their methods, and mistakes."""

from enum import Enum, IntEnum, auto
from functools import cache, cached_property
from typing import TYPE_CHECKING

from msgspec import Struct

from question_bank.formulas import tree
from question_bank.formulas.tree import Formula

if TYPE_CHECKING:
    from gmpy2 import mpq  # too slow to load for `quizgen list`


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

    ANY = auto()
    NOT_NEGATIVE = auto()
    SHARE = auto()
    CORRELATION = auto()

    @cached_property
    def limits(self) -> tuple[int | None, int | None]:
        return _LIMITS[self]

    def hold(self, value: "mpq") -> bool:
        low, high = self.limits
        return (low is None or value >= low) and (high is None or value <= high)

    def __str__(self) -> str:
        low, high = self.limits
        return (
            "cannot be negative" if high is None else f"lies from {low} to {high}".replace("-", "−")
        )


_LIMITS = {
    Bounds.ANY: (None, None),
    Bounds.NOT_NEGATIVE: (0, None),
    Bounds.SHARE: (0, 1),
    Bounds.CORRELATION: (-1, 1),
}


class _Declared(Struct, frozen=True, eq=False, dict=True, omit_defaults=True):
    """There is only one of each, so it is compared and hashed by identity."""


class Method(_Declared, frozen=True):
    """One way to work a quantity out from earlier ones."""

    formula: Formula
    families: tuple[Family, ...] = ()  # those that use it; otherwise they use the first method
    scope: Scope = Scope.ANY_LINE
    needs_table: bool = False  # written out row by row, which nobody does for long data
    square: "Method | None" = None  # where it takes a root: its square, which is rational

    @cached_property
    def inputs(self) -> tuple[str, ...]:
        symbols = (node for node in tree.walk(self.formula) if isinstance(node, tree.Symbol))
        return tuple(dict.fromkeys(symbol.text for symbol in symbols))


class Quantity(_Declared, frozen=True):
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

    @cached_property
    def is_ratio(self) -> bool:
        """True for r and R², which are written to one more place than the rest."""
        return self.bounds in (Bounds.SHARE, Bounds.CORRELATION)


class Mistake(_Declared, frozen=True):
    id: str
    action: str  # completes "which is what comes from …"
    advice: str
    # The steps that each form replaces, commonest first. None where it has a rule of its own.
    forms: tuple[dict[str, Method], ...] = ()


class Graph(_Declared, frozen=True):
    quantities: tuple[Quantity, ...]  # each after those that it draws on
    mistakes: tuple[Mistake, ...]
    mse_by_divisor: dict[str, Method]  # for a course that does not divide by n
    fingerprint: int  # of the declarations that it was compiled from


def unmistaken(name: str) -> str:
    """The name, in a mistake's formula, of a quantity as it would be without the mistake."""
    return name + "'"


@cache
def plain_name(name: str) -> str:
    return name.removesuffix("'")
