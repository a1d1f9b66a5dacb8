"""Where answers are typed in: a spreadsheet for the teacher, and the questions for a form."""

import re
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from question_bank.codes import tidy_code
from question_bank.errors import InputError
from question_bank.labels import parts_by_label
from question_bank.sheet import ChoicePart, ListPart, Part, Sheet
from question_bank.student import comparable
from quizgen.assignment import WORKBOOK, Assignment
from quizgen.classroom.answer_entry.workbook import (
    NOT_ASKED,
    Cell,
    Entries,
    read_entries,
    workbook_bytes,
)
from quizgen.files.names import first_free, numbered
from quizgen.files.writing import write_atomically

FORM_QUESTIONS, EARLIER = "form-questions.txt", "earlier"

_DETAILS = ("name", "email", "id")
_FORM_GUIDE = (
    "In Google Forms or Microsoft Forms, add one short-answer question for each title below.",
    "Require only the first two, set no answer key, and give the downloaded responses to "
    "`quizgen grade`.",
)


def write_answer_entry(assignment: Assignment, folder: Path) -> list[Path]:
    """Write both files. A workbook that is already there only ever gains rows and columns."""
    parts = parts_by_label(assignment.sheets)
    form, workbook = folder / FORM_QUESTIONS, folder / WORKBOOK
    questions = (_heading(each) + _hint(each[0]) for each in parts.values())
    lines = (*_FORM_GUIDE, "", "Sheet code", "Email", *questions, "")
    text = "\n".join(lines).encode()
    if form.exists() and form.read_bytes() != text:
        _keep_copy(form)
    write_atomically(form, text)
    entries = _typed_so_far(workbook) if workbook.exists() else Entries()
    listed = _codes_in(entries)
    if new := [sheet for sheet in assignment.sheets if sheet.code not in listed]:
        content = workbook_bytes(_with_rows(entries, new, parts), assignment.quiz.title)
        if workbook.exists():
            _keep_copy(workbook)
        write_atomically(workbook, content)
    return [workbook, form]


def _heading(versions: Sequence[Part]) -> str:
    """A part's label, with a title that is true of every sheet, even one that is drawn later."""
    first = versions[0]
    if len({part.topic for part in versions}) == 1 and not re.search("[0-9]", first.topic):
        return f"{first.label} {first.topic}"
    is_one_name = len({part.name for part in versions}) == 1
    return f"{first.label} {first.name.replace('_', ' ') if is_one_name else 'answer'}"


def _hint(part: Part) -> str:
    if isinstance(part, ListPart):
        return " (in order, with ; between them)"
    return " (one letter)" if isinstance(part, ChoicePart) else ""


def _with_rows(entries: Entries, sheets: Sequence[Sheet], parts: dict[str, list[Part]]) -> Entries:
    # A sheet with no name on it needs somewhere to say who took it.
    details = [
        field
        for field in _DETAILS
        if any(getattr(s.student, field) if s.student else field == "name" for s in sheets)
    ]
    wanted = ["sheet", *details, *map(_heading, parts.values()), *(f"mark {p}" for p in parts)]
    present = set(map(_column_key, entries.headings))
    headings = (*entries.headings, *(h for h in wanted if _column_key(h) not in present))
    keys = list(map(_column_key, headings))

    def row(sheet: Sheet) -> tuple[Cell, ...]:
        cells: dict[str, Cell] = {"sheet": sheet.code}
        cells |= {field: getattr(sheet.student, field, None) or "" for field in details}
        for label in parts.keys() - {part.label for part in sheet.parts}:
            cells[label] = cells[f"mark {label}"] = NOT_ASKED
        return tuple(cells.get(key, "") for key in keys)

    return replace(entries, headings=headings, rows=(*entries.rows, *map(row, sheets)))


def _column_key(heading: str) -> str:
    """What a column is for, however its title has been reworded."""
    text = comparable(heading)
    label = re.match(r"(mark )?\d+[a-z]\b", text)
    return label[0] if label else text


def _typed_so_far(path: Path) -> Entries:
    try:
        return read_entries(path)
    except InputError as error:
        raise InputError(
            f"{error} It has been left as it is; mend it, or move it away to get a new one."
        ) from None


def _codes_in(entries: Entries) -> set[str]:
    keys = list(map(_column_key, entries.headings))
    return {tidy_code(row[keys.index("sheet")] or "") for row in entries.rows}


def _keep_copy(file: Path) -> None:
    """A teacher's colours, comments and rewording are not carried over, so they stay here."""
    write_atomically(first_free(numbered(file.parent / EARLIER / file.name)), file.read_bytes())
