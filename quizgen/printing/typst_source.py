"""A document as Typst source. Every piece of text goes in as a string, never as markup."""

import unicodedata
from typing import assert_never

from question_bank.blocks import Equation
from question_bank.formulas import tree
from question_bank.formulas.tree import Formula
from question_bank.numbers import typeset
from quizgen.printing.document import Document, Layout
from quizgen.printing.pictures import picture
from quizgen.printing.plots import plot_svg
from quizgen.printing.templating import environment

_ESCAPES = {**dict.fromkeys(range(32), " "), ord("\n"): "\\n", ord("\\"): "\\\\", ord('"'): '\\"'}
_ACCENTS = {"\N{COMBINING CIRCUMFLEX ACCENT}": "hat", "\N{COMBINING MACRON}": "macron"}


def typst_source(document: Document, layout: Layout) -> str:
    template = environment().get_template("document.typ.j2")
    return template.render(
        document=document,
        layout=layout,
        s=string,
        strings=strings,
        math=equation,
        svg=plot_svg,
        picture=picture,
    )


def string(text: str) -> str:
    return f'"{text.translate(_ESCAPES)}"'


def strings(texts: tuple[str, ...]) -> str:
    return f"({''.join([string(text) + ',' for text in texts])})"


def equation(line: Equation) -> str:
    first, *rest = map(_formula, line.terms)
    return first + "".join(f" {a} {b}" for a, b in zip(line.relations, rest, strict=True))


def _formula(formula: Formula) -> str:
    match formula:
        case tree.Number(text):
            return string(shown) if "," in (shown := typeset(text)) else shown
        case tree.Symbol(_, subscript):
            return _letters(formula) + (f"_({' '.join(subscript)})" if subscript else "")
        case tree.Sum(terms):
            later = (
                ("" if isinstance(t, tree.Negative) else " + ") + _formula(t) for t in terms[1:]
            )
            return _formula(terms[0]) + "".join(later)
        case tree.Product(factors):
            has_word = any(isinstance(f, tree.Symbol) and f.is_word for f in factors)
            return (" dot " if has_word else " ").join(map(_formula, factors))
        case tree.Ratio(top, bottom):
            return f"frac({_formula(top)}, {_formula(bottom)})"
        case tree.Negative(inner):
            return " - " + _formula(inner)
        case tree.Square(inner):
            return _formula(inner) + "^2"
        case tree.Root(inner):
            return f"sqrt({_formula(inner)})"
        case tree.Size(inner):
            return f"abs({_formula(inner)})"
        case tree.Total(inner):
            return "Σ " + _formula(inner)
        case tree.Brackets(inner):
            return f"({_formula(inner)})"
    assert_never(formula)


def _letters(symbol: tree.Symbol) -> str:
    if symbol.is_word:
        return string(symbol.text)
    spelled = unicodedata.normalize("NFD", symbol.text)
    return f"{_ACCENTS[spelled[1]]}({spelled[0]})" if spelled[1:] else spelled
