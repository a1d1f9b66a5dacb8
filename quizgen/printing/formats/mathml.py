"""Formulas as MathML."""

from html import escape
from typing import assert_never

from question_bank.formulas import tree
from question_bank.formulas.tree import Formula
from question_bank.numbers import typeset
from quizgen.printing.formats.symbols import HAT, MACRON, needs_dots, split_accent

_ACCENTS = {HAT: "^", MACRON: "\N{OVERLINE}"}


def mathml(formula: Formula) -> str:
    """One element, for a formula that has its brackets already."""
    match formula:
        case tree.Number(text):
            return f"<mn>{escape(typeset(text))}</mn>"
        case tree.Symbol(_, ""):
            return _letters(formula)
        case tree.Symbol(_, subscript):
            tag = "mn" if subscript.isdigit() else "mi"
            return f"<msub>{_letters(formula)}<{tag}>{escape(subscript)}</{tag}></msub>"
        case tree.Sum(terms):
            return f"<mrow>{mathml(terms[0])}{''.join(map(_later_term, terms[1:]))}</mrow>"
        case tree.Product(factors):
            sign = "<mo>⋅</mo>" if needs_dots(formula) else "<mo>\N{INVISIBLE TIMES}</mo>"
            return f"<mrow>{sign.join(map(mathml, factors))}</mrow>"
        case tree.Ratio(top, bottom):
            return f"<mfrac>{mathml(top)}{mathml(bottom)}</mfrac>"
        case tree.Negative(inner):
            return f"<mrow><mo>−</mo>{mathml(inner)}</mrow>"
        case tree.Square(inner):
            return f"<msup>{mathml(inner)}<mn>2</mn></msup>"
        case tree.Root(inner):
            return f"<msqrt>{mathml(inner)}</msqrt>"
        case tree.Size(inner):
            return _fenced("|", inner, "|")
        case tree.Total(inner):
            return f'<mrow><mi mathvariant="normal">Σ</mi>{mathml(inner)}</mrow>'
        case tree.Brackets(inner):
            return _fenced("(", inner, ")")
    assert_never(formula)


def _fenced(opening: str, inner: Formula, closing: str) -> str:
    """Browsers leave a gap around a bracket that may stretch, so only one round a fraction may."""
    is_tall = any(isinstance(part, tree.Ratio) for part in tree.walk(inner))
    fence = f'<mo stretchy="{str(is_tall).lower()}">'
    return f"<mrow>{fence}{opening}</mo>{mathml(inner)}{fence}{closing}</mo></mrow>"


def _later_term(term: Formula) -> str:
    if isinstance(term, tree.Negative):
        return "<mo>−</mo>" + mathml(term.inner)
    return "<mo>+</mo>" + mathml(term)


def _letters(symbol: tree.Symbol) -> str:
    letters, accent = split_accent(symbol)
    shown = f"<mi>{escape(letters)}</mi>"
    if not accent:
        return shown
    # Marked as an accent, the bar would touch the letter in Chrome.
    return f'<mover>{shown}<mo stretchy="false">{_ACCENTS[accent]}</mo></mover>'
