"""The quizzes that a teacher can pick, and what they picked. The LMS keeps the choice in its link,
as custom parameters, so a copied course needs nothing from the tool."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict, replace
from sqlalchemy import select

from question_bank import content
from question_bank.difficulty import Level
from question_bank.drawing import draw_problems, with_scenarios
from question_bank.errors import InputError
from question_bank.quiz import Attempts, Quiz, Solutions
from question_bank.quiz_file import Settings, built_in_quiz
from question_bank.sheet import Sheet
from quizgen import DEFAULT_QUIZ
from quizgen.classroom.marking.ledger import Repeats
from quizgen.web.storage.assignments import Rules
from quizgen.web.storage.database import Database, as_json, insert_or_update
from quizgen.web.storage.lti_tables import quizzes


class Choice(Struct, frozen=True, omit_defaults=True):
    """None leaves a setting as the quiz has it."""

    quiz: Annotated[str, Meta(pattern=r"^[^\x00-\x1f]{1,255}\Z")] = DEFAULT_QUIZ
    level: Level | None = None
    attempts: Attempts | None = None
    feedback: bool | None = None
    solutions: Solutions | None = None
    repeats: Repeats = "latest"

    def asks_the_same_as(self, other: "Choice") -> bool:
        return (self.quiz, self.level) == (other.quiz, other.level)

    def as_parameters(self) -> dict[str, str]:
        return {
            name: value if isinstance(value, str) else as_json(value)
            for name, value in asdict(self).items()
            if value is not None
        }

    def applied_to(self, rules: Rules) -> Rules:
        online = rules.quiz.online
        names = online.__struct_fields__
        chosen = {n: value for n, value in asdict(self).items() if n in names and value is not None}
        quiz = replace(rules.quiz, online=replace(online, **chosen))
        return replace(rules, quiz=quiz, repeats=self.repeats)


def read_choice(fields: Mapping[str, object]) -> Choice:
    try:
        return msgspec.convert({n: v for n, v in fields.items() if v != ""}, Choice, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(f"A setting of this activity cannot be used: {error}.") from None


def chosen_quiz(database: Database, choice: Choice) -> Quiz:
    if not (quiz := _added(database).get(choice.quiz)):
        quiz = built_in_quiz(choice.quiz, Settings(level=choice.level))
    elif choice.level:
        raise InputError(f"The level of {quiz.title} is set in its file; leave it as it is.")
    return quiz


def on_offer(database: Database) -> dict[str, Quiz]:
    return _built_in() | _added(database)


def add_quiz(database: Database, name: str, quiz: Quiz) -> None:
    """Activities that have been opened keep the quiz as it was."""
    if name in content.names_in("quizzes"):
        raise InputError(f"A built-in quiz is called {name}; give the file another name.")
    with database.writing() as connection:
        insert_or_update(connection, quizzes, "content", {"name": name, "content": as_json(quiz)})


def part_marks(quiz: Quiz) -> dict[str, float]:
    """What each part is worth, by label."""
    sample = Sheet.unissued(*draw_problems(with_scenarios(quiz, "sample"), "sample", "sample"))
    return {part.label: quiz.marking.marks_for(part.label, part.marks) for part in sample.parts}


@cache
def _built_in() -> dict[str, Quiz]:
    return {name: built_in_quiz(name) for name in content.names_in("quizzes")}


def _added(database: Database) -> dict[str, Quiz]:
    with database.reading() as connection:
        rows = connection.execute(select(quizzes).order_by(quizzes.c.name))
        return {row.name: msgspec.json.decode(row.content, type=Quiz) for row in rows}
