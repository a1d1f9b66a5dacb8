"""The letters that a course uses for its line."""

from enum import StrEnum

from question_bank.formulas import tree
from question_bank.formulas.tree import Formula, Symbol

X = Symbol("x")
Y_HAT = Symbol("ŷ")


class Notation(StrEnum):
    A_BX = "a+bx"
    MX_C = "mx+c"
    AX_B = "ax+b"
    B0_B1X = "b0+b1x"

    @property
    def letters(self) -> dict[str, Symbol]:
        slope, intercept = {
            Notation.A_BX: (Symbol("b"), Symbol("a")),
            Notation.MX_C: (Symbol("m"), Symbol("c")),
            Notation.AX_B: (Symbol("a"), Symbol("b")),
            Notation.B0_B1X: (Symbol("b", "1"), Symbol("b", "0")),
        }[self]
        return {"slope": slope, "intercept": intercept}

    @property
    def slope_first(self) -> bool:
        return self in (Notation.MX_C, Notation.AX_B)

    def in_order(self, intercept: Formula, slope_term: Formula) -> Formula:
        return tree.Sum((slope_term, intercept) if self.slope_first else (intercept, slope_term))

    def general_line(self) -> Formula:
        return self.in_order(self.letters["intercept"], tree.Product((self.letters["slope"], X)))

    def line(self, slope: str, intercept: str) -> Formula:
        """The right-hand side of a line as it is written: never 1x, 0x or + 0."""
        slope_term: Formula = tree.Product((tree.Number(slope), X))
        if abs(float(slope)) == 1:
            slope_term = tree.Negative(X) if slope.startswith("-") else X
        if not float(slope):
            return tree.bracketed(tree.Number(intercept))
        if not float(intercept):
            return tree.bracketed(slope_term)
        return tree.bracketed(self.in_order(tree.Number(intercept), slope_term))
