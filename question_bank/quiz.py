"""What a teacher asks for: the questions, with every setting spelt out."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from question_bank.difficulty import DataStyle, Level, Scaffold
from question_bank.notation import Notation
from question_bank.policy import Marks, Policy
from question_bank.scenario import Name, Places, Scenario, Text

PointCount = Annotated[int, Meta(ge=4, le=20)]
Figures = Annotated[int, Meta(ge=2, le=15)]
Attempts = Annotated[int, Meta(ge=1, le=100)]
Solutions = Literal["on-release", "after-last-attempt"]


class Question(Struct, frozen=True, omit_defaults=True):
    kind: str
    parts: tuple[str, ...] = ()  # none means the kind's usual parts
    marks: dict[str, Marks] = {}  # by part; otherwise one mark each
    # None lets the seed choose one for the whole class. From several, each sheet draws one.
    scenarios: tuple[Scenario, ...] = ()
    level: Level = "medium"
    data: DataStyle = "tidy"
    scaffold: Scaffold = "none"
    written: bool = False  # interpretation in the student's own words, marked by the teacher
    points: PointCount | None = None
    places: Places | None = None
    figures: Figures | None = None
    notation: Notation = Notation.A_BX


class Online(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """How answers are taken in the browser. This can change after the sheets are printed."""

    attempts: Attempts = 2
    feedback: bool = True  # marks and comments after each attempt, while solutions are hidden
    solutions: Solutions = "on-release"


class Quiz(Struct, frozen=True, omit_defaults=True):
    title: Name
    questions: tuple[Question, ...]
    summary: Text = ""
    instructions: Text = ""
    marking: Policy = Policy()
    online: Online = Online()
