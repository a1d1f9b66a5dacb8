"""What the speed benchmark times: every command, format, export and kind of question."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from question_bank.kinds import kind_names
from tests.benchmarks import inputs
from tests.benchmarks.timing import QUIZGEN, timed


class Job(NamedTuple):
    name: str
    # From an empty folder and a size, it prepares any files and gives the commands to time.
    commands: Callable[[Path, int], list[tuple]]
    size: int = 0  # 0 where the job has none
    target: float | None = None  # in yardsticks
    peer_job: str = ""
    peer_target: float = 0  # times as fast as R/exams
    is_at_limit: bool = False  # so its growth is measured from a tenth of the size
    typed: str = ""  # on standard input, once for each unit of size


def fixed(*arguments):
    return lambda folder, size: [arguments]


def worksheet(*options):
    return lambda folder, size: [("worksheet", *options, "--copies", size, "--out", folder / "a")]


def export_to(platform):
    made = worksheet("--format", "none")
    return lambda folder, size: [*made(folder, size), ("export", folder / "a", "--to", platform)]


def solve(*options):
    return lambda folder, size: [
        ("solve", inputs.points_file(folder, *inputs.points(size)), *options)
    ]


def check_data(folder, size):
    xs, ys = inputs.points(size)
    answers = inputs.answers_with_mistakes(xs, ys)
    return [("check", "--data", inputs.points_file(folder, xs, ys), *answers)]


def check_sheet(folder, size):
    assignment, answers = inputs.answered_class(folder, size)
    headings, first, *_ = (row.split(",") for row in answers.read_text("utf-8").splitlines())
    typed = map("=".join, zip(headings[1:], first[1:], strict=True))
    return [("check", "--assignment", assignment, "--sheet", first[0], *typed)]


def grade(*options, quiz="basics"):
    return lambda folder, size: [("grade", *inputs.answered_class(folder, size, quiz), *options)]


def fill_gradebook(folder, size):
    book = ("--gradebook", inputs.gradebook_file(folder, size), "--column", "Regression")
    return grade("--json", *book)(folder, size)


def follow_up(folder, size):
    assignment, answers = inputs.answered_class(folder, size)
    timed((*QUIZGEN, "grade", assignment, answers, "--json"))
    return [("follow-up", assignment)]


def one_kind(kind):
    def commands(folder, size):
        quiz = folder / "quiz.toml"
        quiz.write_text(f'title = "Speed"\n[[questions]]\nkind = "{kind}"\n', encoding="utf-8")
        return worksheet(quiz)(folder, size)

    return commands


def practise(folder, size):
    return [("practice", "--folder", folder)]


def list_platforms(folder, size):
    return [("lti", "list", "--database", f"sqlite:///{folder / 'site.db'}")]


TARGETS = (
    Job("30 sheets and 30 keys, PDF", worksheet(), 30, 2.5, "sheets", 10),
    Job("30 sheets and 30 keys, Word", worksheet("--format", "docx"), 30, 3.8, "docx", 3),
    Job("100 variants for Moodle", export_to("moodle"), 100, 3.7, "moodle", 6),
    Job("100 variants for Canvas", export_to("canvas"), 100, 3.7, "canvas", 6),
    Job("`--help`", fixed("--help"), target=0.5),
    Job("`list`", fixed("list"), target=0.5),
    Job("`solve`, 8 points", solve("--at", "10"), 8, 1.5),
    Job("`check`, 8 points", check_data, 8, 1.5),
    Job("`solve`, 100,000 points", solve(), 100_000, 5, is_at_limit=True),
    Job("`solve --json`, 100,000 points", solve("--json"), 100_000, 5, is_at_limit=True),
    Job("`grade --json`, 1,000 sheets", grade("--json"), 1000, 6),
)
COMMANDS = (
    Job("100 sheets and keys, HTML", worksheet("--format", "html"), 100, peer_job="html"),
    Job("One sheet and its key, PDF", worksheet(), 1, peer_job="one"),
    Job("30 sheets, PDF, `--realistic`", worksheet("--realistic"), 30),
    Job("30 sheets, PDF, `--each`", worksheet("--each"), 30),
    Job("30 sheets of `exam`, PDF", worksheet("exam"), 30),
    Job("100 variants for QTI 2.1", export_to("qti21"), 100),
    Job("100 variants for Gradescope", export_to("gradescope"), 100),
    Job("`check`, 100,000 points", check_data, 100_000, is_at_limit=True),
    Job("`check --sheet`, a class of 30", check_sheet, 30),
    Job("`grade`, 30 sheets, with feedback", grade(), 30),
    Job("`grade --json`, 30 sheets of `review`", grade("--json", quiz="review"), 30),
    Job("`grade --gradebook`, 30 sheets", fill_gradebook, 30),
    Job("`follow-up`, a class of 30", follow_up, 30),
    Job("`practice`, 5 problems", practise, 5, typed="next\n"),
    Job("`new`", lambda folder, size: [("new", folder / "quiz.toml")]),
    Job("`lti list`", list_platforms),
)
KINDS = tuple(Job(f"`{kind}`", one_kind(kind), 30) for kind in kind_names())
GROUPS = {"targets": TARGETS, "commands": COMMANDS, "kinds": KINDS}
