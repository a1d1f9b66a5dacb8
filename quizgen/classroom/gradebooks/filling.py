"""Placing marks in a gradebook's rows, with notes on what the upload will and will not change."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from gmpy2 import mpq
from msgspec import Struct

from question_bank.errors import InputError, quoted
from question_bank.numbers import exact, rounded
from question_bank.student import Student, comparable
from question_bank.words import counted, first_of
from quizgen.classroom.gradebooks.download import (
    Download,
    Item,
    choose_item,
    listed_items,
    read_download,
)
from quizgen.classroom.gradebooks.student_rows import find_rows
from quizgen.classroom.gradebooks.upload import PLACES, Upload, written_mark
from quizgen.files.names import file_stem
from quizgen.tables.rows import Row

_MOST_NAMES_LISTED = 10
_EXCUSED = "they are excused from it"
_NOT_TO_BE_GRADED = dict.fromkeys(("ex", "excused", "exempt", "exempted"), _EXCUSED) | {
    "n/a": "it is not assigned to them, or their grade is hidden"
}


class Mark(Struct, frozen=True):
    student: Student
    score: float
    out_of: float


class FilledGradebook(Struct, frozen=True):
    file_name: str
    content: bytes
    notes: tuple[str, ...]  # for the teacher; the last says how to upload the file


def fill_gradebook(
    path: Path,
    title: str,
    marks: Sequence[Mark],
    column: str | None = None,
    maximum: float | None = None,
) -> FilledGradebook:
    """The upload for a download. `maximum` is the column's, where the download does not give it."""
    download = read_download(path)
    item = choose_item(download, title, column)
    if not (marks := [mark for mark in marks if mark.out_of > 0]):
        raise InputError(f"There are no marks to put in {download.table.source}.")
    stated = _stated_maximum(download, item, maximum)
    out_of = stated or max(_out_of(mark) for mark in marks)
    found = find_rows(download, [mark.student for mark in marks])
    upload = Upload(download, [row for row in found if isinstance(row, Row)])
    placed: list[tuple[Row, mpq]] = []
    left_out: list[str] = []
    for mark, row in zip(marks, found, strict=True):
        value = exact(mark.score, "A score") / _out_of(mark) * out_of
        reason = row if isinstance(row, str) else _protected(row, item) or upload.obstacle(row)
        if reason:
            shown = f"{written_mark(value)} out of {written_mark(out_of)}"
            left_out.append(f"{_who(mark.student)} ({shown}): {reason}")
        elif isinstance(row, Row):
            placed.append((row, value))
    if not placed:
        source, why = download.table.source, left_out[0]
        raise InputError(f"None of the marks can go in {source}. The first is for {why}.")
    placed.sort(key=lambda entry: entry[0].number)
    platform = download.platform
    heading = item.heading if item else platform.new_heading.format(title=" ".join(title.split()))
    notes = (
        *_column_notes(download, item, title, len(placed), out_of),
        *_scale_notes(download, item, marks, out_of, is_stated=stated is not None),
        *_replacement_notes(download, item, placed),
        *(f"Left out {why}." for why in left_out),
        *_unmarked_notes(download, found),
        platform.upload_advice.format(key=quoted(upload.key_heading), column=quoted(heading, 80)),
    )
    return FilledGradebook(
        file_stem("gradebook", "upload" if platform.keys else "marks") + upload.suffix,
        upload.content(heading, placed, new_maximum=None if item else out_of),
        notes,
    )


def _out_of(mark: Mark) -> mpq:
    return exact(mark.out_of, "A total")


def _stated_maximum(download: Download, item: Item | None, given: float | None) -> mpq | None:
    theirs = download.maximum_of(item) if item else None
    if given is None:
        return theirs
    if (ours := exact(given, "The column's maximum")) <= 0:
        raise InputError("The column's maximum must be more than 0.")
    if item and theirs and theirs != ours:
        raise InputError(
            f"{download.table.source} says that {quoted(item.title)} is out of "
            f"{written_mark(theirs)}, not {written_mark(ours)}."
        )
    return ours


def _protected(row: Row, item: Item | None) -> str | None:
    return _NOT_TO_BE_GRADED.get(comparable(row.cell(item.column))) if item else None


def _grade_in(row: Row, item: Item) -> mpq | None:
    cell = row.cell(item.column).replace(",", ".")
    return exact(cell, "A grade") if re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,20})?", cell) else None


def _column_notes(
    download: Download, item: Item | None, title: str, count: int, out_of: mpq
) -> Iterator[str]:
    marks = counted(count, "mark")
    if item:
        yield f"The file has {marks} for the column {quoted(item.title, 80)}."
        return
    advice = download.platform.new_column_advice.format(maximum=written_mark(out_of))
    yield f"The file has {marks} in a new column, {quoted(title, 80)}. {advice}".strip()
    if others := listed_items(download):
        yield f"To fill a column that is already there, name it with --column: {others}."


def _scale_notes(
    download: Download, item: Item | None, marks: Sequence[Mark], out_of: mpq, is_stated: bool
) -> Iterator[str]:
    totals, shown = set(map(_out_of, marks)), written_mark(out_of)
    if totals != {out_of}:
        before = f"out of {written_mark(*totals)}" if len(totals) == 1 else "each sheet's own total"
        yield f"Marks are rescaled from {before} to out of {shown}."
    if item and not is_stated:
        highest = max(_grade_in(row, item) or 0 for row in download.rows)
        doubt = (
            f"It already holds a grade of {written_mark(highest)}, so give its maximum with "
            "--maximum before you upload."
            if highest > out_of
            else "If that is not its maximum, give --maximum and have them rescaled."
        )
        yield (
            f"{download.table.file_name} does not say what the column is out of, "
            f"so the marks are out of {shown}. {doubt}"
        )


def _replacement_notes(
    download: Download, item: Item | None, placed: Sequence[tuple[Row, mpq]]
) -> Iterator[str]:
    changes = [
        f"{_who(download.identity.student(row))} from {written_mark(old)} to {written_mark(new)}"
        for row, new in placed
        if item and (old := _grade_in(row, item)) is not None
        if rounded(old, PLACES) != rounded(new, PLACES)
    ]
    if changes:
        yield f"These grades are already in the column, and will change: {_listed(changes)}."


def _unmarked_notes(download: Download, found: Sequence[Row | str]) -> Iterator[str]:
    matched = {row.number for row in found if isinstance(row, Row)}
    others = [row for row in download.rows if row.number not in matched]
    if names := [_who(download.identity.student(row)) for row in others]:
        yield f"With no mark here, and left as they are: {_listed(names)}."


def _who(student: Student | None) -> str:
    return quoted(student.display_name if student else "", 60)


def _listed(texts: Sequence[str]) -> str:
    return first_of(texts[:_MOST_NAMES_LISTED], len(texts))
