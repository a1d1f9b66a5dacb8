"""Keeping the database in step with the assignment folders that are served."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from threading import Lock

from question_bank.errors import InputError
from quizgen import assignment as saved
from quizgen.classroom.marking import ledger
from quizgen.web.storage.assignments import Rules, publish
from quizgen.web.storage.database import Database, as_json

_log = logging.getLogger(__name__)


class Folders:
    """A late student's sheet, or a new marking policy, is served without a restart."""

    def __init__(self, database: Database, paths: Sequence[Path]) -> None:
        self._database = database
        self._lock = Lock()
        self._ids: dict[Path, str] = {}
        self._codes: dict[Path, set[str]] = {}
        self._stamps = {folder: _stamp(folder) for folder in map(assignment_folder, paths)}
        for folder in self._stamps:
            self._publish(folder)

    def served(self) -> list[str]:
        """The ids of the assignments."""
        for folder in self._stamps:
            if (stamp := _stamp(folder)) != self._stamps[folder]:
                self._publish_again(folder, stamp)
        return list(self._ids.values())

    def _publish_again(self, folder: Path, stamp: object) -> None:
        with self._lock:
            if stamp != self._stamps[folder]:
                try:
                    self._publish(folder)
                except InputError as error:
                    _log.warning("%s It is still served as it was.", error)
                except OSError as error:
                    # Windows will not open a file while another program, such as a scanner, has it.
                    _log.warning("%s could not be read, and will be tried again: %s", folder, error)
                    return
                self._stamps[folder] = stamp

    def _publish(self, folder: Path) -> None:
        assignment, marking = saved.load(folder), ledger.load_ledger(folder)
        if not assignment.sheets:
            raise InputError(f"{folder} has no sheets to serve.")
        codes = {sheet.code for sheet in assignment.sheets}
        for other, taken in self._codes.items():
            if other != folder and (shared := codes & taken):
                raise InputError(
                    f"{other} and {folder} both have a sheet with the code {min(shared)}, as "
                    "happens with a copy or the same --seed; serve one of them at a time."
                )
        policy = ledger.policy_in_force(folder, assignment.quiz)
        rules = Rules(folder.name, assignment.quiz, policy, marking.repeats)
        publish(self._database, _id_of(assignment), rules, assignment.sheets)
        self._ids[folder], self._codes[folder] = _id_of(assignment), codes


def assignment_folder(path: Path) -> Path:
    return saved.folder_of(path).resolve()


def _id_of(assignment: saved.Assignment) -> str:
    """Made of what never changes, so that the folder can be moved or gain sheets."""
    first = assignment.sheets[0]
    lasting = (assignment.seed, assignment.quiz.title, first.code, [p.key for p in first.parts])
    return sha256(as_json(lasting).encode()).hexdigest()[:16]


def _stamp(folder: Path) -> object:
    stamps = []
    for name in (saved.FILE_NAME, f"{ledger.RESULTS}/{ledger.FILE_NAME}"):
        with suppress(OSError):
            status = (folder / name).stat()
            stamps.append((status.st_ino, status.st_mtime_ns, status.st_size))
    return stamps
