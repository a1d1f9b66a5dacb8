"""The students on a class list."""

import logging
import re
from collections.abc import Iterator, Sequence
from itertools import chain, dropwhile, islice, pairwise, zip_longest
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from question_bank.errors import InputError, quoted
from question_bank.student import Student, comparable
from quizgen.classroom.identity_columns import find_identity_columns
from quizgen.files.text import WESTERN_CODE_PAGE
from quizgen.tables.reading import Table, read_grids
from quizgen.tables.rows import Row

MAX_STUDENTS = 10_000

_STAFF_ROLES = re.compile(
    r"(((non-editing |editing)?teacher|instructor|teaching assistant|ta|manager)([,;] ?|$))+"
)
_ROLE = ("role", "roles")
_TITLE = re.compile(r"\b(class|roster|register|students|period|section)\b|^list\b|:|^[#`]", re.I)
_CLASS_TITLE = re.compile(r"(class|period|section):? [^\s\d]*\d.*", re.IGNORECASE)
_MOST_LINES_OF_NOTES = 2
_FOOTER = re.compile(r"total\b.*|\d+ students|[-=_`]{3,}", re.IGNORECASE)


class _Entry(NamedTuple):
    table: Table
    row: Row
    student: Student


def read_roster(path: Path) -> tuple[Student, ...]:
    """The students in the order listed, from a plain list or a platform's download."""
    tables = _find_tables(path)
    classes = list(_classes(tables))
    if not classes:
        raise InputError(f"{tables[0].source} lists no students.")
    entries = list(chain.from_iterable(classes))
    _refuse_repeats(entries)
    if (form := tables[0].text_form) and form.encoding == WESTERN_CODE_PAGE:
        _show_accents(path, [entry.student.display_name for entry in entries])
    if len(classes) == 1:
        return tuple(entry.student for entry in entries)
    return tuple(replace(who, section=who.section or table.sheet_name) for table, _, who in entries)


def _show_accents(path: Path, names: Sequence[str]) -> None:
    """One byte is ø, ř or ¯, by where the file was saved. Only the teacher can tell which."""
    examples = {letter: name for name in names for letter in name if not letter.isascii()}
    if examples:
        logging.getLogger(__name__).warning(
            "%s does not say what its encoding is, so its accents were read as Western European: "
            "%s. If a name is misspelt, save the file as “CSV UTF-8” or XLSX, and make the sheets "
            "again in a new folder.",
            path.name,
            ", ".join(map(quoted, dict.fromkeys(examples.values()))),
        )


def _classes(tables: Sequence[Table]) -> Iterator[list[_Entry]]:
    """Each tab's students, unless it only lists again those of earlier tabs."""
    known: set[tuple[str, str]] = set()
    count = 0
    for table in tables:
        entries = list(islice(_listed_students(table), MAX_STUDENTS + 1))
        if any(_unique_terms(entry.student).isdisjoint(known) for entry in entries):
            if (count := count + len(entries)) > MAX_STUDENTS:
                raise InputError(
                    f"{table.file_name} lists more than {MAX_STUDENTS:,} students, "
                    "which is the limit."
                )
            known.update(term for entry in entries for term in entry.student.identifiers.items())
            yield entries
        elif len(tables) > 1:
            _refuse_other_people(entries, known)


def _refuse_other_people(entries: Sequence[_Entry], known: set[tuple[str, str]]) -> None:
    """Classes that are each numbered from 1 share their ids, but not their names."""
    has_names = any(field == "name" for field, _ in known)
    for table, row, student in entries if has_names else ():
        if student.name and ("name", comparable(student.name)) not in known:
            raise InputError(
                f"{table.place(row)}: {quoted(student.name)} has the id or email of someone on "
                "an earlier sheet; correct it, or remove one of the sheets."
            )


def _unique_terms(student: Student) -> set[tuple[str, str]]:
    """Two students may share a name, if an id or an email tells them apart."""
    terms = set(student.identifiers.items())
    return {term for term in terms if term[0] != "name"} or terms


def _refuse_repeats(entries: Sequence[_Entry]) -> None:
    firsts: dict[tuple[str, str], _Entry] = {}
    for entry in entries:
        table, row, student = entry
        for field, value in sorted(_unique_terms(student), reverse=True):
            if (first := firsts.setdefault((field, value), entry)) is entry:
                continue
            places = (
                f"{table.source}, rows {first.row.number} and {row.number}"
                if first.table is table
                else f"{first.table.place(first.row)} and {table.place(row)}"
            )
            fix = "add an id or email to tell them apart" if field == "name" else "correct it"
            raise InputError(
                f"{places} have the same {field}, {quoted(getattr(student, field))}; "
                f"remove one row, or {fix}."
            )


def _find_tables(path: Path) -> list[Table]:
    grids = list(read_grids(path))
    if tables := [table for grid in grids if (table := grid.find_header(_student_headings))]:
        return list(map(_rejoin_names, tables))
    longest, *others = sorted(grids, key=lambda grid: -len(grid.rows))
    if others and len(others[0].rows) > _MOST_LINES_OF_NOTES:
        raise InputError(
            f"{path.name} has several sheets and no headings; "
            "put the heading Name above each list of students."
        )
    return [_supply_headings(longest)]


def _student_headings(cells: Sequence[str]) -> int:
    return len(find_identity_columns(cells).student_columns)


def _rejoin_names(table: Table) -> Table:
    """Under the single heading "Name", the comma in "Sample, Ada" separates nothing."""
    if len(table.headings) > 1 or not find_identity_columns(table.headings).name:
        return table
    rows = (Row(row.number, (", ".join(filter(None, row.cells)),)) for row in table.rows)
    return replace(table, rows=tuple(rows))


def _supply_headings(grid: Table) -> Table:
    """Headings for a bare list of names, of emails, or of both."""
    rows = tuple(dropwhile(_is_title, grid.rows))
    gaps = [below.number - above.number - 1 for above, below in pairwise(rows[:3])]
    if len(gaps) == 2 and gaps[0] and not gaps[1]:  # only the first row is set apart
        raise InputError(
            f"{grid.place(rows[0])} could be a title or a student; "
            "put the heading Name above the first student."
        )
    headings: dict[int, str] = {}
    for row in rows:
        for column, cell in enumerate(row.cells):
            if not cell:
                continue
            heading = "Email" if "@" in cell else "ID" if cell.isdigit() else "Name"
            is_taken = column not in headings and heading in headings.values()
            if is_taken or headings.setdefault(column, heading) != heading:
                raise InputError(
                    f"{grid.place(row)}: it is not clear what {quoted(cell)} is; put headings in "
                    "the first row, such as Name (or First name and Last name), Email and ID."
                )
    width = max(headings, default=0) + 1
    return replace(grid, rows=rows, headings=tuple(headings.get(i, "") for i in range(width)))


def _is_title(row: Row) -> bool:
    text = " ".join(row.cells).strip()
    return "@" not in text and bool(_TITLE.search(text))


def _listed_students(table: Table) -> Iterator[_Entry]:
    columns = find_identity_columns(table.headings)
    roles = [i for i, heading in enumerate(table.headings) if comparable(heading) in _ROLE]
    for row in _without_class_titles(table):
        table.check_fits(row)
        student = columns.student(row)
        is_staff = any(_STAFF_ROLES.fullmatch(comparable(row.cell(i))) for i in roles)
        if student and not (is_staff or row.cells == table.headings or _is_footer(student)):
            yield _Entry(table, row, student)


def _without_class_titles(table: Table) -> Iterator[Row]:
    """Classes may follow one another down a page, each under a title and perhaps the headings."""
    last_number = 0
    for row, following in zip_longest(table.rows, table.rows[1:]):
        text, *more = filter(None, row.cells)
        is_over_headings = following is not None and following.cells == table.headings
        is_set_apart = 0 < last_number < row.number - 1 or _is_title(row)
        if more or not (_CLASS_TITLE.fullmatch(text) or (is_over_headings and is_set_apart)):
            yield row
        last_number = row.number


def _is_footer(student: Student) -> bool:
    """Whether the row only closes the list, as "Total: 28" does."""
    texts = (student.name, student.email, student.id)
    return "@" not in (student.email or "") and any(_FOOTER.fullmatch(text or "") for text in texts)
