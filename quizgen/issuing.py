"""Starting an assignment, and adding sheets to it without changing any that it has."""

import secrets
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import msgspec
from msgspec.structs import replace

from question_bank.drawing import Dealer, draw_problems, with_scenarios
from question_bank.errors import InputError, quoted
from question_bank.labels import check_labels
from question_bank.quiz import Quiz
from question_bank.quiz_file import Settings, with_overrides
from question_bank.sheet import Sheet
from question_bank.student import Student
from quizgen import DEFAULT_QUIZ
from quizgen.assignment import FORMAT, MAX_SHEETS, Assignment, refuse_leftovers
from quizgen.parallel import map_on_all_cores
from quizgen.quiz_source import find_quiz


def issue(
    earlier: Assignment | None,
    folder: Path,
    quiz_name: str | None,
    overrides: Settings,
    seed: str | None,
    roster: Sequence[Student],
    copies: int | None,
) -> Assignment:
    """The folder's assignment, or a new one, with the sheets asked for. It is not saved."""
    if earlier is None:
        refuse_leftovers(folder)
        assignment = start(find_quiz(quiz_name or DEFAULT_QUIZ, overrides), seed)
    elif quiz_name:
        assignment = _resume(earlier, folder, find_quiz(quiz_name, overrides), seed)
    else:
        assignment = _resume(earlier, folder, with_overrides(earlier.quiz, overrides), seed)
    if not (roster or copies or assignment.sheets):
        if copies == 0:
            raise InputError("There is nothing to make: give a --roster, or --copies of 1 or more.")
        copies = 1
    assignment = with_sheets(assignment, roster, copies or 0)
    if quiz_name:
        check_labels(assignment.quiz.marking, assignment.sheets, f"{quiz_name}, `marking`")
    return assignment


def start(quiz: Quiz, seed: str | None) -> Assignment:
    """An assignment with no sheets yet. Unless one is given, its seed cannot be guessed."""
    seed = secrets.token_hex(16) if seed is None else seed
    return Assignment(FORMAT, seed, with_scenarios(quiz, seed))


def _resume(saved: Assignment, folder: Path, quiz: Quiz, seed: str | None) -> Assignment:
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
