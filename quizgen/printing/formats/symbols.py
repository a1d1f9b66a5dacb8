"""What the formula printers agree on."""

import unicodedata

from question_bank.formulas import tree

HAT, MACRON = "\N{COMBINING CIRCUMFLEX ACCENT}", "\N{COMBINING MACRON}"


def split_accent(symbol: tree.Symbol) -> tuple[str, str]:
    """A symbol's letters, and the hat or bar over them if there is one."""
    spelled = unicodedata.normalize("NFD", symbol.text)
    return (spelled[0], spelled[1]) if spelled[1:] in (HAT, MACRON) else (symbol.text, "")


def needs_dots(product: tree.Product) -> bool:
    """bx reads as a product, but bSxy does not."""
    return any(isinstance(factor, tree.Symbol) and factor.is_word for factor in product.factors)
