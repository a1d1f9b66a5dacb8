"""Writing into `results/` without losing anything that the teacher has changed there."""

import hashlib
from collections.abc import Collection, Iterable
from pathlib import Path

import msgspec
from msgspec.structs import replace

from quizgen.assignment import FILE_NAME as ASSIGNMENT_FILE
from quizgen.classroom.marking.grading import Graded
from quizgen.classroom.marking.intake import OVERRIDES, TO_MARK
from quizgen.classroom.marking.ledger import RESULTS, save_ledger
from quizgen.classroom.marking.marks_table import marks_rows, to_mark_rows
from quizgen.files.edited import file_digest, keep_edited, recorded_digests
from quizgen.files.names import first_free, plain_then_numbered
from quizgen.files.writing import write_atomically
from quizgen.tables.writing import csv_bytes, xlsx_bytes

FEEDBACK = "feedback"
_RECORD = ".written.json"
_BEING_WRITTEN = "unknown"  # in place of a digest
_PAGES_SOURCE = "pages/source"  # in place of a name, for the digest of what they were made from
_PAGES = (".pdf", ".html", ".docx")


class ResultsFolder:
    """Knows what it last wrote, so it can tell its own files from those that were edited."""

    def __init__(self, assignment_folder: Path) -> None:
        self.home, self.path = assignment_folder, assignment_folder / RESULTS
        self.notes: list[str] = []
        self._digests = recorded_digests(self.path / _RECORD)

    def save(self, graded: Graded) -> list[Path]:
        """Save the ledger, the marks, and the tables that the teacher fills in."""
        # The old totals stay until `finish`, so that a run that stops still has its changes told.
        untold = {change.result.key: change.before for change in graded.changes}
        save_ledger(replace(graded.ledger, scores=graded.ledger.scores | untold), self.home)
        rows = marks_rows(graded.results)
        return [
            self.write("marks.csv", csv_bytes(rows)),
            self.write("marks.xlsx", xlsx_bytes(rows, "Marks")),
            *self._tables_to_fill(graded),
        ]

    def finish(self, graded: Graded, written: Collection[Path]) -> None:
        if graded.changes:
            save_ledger(graded.ledger, self.home)
            left = (self.path / name for name in self._digests if "/" not in name)
            self.notes += (
                f"{path} was made before these scores changed."
                for path in left
                if path not in written and path.exists()
            )

    def _tables_to_fill(self, graded: Graded) -> list[Path]:
        tables = graded.ledger.overrides
        known = (*tables, *(path.name for path in self.home.iterdir()))
        if not any(name.lower().startswith(f"{OVERRIDES}.") for name in known):
            template = csv_bytes([("student", "part", "mark", "reason")])
            write_atomically(self.home / f"{OVERRIDES}.csv", template)
        listed = [row for name in tables if (self.home / name).exists() for row in tables[name]]
        if not (rows := to_mark_rows(graded.results.marked, listed)):
            return []
        names = plain_then_numbered(self.home / f"{TO_MARK}.xlsx")
        path = first_free(each for each in names if each.name not in tables)
        write_atomically(path, xlsx_bytes(rows, "To mark"))
        return [path]

    def write(self, name: str, content: bytes) -> Path:
        """A file that would not change is left alone, so it may be open in Excel."""
        path = self.path / name
        if not path.is_file() or path.read_bytes() != content:
            self._keep_if_edited(path)
            write_atomically(path, content)
        self.record([path])
        return path

    def _keep_if_edited(self, path: Path) -> None:
        if path.is_file() and not self._is_ours(path):
            self.notes.append(keep_edited(path))

    def claim(self, paths: Collection[Path]) -> None:
        """Before writing many pages, so that a killed run does not leave them looking edited."""
        for path in paths:
            self._keep_if_edited(path)
        self._digests.pop(_PAGES_SOURCE, None)
        self._remember(dict.fromkeys(map(self._name, paths), _BEING_WRITTEN))

    def record(self, paths: Iterable[Path]) -> None:
        self._remember({self._name(path): file_digest(path) for path in paths})

    def _remember(self, digests: dict[str, str]) -> None:
        self._digests |= digests
        write_atomically(self.path / _RECORD, msgspec.json.encode(self._digests))

    def remove_pages_except(self, current: Collection[Path]) -> None:
        """Feedback with an old mark, or for the wrong student, must not be handed out."""
        for path in self.path.rglob("*"):
            if path.suffix in _PAGES and path not in current and self._is_ours(path):
                path.unlink()

    def has_pages_from(self, graded: Graded, settings: object) -> bool:
        return self._digests.get(_PAGES_SOURCE) == self._source(graded, settings)

    def record_pages_from(self, graded: Graded, settings: object) -> None:
        self._remember({_PAGES_SOURCE: self._source(graded, settings)})

    def _source(self, graded: Graded, settings: object) -> str:
        given = (file_digest(self.home / ASSIGNMENT_FILE), graded.ledger, settings)
        return hashlib.sha256(msgspec.json.encode(given)).hexdigest()

    def _is_ours(self, path: Path) -> bool:
        return self._digests.get(self._name(path)) in (_BEING_WRITTEN, file_digest(path))

    def _name(self, path: Path) -> str:
        return path.relative_to(self.path).as_posix()
