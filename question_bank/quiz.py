"""What a teacher asks for: the questions and their settings."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from question_bank import content
from question_bank.errors import InputError, did_you_mean, quoted
from question_bank.notation import Notation
from question_bank.policy import Policy
from question_bank.scenario import Name, Places, Scenario, Text

Marks = Annotated[float, Meta(ge=0, le=1000)]
DataStyle = Literal["tidy", "realistic"]
Level = Literal["easy", "medium", "hard"]
# "formulas" prints each formula; "full" also lays out the table of sums to fill in.
Scaffold = Literal["none", "formulas", "full"]


class Question(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    kind: str
    parts: tuple[str, ...] = ()  # none means the kind's usual parts
    marks: dict[str, Marks] = {}  # by part; otherwise one mark each
    # None lets the seed choose one for the whole class. From several, each sheet draws one.
    scenarios: tuple[Scenario, ...] = ()
    level: Level = "medium"
    data: DataStyle = "tidy"
    scaffold: Scaffold = "none"
    written: bool = False  # interpretation in the student's own words, marked by the teacher
    points: Annotated[int, Meta(ge=4, le=20)] | None = None
    places: Places | None = None
    figures: Annotated[int, Meta(ge=2, le=15)] | None = None
    notation: Notation = Notation.A_BX


class Quiz(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    title: Name
    questions: Annotated[tuple[Question, ...], Meta(min_length=1, max_length=50)]
    summary: Text = ""
    instructions: Text = ""
    marking: Policy = Policy()


def built_in_quiz(name: str) -> Quiz:
    if name not in (names := content.names_in("quizzes")):
        raise InputError(f"There is no quiz called {quoted(name)}.{did_you_mean(name, names)}")
    return msgspec.convert(content.read("quizzes", name), Quiz)
