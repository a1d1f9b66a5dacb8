"""Choices among cases, any of which may be the true one on a given sheet."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple, TypeVar

from question_bank.authoring.draft import Choice
from question_bank.authoring.even_choice import WRONG_OPTIONS
from question_bank.keys import Wording
from question_bank.sheet import Option

T = TypeVar("T")


class Case(NamedTuple):
    text: str
    because: str  # the explanation, where this is the true case
    misconception: str  # where it is not
    feedback: str
    rubric: tuple[str, ...] = ()

    @property
    def as_wrong(self) -> Option:
        return Option(self.text, self.feedback, self.misconception)


def rivals_of(rng: Random, true: T, cases: Sequence[T]) -> list[T]:
    others = [case for case in cases if case != true]
    return rng.sample(others, min(WRONG_OPTIONS, len(others)))


def case_choice(
    name: str,
    wording: Wording,
    true: Case,
    rivals: Sequence[Case],
    *also_wrong: Option,
    written_prompt: str = "",
) -> Choice:
    wrong = [*(rival.as_wrong for rival in rivals), *also_wrong]
    return Choice(
        name, wording, Option(true.text, true.because), wrong, true.rubric, written_prompt
    )
