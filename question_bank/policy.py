"""How a teacher wants answers marked. Unlike the sheets, this can change after they are printed."""

from typing import Annotated, Literal

from gmpy2 import mpq
from msgspec import Meta, Struct

from question_bank.limits import MAX_MARKS
from question_bank.numbers import exact

Share = Annotated[float, Meta(ge=0, le=1)]
Marks = Annotated[float, Meta(ge=0, le=MAX_MARKS)]
NotNegative = Annotated[float, Meta(ge=0, le=1e15)]


class Policy(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    # A tolerance replaces the rule of one unit in the last place. Honest rounding still counts.
    absolute_tolerance: NotNegative | None = None
    relative_tolerance: Share | None = None
    mse_divisor: Literal["n", "n-1", "n-2"] | None = None  # None keeps what the sheet says
    follow_through: Share = 1.0  # the share of a part's marks that each of these verdicts earns
    imprecise: Share = 0.5
    marks: dict[str, Marks] = {}  # by label, in place of those printed on the sheet
    void: tuple[str, ...] = ()  # the labels of parts that count for nothing

    def tolerance_at(self, key: mpq) -> mpq | None:
        """How far from a key the teacher allows, if they have said."""
        absolute, relative = self.absolute_tolerance, self.relative_tolerance
        if absolute is None and relative is None:
            return None
        return max(exact(absolute or 0, "tolerance"), exact(relative or 0, "tolerance") * abs(key))

    def marks_for(self, label: str, printed: float) -> float:
        return 0.0 if label in self.void else float(self.marks.get(label, printed))
