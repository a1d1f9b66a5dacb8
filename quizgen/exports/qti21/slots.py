"""An item's boxes, and the variables that each one has."""

from enum import IntEnum
from typing import NamedTuple

from quizgen.exports.qti21.expressions import variable


class Standing(IntEnum):
    """How a box was marked, from the best to the worst."""

    CORRECT = 0
    FOLLOW_THROUGH = 1
    IMPRECISE = 2
    MISTAKEN = 3
    UNEXPLAINED = 4
    BLANK = 5


class Slot(NamedTuple):
    label: str
    position: int  # among the part's boxes

    def named(self, role: str) -> str:
        return f"{role}_{self.label}_{self.position + 1}"

    def option(self, letter: str) -> str:
        """No two options in an item may have the same identifier, even in different parts."""
        return self.named(f"OPTION_{letter}")

    @property
    def typed(self) -> str:
        return variable(self.named("RESPONSE"))

    @property
    def standing(self) -> str:
        return variable(self.named("STANDING"))
