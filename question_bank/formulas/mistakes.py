"""The mistakes of the compiled graph."""

from question_bank.formulas.compiled import (
    DECIMAL_SLIP,
    EARLY_ROUNDING,
    MISTAKES,
    SIGN_LOST,
    WRONG_ROW,
)
from question_bank.formulas.graph import Mistake

__all__ = ["DECIMAL_SLIP", "EARLY_ROUNDING", "MISTAKES", "SIGN_LOST", "WRONG_ROW", "Mistake"]
