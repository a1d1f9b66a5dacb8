"""What runs on Gradescope: `python -m quizgen.exports.gradescope.marking /autograder`."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal, TypeAlias

import msgspec
from msgspec import Struct

from grader import PartReport, Report, Verdict, mark
from question_bank.errors import InputError, quoted
from question_bank.labels import every_part
from question_bank.sheet import Sheet
from question_bank.student import Student
from quizgen import assignment as saved
from quizgen.classroom.marking.directory import Directory
from quizgen.classroom.responses.response_columns import PartFinder
from quizgen.exports.gradescope.answers import Typed, codes_given, read_answers
from quizgen.exports.gradescope.files import lines_of, submitted_files
from quizgen.files import write_atomically

Visibility: TypeAlias = Literal["visible", "after_published"]

_MOST_UNREAD_SHOWN = 5
_LONGEST_SHOWN = 2000


class _User(Struct, frozen=True):
    email: str | None = None
    name: str | None = None


class _Metadata(Struct, frozen=True):
    users: tuple[_User, ...] = ()


class _Test(Struct, frozen=True):
    name: str
    output: str
    visibility: Visibility
    score: float = 0
    max_score: float = 0


class _Results(Struct, frozen=True):
    score: float
    output: str
    tests: tuple[_Test, ...] = ()
    # The default format is HTML, in which a student's own text would be markup.
    output_format: str = "text"
    test_output_format: str = "text"
    test_name_format: str = "text"
    visibility: Visibility = "visible"
    stdout_visibility: str = "hidden"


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
        results = _marked(assignment, sheet, read_answers(files, sheet), notes)
    except InputError as error:
        results = _Results(0, "\n".join(("Nothing was marked.", *notes, str(error))))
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


def _marked(assignment: saved.Assignment, sheet: Sheet, typed: Typed, notes: list[str]) -> _Results:
    if not typed.answers and not typed.doubts:
        blank = "".join(f"\n{part.label} = " for part in sheet.parts)
        raise InputError(f"No answers were found. Fill in these lines in a text file:{blank}")
    quiz = assignment.quiz
    report = mark(sheet, typed.answers, quiz.marking)
    visibility: Visibility = "visible" if quiz.online.feedback else "after_published"
    tests = [
        _test(part, typed.doubts.get(label), visibility) for label, part in report.parts.items()
    ]
    tests.append(_Test("Answers and working", _corrections(sheet, report), "after_published"))
    # Gradescope shows no total while any test is waiting to be published.
    outcome = f"{report.score:g} out of {report.out_of:g}" if quiz.online.feedback else "received"
    lines = [f"Sheet {sheet.code}: {outcome}.", *notes]
    for label, part in report.parts.items():
        if label in typed.doubts or part.verdict is Verdict.UNREADABLE:
            lines.append(
                f"{label} could not be read. {typed.doubts.get(label, part.finding.comment)}"
            )
    if blanks := [label for label in report.parts if label not in typed.answers | typed.doubts]:
        lines.append(f"No answer was found for {', '.join(blanks)}.")
    if unread := typed.unread:
        more = max(len(unread) - _MOST_UNREAD_SHOWN, 0)
        shown = ", ".join(map(quoted, unread[:_MOST_UNREAD_SHOWN])) + f" and {more:,} more" * bool(
            more
        )
        lines.append(f"Not read, as they do not start with the label of a part: {shown}.")
    return _Results(report.score, "\n".join(lines), tuple(tests))


def _test(part: PartReport, doubt: str | None, visibility: Visibility) -> _Test:
    if doubt:
        name, output = f"{part.label}, {part.topic}: {Verdict.UNREADABLE.heading}.", doubt
    else:
        echo = f"Your answer: {part.typed[:_LONGEST_SHOWN]}\n" if part.typed else ""
        name, output = part.heading, echo + part.finding.comment
    return _Test(name, output, visibility, part.score, part.out_of)


def _corrections(sheet: Sheet, report: Report) -> str:
    return "\n\n".join(
        f"{part.label} = {part.key}\n{report.parts[part.label].finding.correction}".rstrip()
        for part in sheet.parts
    )


def try_keys(root: Path) -> str:
    """Marks the first sheet's keys, to show that all that marking needs is installed."""
    assignment = saved.load(root / "source")
    sheet = assignment.sheets[0]
    typed = read_answers([[f"{part.label} = {part.key}" for part in sheet.parts]], sheet)
    return _marked(assignment, sheet, typed, []).output


if __name__ == "__main__":
    if sys.argv[2:] == ["--trial"]:
        print(try_keys(Path(sys.argv[1])))
    else:
        mark_submission(Path(sys.argv[1]))
