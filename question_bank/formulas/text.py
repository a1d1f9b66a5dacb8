"""Formulas as plain text."""

from typing import assert_never

from question_bank.formulas import tree
from question_bank.formulas.tree import Formula
from question_bank.numbers import typeset

_LOWERED_DIGITS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def formula_text(formula: Formula) -> str:
    """A formula that has its brackets already, on one line."""
    match formula:
        case tree.Number(text):
            return typeset(text)
        case tree.Symbol(text, subscript):
            return text + subscript.translate(_LOWERED_DIGITS)
        case tree.Sum((first, *rest)):
            return formula_text(first) + "".join(map(_later_term, rest))
        case tree.Sum():
            return "0"
        case tree.Product(factors):
            return _product(factors)
        case tree.Ratio(top, bottom):
            return f"{_grouped(top, tree.Sum)}/{_grouped(bottom, tree.Sum, tree.Product)}"
        case tree.Negative(inner):
            return "−" + formula_text(inner)
        case tree.Square(inner):
            return formula_text(inner) + "²"
        case tree.Root(inner):
            return "√" + _grouped(inner, tree.Sum, tree.Product)
        case tree.Size(inner):
            return f"|{formula_text(inner)}|"
        case tree.Total(inner):
            return "Σ" + formula_text(inner)
        case tree.Brackets(inner):
            return f"({formula_text(inner)})"
    assert_never(formula)


def _later_term(term: Formula) -> str:
    if isinstance(term, tree.Negative):
        return " − " + formula_text(term.inner)
    return " + " + formula_text(term)


def _product(factors: tuple[Formula, ...]) -> str:
    texts = [formula_text(factor) for factor in factors]
    # bx reads as a product, but bSxy and nx̄ȳ do not.
    needs_dots = all(isinstance(factor, tree.Symbol) for factor in factors) and (
        any(len(text) > 1 for text in texts)
    )
    return ("·" if needs_dots else "").join(texts)


def _grouped(formula: Formula, *loose: type[Formula]) -> str:
    text = formula_text(formula)
    return f"({text})" if isinstance(formula, (*loose, tree.Ratio, tree.Negative)) else text
