"""Finding what a student names to practise: a quiz, a teacher's file, or one kind of question."""

from pathlib import Path

from question_bank import content
from question_bank.errors import InputError, did_you_mean, quoted
from question_bank.kinds import kind_names
from question_bank.quiz import Question, Quiz
from question_bank.quiz_file import Settings
from quizgen.quiz_source import find_quiz


def practice_quiz(name: str) -> Quiz:
    quizzes, kinds = content.names_in("quizzes"), kind_names()
    if name in quizzes or Path(name).suffix or Path(name).is_file():
        return find_quiz(name, Settings())
    if name not in kinds:
        offer = did_you_mean(name, [*quizzes, *kinds])
        raise InputError(f"There is no quiz or kind of question called {quoted(name)}.{offer}")
    return Quiz(name.replace("-", " ").capitalize(), (Question(name),))
