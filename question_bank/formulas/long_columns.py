"""Columns over very many points, kept as formulas so that a total needs no pass over the rows.

Diagnosis tries hundreds of lines on the same points. The SSE of each follows from six sums.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial, reduce
from itertools import repeat
from operator import add, mul
from typing import TypeAlias

from gmpy2 import mpq

_Powers: TypeAlias = tuple[int, int]  # of x and of y


@dataclass(frozen=True, eq=False)
class _Points:
    x: tuple[mpq, ...]
    y: tuple[mpq, ...]
    _totals: dict[_Powers, mpq] = field(default_factory=dict)

    def cells(self, powers: _Powers, coefficient: mpq) -> Iterable[mpq]:
        factors: list[Iterable[mpq]] = [self.x] * powers[0] + [self.y] * powers[1]
        if coefficient != 1 or not factors:
            factors.append(repeat(coefficient, len(self.x)))
        return reduce(partial(map, mul), factors)

    def total(self, powers: _Powers) -> mpq:
        if powers not in self._totals:
            self._totals[powers] = sum(self.cells(powers, mpq(1)))
        return self._totals[powers]


@dataclass(frozen=True)
class LongColumn:
    """A polynomial in x and y. It takes part in arithmetic as a single number does."""

    points: _Points
    coefficients: Mapping[_Powers, mpq]

    @cached_property
    def rows(self) -> tuple[mpq, ...]:
        return tuple(self)

    def total(self) -> mpq:
        return sum(c * self.points.total(powers) for powers, c in self.coefficients.items())

    def __iter__(self) -> Iterator[mpq]:
        terms = (self.points.cells(*term) for term in self.coefficients.items())
        return iter(reduce(partial(map, add), terms))

    def __abs__(self) -> tuple[mpq, ...]:
        return tuple(map(abs, self))

    def __add__(self, other: "LongColumn | mpq") -> "LongColumn":
        added = dict(self.coefficients)
        for powers, coefficient in _coefficients(other).items():
            added[powers] = added.get(powers, 0) + coefficient
        return LongColumn(self.points, added)

    def __mul__(self, other: "LongColumn | mpq") -> "LongColumn":
        product: dict[_Powers, mpq] = {}
        for (i, j), left in self.coefficients.items():
            for (k, m), right in _coefficients(other).items():
                product[i + k, j + m] = product.get((i + k, j + m), 0) + left * right
        return LongColumn(self.points, product)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> "LongColumn":
        return LongColumn(self.points, {powers: -c for powers, c in self.coefficients.items()})

    def __sub__(self, other: "LongColumn | mpq") -> "LongColumn":
        return self.__add__(-other)

    def __rsub__(self, other: mpq) -> "LongColumn":
        return (-self).__add__(other)


def long_columns(x: tuple[mpq, ...], y: tuple[mpq, ...]) -> tuple[LongColumn, LongColumn]:
    points = _Points(x, y)
    return LongColumn(points, {(1, 0): mpq(1)}), LongColumn(points, {(0, 1): mpq(1)})


def _coefficients(value: LongColumn | mpq) -> Mapping[_Powers, mpq]:
    return value.coefficients if isinstance(value, LongColumn) else {(0, 0): value}
