"""Formulas as they are written: nothing reordered, simplified or evaluated."""

from collections.abc import Callable, Iterator
from typing import TypeAlias

from msgspec import Struct


class _Node(Struct, frozen=True, tag=str.lower, omit_defaults=True):
    pass


class Number(_Node, frozen=True):
    text: str  # a plain ASCII decimal


class Symbol(_Node, frozen=True):
    text: str  # a letter, perhaps with a hat or bar, or a word such as SSE
    subscript: str = ""

    @property
    def is_word(self) -> bool:
        return sum(map(str.isalpha, self.text)) > 1


class Sum(_Node, frozen=True):
    terms: tuple["Formula", ...]  # a Negative term is subtracted


class Product(_Node, frozen=True):
    factors: tuple["Formula", ...]


class Ratio(_Node, frozen=True):
    top: "Formula"
    bottom: "Formula"


class _Wrapper(_Node, frozen=True):
    inner: "Formula"


class Negative(_Wrapper, frozen=True):
    pass


class Square(_Wrapper, frozen=True):
    pass


class Root(_Wrapper, frozen=True):
    pass


class Size(_Wrapper, frozen=True):
    """An absolute value."""


class Total(_Wrapper, frozen=True):
    """Σ: a sum over the rows."""


class Brackets(_Wrapper, frozen=True):
    pass


Formula: TypeAlias = (
    Number | Symbol | Sum | Product | Ratio | Negative | Square | Root | Size | Total | Brackets
)


def children(formula: Formula) -> tuple[Formula, ...]:
    match formula:
        case Number() | Symbol():
            return ()
        case Sum(parts) | Product(parts):
            return parts
        case Ratio(top, bottom):
            return top, bottom
        case _:
            return (formula.inner,)


def walk(formula: Formula) -> Iterator[Formula]:
    yield formula
    for child in children(formula):
        yield from walk(child)


def map_children(formula: Formula, change: Callable[[Formula], Formula]) -> Formula:
    match formula:
        case Number() | Symbol():
            return formula
        case Sum(parts) | Product(parts):
            return type(formula)(tuple(map(change, parts)))
        case Ratio(top, bottom):
            return Ratio(change(top), change(bottom))
        case _:
            return type(formula)(change(formula.inner))


def substitute(formula: Formula, lookup: Callable[[str], Formula]) -> Formula:
    """The formula with each symbol replaced by what `lookup` gives for its text."""
    if isinstance(formula, Symbol):
        return lookup(formula.text)
    return map_children(formula, lambda child: substitute(child, lookup))


def bracketed(formula: Formula) -> Formula:
    """The formula with the brackets and signs that a person writes, so printers need no rules."""
    match formula := map_children(formula, bracketed):
        case Number(text) if text.startswith("-"):
            return Negative(Number(text[1:]))
        case Negative(Sum() | Negative() as inner):
            return Negative(Brackets(inner))
        case Negative(Product((Negative() as first, *rest))):
            return Negative(Product((Brackets(first), *rest)))
        case Negative(Ratio(Product((Negative() as first, *rest)), bottom)):
            return Negative(Ratio(Product((Brackets(first), *rest)), bottom))
        case Sum(terms):
            return Sum(tuple(map(_with_sign_outside, terms)))
        case Product((first, *rest)):
            leading = Brackets(first) if isinstance(first, Sum) else first
            return Product((leading, *map(_as_later_factor, rest)))
        case Square(inner) if not isinstance(inner, Number | Symbol | Brackets):
            return Square(Brackets(inner))
        case Total(Sum() as inner):
            return Total(Brackets(inner))
    return formula


def _with_sign_outside(term: Formula) -> Formula:
    """Lets 6.7 + −0.9(4) print as 6.7 − 0.9(4)."""
    match term:
        case Product((Negative(size), *rest)):
            return Negative(Product((size, *rest)))
    return term


def _as_later_factor(factor: Formula) -> Formula:
    match factor:
        case Number() | Sum() | Negative():
            return Brackets(factor)
        case Square(Number() as base):
            return Square(Brackets(base))
    return factor
