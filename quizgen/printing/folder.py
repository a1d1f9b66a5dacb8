"""Printing an assignment into its folder: sheets for students, and keys apart from them."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from question_bank.quiz import Quiz
from question_bank.sheet import Sheet
from quizgen.assignment import KEYS, SHEETS
from quizgen.files import file_stem, write_atomically
from quizgen.printing.document import Document, Layout
from quizgen.printing.keys import grid_document, solutions_document
from quizgen.printing.pdf import typeset
from quizgen.printing.sheets import sheets_document
from quizgen.printing.typst_source import typst_source

# Typst holds a whole document in memory, so a very large class is printed in several files.
_SHEET_PARTS_A_FILE = 2500
_KEY_PARTS_A_FILE = 250
_TYPESETTERS = 2


def print_assignment(
    quiz: Quiz, sheets: Sequence[Sheet], folder: Path, layout: Layout, each: bool
) -> list[Path]:
    return print_documents(_documents(quiz, sheets, folder, each), layout)


def print_documents(documents: Iterable[tuple[Path, Document]], layout: Layout) -> list[Path]:
    """Write each document at its path. One is typeset while the next is being written."""
    written = []
    running: list[Future[None]] = []
    with ThreadPoolExecutor(_TYPESETTERS) as typesetters:
        for stem, document in documents:
            written.append(stem.with_name(stem.name + ".pdf"))
            running.append(
                typesetters.submit(_write_pdf, written[-1], typst_source(document, layout))
            )
            if len(running) > _TYPESETTERS:
                running.pop(0).result()
        for job in running:
            job.result()
    return written


def _write_pdf(path: Path, source: str) -> None:
    write_atomically(path, typeset(source))


def _documents(
    quiz: Quiz, sheets: Sequence[Sheet], folder: Path, each: bool
) -> Iterator[tuple[Path, Document]]:
    for suffix, batch in _batches(sheets, _SHEET_PARTS_A_FILE):
        yield folder / SHEETS / f"sheets{suffix}", sheets_document(quiz, batch)
    for suffix, batch in _batches(sheets, _KEY_PARTS_A_FILE):
        yield folder / KEYS / f"solutions{suffix}", solutions_document(quiz, batch)
    for suffix, batch in _batches(sheets, _SHEET_PARTS_A_FILE):
        yield folder / KEYS / f"grid{suffix}", grid_document(quiz, batch)
    for sheet in sheets if each else ():
        stem = file_stem(sheet.student.display_name if sheet.student else "", sheet.code)
        yield folder / SHEETS / "each" / stem, sheets_document(quiz, [sheet])


def _batches(sheets: Sequence[Sheet], most_parts: int) -> Iterator[tuple[str, Sequence[Sheet]]]:
    size = max(most_parts // len(sheets[0].parts), 1)
    for number, start in enumerate(range(0, len(sheets), size), 1):
        yield f"-{number}" if number > 1 else "", sheets[start : start + size]
