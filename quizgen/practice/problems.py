"""The questions that a round of practice covers, and a fresh problem for one of them."""

from collections import Counter
from contextlib import suppress
from functools import lru_cache

import msgspec
from msgspec.structs import replace

from question_bank.difficulty import Level
from question_bank.drawing import draw_problem, seeded, with_scenarios
from question_bank.errors import InputError, did_you_mean, quoted
from question_bank.kinds import kind as kind_module
from question_bank.outcomes_taught import LearningOutcome, learning_outcome
from question_bank.quiz import Question, Quiz
from question_bank.quiz_file import QuestionEntry, QuizFile, full_quiz
from question_bank.sheet import Problem

_SCENARIOS_TRIED = 4


def narrowed(quiz: Quiz, kind: str | None, outcome: str | None) -> Quiz:
    """The quiz with only its questions of one kind, or for one learning outcome."""
    questions = quiz.questions
    if kind is not None:
        kind_module(kind)
        questions = tuple(q for q in questions if q.kind == kind)
    if outcome is not None:
        if outcome not in (names := [each.value for each in LearningOutcome]):
            offer = did_you_mean(outcome, names)
            raise InputError(f"There is no learning outcome {quoted(outcome)}.{offer}")
        questions = tuple(q for q in questions if outcome_of(q) == outcome)
    if not questions:
        asked = " and ".join(quoted(name) for name in (kind, outcome) if name)
        raise InputError(f"{quoted(quiz.title)} has no question for {asked}.")
    return replace(quiz, questions=questions)


def outcome_of(question: Question) -> LearningOutcome:
    """The outcome that most of a question's parts practise."""
    if declared := getattr(kind_module(question.kind), "OUTCOME", None):
        return LearningOutcome(declared)
    return _outcome_by_trial(msgspec.json.encode(question))


@lru_cache(maxsize=256)
def _outcome_by_trial(encoded: bytes) -> LearningOutcome:
    question = msgspec.json.decode(encoded, type=Question)
    problem, _ = fresh_problem(question, question.level, "trial")
    return Counter(learning_outcome(problem, part) for part in problem.parts).most_common(1)[0][0]


def fresh_problem(
    question: Question,
    level: Level,
    seed: str,
    number: int = 1,
    mse_divisor: str = "n",
    last_title: str = "",
) -> tuple[Problem, Level]:
    """A problem and its level, which is the question's own if no data suits the one asked for."""

    def drawn(asked: Question, attempt: int) -> tuple[Problem, Level]:
        (placed,) = with_scenarios(Quiz("Practice", (asked,)), f"{seed} {attempt}").questions
        # Nobody is there to mark writing, so such a part is asked as a choice.
        placed = replace(placed, written=False)
        return draw_problem(placed, seeded(seed, attempt), number, mse_divisor), asked.level

    for attempt in range(1 if question.scenarios else _SCENARIOS_TRIED):
        with suppress(InputError):
            problem, _ = found = drawn(_at_level(question, level), attempt)
            if question.scenarios or problem.title != last_title:
                return found
    return drawn(question, _SCENARIOS_TRIED)


def _at_level(question: Question, level: Level) -> Question:
    if level == question.level:
        return question
    entry = QuestionEntry(kind=question.kind, level=level)
    (usual,) = full_quiz(QuizFile(title="Practice", questions=(entry,)), "practice").questions
    return replace(question, level=level, data=usual.data, scaffold=usual.scaffold)
