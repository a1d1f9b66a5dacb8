"""A spreadsheet formula, read into a tree with a small grammar of our own."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from gmpy2 import mpq

from grader.reading.text import answer_text

_MOST_BRACKETS = 20
_TRUTH = r"(?P<truth>TRUE|FALSE)\b(?:\(\))?"
_FUNCTION = r"(?P<function>[A-Z][A-Z.]*) ?\("
_REFERENCE = (
    r"\$?(?P<first>[A-Z]{1,3})(?:\$?(?P<top>\d+))?"
    r"(?:\ ?:\ ?\$?(?P<last>[A-Z]{1,3})(?:\$?(?P<bottom>\d+))?)?(?![A-Z\d])"
)
_SHEET_NAME = re.compile(r"(?:'[^']*'|[A-Z]\w*)!")


class FormulaError(ValueError):
    """Text that is not a formula. The message is one sentence for the student."""

    def __init__(self, message: str = "") -> None:
        super().__init__(message or "Please type a whole formula, such as =AVERAGE(F1:F9).")


@dataclass(frozen=True)
class Number:
    value: mpq


@dataclass(frozen=True)
class Cell:
    name: str


@dataclass(frozen=True)
class Range:
    columns: tuple[str, str]
    top: int
    bottom: int | None  # None runs to the foot of the sheet


@dataclass(frozen=True)
class Call:
    """A function, or an operator, which is named by its sign."""

    name: str
    arguments: tuple["Node", ...]


@dataclass(frozen=True)
class Omitted:
    """An argument that is left to its default, as in LINEST(B:B, A:A, , TRUE)."""


Node: TypeAlias = Number | Cell | Range | Call | Omitted


def read_formula(text: str) -> Node:
    """The tree of a formula in any case, with or without =, $ signs and semicolons."""
    text = _SHEET_NAME.sub("", answer_text(text).upper()).removeprefix("=")
    if text.count("(") > _MOST_BRACKETS:
        raise FormulaError(f"Please type a formula with at most {_MOST_BRACKETS} brackets.")
    # A comma is a decimal mark wherever it cannot be separating arguments.
    marks = ".," if ";" in text or not re.search(r"[A-Z] ?\(", text) else "."
    token = rf"{_TRUTH}|{_FUNCTION}|{_REFERENCE}|(?P<number>\d*[{marks}]?\d+)|\S"
    parser = _Parser(list(re.finditer(token, text)))
    tree = parser.sum()
    if parser.tokens:
        raise FormulaError
    return tree


class _Parser:
    """As in a spreadsheet, a sign binds tighter than ^, and every operator works from the left."""

    def __init__(self, tokens: list[re.Match[str]]) -> None:
        self.tokens = tokens

    def sum(self) -> Node:
        return self._chain(("+", "-"), self._product)

    def _product(self) -> Node:
        return self._chain(("*", "/"), self._power)

    def _power(self) -> Node:
        return self._chain(("^",), self._signed)

    def _chain(self, signs: tuple[str, ...], operand: Callable[[], Node]) -> Node:
        tree = operand()
        while sign := self._take(*signs):
            tree = Call(sign, (tree, operand()))
        return tree

    def _signed(self) -> Node:
        is_negative = False
        while sign := self._take("+", "-"):
            is_negative ^= sign == "-"
        return Call("-", (Number(mpq(0)), self._atom())) if is_negative else self._atom()

    def _atom(self) -> Node:
        if self._take("("):
            return self._closed(self.sum())
        if not self.tokens:
            raise FormulaError
        token = self.tokens.pop(0)
        if token["number"]:
            return Number(mpq("0" + token["number"].replace(",", ".")))
        if token["truth"]:
            return Number(mpq(token["truth"] == "TRUE"))
        if token["function"]:
            arguments = [self.sum()]
            while self._take(",", ";"):
                arguments.append(Omitted() if self._is_next(",", ";", ")") else self.sum())
            return self._closed(Call(token["function"], tuple(arguments)))
        return _reference(token)

    def _closed(self, tree: Node) -> Node:
        # Spreadsheets supply a missing last bracket themselves.
        if self.tokens and not self._take(")"):
            raise FormulaError
        return tree

    def _take(self, *signs: str) -> str:
        return self.tokens.pop(0)[0] if self._is_next(*signs) else ""

    def _is_next(self, *signs: str) -> bool:
        return bool(self.tokens) and self.tokens[0][0] in signs


def _reference(token: re.Match[str]) -> Cell | Range:
    first, last, top, bottom = token.group("first", "last", "top", "bottom")
    if last and top and bottom:
        return Range((first, last), *sorted((int(top), int(bottom))))
    if last and not bottom:
        return Range((first, last), int(top or 1), None)
    if top and not last:
        return Cell(f"{first}{int(top)}")
    raise FormulaError
