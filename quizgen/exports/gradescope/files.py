"""The lines of whatever a student saved their answers in."""

import zlib
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from xml.etree import ElementTree
from zipfile import BadZipFile, ZipFile

from striprtf.striprtf import rtf_to_text

from question_bank.errors import InputError, quoted
from quizgen.classroom.responses.response_columns import PartFinder
from quizgen.exports.gradescope.word_text import word_text
from quizgen.files.text import decode
from quizgen.tables.reading import read_grids

MAX_FILES = 20
MAX_BYTES = 1_000_000
MAX_WORD_BYTES = 5_000_000  # of its text, with the markup, once that is unpacked
_TABLES = (".csv", ".tsv", ".xlsx", ".xls", ".ods")
# What a damaged zip, or damaged XML in it, can raise.
_DAMAGE = (BadZipFile, EOFError, LookupError, ElementTree.ParseError, zlib.error, RuntimeError)
_SAVE_AS_TEXT = "Type your answers in a plain text file, such as answers.txt, and submit that."


def submitted_files(folder: Path) -> list[Path]:
    """All but what an operating system or an editor leaves beside a file."""
    files = [
        path
        for path in sorted(folder.rglob("*"))
        if path.is_file()
        and not path.is_symlink()
        and not any(n.startswith((".", "__MACOSX", "~$")) for n in path.relative_to(folder).parts)
    ]
    if len(files) > MAX_FILES:
        raise InputError(
            f"There are {len(files):,} files, and the limit is {MAX_FILES}. "
            "Submit only the one with your answers."
        )
    return files


def lines_of(path: Path, finder: PartFinder) -> list[str]:
    name, suffix = quoted(path.name), path.suffix.lower()
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"{name} is larger than {MAX_BYTES / 1e6:g} MB. {_SAVE_AS_TEXT}")
    if suffix in _TABLES:
        text = _table_text(path, finder)
    elif suffix == ".docx":
        text = _word_text(path, finder)
    else:
        text = _plain_text(path.read_bytes())
    if text is None:
        raise InputError(f"{name} cannot be read as text. {_SAVE_AS_TEXT}")
    return text.splitlines()


def _table_text(path: Path, finder: PartFinder) -> str | None:
    grids = [[row.cells for row in grid.rows] for grid in read_grids(path)]
    is_cut = any(any(row[1:]) and "=" in row[0] for rows in grids for row in rows)
    if is_cut and path.suffix.lower() == ".csv":
        # These are lines such as “1a = 0,9”, and not rows at all.
        return _plain_text(path.read_bytes())
    return "\n".join(line for rows in grids for line in _table_lines(rows, finder))


def _plain_text(content: bytes) -> str | None:
    decoded = None if content.startswith(b"%PDF") else decode(content)
    if decoded is None or "\0" in decoded.text:
        return None
    # A Mac's TextEdit saves rich text unless it is told not to.
    if not decoded.text.startswith("{\\rtf"):
        return decoded.text
    try:
        return str(rtf_to_text(decoded.text, errors="replace"))  # type: ignore[no-untyped-call]
    except (ValueError, LookupError, TypeError):
        return None


def _word_text(path: Path, finder: PartFinder) -> str | None:
    try:
        with ZipFile(path) as archive, archive.open("word/document.xml") as document:
            xml = document.read(MAX_WORD_BYTES + 1)
        if len(xml) > MAX_WORD_BYTES:
            size = f"{MAX_WORD_BYTES / 1e6:g} MB"
            raise InputError(f"{quoted(path.name)} unpacks to more than {size}. {_SAVE_AS_TEXT}")
        return word_text(ElementTree.fromstring(xml), partial(_table_lines, finder=finder))
    except _DAMAGE:
        return None


def _table_lines(rows: Sequence[Sequence[str]], finder: PartFinder) -> Iterator[str]:
    """A row for each part or, under a row of headings, a column for each."""
    if len(rows) == 2 and sum(bool(finder.label(cell)) for cell in rows[0]) > 1:
        rows = [(finder.label(top) or top, cell) for top, cell in zip(*rows, strict=False)]
    for row in rows:
        first, *rest = [cell for cell in row if cell] or [""]
        yield f"{first}{', ' if '=' in first else ' = '}{', '.join(rest)}" if rest else first
