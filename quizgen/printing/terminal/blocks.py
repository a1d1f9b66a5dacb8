"""Blocks as plain text."""

import textwrap
from collections.abc import Iterable, Iterator
from typing import assert_never

from question_bank.blocks import Beside, Block, Equation, Paragraph, Plot, Table

_WIDTH = 96


def as_text(blocks: Iterable[Block], indent: str = "  ") -> str:
    return "\n".join((indent + line).rstrip() for block in blocks for line in _lines(block))


def _lines(block: Block) -> Iterator[str]:
    match block:
        case Paragraph():
            yield from textwrap.wrap(block.text, _WIDTH, break_on_hyphens=False)
        case Equation():
            yield block.text
        case Table():
            yield from _table(block)
        case Plot():
            yield f"[{block.alt}]"
        case Beside():
            for inner in block.blocks:
                yield from _lines(inner)
        case _:
            assert_never(block)


def _table(table: Table) -> Iterator[str]:
    rows = [table.headings, *table.rows, *filter(None, [table.totals])]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["   ".join(map(str.rjust, row, widths)) for row in rows]
    rule = "─" * len(lines[0])
    body_end = 1 + len(table.rows)
    yield from (lines[0], rule, *lines[1:body_end], rule, *lines[body_end:])
