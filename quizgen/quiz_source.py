"""Finding the quiz that a command names."""

from msgspec.structs import replace

from question_bank.quiz import Quiz, built_in_quiz
from question_bank.scenario import built_in_scenario


def find_quiz(name: str, scenario: str | None, realistic: bool) -> Quiz:
    quiz = built_in_quiz(name)
    changes: dict[str, object] = {}
    if scenario:
        changes["scenarios"] = (built_in_scenario(scenario),)
    if realistic:
        changes["data"] = "realistic"
    return replace(
        quiz, questions=tuple(replace(question, **changes) for question in quiz.questions)
    )
