"""Printing an assignment into its folder: sheets for students, and keys apart from them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import count
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from question_bank.labels import every_part
from question_bank.quiz import Quiz
from question_bank.sheet import Sheet
from quizgen.assignment import KEYS, SHEETS
from quizgen.files import file_stem, write_atomically
from quizgen.printing.document import Document, Layout
from quizgen.printing.documents.keys import grid_document, solutions_document
from quizgen.printing.documents.sheets import sheets_document
from quizgen.printing.folders.print_record import record_and_tidy
from quizgen.printing.printers import PRINTERS, Finish

EACH = "each"


class _Limits(NamedTuple):
    sheet_parts: int  # in one file
    key_parts: int
    typesetters: int


# Typst holds a whole document in memory, at about 0.25 MB for each part of a question, and 0.35
# with its working. A huge assignment takes much of our 500 MB itself, and leaves Typst less.
_USUAL_LIMITS = _Limits(sheet_parts=1500, key_parts=750, typesetters=2)
_LIMITS_IF_HUGE = _Limits(sheet_parts=500, key_parts=250, typesetters=1)
_HUGE = 3000  # parts
_LONG_DOCUMENT = 600  # items


class _PrintFile(NamedTuple):
    stem: Path
    compose: Callable[[Quiz, Sequence[Sheet]], Document]
    quiz: Quiz
    sheets: Sequence[Sheet]


def print_assignment(
    quiz: Quiz,
    sheets: Sequence[Sheet],
    folder: Path,
    layout: Layout,
    each: bool,
    formats: Sequence[str],
    only: Sheet | None = None,
) -> list[Path]:
    """Print each section's sheets and keys, or else `only` one sheet and its key."""
    is_huge = sum(len(sheet.parts) for sheet in sheets) > _HUGE
    limits = _LIMITS_IF_HUGE if is_huge else _USUAL_LIMITS
    class_files = list(_class_files(quiz, sheets, folder, limits))
    own_sheets = [_own_file(SHEETS, quiz, sheet, folder) for sheet in sheets]
    own_keys = [_own_file(KEYS, quiz, sheet, folder) for sheet in sheets]
    if only:
        wanted = [_own_file(name, quiz, only, folder) for name in (SHEETS, KEYS)]
    else:
        wanted = class_files + (own_sheets if each else [])
    documents = ((file.stem, file.compose(file.quiz, file.sheets)) for file in wanted)
    written = print_documents(documents, layout, formats, limits.typesetters)
    current = {file.stem for file in class_files + own_sheets + own_keys}

    def is_replaced(path: Path) -> bool:
        return path.with_suffix("") not in current and (not only or only.code in path.stem)

    record_and_tidy(folder, written, is_replaced)
    return sorted(written, key=lambda path: (folder / KEYS in path.parents, path))


def print_documents(
    documents: Iterable[tuple[Path, Document]],
    layout: Layout,
    formats: Sequence[str],
    threads: int = _USUAL_LIMITS.typesetters,
) -> list[Path]:
    """Write each document in each format, at its path with the format's ending added."""
    written = []
    running: list[Future[None]] = []
    with ThreadPoolExecutor(threads) as typesetters:
        for stem, document in documents:
            # A long document needs all the memory that we allow, so it is typeset alone.
            is_long = sum(len(booklet.items) for booklet in document.booklets) > _LONG_DOCUMENT
            for name in formats:
                written.append(stem.with_name(f"{stem.name}.{name}"))
                finish = PRINTERS[name](document, layout)
                _wait(running, 0 if is_long else threads)
                running.append(typesetters.submit(_write, written[-1], finish))
                _wait(running, 0 if is_long else threads)
        _wait(running, 0)
    return written


def _wait(running: list[Future[None]], most: int) -> None:
    while len(running) > most:
        running.pop(0).result()


def _write(path: Path, finish: Finish) -> None:
    write_atomically(path, finish())


def section_suffixes(sections: Iterable[str | None]) -> dict[str | None, str]:
    """What to add to a file's name for each section: "-7A", and nothing for no section.

    Sections that clean to the same letters are numbered, in the order that they first come.
    """
    suffixes: dict[str | None, str] = {}
    taken: set[str] = set()
    for section in dict.fromkeys(sections):
        plain = f"-{file_stem(section) or 'section'}" if section else ""
        numbered = (plain if number == 1 else f"{plain}_{number}" for number in count(1))
        suffixes[section] = next(s for s in numbered if s.casefold() not in taken)
        taken.add(suffixes[section].casefold())
    return suffixes


def _class_files(
    quiz: Quiz, sheets: Sequence[Sheet], folder: Path, limits: _Limits
) -> Iterator[_PrintFile]:
    sections: dict[str | None, list[Sheet]] = {}
    for sheet in sheets:
        section = sheet.student.section if sheet.student else None
        sections.setdefault(section or None, []).append(sheet)
    for section, suffix in section_suffixes(sections).items():
        titled = replace(quiz, title=f"{quiz.title} ({section})") if section else quiz
        # The solutions take longest to typeset, so they go first.
        for stem, compose, shown, most_parts in (
            (f"{KEYS}/solutions", solutions_document, quiz, limits.key_parts),
            (f"{SHEETS}/sheets", sheets_document, quiz, limits.sheet_parts),
            (f"{KEYS}/grid", grid_document, titled, limits.sheet_parts),
        ):
            for part, batch in _batches(sections[section], most_parts):
                yield _PrintFile(folder / f"{stem}{suffix}{part}", compose, shown, batch)


def _own_file(subfolder: str, quiz: Quiz, sheet: Sheet, folder: Path) -> _PrintFile:
    stem = file_stem(sheet.student.display_name if sheet.student else "", sheet.code)
    compose = solutions_document if subfolder == KEYS else sheets_document
    return _PrintFile(folder / subfolder / EACH / stem, compose, quiz, [sheet])


def _batches(sheets: Sequence[Sheet], most_parts: int) -> Iterator[tuple[str, Sequence[Sheet]]]:
    size = max(most_parts // len(every_part(sheets)), 1)
    for number, start in enumerate(range(0, len(sheets), size), 1):
        yield f"_part{number}" if number > 1 else "", sheets[start : start + size]
