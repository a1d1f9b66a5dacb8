"""The teacher's own marks: a plain table of student, part, mark and reason."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from grader.reading import Unreadable, read_number
from question_bank.errors import InputError, quoted
from question_bank.student import Student
from quizgen.classroom.identity_columns import find_identity_columns
from quizgen.classroom.marking.ledger import Override
from quizgen.classroom.responses.times import is_date
from quizgen.tables.reading import Table, heading_key, read_table

_PART = {"part", "label", "question"}
_MARK = {"mark", "marks", "score", "points", "newmark"}
_REASON = {"reason", "comment", "comments", "note", "notes", "feedback"}
_SHIFTED = (
    "A comma may have split a value in two; write decimals with a point, or use quotation marks."
)


def read_overrides(path: Path) -> tuple[Override, ...]:
    table = read_table(path, _is_header, "the headings student, part and mark")
    return tuple(_overrides(table))


def _overrides(table: Table) -> Iterator[Override]:
    identity, width = find_identity_columns(table.headings), len(table.headings)
    part, mark, reason, answer, out_of = (
        _columns(table.headings, known)[:1]
        for known in (_PART, _MARK, _REASON, {"answer"}, {"outof"})
    )
    has_commas = bool(table.text_form and table.text_form.separator == ",")
    for row in (row for row in table.rows if row.cells != table.headings and not row.is_footer):
        who = identity.student(row) or Student()
        names = [name for name in (who.id, who.email, who.name) if name]
        # A reason typed by hand may run on past its column, at each comma.
        is_reason_last = reason == [width - 1]
        reasons = row.cells[width - 1 :] if is_reason_last else map(row.cell, reason)
        is_split = has_commas and reason == [mark[0] + 1] and row.cell(reason[0]).isdecimal()
        is_shifted = is_split or (any(row.cells[width:]) and not is_reason_last)
        yield Override(
            file=table.file_name,
            row=row.number,
            student=names[0] if names else identity.sheet_code(row) or "",
            part=str(row.cell(part[0])),
            mark=str(row.cell(mark[0])),
            reason=", ".join(map(str, filter(None, reasons))),
            answer=str(row.cell(answer[0])) if answer else "",
            out_of=_total(row.cell(out_of[0])) if out_of else None,
            fault=_SHIFTED if is_shifted else "",
            also_called=tuple(names[1:]),
        )


def _total(cell: str) -> float | None:
    return float(cell.replace(",", ".")) if re.fullmatch(r"\d{1,4}([.,]\d{1,6})?", cell) else None


def _is_header(cells: Sequence[str]) -> bool:
    identity = find_identity_columns(cells)
    is_identified = identity.student_columns or identity.code
    return bool(is_identified and _columns(cells, _PART) and _columns(cells, _MARK))


def _columns(headings: Sequence[str], known: set[str]) -> list[int]:
    return [column for column, heading in enumerate(headings) if heading_key(heading) in known]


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
