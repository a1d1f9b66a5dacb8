"""The teacher's own marks: a plain table of student, part, mark and reason."""

import re
from collections.abc import Sequence
from pathlib import Path

from grader.reading import Unreadable, read_number
from question_bank.errors import InputError, quoted
from question_bank.student import comparable
from quizgen.classroom.identity_columns import find_identity_columns
from quizgen.classroom.ledger import Override
from quizgen.classroom.tables import read_table
from quizgen.classroom.times import is_date

HEADINGS = ("student", "part", "mark", "reason")

_PART = {"part", "label", "question"}
_MARK = {"mark", "marks", "score", "points", "newmark"}
_REASON = {"reason", "comment", "comments", "note", "notes", "feedback"}


def read_overrides(path: Path) -> tuple[Override, ...]:
    """The rows that have a mark. One with none is still waiting for it."""
    table = read_table(path, _is_header, "the headings student, part and mark")
    identity = find_identity_columns(table.headings)
    part, mark, reason = (_columns(table.headings, known) for known in (_PART, _MARK, _REASON))
    overrides = []
    for row in table.rows:
        table.check_fits(row)
        if row.cell(mark[0]) and row.cells != table.headings:
            who = identity.student(row)
            student = who and (who.id or who.email or who.name)
            texts = (
                student or identity.sheet_code(row) or "",
                row.cell(part[0]),
                row.cell(mark[0]),
                row.cell(reason[0]) if reason else "",
            )
            overrides.append(Override(table.file_name, row.number, *map(str, texts)))
    return tuple(overrides)


def _is_header(cells: Sequence[str]) -> bool:
    identity = find_identity_columns(cells)
    is_identified = identity.student_columns or identity.code
    return bool(is_identified and _columns(cells, _PART) and _columns(cells, _MARK))


def _columns(headings: Sequence[str], known: set[str]) -> list[int]:
    words = (re.sub(r"[\W_]", "", comparable(heading[:50])) for heading in headings)
    return [column for column, word in enumerate(words) if word in known]


def read_mark(typed: str, label: str, out_of: float) -> float:
    shown = f"The mark for {label}, {quoted(typed)},"
    if is_date(typed):
        raise InputError(f"{shown} is a date; type it as a decimal, such as 0.5.")
    try:
        readings = [float(value) for value in read_number(typed, unit="marks")]
    except Unreadable:
        raise InputError(f"{shown} is not a number.") from None
    if re.fullmatch(rf"(?!0+ */)[\d.,]+ */ *{out_of:g}", typed) and out_of != 1:
        raise InputError(f"{shown} could be a fraction or a score; type the number of marks alone.")
    for value in readings:
        if 0 <= value <= out_of:
            return round(value, 6)
    raise InputError(f"{shown} is not from 0 to {out_of:g}.")
