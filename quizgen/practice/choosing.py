"""Which question to practise next, and why.

1. Go back to a kind that gave trouble, once another problem has come between. This never happens
   twice running, so a student who struggles still meets new things.
2. Otherwise take the weakest outcome, other than the one just practised, and the kind in it that
   has waited longest.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from question_bank.formulas.compiled import MISTAKES
from question_bank.quiz import Question
from quizgen.practice.problems import outcome_of
from quizgen.practice.progress import SECURE, Progress, Trouble


class Chosen(NamedTuple):
    question: Question
    reason: str
    is_return: bool = False


def choose(
    questions: Sequence[Question], progress: Progress, may_return: bool, rng: Random
) -> Chosen:
    def last_set(question: Question) -> int:
        return progress.skill(question.kind).last_set

    def one_like(question: Question) -> Question:
        """A quiz may ask one kind several times, with other parts or data."""
        same = [q for q in questions if q.kind == question.kind]
        return rng.choice([q for q in same if outcome_of(q) == outcome_of(question)])

    just_set = [q for q in questions if 0 < last_set(q) == progress.problems]
    others = [q for q in questions if q not in just_set]
    is_only_kind = len({q.kind for q in questions}) == 1
    for question in sorted(others or questions, key=last_set):
        if (trouble := progress.skill(question.kind).trouble) and (may_return or is_only_kind):
            return Chosen(one_like(question), _why_return(trouble), is_return=True)
    if is_only_kind:
        return Chosen(rng.choice(questions), "Another of the same kind." if just_set else "")
    just_practised = set(map(outcome_of, just_set))
    question = min(
        others or questions,
        key=lambda q: (
            outcome_of(q) in just_practised,
            progress.record(outcome_of(q)).strength,
            last_set(q),
        ),
    )
    return Chosen(one_like(question), _why_this(question, questions, progress))


def _why_return(trouble: Trouble) -> str:
    if mistake := MISTAKES.get(trouble.mistake or ""):
        return f"Last time, an answer was what comes from {mistake.action}. Here is another go."
    return f"Last time, “{trouble.topic}” gave you trouble. Here is another go."


def _why_this(question: Question, questions: Sequence[Question], progress: Progress) -> str:
    outcome = outcome_of(question)
    record = progress.record(outcome)
    strengths = {progress.record(each).strength for each in map(outcome_of, questions)}
    if not record.parts:
        return f"You have not practised “{outcome.title}” yet."
    if record.strength < SECURE and record.strength == min(strengths) < max(strengths):
        return f"“{outcome.title}” has the furthest to go."
    if not progress.skill(question.kind).last_set:
        return "You have not met this kind of question yet."
    if record.strength < SECURE:
        return f"“{outcome.title}” is not secure yet."
    return f"This keeps “{outcome.title}” fresh."
