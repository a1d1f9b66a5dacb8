"""A Gradescope autograder: the assignment, and quizgen itself to mark it."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from question_bank.policy import Policy
from question_bank.sheet import Sheet, WrittenPart
from quizgen.assignment import FILE_NAME, Assignment
from quizgen.exports import Export, variants
from quizgen.exports.gradescope.wheel import own_wheel
from quizgen.files.zips import zipped

_SCRIPTS = Path(__file__).with_name("scripts")


def export(assignment: Assignment, policy: Policy) -> Export:
    # Marking has no use for the seed, which could be that of other assignments too.
    frozen = replace(assignment, seed="", quiz=replace(assignment.quiz, marking=policy))
    # Reading them as text undoes the line ends of a checkout on Windows.
    files = {
        name: (_SCRIPTS / name).read_text("utf-8").encode()
        for name in ("setup.sh", "run_autograder")
    }
    wheel_name, wheel = own_wheel()
    files |= {FILE_NAME: frozen.as_json(), wheel_name: wheel}
    return Export(".zip", (zipped(files),), tuple(_notes(assignment.sheets, policy)))


def _notes(sheets: Sequence[Sheet], policy: Policy) -> Iterator[str]:
    totals = {variants.total_marks(sheet, policy) for sheet in sheets}
    yield (
        f"Upload it as the autograder of a programming assignment worth {max(totals):g} points. "
        f"Students hand in a text file with a line for each part, such as "
        f"“{sheets[0].parts[0].label} = 0.9”."
    )
    if len(totals) > 1:
        yield f"The sheets do not all have the same parts: some are worth only {min(totals):g}."
    if unknown := sum(not (sheet.student and sheet.student.email) for sheet in sheets):
        yield (
            f"No email is known for {unknown:,} of the sheets, so whoever has one must put its "
            "code in their file, on a line that starts “sheet =”."
        )
    if labels := variants.labels_of(sheets, lambda part: isinstance(part, WrittenPart)):
        yield (
            f"{labels}: a written answer gets 0 until you mark it, so turn on manual grading, and "
            "move its points there from the autograder's, or they count twice in the maximum. "
            "The model answer is under “Answers and working”."
        )
