"""The saved folder: `assignment.json` freezes what was asked, and only ever gains sheets."""

import secrets
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import msgspec
from msgspec.structs import replace

from question_bank.codes import is_valid_code, tidy_code
from question_bank.errors import InputError, quoted
from question_bank.quiz import Quiz
from question_bank.sheet import Sheet
from question_bank.student import Student
from quizgen.files import write_atomically
from quizgen.saved_files import Saved, read_saved

FORMAT = 1
FILE_NAME = "assignment.json"
SHEETS, KEYS = "sheets", "keys"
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


def start(quiz: Quiz, seed: str | None) -> Assignment:
    """An assignment with no sheets yet. Unless one is given, its seed cannot be guessed."""
    from question_bank.drawing import with_scenarios

    seed = secrets.token_hex(16) if seed is None else seed
    return Assignment(FORMAT, seed, with_scenarios(quiz, seed))


def resume(saved: Assignment, folder: Path, quiz: Quiz, seed: str | None) -> Assignment:
    """The assignment in a folder, provided that the quiz and seed would give the same sheets."""
    advice = "Leave it out to keep the sheets as they are, or use another --out folder."
    if seed is not None and seed != saved.seed:
        raise InputError(
            f"{folder} was made with another seed, so this one would change its sheets. {advice}"
        )
    if difference := _first_difference(saved.quiz, quiz):
        raise InputError(
            f"{folder} was made from a quiz with {difference}, "
            f"so this one would change its sheets. {advice}"
        )
    return replace(saved, quiz=replace(saved.quiz, marking=quiz.marking, online=quiz.online))


def _first_difference(saved: Quiz, wanted: Quiz) -> str | None:
    for name in ("title", "instructions"):
        if getattr(saved, name) != getattr(wanted, name):
            return f"a different `{name}`"
    if len(saved.questions) != len(wanted.questions):
        return "a different number of questions"
    if saved.marking.mse_divisor != wanted.marking.mse_divisor:
        return "a different `mse_divisor`"
    for number, (old, new) in enumerate(zip(saved.questions, wanted.questions, strict=True), 1):
        new = replace(new, scenarios=new.scenarios or old.scenarios)
        for name in old.__struct_fields__:
            if getattr(old, name) != getattr(new, name):
                hint = " (change marks under [marking] instead)" * (name == "marks")
                return f"different `{name}` in question {number}{hint}"
    return None


def with_sheets(assignment: Assignment, roster: Sequence[Student], copies: int) -> Assignment:
    """The assignment with a sheet for each student, and at least `copies` that have no name."""
    from question_bank.drawing import Dealer, draw_problems
    from quizgen.parallel import map_on_all_cores

    sheets, newcomers = _with_details_updated(assignment.sheets, roster)
    unnamed = sum(sheet.student is None for sheet in sheets)
    if (total := len(sheets) + len(newcomers) + max(copies - unnamed, 0)) > MAX_SHEETS:
        raise InputError(f"That makes {total:,} sheets, and the limit is {MAX_SHEETS:,}.")
    owners: dict[str, Student | None] = {student.identity: student for student in newcomers}
    owners |= {f"copy:{number + 1}": None for number in range(unnamed, copies)}
    drawn = map_on_all_cores(partial(draw_problems, assignment.quiz, assignment.seed), list(owners))
    dealer = Dealer(assignment.quiz, assignment.seed, sheets)
    sheets += map(dealer.deal, owners, owners.values(), drawn)
    return replace(assignment, sheets=tuple(sheets))


def _with_details_updated(
    earlier: Sequence[Sheet], roster: Sequence[Student]
) -> tuple[list[Sheet], list[Student]]:
    """The earlier sheets with names and addresses as the roster now has them, and who is new."""
    sheets = list(earlier)
    holders: dict[tuple[str, str], list[int]] = {}
    for index, sheet in enumerate(sheets):
        for identifier in sheet.student.identifiers.items() if sheet.student else ():
            holders.setdefault(identifier, []).append(index)
    claimed: dict[int, Student] = {}
    unplaced = list(roster)
    # Ids go first, so that a namesake cannot take the sheet of someone who is known by id.
    for field in ("id", "email", "name"):
        still_unplaced = []
        for student in unplaced:
            candidates = holders.get((field, student.identifiers.get(field, "")), ())
            fits = [
                i for i in candidates if i not in claimed and _may_be(sheets[i], student, field)
            ]
            if len(fits) > 1:
                raise InputError(
                    f"Two sheets have the name {quoted(student.name)}; "
                    "add ids or emails to the roster."
                )
            if fits:
                claimed[fits[0]] = student
            else:
                still_unplaced.append(student)
        unplaced = still_unplaced
    for index, student in claimed.items():
        known = {name: value for name, value in msgspec.structs.asdict(student).items() if value}
        sheets[index] = replace(
            sheets[index], student=replace(sheets[index].student or student, **known)
        )
    return sheets, unplaced


def _may_be(sheet: Sheet, student: Student, field: str) -> bool:
    """A shared name joins two records only if no id or email tells them apart."""
    assert sheet.student
    both_have = sheet.student.identifiers.keys() & student.identifiers.keys()
    return field != "name" or both_have == {"name"}
