"""Sharing out the numbers that can be typed in a box: each goes to the first that claims it."""

from bisect import bisect_left
from collections.abc import Iterator
from math import inf
from typing import Generic, NamedTuple, TypeVar

from gmpy2 import mpq

from question_bank.numbers import fixed, last_place, rounded

# Ranges are exact for answers with up to this many places more than were asked for.
SPARE_PLACES = 2
_UNIT = 10**SPARE_PLACES

Owner = TypeVar("Owner")


class Span(NamedTuple):
    """The numbers from `low` to `high` inclusive, both counted in units of the last of `places`."""

    low: int
    high: int
    places: int

    @property
    def ends(self) -> tuple[mpq, mpq]:
        unit = last_place(self.places)
        return self.low * unit, self.high * unit

    def written(self) -> list[str]:
        """Those of its numbers that have no more than the asked places."""
        steps = range(-(-self.low // _UNIT), self.high // _UNIT + 1)
        places = self.places - SPARE_PLACES
        return [fixed(step * last_place(places), places) for step in steps]


class NumberLine(Generic[Owner]):
    def __init__(self, places: int) -> None:
        self.places = places
        self._scale = last_place(-places - SPARE_PLACES)
        self._least: float = -inf
        self._most: float = inf
        self._highs: list[int] = []
        self._claims: list[tuple[int, Owner | None]] = []  # each with its low end

    def limit_to(self, least: int | None, most: int | None) -> None:
        """Later claims stop at these numbers."""
        self._least = -inf if least is None else int(least * self._scale)
        self._most = inf if most is None else int(most * self._scale)

    def claim_between(self, low: mpq, high: mpq, owner: Owner | None) -> None:
        """A claim with no owner only keeps later ones out."""
        self._claim(-self._steps(-low), self._steps(high), owner)

    def claim_within(self, value: mpq, distance: mpq, owner: Owner | None) -> None:
        """Like all that is near a value, this stops at zero."""
        low, high = value - distance, value + distance
        self.claim_between(0 if low < 0 < value else low, 0 if value < 0 < high else high, owner)

    def claim_under_a_unit_from(self, value: mpq, owner: Owner) -> None:
        steps = value * self._scale
        below, rest = divmod(int(steps.numerator), int(steps.denominator))
        low, high = below - _UNIT + 1, below + _UNIT - (not rest)
        self._claim(0 if low < 0 < steps else low, 0 if steps < 0 < high else high, owner)

    def claim_rounding_to(self, value: mpq, owner: Owner) -> None:
        """All that is the same as the value when both are rounded to the asked places."""
        middle = int(rounded(value, self.places) * self._scale)
        self._claim(middle - _UNIT // 2, middle + _UNIT // 2, owner)

    def _steps(self, value: mpq) -> int:
        steps = value * self._scale
        return int(steps.numerator // steps.denominator)

    def _claim(self, low: int, high: int, owner: Owner | None) -> None:
        if low < self._least:
            low = int(self._least)
        if high > self._most:
            high = int(self._most)
        highs, claims = self._highs, self._claims
        index = bisect_left(highs, low)
        while low <= high:
            taken_from = claims[index][0] if index < len(claims) else high + 1
            if low < taken_from:
                highs.insert(index, min(high, taken_from - 1))
                claims.insert(index, (low, owner))
            low, index = highs[index] + 1, index + 1

    def claims(self) -> Iterator[tuple[Span, Owner]]:
        """From left to right, with neighbours of one owner joined."""
        places, start = self.places + SPARE_PLACES, None
        following = [*self._claims[1:], None]
        for (low, owner), high, after in zip(self._claims, self._highs, following, strict=False):
            start = low if start is None else start
            if after != (high + 1, owner):
                if owner is not None:
                    yield Span(start, high, places), owner
                start = None
