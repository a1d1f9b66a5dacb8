"""How wide things are in print, in ems. Estimates cost far less than having Typst measure."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from question_bank.formulas import tree
from question_bank.formulas.tree import Formula
from question_bank.numbers import typeset

SIGN_WIDTH = 1.35  # +, − or =, with the space on each side
_LONGEST_WORD = 12  # a longer one is broken
_FORMULA_SPREAD = 1.15  # mathematical italic is wider than text
_WIDTHS = {
    **dict.fromkeys(" .,:;'’|!ijl", 0.28),
    **dict.fromkeys("()[]-²frtI", 0.35),
    **dict.fromkeys("=+−×≈<>", 0.58),
    **dict.fromkeys("mw%&", 0.82),
    **dict.fromkeys("MW@—", 1.0),
}


class Span(NamedTuple):
    """The least width that something can be folded to, and the most that it has a use for."""

    least: float
    most: float


@lru_cache(maxsize=4096)
def text_width(text: str) -> float:
    return sum(map(_character_width, text))


@lru_cache(maxsize=4096)
def text_span(text: str) -> Span:
    lines = text.split("\n")
    word = max(text_width(word) for line in lines for word in line.split(" "))
    return Span(min(word, _LONGEST_WORD), max(map(text_width, lines)))


def widest(spans: Iterable[Span], padding: float = 0) -> Span:
    least, most = zip(*spans, strict=True)
    return Span(max(least) + padding, max(most) + padding)


def shared_out(spans: Sequence[Span], room: float) -> list[float]:
    """Widths that fit the room. What is spare goes where it saves the most folding."""
    least, most = map(sum, zip(*spans, strict=True))
    if most <= room:
        return [span.most for span in spans]
    if least >= room:
        return [span.least * room / least for span in spans]
    spare = (room - least) / (most - least)
    return [span.least + (span.most - span.least) * spare for span in spans]


def formula_width(formula: Formula) -> float:
    match formula:
        case tree.Number(text):
            return text_width(typeset(text))
        case tree.Symbol(text, subscript):
            return text_width(text + subscript) * _FORMULA_SPREAD
        case tree.Sum(terms):
            return sum(map(formula_width, terms)) + SIGN_WIDTH * (len(terms) - 1)
        case tree.Product(factors):
            return sum(map(formula_width, factors)) + 0.2 * (len(factors) - 1)
        case tree.Ratio(top, bottom):
            return max(formula_width(top), formula_width(bottom)) + 0.3
        case tree.Square(inner):
            return formula_width(inner) + 0.45
        case _:
            return formula_width(formula.inner) + 0.85


def _character_width(character: str) -> float:
    if character in _WIDTHS:
        return _WIDTHS[character]
    if character.isupper():
        return 0.7
    if character.isascii():
        return 0.5
    if unicodedata.category(character) == "Mn":
        return 0
    return 1 if unicodedata.east_asian_width(character) in "WF" else 0.6
