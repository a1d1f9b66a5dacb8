"""The ways in which a person rounds on the way to an answer."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import IntEnum, auto
from typing import NamedTuple

from gmpy2 import mpq

from question_bank.formulas.graph import Quantity
from question_bank.numbers import last_place, places_for_figures

# People keep this many significant figures of a small value, whatever places they carry.
LEAST_FIGURES = 2
SPARE_DIGITS = (0, 1, 2)


class Ties(IntEnum):
    AWAY_FROM_ZERO = auto()
    TOWARDS_ZERO = auto()
    TO_EVEN = auto()
    AWAY_TWICE = auto()  # and an answer is rounded from its carried value: 5.2846, 5.285, 5.29


@dataclass(frozen=True)
class Precision:
    """The precision that a problem's answers are written to."""

    places: Mapping[str, int] = field(default_factory=dict)  # by quantity
    figures: int | None = None


class Carry(NamedTuple):
    """The precision that intermediate values are carried to."""

    places: int | None  # None leaves alone every value that is not written down as an answer
    spare: int  # digits beyond those asked for; −1 is one too few

    def places_for(self, size: mpq, quantity: Quantity, precision: Precision) -> int | None:
        written = precision.places.get(quantity.name)
        if written is None and self.places is None:
            return None
        if precision.figures:
            return places_for_figures(size, max(precision.figures + self.spare, LEAST_FIGURES))
        places = self.places if written is None else written + self.spare
        assert places is not None
        if self.places is not None:
            places = max(places, self.places)
        spare = max(self.spare, 0)
        if size >= last_place(places - spare - LEAST_FIGURES + 1):
            return places
        is_as_told = written is not None and self.spare >= 0 and 2 * size >= last_place(written)
        return places if is_as_told else places_for_figures(size, LEAST_FIGURES + spare)


class Habit(NamedTuple):
    """A carried precision, and any restart from the earlier answers as they were written."""

    carry: Carry | None
    restart: Carry | None = None
    # r has more places than the line, so it cannot be carried at the line's and then squared.
    avoids_r: bool = False
    # Where parts differ in places, each earlier answer was worked to its own, and this many more.
    own_spare: int | None = None


UNROUNDED = Habit(None)


def honest_habits(quantity: Quantity, places: int, precision: Precision) -> Iterator[Habit]:
    """The asked places, one or two more, or exact; each also with a restart."""
    line_places = precision.places.get("slope", places)
    intercept_places = precision.places.get("intercept", places)
    base = min(places, line_places)
    as_written = Carry(None, 0)
    yield UNROUNDED
    yield Habit(None, as_written)
    for spare in SPARE_DIGITS:
        carry = Carry(places + spare, spare if precision.figures else min(places + spare - base, 2))
        yield Habit(carry)
        if carry.spare:
            yield Habit(carry, as_written)
        if spare < 2 and not precision.figures and len({places, line_places, intercept_places}) > 1:
            yield Habit(carry, as_written, own_spare=spare)
    if quantity.is_ratio and line_places < places and not precision.figures:
        yield Habit(Carry(line_places, 0), avoids_r=True)


def coarse_habits(places: int) -> tuple[Habit, ...]:
    """One place too few, all along or in the restart alone."""
    return Habit(Carry(places - 1, -1)), Habit(None, Carry(None, -1))
