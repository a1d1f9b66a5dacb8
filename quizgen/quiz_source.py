"""Finding the quiz that a command names: a built-in one, or a teacher's file."""

from pathlib import Path

from question_bank.drawing import draw_problems, with_scenarios
from question_bank.errors import InputError
from question_bank.quiz import Quiz
from question_bank.quiz_file import QuizFile, Settings, built_in_quiz, full_quiz


def find_quiz(name: str, overrides: Settings) -> Quiz:
    path = Path(name)
    if not (path.suffix or path.is_file()):
        return built_in_quiz(name, overrides)
    from quizgen.files.toml import read_toml
    from quizgen.tables.data_file import read_data

    quiz = full_quiz(
        read_toml(path, QuizFile),
        path.name,
        overrides,
        # Data is looked for beside the quiz, wherever the command is run from.
        lambda file, x, y: read_data(path.parent / file.replace("\\", "/"), x, y),
    )
    # Some faults, such as a part that a kind does not have, show only when a sheet is drawn.
    try:
        draw_problems(with_scenarios(quiz, "trial"), "trial", "trial")
    except InputError as error:
        raise InputError(f"{path.name}, {error}") from None
    return quiz
