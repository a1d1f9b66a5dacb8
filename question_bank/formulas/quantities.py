"""The quantities of the compiled graph."""

from question_bank.formulas.compiled import (
    LINE,
    MEANS,
    MSE_BY_DIVISOR,
    POINT_INPUTS,
    QUANTITIES,
    SUMS,
)

__all__ = ["LINE", "MEANS", "MSE_BY_DIVISOR", "POINT_INPUTS", "QUANTITIES", "SUMS"]
