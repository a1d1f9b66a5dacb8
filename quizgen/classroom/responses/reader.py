"""The submissions in a responses file, whichever form, platform or spreadsheet it came from."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from question_bank.codes import tidy_code
from question_bank.errors import InputError, quoted
from question_bank.labels import every_part
from question_bank.sheet import Sheet
from quizgen.classroom.identity_columns import find_identity_columns, identity_score
from quizgen.classroom.responses.lms_layouts import Canvas, Moodle
from quizgen.classroom.responses.response_columns import PartFinder
from quizgen.classroom.responses.submissions import Submission
from quizgen.classroom.responses.times import is_date, is_timestamp, read_times
from quizgen.gaps import gap_count, joined_answers
from quizgen.tables.reading import Table, read_grids
from quizgen.tables.rows import MAX_ROWS, Row, too_many_rows

_UNFINISHED = re.compile(r"in ?progress|not (yet )?started|overdue|never submitted|-", re.I)
_CODE_ADVICE = "Add a column headed “sheet”, with the code that is printed on each sheet."


class Responses(Struct, frozen=True):
    submissions: tuple[Submission, ...]
    notes: tuple[str, ...]
    needs_codes: bool  # it has no column for them, and its names could not stand in for them
    advice: str  # how to get a copy that has the sheet codes


def read_responses(path: Path, sheets: Sequence[Sheet], title: str) -> Responses:
    """Every row of every table in the file that has answers or marks."""
    by_code = {sheet.code: sheet for sheet in sheets}
    finder = PartFinder(every_part(sheets))
    grids = [replace(grid, file_name=title) for grid in read_grids(path, keeps_unclosed=True)]

    def header_score(cells: Sequence[str]) -> int:
        identifying = identity_score(cells)
        answering = _Layout(cells, by_code, finder).width
        return identifying + answering if identifying and answering else 0

    tables = [table for grid in grids if (table := grid.find_header(header_score))]
    if not tables:
        # An anonymous Canvas report has codes in its headings, and no column of identity.
        table = grids[0].headed_by(0)
        if not Canvas(table.headings, by_code, set()).has_codes:
            raise _no_headings(grids, finder)
        tables = [table]
    if sum(len(table.rows) for table in tables) > MAX_ROWS:
        raise too_many_rows(path.name)
    submissions: list[Submission] = []
    notes: list[str] = []
    for table in tables:
        layout = _Layout(table.headings, by_code, finder)
        table = table if len(tables) > 1 else replace(table, sheet_name=None)
        submissions += layout.submissions(table)
        notes += layout.notes(table)
    advice = layout.platform.advice if layout.platform else _CODE_ADVICE
    drawn = [row for row in submissions if row.is_drawn]
    if drawn and not any(row.code for row in submissions):
        raise InputError(f"{path.name} has no sheet codes, so it cannot be marked. {advice}")
    is_by_name = not layout.platform and any(sheet.student for sheet in sheets)
    needs_codes = not (layout.identity.code or is_by_name)
    return Responses(tuple(submissions), tuple(notes), needs_codes, advice)


def _no_headings(grids: list[Table], finder: PartFinder) -> InputError:
    for grid in grids:
        if table := grid.find_header(identity_score):
            first = finder.labels[0]
            return InputError(
                f"{grid.place(grid.rows[len(table.above)])} has no heading for a part; start the "
                f"heading of each column of answers with its label, such as “{first}”."
            )
    return InputError(
        f"{grids[0].file_name} has no heading near its top that says whose answers they are; "
        "head a column “sheet”, “id”, “email” or “name”."
    )


class _Layout:
    """What a table's headings say about its columns."""

    def __init__(
        self, headings: Sequence[str], sheets: Mapping[str, Sheet], finder: PartFinder
    ) -> None:
        self.labels, self.sheets = finder.labels, sheets
        self.identity = find_identity_columns(headings)
        # A part may be called "name" too.
        whose = self.identity.student_columns
        self.columns = finder.columns(["" if i in whose else h for i, h in enumerate(headings)])
        taken = {i for columns in self.columns.answers.values() for i in columns}
        moodle = Moodle(headings, sheets)
        canvas = Canvas(
            headings, sheets, {*taken, *self.identity.code, *self.identity.student_columns}
        )
        self.platform: Moodle | Canvas | None = None
        if moodle.columns and not taken:
            self.platform = moodle
        elif canvas.has_codes or (canvas.columns and not taken):
            self.platform = canvas
        self.is_joined = bool(self.platform and not taken)
        joined = len(self.platform.columns) if self.platform else 0
        self.width = len(taken) + len(self.columns.marks) + joined

    def _time_column(self, table: Table) -> int | None:
        """Found by its heading or, as forms translate that, by what it holds."""
        if self.columns.time is not None or not table.rows:
            return self.columns.time
        answers = {i for columns in self.columns.answers.values() for i in columns}
        cells = enumerate(table.rows[0].cells[: len(table.headings)])
        return max((i for i, c in cells if is_timestamp(c) and i not in answers), default=None)

    def _is_download(self, table: Table) -> bool:
        """Whether students filled it in, so that nothing in it is a mark of the teacher's."""
        column = self._time_column(table)
        return (
            bool(self.platform)
            or self.columns.is_quiz_form
            or (
                column is not None
                and (
                    table.headings[column].casefold() not in ("date", "time")
                    or any(is_timestamp(row.cell(column)) for row in table.rows)
                )
            )
        )

    def notes(self, table: Table) -> Iterator[str]:
        columns = self.columns
        absent = [label for label in self.labels if label not in columns.answers | columns.marks]
        if absent and not self.is_joined:
            yield f"{table.source} has no column for {', '.join(absent)}."
        for column in columns.strays:
            heading = quoted(table.headings[column])
            yield f"{table.source}: the sheets have no such part as {heading}, so it was not read."
        if columns.marks and self._is_download(table):
            yield (
                f"{table.source} looks like a form that students filled in, so its "
                "columns of marks were not read; put your own marks in overrides.csv."
            )

    def submissions(self, table: Table) -> Iterator[Submission]:
        rows = [row for row in table.rows if not self._is_furniture(table, row)]
        column, is_download = self._time_column(table), self._is_download(table)
        whens = ["" if column is None else row.cell(column) for row in rows]
        for row, when, times in zip(rows, whens, read_times(whens), strict=True):
            submission = self._submission(table, row, is_download, when, times)
            if submission.is_handed_in or submission.code or submission.student:
                yield submission

    def _is_furniture(self, table: Table, row: Row) -> bool:
        has_sheet = row.is_footer and tidy_code(self.identity.sheet_code(row) or "") in self.sheets
        return row.cells == table.headings or (row.is_footer and not has_sheet)

    def _submission(
        self, table: Table, row: Row, is_download: bool, when: str, times: tuple[datetime, ...]
    ) -> Submission:
        codes = self.platform.codes(row) if self.platform else set()
        answers: dict[str, str] = {}
        fault = ""
        try:
            answers = self._answers(table, row, codes)
        except InputError as error:
            fault = str(error)
        columns = self.columns
        marks = {label: str(row.cell(i)) for label, i in columns.marks.items() if row.cell(i)}
        if is_download:
            status = "" if columns.status is None else row.cell(columns.status)
            is_handed_in = not (_UNFINISHED.fullmatch(status) or when == "-")
        else:
            is_handed_in = bool(fault or marks or any(answers.values()))
        attempt = "" if columns.attempt is None else row.cell(columns.attempt)
        return Submission(
            file=table.source,
            row=row.number,
            code=min(codes, default=None) or self.identity.sheet_code(row),
            is_drawn=bool(self.platform and self.platform.is_drawn(row)),
            student=self.identity.student(row),
            other_emails=self.identity.emails(row)[1:],
            answers={label: str(text) for label, text in answers.items()},
            dates=tuple(label for label, text in answers.items() if is_date(text)),
            marks={} if is_download else marks,
            when=str(when),
            times=times,
            attempt=int(attempt) if attempt.isdecimal() and len(attempt) < 6 else 0,
            is_handed_in=is_handed_in,
            fault=fault,
        )

    def _answers(self, table: Table, row: Row, codes: set[str]) -> dict[str, str]:
        table.check_fits(row, "It")
        if self._holds_other_rows(table, row):
            raise InputError(
                'A stray quotation mark (") joins it to the rows below, so they were not marked '
                "either; remove the quotation marks."
            )
        if len(codes) > 1:
            raise InputError(f"Its questions are from several sheets: {', '.join(sorted(codes))}.")
        if self.platform and self.is_joined:
            code = min(codes, default=None) or tidy_code(self.identity.sheet_code(row) or "")
            sheet = self.sheets.get(code)
            typed = self.platform.answers(row)
            if self.platform.is_drawn(row) and not sheet:
                return {}  # Matching says why there is no sheet.
            if sheet and len(typed) == gap_count(sheet.parts):
                return joined_answers(sheet, typed)
            return self._in_order(typed, sheet, self.platform.is_drawn(row))
        answers = {}
        for label, columns in self.columns.answers.items():
            filled = list(dict.fromkeys(filter(None, map(row.cell, columns))))
            if len(filled) > 1:
                raise InputError(
                    f"Two columns give answers to {label}, {quoted(filled[0])} and "
                    f"{quoted(filled[1])}; change the heading of the one that is not the answer."
                )
            answers[label] = filled[0] if filled else ""
        return answers

    def _holds_other_rows(self, table: Table, row: Row) -> bool:
        """Two stray quotation marks make one cell of all the lines between them."""
        if not table.text_form or self.platform:
            return False
        lines = (line for cell in row.cells if "\n" in cell for line in cell.split("\n")[1:])
        inner = (Row(0, tuple(line.split(table.text_form.separator))) for line in lines)
        return any(
            len(each.cells) == len(table.headings) > len(row.cells)
            or tidy_code(self.identity.sheet_code(each) or "") in self.sheets
            or any("@" in email for email in self.identity.emails(each))
            for each in inner
            if len(each.cells) > 1
        )

    def _in_order(self, answers: list[str], sheet: Sheet | None, is_drawn: bool) -> dict[str, str]:
        labels = [part.label for part in sheet.parts] if sheet else self.labels
        gaps = gap_count(sheet.parts) if sheet and is_drawn else len(labels)
        if not any(answers):
            return dict.fromkeys(labels, "")
        if len(answers) != gaps:
            is_commas = isinstance(self.platform, Canvas) and len(answers) > gaps
            fix = (
                "a typed comma looks like the one between answers, so write decimals with a point "
                "or put \\ before each typed comma"
                if is_commas
                else "correct the cell so that each part has a place, even if it is empty"
            )
            places = "parts" if gaps == len(labels) else "boxes"
            raise InputError(f"It has {len(answers)} answers for {gaps} {places}; {fix}.")
        return dict(zip(labels, answers, strict=True))
