"""What runs on Gradescope: `python -m quizgen.exports.gradescope.marking /autograder`."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec
from msgspec import Struct

from question_bank.errors import InputError, quoted
from question_bank.keys import under_policy
from question_bank.labels import every_part
from question_bank.sheet import Sheet
from question_bank.student import Student
from quizgen import assignment as saved
from quizgen.classroom.matching.directory import Directory
from quizgen.classroom.responses.response_columns import PartFinder
from quizgen.exports.gradescope.answers import codes_given, read_answers
from quizgen.exports.gradescope.files import lines_of, submitted_files
from quizgen.exports.gradescope.results import Results, marked
from quizgen.files.writing import write_atomically


class _User(Struct, frozen=True):
    email: str | None = None
    name: str | None = None


class _Metadata(Struct, frozen=True):
    users: tuple[_User, ...] = ()


def mark_submission(root: Path) -> None:
    """A fault in the submission is the student's to read. Any other stops the autograder."""
    assignment = saved.load(root / "source")
    users = msgspec.json.decode((root / "submission_metadata.json").read_bytes(), type=_Metadata)
    notes: list[str] = []
    try:
        files = list(_readable(root / "submission", assignment, notes))
        codes = codes_given(line for lines in files for line in lines)
        sheet = _sheet_for(users.users, codes, assignment)
        if codes and codes != [sheet.code]:
            notes.append("Your file has another code in it, but your own sheet was used.")
        results = _marked(assignment, sheet, files, notes)
    except InputError as error:
        results = Results(0, "\n".join(("Nothing was marked.", *notes, str(error))))
    write_atomically(root / "results" / "results.json", msgspec.json.encode(results))


def _readable(folder: Path, assignment: saved.Assignment, notes: list[str]) -> Iterator[list[str]]:
    finder = PartFinder(every_part(assignment.sheets))
    for path in submitted_files(folder):
        try:
            yield lines_of(path, finder)
        except InputError as error:
            notes.append(str(error).encode(errors="replace").decode())


def _sheet_for(users: Sequence[_User], codes: list[str], assignment: saved.Assignment) -> Sheet:
    directory = Directory(assignment.sheets)
    holders = [directory.holders(Student(user.name, user.email)) for user in users]
    if own := [code for found in holders for code in sorted(found.get("email", ()))]:
        # A group may answer the sheet of any of its members.
        return directory.by_code[next((code for code in codes if code in own), own[0])]
    if not codes:
        emails = " or ".join(quoted(user.email, 100) for user in users if user.email)
        raise InputError(
            f"No sheet was made for {emails or 'you'}. Add a line with “sheet =” and the code "
            "that is printed on your sheet, and submit again."
        )
    if len(codes) > 1:
        raise InputError(f"There are two sheet codes, {codes[0]} and {codes[1]}. Keep one.")
    sheet = assignment.sheet(codes[0])
    is_namesake = any(sheet.code in found.get("name", ()) for found in holders)
    if sheet.student and sheet.student.email and not is_namesake:
        raise InputError(
            f"Sheet {sheet.code} was made for another name and email. "
            "If it is yours, ask your teacher to correct the class list."
        )
    return sheet


def _marked(
    assignment: saved.Assignment, sheet: Sheet, files: Sequence[Sequence[str]], notes: list[str]
) -> Results:
    typed = read_answers(files, sheet)
    if not typed.answers and not typed.doubts:
        blank = "".join(f"\n{part.label} = " for part in sheet.parts)
        raise InputError(f"No answers were found. Fill in these lines in a text file:{blank}")
    return marked(assignment.quiz, sheet, typed, notes)


def try_keys(root: Path) -> str:
    """Marks the first sheet's keys, to show that all that marking needs is installed."""
    assignment = saved.load(root / "source")
    sheet, policy = assignment.sheets[0], assignment.quiz.marking
    keys = [
        f"{part.label} = {part.key}"
        for problem in sheet.problems
        for part in under_policy(problem, policy).parts
    ]
    return _marked(assignment, sheet, [keys], []).output


if __name__ == "__main__":
    if sys.argv[2:] == ["--trial"]:
        print(try_keys(Path(sys.argv[1])))
    else:
        mark_submission(Path(sys.argv[1]))
