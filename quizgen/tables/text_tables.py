"""Rows from CSV and other separated text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from msgspec import Struct

from question_bank.errors import InputError
from quizgen.files.text import decode
from quizgen.tables.rows import (
    UNCLOSED_QUOTE,
    Row,
    UnclosedCell,
    check_cell_count,
    filled_rows,
    too_many_rows,
)

# The comma loses a tie, because it is also found inside names and numbers.
_SEPARATORS = "\t;|,"
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*[\r\n]+', re.IGNORECASE)
_OTHER_FORMAT = re.compile(r'\s*(%PDF|\{\\rtf|<[!?a-zA-Z]|\[?\s*\{\s*")')
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x19]")
# A spreadsheet may save its whole million rows, nearly all of them blank.
_MAX_LINES = 2_000_000
_MOST_UNCLOSED = 10  # each can cost a pass through the whole file


class TextForm(Struct, frozen=True):
    """How a text table was saved, so that it can be written back in the same way."""

    separator: str
    encoding: str  # a Python codec, which writes a byte-order mark if the file had one
    line_end: str
    quotes_all: bool


def read_text_rows(
    content: bytes, file_name: str, keeps_unclosed: bool = False
) -> tuple[tuple[Row, ...], TextForm]:
    text, encoding = _decode(content, file_name)
    csv.field_size_limit(max(csv.field_size_limit(), len(text) + 2))  # the file has its own limit
    if max(text.count("\n"), text.count("\r")) > _MAX_LINES:
        raise too_many_rows(file_name)
    declared = _SEPARATOR_LINE.match(text)
    # Excel hides a sep= line, so it has no row number.
    lines = io.StringIO(text[declared.end() :] if declared else text, newline="").readlines()
    longest = max(lines, key=len, default="")
    check_cell_count(max(map(longest.count, _SEPARATORS)), file_name)  # before it is cut up
    separator = (
        declared[1]
        if declared and declared[1] not in '" \r'
        else max(_SEPARATORS, key=lambda candidate: _rows_alike(lines[:200], candidate))
    )
    first = lines[0] if lines else ""
    form = TextForm(
        separator,
        encoding,
        line_end=first[len(first.rstrip("\r\n")) :] or "\n",
        quotes_all=all(re.fullmatch(r'".*"', cell) for cell in first.strip().split(separator)),
    )
    records = _records(lines, separator, file_name, _MOST_UNCLOSED if keeps_unclosed else 0)
    return filled_rows(records, file_name), form


def _decode(content: bytes, file_name: str) -> tuple[str, str]:
    text, encoding = decode(content) or ("", "")
    start = text[:4000]
    is_binary = len(_CONTROL_CHARACTER.findall(start)) > len(start) / 20
    if not encoding or is_binary or _OTHER_FORMAT.match(start):
        raise InputError(
            f"{file_name} is not a table, or is in an unusual encoding; "
            "save it as “CSV UTF-8” or as XLSX."
        )
    return text, encoding


def _rows_alike(lines: list[str], separator: str) -> int:
    """How many rows the separator cuts into the same number of cells."""
    widths: Counter[int] = Counter()
    with suppress(csv.Error):  # reported, with its row, when the rows are read
        for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True):
            widths[len(cells)] += len(cells) > 1
    return max(widths.values(), default=0)


def _records(
    lines: list[str], separator: str, file_name: str, most_unclosed: int
) -> Iterator[tuple[str, ...]]:
    lines = [*lines, "\n"]  # so that a quote left open in the last row swallows a line too
    read = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    rows_read = lines_read = 0
    for unclosed in range(most_unclosed + 1):
        start, reader = lines_read, read(lines[lines_read:])
        with suppress(csv.Error):
            for cells in reader:
                end = start + reader.line_num
                # A stray quote is harmless within a line, so only longer rows are held to rules.
                if end > lines_read + 1:
                    next(read(lines[lines_read:end], strict=True))
                rows_read, lines_read = rows_read + 1, end
                yield tuple(map(str.strip, cells))
            return
        if unclosed == most_unclosed or not rows_read:
            raise InputError(f"{file_name}, row {rows_read + 1}: {UNCLOSED_QUOTE}.")
        *whole, rest = next(read([lines[lines_read]]))
        rows_read, lines_read = rows_read + 1, lines_read + 1
        yield *map(str.strip, whole), UnclosedCell(rest.strip() or '"')
