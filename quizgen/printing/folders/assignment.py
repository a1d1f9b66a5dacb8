"""Printing an assignment into its folder: sheets for students, and keys apart from them."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from question_bank.blocks import Plot, flattened
from question_bank.quiz import Quiz
from question_bank.sheet import Sheet
from quizgen.assignment import EACH, KEYS, SHEETS
from quizgen.files.names import file_stem
from quizgen.printing.document import Document, Layout
from quizgen.printing.documents.keys import grid_document, solutions_document
from quizgen.printing.documents.sheets import sheets_document
from quizgen.printing.folders.print_record import PrintRecord
from quizgen.printing.folders.splitting import batches, by_section, section_suffixes
from quizgen.printing.folders.typesetting import THREADS, print_documents


class _Limits(NamedTuple):
    sheets: int  # the weight of one file
    keys: int
    typesetters: int


# Typst holds a whole document in memory, at about 0.12 MB for each unit of weight, and 0.18 with
# the working. A huge assignment takes much of our 500 MB itself, and leaves Typst less.
_USUAL_LIMITS = _Limits(sheets=3000, keys=1500, typesetters=THREADS)
_LIMITS_IF_HUGE = _Limits(sheets=1000, keys=500, typesetters=1)
_HUGE = 6000
_PLOT_WEIGHT = 3  # any other block weighs 1, and so does a part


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
    is_huge = sum(map(_weight, sheets)) > _HUGE
    limits = _LIMITS_IF_HUGE if is_huge else _USUAL_LIMITS
    class_files = list(_class_files(quiz, sheets, folder, limits))
    own_sheets = [_own_file(SHEETS, quiz, sheet, folder) for sheet in sheets]
    own_keys = [_own_file(KEYS, quiz, sheet, folder) for sheet in sheets]
    if only:
        wanted = [_own_file(name, quiz, only, folder) for name in (SHEETS, KEYS)]
    else:
        wanted = class_files + (own_sheets if each else [])
    documents = ((file.stem, file.compose(file.quiz, file.sheets)) for file in wanted)
    current = {file.stem for file in class_files + own_sheets + own_keys}

    def is_replaced(path: Path) -> bool:
        return path.with_suffix("") not in current and (not only or only.code in path.stem)

    record = PrintRecord(folder)
    try:
        written = print_documents(documents, layout, formats, limits.typesetters, record.write)
        record.remove(is_replaced)
    finally:
        record.save()
    return sorted(written, key=lambda path: (folder / KEYS in path.parents, path))


def _class_files(
    quiz: Quiz, sheets: Sequence[Sheet], folder: Path, limits: _Limits
) -> Iterator[_PrintFile]:
    sections = by_section(sheets, lambda sheet: sheet.student)
    for section, suffix in section_suffixes(sections).items():
        titled = replace(quiz, title=f"{quiz.title} ({section})") if section else quiz
        weight = max(map(_weight, sections[section]))
        # The solutions take longest to typeset, so they go first.
        for stem, compose, shown, limit in (
            (f"{KEYS}/solutions", solutions_document, quiz, limits.keys),
            (f"{SHEETS}/sheets", sheets_document, quiz, limits.sheets),
            (f"{KEYS}/grid", grid_document, titled, limits.sheets),
        ):
            for part, batch in batches(sections[section], weight, limit):
                yield _PrintFile(folder / f"{stem}{suffix}{part}", compose, shown, batch)


def _weight(sheet: Sheet) -> int:
    blocks = (block for each in (*sheet.problems, *sheet.parts) for block in flattened(each.blocks))
    return len(sheet.parts) + sum(_PLOT_WEIGHT if isinstance(b, Plot) else 1 for b in blocks)


def _own_file(subfolder: str, quiz: Quiz, sheet: Sheet, folder: Path) -> _PrintFile:
    stem = file_stem(sheet.student.display_name if sheet.student else "", sheet.code)
    compose = solutions_document if subfolder == KEYS else sheets_document
    return _PrintFile(folder / subfolder / EACH / stem, compose, quiz, [sheet])
