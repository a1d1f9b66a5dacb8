"""Formulas as Office Math, which Word and LibreOffice can edit."""

from collections.abc import Iterable
from html import escape
from typing import assert_never

from question_bank.formulas import tree
from question_bank.formulas.tree import Formula
from question_bank.numbers import typeset
from quizgen.printing.formats.symbols import HAT, MACRON, needs_dots, split_accent
from quizgen.printing.layout.folding import Step

_ACCENTS = {HAT: HAT, MACRON: "\N{COMBINING OVERLINE}"}
_FONT = '<w:rFonts w:ascii="Cambria Math" w:hAnsi="Cambria Math"/>'


def omml(line: Iterable[Step], points: float) -> str:
    shown = ""
    for sign, formula in line:
        if sign and not shown:
            shown = _upright(" ")  # LibreOffice takes a sign with nothing before it for an error
        shown += (_run(sign) if sign else "") + _formula(formula)
    return f"<m:oMath>{shown}</m:oMath>".replace(_FONT, f'{_FONT}<w:sz w:val="{int(points * 2)}"/>')


def _formula(formula: Formula) -> str:
    match formula:
        case tree.Number(text):
            return _run(typeset(text))
        case tree.Symbol(_, ""):
            return _letters(formula)
        case tree.Symbol(_, subscript):
            return (
                f"<m:sSub><m:e>{_letters(formula)}</m:e><m:sub>{_run(subscript)}</m:sub></m:sSub>"
            )
        case tree.Sum(terms):
            later = (
                ("" if isinstance(t, tree.Negative) else _run("+")) + _formula(t) for t in terms[1:]
            )
            return _formula(terms[0]) + "".join(later)
        case tree.Product(factors):
            return (_run("⋅") if needs_dots(formula) else "").join(map(_formula, factors))
        case tree.Ratio(top, bottom):
            return f"<m:f><m:num>{_formula(top)}</m:num><m:den>{_formula(bottom)}</m:den></m:f>"
        case tree.Negative(inner):
            return _run("−") + _formula(inner)
        case tree.Square(inner):
            return f"<m:sSup><m:e>{_formula(inner)}</m:e><m:sup>{_run('2')}</m:sup></m:sSup>"
        case tree.Root(inner):
            no_degree = '<m:radPr><m:degHide m:val="1"/></m:radPr><m:deg/>'
            return f"<m:rad>{no_degree}<m:e>{_formula(inner)}</m:e></m:rad>"
        case tree.Size(inner):
            bars = '<m:dPr><m:begChr m:val="|"/><m:endChr m:val="|"/></m:dPr>'
            return f"<m:d>{bars}<m:e>{_formula(inner)}</m:e></m:d>"
        case tree.Total(inner):
            return _upright("Σ") + _formula(inner)
        case tree.Brackets(inner):
            return f"<m:d><m:e>{_formula(inner)}</m:e></m:d>"
    assert_never(formula)


def _letters(symbol: tree.Symbol) -> str:
    letters, accent = split_accent(symbol)
    if not accent:
        return _upright(letters) if symbol.is_word else _run(letters)
    over = f'<m:accPr><m:chr m:val="{_ACCENTS[accent]}"/></m:accPr>'
    return f"<m:acc>{over}<m:e>{_run(letters)}</m:e></m:acc>"


def _run(text: str, properties: str = "") -> str:
    shown = f'<m:t xml:space="preserve">{escape(text)}</m:t>'
    return f"<m:r>{properties}<w:rPr>{_FONT}</w:rPr>{shown}</m:r>"


def _upright(text: str) -> str:
    return _run(text, "<m:rPr><m:nor/></m:rPr>")
