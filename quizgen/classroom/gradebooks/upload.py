"""The file that a platform's importer reads: identifying columns, and one column of marks."""

import csv
import io
import re
from collections import Counter
from collections.abc import Sequence

from gmpy2 import mpq

from question_bank.errors import InputError
from question_bank.numbers import rounded, shortest
from quizgen.classroom.gradebooks.download import Download
from quizgen.classroom.gradebooks.platforms import CANVAS
from quizgen.classroom.gradebooks.student_rows import unguarded
from quizgen.tables.rows import Row
from quizgen.tables.text_tables import TextForm
from quizgen.tables.writing import FORMULA_STARTS, guarded

PLACES = 2  # as many as the platforms show

_CANVAS_TOTAL = re.compile(r"(Current|Final|Override) (Score|Points|Grade)")


class Upload:
    """The layout of the upload for some rows of a download."""

    def __init__(self, download: Download, rows: Sequence[Row]) -> None:
        self._platform = download.platform
        self._headings = _identifying_columns(download)
        self._keys = _key_columns(download)
        self._uses = {
            key: Counter(row.cell(key).casefold() for row in download.rows) for key in self._keys
        }
        faults = {key: sum(bool(self._fault(row, key)) for row in rows) for key in self._keys}
        self._key = min(self._keys, key=faults.__getitem__, default=None)
        # Given a blank key, an importer may stop, or give the mark to the student on the row above.
        for key in self._keys:
            if faults[key] and key != self._key:
                del self._headings[key]
        theirs = download.table.text_form
        is_kept = theirs is not None and theirs.separator in self._platform.separators
        self._form = self._as_downloaded(theirs) if theirs and is_kept else self._platform.form
        has_commas = is_kept and self._platform.takes_decimal_commas and download.has_decimal_commas
        self._decimal_mark = "," if has_commas else "."

    def _as_downloaded(self, theirs: TextForm) -> TextForm:
        usual = self._platform.form
        is_wide_csv = theirs.encoding == "utf_16" and theirs.separator != "\t"
        is_taken = theirs.encoding in self._platform.encodings and not is_wide_csv
        return TextForm(
            theirs.separator,
            theirs.encoding if is_taken else usual.encoding,
            theirs.line_end if "\n" in theirs.line_end else usual.line_end,
            usual.quotes_all,
        )

    @property
    def key_heading(self) -> str:
        return "" if self._key is None else self._headings[self._key]

    @property
    def suffix(self) -> str:
        """Blackboard calls its tab-separated text .xls."""
        if self._form.separator != "\t":
            return ".csv"
        return ".xls" if self._form.encoding == "utf_16" else ".txt"

    def obstacle(self, row: Row) -> str | None:
        """Why the importer could not be trusted to find this row's student."""
        return None if self._key is None else self._fault(row, self._key)

    def _fault(self, row: Row, key: int) -> str | None:
        value, heading = row.cell(key), self._headings[key]
        if value in ("", "#", "-"):
            return f"row {row.number} has no {heading}, which {self._platform.name} matches on"
        if self._uses[key][value.casefold()] > 1:
            return f"another row has the same {heading} as row {row.number}"
        if value.startswith(FORMULA_STARTS) and self._platform.key_guard is None:
            return f"a spreadsheet would take their {heading} for a formula"
        return None

    def content(
        self, heading: str, marks: Sequence[tuple[Row, mpq]], new_maximum: mpq | None
    ) -> bytes:
        """`new_maximum` is given only for a column that the platform does not have yet."""
        if self._platform is CANVAS:
            heading = _for_canvas(heading, is_new=new_maximum is not None)
        end_heading, end = self._platform.row_end[:1], self._platform.row_end[1:]
        lines = [[*map(guarded, (*self._headings.values(), heading)), *end_heading]]
        # On a column that exists, this row would undo any later change to its maximum.
        if self._platform is CANVAS and new_maximum is not None:
            gap = [""] * (len(self._headings) - 1)
            lines.append(["    Points Possible", *gap, self._number(new_maximum)])
        for row, mark in marks:
            identity = (self._cell(row, column) for column in self._headings)
            lines.append([*identity, self._number(mark), *end])
        text = io.StringIO()
        csv.writer(
            text,
            delimiter=self._form.separator,
            lineterminator=self._form.line_end,
            quoting=csv.QUOTE_ALL if self._form.quotes_all else csv.QUOTE_MINIMAL,
        ).writerows(lines)
        return text.getvalue().encode(self._form.encoding)

    def _cell(self, row: Row, column: int) -> str:
        text = " ".join(unguarded(row.cell(column)).splitlines())
        guard = self._platform.key_guard if column in self._keys else None
        return guarded(text, guard or "'")

    def _number(self, value: mpq) -> str:
        return written_mark(value).replace(".", self._decimal_mark)


def written_mark(value: mpq) -> str:
    return shortest(rounded(value, PLACES))


def _for_canvas(heading: str, is_new: bool) -> str:
    """Canvas skips a heading that looks like a total's, and takes "(2)" as an assignment's id."""
    heading = _CANVAS_TOTAL.sub(lambda total: total[0].capitalize(), heading)
    return re.sub(r"\((\d+)\)$", r"[\1]", heading) if is_new else heading


def _identifying_columns(download: Download) -> dict[int, str]:
    """The heading for each column that goes back, in order."""
    wanted = download.platform.identity
    found = {
        column: heading
        for heading in wanted or ()
        if (column := download.column_headed(heading)) is not None
    }
    if download.platform is CANVAS and "SIS Login ID" not in found.values():
        found = {column: heading for column, heading in found.items() if heading != "SIS User ID"}
    return found or {
        c: download.table.headings[c] for c in sorted(download.identity.student_columns)
    }


def _key_columns(download: Download) -> list[int]:
    platform, identity = download.platform, download.identity
    if not platform.keys:
        return []
    if platform.identity is None:  # the teacher maps the columns, so any language will do
        keys = [*identity.email, *identity.login, *identity.id]
    else:
        keys = [c for c in map(download.column_headed, platform.keys) if c is not None]
    if not keys:
        raise InputError(
            f"{download.table.source} has no {' or '.join(platform.keys)} column, which "
            f"{platform.name} needs to find each student; download it again with one."
        )
    return keys
