"""How large a zipped workbook is once it is open.

The library lays out every cell up to the last filled one, each with its own copy of its text, so
a file of 2 KB can fill a computer's memory. This looks before the library does.
"""

import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterator

from question_bank.errors import InputError
from quizgen.tables.rows import check_cell_count, column_number

MAX_UNPACKED_MB = 250

# An empty cell that is only formatted closes its own tag, and costs nothing.
_XLSX_CELL = re.compile(
    rb"""<(?:\w+:)?c\s(?>[^<>]*?\br=["'])([A-Z]{1,7})(\d{1,10})[^<>]*+(?<!/)>"""
)
_XLSX_TEXT = re.compile(rb"<(?:\w+:)?si\b")
_XLSX_USE_OF_TEXT = re.compile(rb"""t=["']s["'][^<>]{0,80}>\s*<(?:\w+:)?v>(\d{1,10})<""")
_ODS_TAG = re.compile(rb"<table:(table-row|(?:covered-)?table-cell|table)[\s/>]([^<>]*)")
_ODS_REPEATS = re.compile(rb"""-repeated=["'](\d{1,10})""")


def check_size(content: bytes, file_name: str) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        size = sum(member.file_size for member in archive.infolist())
        _check_unpacked_size(size, file_name)
        cell_count, text_sizes, uses = 0, [], Counter[bytes]()
        for name, xml in _xml_members(archive):
            if name == "content.xml":
                cell_count, repeated_size = _ods_size(xml)
                size += repeated_size
            elif name.endswith("sharedstrings.xml"):
                text_sizes = list(map(len, _XLSX_TEXT.split(xml)[1:]))
            else:
                cell_count += _xlsx_cell_count(xml)
                uses.update(use[1] for use in _XLSX_USE_OF_TEXT.finditer(xml))
    check_cell_count(cell_count, file_name)
    size += sum(text_sizes[int(i)] * times for i, times in uses.items() if int(i) < len(text_sizes))
    _check_unpacked_size(size, file_name)


def _check_unpacked_size(size: int, file_name: str) -> None:
    if size > MAX_UNPACKED_MB * 2**20:
        raise InputError(
            f"{file_name} unpacks to more than {MAX_UNPACKED_MB} MB, which is the limit."
        )


def _xml_members(archive: zipfile.ZipFile) -> Iterator[tuple[str, bytes]]:
    for member in archive.infolist():
        if (name := member.filename.lower()).endswith(".xml"):
            with archive.open(member) as file:
                yield name, file.read(member.file_size + 1)


def _xlsx_cell_count(xml: bytes) -> int:
    """From A1 to the last row and column that hold anything."""
    columns, rows = set(), set()
    for cell in _XLSX_CELL.finditer(xml):
        columns.add(cell[1])
        rows.add(cell[2])
    width = max((column_number(letters.decode()) + 1 for letters in columns), default=0)
    return width * max(map(int, rows), default=0)


def _ods_size(xml: bytes) -> tuple[int, int]:
    """The cells of all the sheets, counted in the same way, and the bytes that repeats add."""
    earlier_cells = added_bytes = height = width = row = column = 0
    row_repeats = copies = position = 1
    for tag in _ODS_TAG.finditer(xml):
        added_bytes += (copies - 1) * (tag.start() - position)
        copies, position = 1, tag.start()
        repeats = int(found[1]) if (found := _ODS_REPEATS.search(tag[2])) else 1
        if tag[1] == b"table":
            earlier_cells += height * width
            height = width = row = 0
        elif tag[1] == b"table-row":
            row, column, row_repeats = row + repeats, 0, repeats
        else:
            column += repeats
            if b"value" in tag[2] or b"formula" in tag[2]:
                height, width, copies = row, max(width, column), max(row_repeats * repeats, 1)
    return earlier_cells + height * width, added_bytes + (copies - 1) * (len(xml) - position)
