"""The saved folder: `assignment.json` freezes what was asked, and only ever gains sheets."""

from pathlib import Path

import msgspec

from question_bank.codes import is_valid_code, tidy_code
from question_bank.errors import InputError, quoted
from question_bank.quiz import Quiz
from question_bank.sheet import Sheet
from quizgen.files.saved import Saved, read_saved
from quizgen.files.writing import write_atomically

FORMAT = 1
FILE_NAME = "assignment.json"
SHEETS, KEYS, WORKBOOK = "sheets", "keys", "answers.xlsx"
EACH = "each"  # the folder of files that hold one student's pages
MAX_SHEETS = 10_000


class Assignment(Saved, frozen=True):
    seed: str
    quiz: Quiz
    sheets: tuple[Sheet, ...] = ()

    def sheet(self, typed_code: str) -> Sheet:
        code = tidy_code(typed_code)
        if found := next((sheet for sheet in self.sheets if sheet.code == code), None):
            return found
        cause = "it may belong to another assignment" if is_valid_code(code) else "it is mistyped"
        raise InputError(f"No sheet here has the code {quoted(typed_code)}; {cause}.")

    def as_json(self) -> bytes:
        return msgspec.json.encode(self) + b"\n"


def folder_of(path: Path) -> Path:
    """People name the file as readily as its folder."""
    return path.parent if path.name == FILE_NAME else path


def exists(folder: Path) -> bool:
    return (folder / FILE_NAME).exists()


def refuse_leftovers(folder: Path) -> None:
    """Sheets that were printed, and the keys to them, must never be overwritten by new ones."""
    if any((folder / name).exists() for name in (SHEETS, KEYS)):
        raise InputError(
            f"{folder} has sheets or keys but no {FILE_NAME}, so new ones would not match them. "
            "Put that file back, or use another --out folder."
        )


def load(folder: Path) -> Assignment:
    path = folder_of(folder) / FILE_NAME
    if not path.is_file():
        raise InputError(f"{folder} is not an assignment: it has no {FILE_NAME}.")
    return read_saved(path, Assignment, FORMAT)


def save(assignment: Assignment, folder: Path) -> None:
    write_atomically(folder / FILE_NAME, assignment.as_json())
