"""The formats. A printer's library is imported only when that format is asked for."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from quizgen.printing.document import Document, Layout

# What is left of a job once Python has done its share, so that a thread can finish it.
Finish: TypeAlias = Callable[[], bytes]


def _pdf(document: Document, layout: Layout) -> Finish:
    from quizgen.printing.formats.pdf import typeset
    from quizgen.printing.formats.typst_source import typst_source

    return partial(typeset, typst_source(document, layout))


def _html(document: Document, layout: Layout) -> Finish:
    from quizgen.printing.formats.html import html

    return html(document, layout).encode


def _word(document: Document, layout: Layout) -> Finish:
    from quizgen.printing.formats.word import word_file

    return word_file(document, layout).packed


PRINTERS = {"pdf": _pdf, "html": _html, "docx": _word}
