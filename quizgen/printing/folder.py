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
from quizgen.printing.printers import PRINTERS, Finish
from quizgen.printing.sheets import sheets_document

# Typst holds a whole document in memory, so a very large class is printed in several files.
_SHEET_PARTS_A_FILE = 2500
_KEY_PARTS_A_FILE = 250
_TYPESETTERS = 2


def print_assignment(
    quiz: Quiz,
    sheets: Sequence[Sheet],
    folder: Path,
    layout: Layout,
    each: bool,
    formats: Sequence[str],
    only: Sheet | None = None,
) -> list[Path]:
    if only:
        stem = file_stem(only.student.display_name if only.student else "", only.code)
        documents = [
            (folder / SHEETS / "each" / stem, sheets_document(quiz, [only])),
            (folder / KEYS / "each" / stem, solutions_document(quiz, [only])),
        ]
        return print_documents(documents, layout, formats)
    return print_documents(_documents(quiz, sheets, folder, each), layout, formats)


def print_documents(
    documents: Iterable[tuple[Path, Document]], layout: Layout, formats: Sequence[str]
) -> list[Path]:
    """Write each document in each format, at its path with the format's ending added."""
    written = []
    running: list[Future[None]] = []
    with ThreadPoolExecutor(_TYPESETTERS) as typesetters:
        for stem, document in documents:
            for name in formats:
                written.append(stem.with_name(f"{stem.name}.{name}"))
                finish = PRINTERS[name](document, layout)
                running.append(typesetters.submit(_write, written[-1], finish))
                if len(running) > _TYPESETTERS:
                    running.pop(0).result()
        for job in running:
            job.result()
    return written


def _write(path: Path, finish: Finish) -> None:
    write_atomically(path, finish())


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
