"""`quizgen practice`"""

from pathlib import Path
from typing import Annotated

import typer

from question_bank.difficulty import Level


def run(
    quiz: Annotated[
        str | None,
        typer.Argument(
            help="A built-in quiz, a TOML file or a kind of question; review if none is named."
        ),
    ] = None,
    outcome: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Only find, interpret, predict, residuals or judge."),
    ] = None,
    level: Annotated[
        Level | None, typer.Option(case_sensitive=False, help="Stay at this level.")
    ] = None,
    seed: Annotated[
        str | None, typer.Option(help="The same seed and answers give the same problems.")
    ] = None,
    folder: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            envvar="QUIZGEN_PROGRESS",
            help="Where progress is kept; your data folder if not given.",
        ),
    ] = None,
) -> None:
    """Practise, with hints and feedback on every answer."""
    import secrets

    from platformdirs import user_data_path

    from quizgen.practice import session
    from quizgen.practice.screen import Screen
    from quizgen.practice.source import practice_quiz
    from quizgen.practice.store import ProgressFile
    from quizgen.practice.terminal import Round

    chosen = practice_quiz(quiz or session.PRACTICE_QUIZ)
    screen = Screen()
    file = ProgressFile(folder or user_data_path("quizgen", appauthor=False), screen.warn)
    first = session.start(
        chosen,
        secrets.token_hex(16) if seed is None else seed,
        file.load(),
        outcome=outcome and outcome.lower(),
        level=level,
        is_repeatable=seed is not None,
    )
    Round(first, file, screen).play()
