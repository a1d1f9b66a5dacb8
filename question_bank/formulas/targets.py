"""What a name such as `slope`, `residual_3` or `prediction@4.5` asks for."""

import re
from functools import lru_cache
from typing import NamedTuple

from gmpy2 import mpq

from question_bank.errors import InputError, did_you_mean, quoted
from question_bank.formulas.compiled import LINE, QUANTITIES
from question_bank.formulas.plan import applies_line
from question_bank.numbers import MAX_DIGITS, ends_within, exact, shortest, typeset

EQUATION = "equation"
HELD_OUT = "test_"

_ONE_ROW = re.compile(r"(fitted|residual)_(\d{1,9})", re.ASCII)
_AT_X = {"prediction": "fitted", "amount": "amount", "observed": "observed"}
_NAMES = tuple(name for name, quantity in QUANTITIES.items() if quantity.asked)


class Target(NamedTuple):
    quantity: str
    row: int | None = None  # from 1
    at: mpq | None = None
    held_out: bool = False

    @property
    def is_list(self) -> bool:
        return QUANTITIES[self.quantity].per_row and not self.is_one_point

    @property
    def is_one_point(self) -> bool:
        return self.row is not None or self.at is not None

    @property
    def in_a_sentence(self) -> str:
        """Such as “the slope” or “SSE”."""
        return self.title if self.title[0].isupper() else f"the {self.title}"

    @property
    def name(self) -> str:
        if self.at is not None:
            word = "prediction" if self.quantity == "fitted" else self.quantity
            return f"{word}@{shortest(self.at) if ends_within(self.at, MAX_DIGITS) else self.at}"
        name = f"{self.quantity.removesuffix('s')}_{self.row}" if self.row else self.quantity
        return HELD_OUT * self.held_out + name

    @property
    def title(self) -> str:
        title = QUANTITIES[self.quantity].title
        if self.at is not None:
            word = title if self.quantity == "observed" else "prediction"
            return f"{word} at x = {typeset(self.name.partition('@')[2])}"
        if self.row:
            return f"{title} of {'test ' * self.held_out}point {self.row}"
        return "test " * self.held_out + title + "s" * self.is_list


@lru_cache(maxsize=4096)
def target(name: str) -> Target:
    """The target of a name that stands for one number or one list."""
    word, at_sign, place = name.partition("@")
    if at_sign and word in _AT_X:
        return Target(_AT_X[word], at=exact(place, f"The x value in {quoted(name)}"))
    bare = name.removeprefix(HELD_OUT)
    if match := _ONE_ROW.fullmatch(bare):
        quantity = "fitted" if match[1] == "fitted" else "residuals"
        if not int(match[2]):
            raise InputError(f"There is no {quoted(name)}: rows are counted from 1.")
        return Target(quantity, row=int(match[2]), held_out=bare != name)
    if name == "y_change" or (bare in _NAMES and (bare == name or applies_line(bare))):
        return Target(bare, held_out=bare != name)
    offers = (*_NAMES, EQUATION, "fitted_1", "residual_1", "prediction@X")
    raise InputError(f"{quoted(name)} is not a quantity.{did_you_mean(name, offers)}")


def targets(name: str) -> tuple[Target, ...]:
    """What one answer covers: an equation is a slope and an intercept."""
    return tuple(map(target, LINE if name == EQUATION else (name,)))
