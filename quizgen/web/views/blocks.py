"""Blocks in a page, printed by the macros that print an HTML worksheet."""

import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache

from markupsafe import Markup

from quizgen.printing.document import Item
from quizgen.printing.formats.html import item_printer
from quizgen.printing.layout.folding import fitted_tables, steps

_EQUATION_ROOM, _TABLE_ROOM = 18, 40  # ems; a table that is still too wide scrolls
# The content security policy forbids inline styles. Text cannot match, as its quotes are escaped.
_FIGURE_WIDTH = re.compile(r' style="--width: (\d+)[^"]*"')
_INLINE_STYLE = re.compile(r' style="[^"]*"')


def shown(items: Iterable[Item]) -> Markup:
    return Markup("".join(map(_shown, items)))


@lru_cache(maxsize=8192)
def _shown(item: Item) -> str:
    return _INLINE_STYLE.sub("", _FIGURE_WIDTH.sub(r' data-width="\1"', _printer()(item)))


@cache
def _printer() -> Callable[[Item], str]:
    return item_printer(
        lambda equation: steps(equation, _EQUATION_ROOM),
        lambda table: [fitted.table for fitted in fitted_tables(table, _TABLE_ROOM)],
    )
