"""Assignments for the tests of every exporter."""

from functools import cache
from pathlib import Path

from question_bank.quiz_file import Settings
from quizgen import issuing
from quizgen.quiz_source import find_quiz

BUILT_IN = sorted(
    path.stem for path in (Path(__file__).parents[3] / "question_bank/content/quizzes").iterdir()
)
AWKWARD_WORDS = "pH < 7 & {dose} #1 ~ 5%"


@cache
def drawn(quiz, copies=2, data=None):
    started = issuing.start(find_quiz(str(quiz), Settings(data=data)), "exports")
    return issuing.with_sheets(started, (), copies)


def awkward():
    """Worked by hand: ŷ = 0 + 0.00004x in question 1, and ŷ = 0 − 2x in the others."""
    return drawn(Path(__file__).with_name("awkward.toml"), 1)
