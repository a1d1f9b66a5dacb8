"""`results/ledger.json`: all that marking has been told, so that nothing need be given twice.

Marks are not kept here but worked out afresh, apart from the totals that changes are told by.
"""

from pathlib import Path
from typing import Literal, TypeAlias, TypeVar

import msgspec
from msgspec import Struct, field

from question_bank.policy import Policy
from question_bank.quiz import Quiz
from quizgen.assignment import folder_of
from quizgen.classroom.responses.submissions import Submission
from quizgen.files.saved import Saved, read_saved
from quizgen.files.writing import write_atomically

FORMAT = 1
RESULTS = "results"
FILE_NAME = "ledger.json"

Repeats: TypeAlias = Literal["latest", "first", "best"]
DateOrder: TypeAlias = Literal["month-first", "day-first"]


class ResponsesFile(Struct, frozen=True):
    title: str  # its name in a message
    digest: str  # of the file when it was last read
    submissions: tuple[Submission, ...]


class Override(Struct, frozen=True):
    """A row of the teacher's table of marks, as typed."""

    file: str
    row: int
    student: str
    part: str
    mark: str  # empty while it is awaited
    reason: str
    answer: str = ""  # the one that was marked, if the table shows it
    out_of: float | None = None  # likewise
    fault: str = ""  # why the row cannot be used
    also_called: tuple[str, ...] = ()  # the row's other ways of naming the student


class _Rules(Saved, frozen=True):
    policy: Policy | None = None  # None leaves it to the quiz


class Ledger(_Rules, frozen=True):
    repeats: Repeats = "latest"
    date_order: DateOrder | None = None
    allows_swaps: bool = False
    responses: dict[str, ResponsesFile] = field(default_factory=dict)  # by path
    overrides: dict[str, tuple[Override, ...]] = field(default_factory=dict)  # by path
    # Each person's score, and what it was out of.
    scores: dict[str, tuple[float, float]] = field(default_factory=dict)


_Shape = TypeVar("_Shape", bound=_Rules)


def _path(folder: Path) -> Path:
    return folder / RESULTS / FILE_NAME


def load_ledger(folder: Path) -> Ledger:
    return _load(_path(folder), Ledger)


def save_ledger(ledger: Ledger, folder: Path) -> None:
    write_atomically(_path(folder), msgspec.json.encode(ledger) + b"\n")


def policy_in_force(folder: Path, quiz: Quiz) -> Policy:
    return _load(_path(folder_of(folder)), _Rules).policy or quiz.marking


def _load(path: Path, shape: type[_Shape]) -> _Shape:
    if not path.is_file():
        return shape(FORMAT)
    return read_saved(path, shape, FORMAT, "Move it away and give all the responses again.")
