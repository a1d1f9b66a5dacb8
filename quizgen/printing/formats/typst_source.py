"""A document as Typst source. Every piece of text goes in as a string, never as markup."""

import re
from collections.abc import Iterable, Iterator
from typing import assert_never

from question_bank.blocks import Paragraph
from question_bank.formulas import tree
from question_bank.formulas.tree import Formula
from question_bank.numbers import typeset
from quizgen.printing.document import Document, Heading, Layout, Task, has_blanks
from quizgen.printing.documents.qr import link_of
from quizgen.printing.formats.symbols import HAT, MACRON, needs_dots, split_accent
from quizgen.printing.layout import pages
from quizgen.printing.layout.folding import FittedEquation, FittedGrid, FittedTable
from quizgen.printing.templating import render

_ACCENTS = {HAT: "hat", MACRON: "macron"}
# Typst never breaks a word, however far past the margin it runs.
_OVERLONG_WORD = re.compile(r"[0-9A-Za-z_À-ӿ]{25,}")


def typst_source(document: Document, layout: Layout) -> str:
    page = pages.page_of(document, layout)
    bodies = (
        "\n".join(_laid_out(list(pages.placed(booklet.items, page)), page))
        for booklet in document.booklets
    )
    return render(
        "document.typ.j2",
        document=document,
        page=page,
        margins=(pages.SIDE_MARGIN, pages.TOP_MARGIN, pages.BOTTOM_MARGIN),
        booklets=zip(document.booklets, bodies, strict=True),
        link_of=lambda booklet: link_of(booklet, document, layout, page.type_size),
        string=string,
        words=_words,
    )


def string(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'


def _words(text: str) -> str:
    return string(_OVERLONG_WORD.sub(lambda word: "\N{ZERO WIDTH SPACE}".join(word[0]), text))


def _array(values: Iterable[str]) -> str:
    return f"({''.join([value + ',' for value in values])})"


def _lengths(widths: Iterable[float], scale: float = 1) -> str:
    """Widths as they are measured in type that has been scaled."""
    return _array(f"{width / scale:.2f}em" for width in widths)


def _laid_out(placed: list[pages.Placed], page: pages.Page) -> Iterator[str]:
    placed.reverse()
    while placed:
        piece, indent, stays = placed.pop()
        body = _piece(piece)
        if (
            isinstance(piece, pages.Options)
            and placed
            and isinstance(placed[-1].piece, pages.Boxes)
        ):
            box, _, stays = placed.pop()
            body = f"choice({body}, {_piece(box)})"
        flags = f"{stays}, {_may_break(piece)}".lower()
        yield f"piece({_spacing(piece, page)}, {indent}em, {flags}, {body})"


def _spacing(piece: pages.Piece, page: pages.Page) -> str:
    match piece:
        case Heading():
            return "1.3em"
        case Task():
            return "1.1em"
        case FittedEquation() if page.is_compact:
            return "0.7em"
    return "0.9em"


def _may_break(piece: pages.Piece) -> bool:
    if isinstance(piece, FittedTable):
        return not piece.stays_whole
    if isinstance(piece, pages.Row):
        return any(_may_break(inner) for cell in piece.cells for inner in cell)
    return isinstance(piece, Paragraph | FittedGrid)


def _piece(piece: pages.Piece) -> str:
    match piece:
        case Heading(text, aside):
            return f"section({_words(text)}, {_words(aside)})"
        case Paragraph(text, small):
            return f"par(small({_words(text)}))" if small else f"par({_words(text)})"
        case Task(label, text, aside):
            return (
                f"prompt({pages.LABEL_WIDTH}em, {_words(label)}, {_words(text)}, {_words(aside)})"
            )
        case pages.Options(texts):
            return f"options({_array(map(_words, texts))})"
        case pages.Boxes(box, rows, width, above):
            sizes = f"{_array(map(str, rows))}, {width:.2f}em, {above:.2f}em"
            return f"boxes({_words(box.before)}, {_words(box.caption)}, {sizes})"
        case pages.Lines(count, caption):
            return f"lines({count}, {_words(caption)})"
        case pages.FittedPicture(drawn, width):
            return f"picture({string(drawn.svg)}, {string(drawn.alt)}, {width:.2f}em)"
        case FittedTable(table, widths, scale):
            body = (cell for row in table.rows for cell in row)
            cells = ", ".join(_array(map(_words, c)) for c in (table.headings, body, table.totals))
            style = "to-fill-in" if has_blanks(table) else "numbers"
            sizes = f"{_lengths(widths, scale)}, {piece.has_one_line_rows}".lower()
            return _scaled(f"{style}({sizes}, {cells})", scale)
        case FittedGrid(grid, widths, scale):
            headings = _array(map(_words, grid.headings))
            cells = _array(
                "cell({}, {})".format(_words(cell.lead), _words("\n".join(cell.lines)))
                for row in grid.rows
                for cell in row
            )
            return _scaled(f"words-table({_lengths(widths, scale)}, {headings}, {cells})", scale)
        case FittedEquation(equation, lines, scale):
            shown = (
                " ".join(f"{sign} {_formula(f)}" for sign, f in line).strip() for line in lines
            )
            folded = " \\ & quad zws ".join(shown)
            aligned = f"& {folded}" if len(lines) > 1 else folded
            return _scaled(f"formula({string(equation.text)}, ${aligned}$)", scale)
        case pages.Row(widths, columns):
            stacks = ("{" + "; ".join(map(_piece, column)) + "}" for column in columns)
            style = "beside-over-pages" if _may_break(piece) else "beside"
            style = "in-line" if piece.is_equations else style
            return f"{style}({_lengths(widths)}, {_array(stacks)})"
    assert_never(piece)


def _scaled(content: str, scale: float) -> str:
    return content if scale == 1 else f"text(size: {scale:.3f}em, {content})"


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
            return (" dot " if needs_dots(formula) else " ").join(map(_formula, factors))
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
    letters, accent = split_accent(symbol)
    if accent and letters.isalpha():
        return f"{_ACCENTS[accent]}({letters})"
    return letters if len(letters) == 1 and letters.isalpha() else string(symbol.text)
