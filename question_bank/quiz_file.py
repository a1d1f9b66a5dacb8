"""A quiz as a teacher writes it, and the full quiz that it stands for."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from question_bank import content
from question_bank.difficulty import DataStyle, Level, Scaffold
from question_bank.errors import InputError, did_you_mean, quoted
from question_bank.kinds import kind_names
from question_bank.notation import Notation
from question_bank.own_scenario import ReadData, ScenarioEntry, own_scenario
from question_bank.policy import Marks, Policy
from question_bank.quiz import Figures, Online, PointCount, Question, Quiz
from question_bank.scenario import Name, Places, Scenario, Text, built_in_scenario, scenario_names
from question_bank.validation import convert

MAX_QUESTIONS = 50
MAX_PARTS = 26
MAX_SCENARIOS = 50
_BY_LEVEL: dict[str, dict[str, str]] = {
    "easy": {"scaffold": "full"},
    "medium": {},
    "hard": {"data": "realistic"},
}


class Settings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What can be set for a whole quiz, for one question, or on the command line."""

    scenario: str | Annotated[tuple[str, ...], Meta(max_length=MAX_SCENARIOS)] | None = None
    level: Level | None = None
    data: DataStyle | None = None
    scaffold: Scaffold | None = None
    written: bool | None = None
    points: PointCount | None = None
    places: Places | None = None
    figures: Figures | None = None
    notation: Notation | None = None

    def __post_init__(self) -> None:
        if self.places is not None and self.figures is not None:
            raise ValueError("set `places` or `figures`, not both")

    def over(self, weaker: Mapping[str, Any]) -> dict[str, Any]:
        """These settings, and any weaker ones that they leave standing."""
        settings = dict(weaker)
        if self.places is not None or self.figures is not None:
            settings.pop("places", None)
            settings.pop("figures", None)
        own = {name: getattr(self, name) for name in Settings.__struct_fields__}
        return settings | {name: value for name, value in own.items() if value is not None}


class QuestionEntry(Settings, frozen=True, kw_only=True):
    kind: str
    parts: Annotated[tuple[str, ...], Meta(max_length=MAX_PARTS)] = ()
    marks: dict[str, Marks] = {}

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.kind not in (names := kind_names()):
            raise ValueError(
                f"there is no `kind` {quoted(self.kind)}.{did_you_mean(self.kind, names)}"
            )
        if repeated := [name for name in self.parts if self.parts.count(name) > 1]:
            raise ValueError(f"`parts` has {quoted(repeated[0])} twice")


class QuizFile(Settings, frozen=True, kw_only=True):
    title: Name
    questions: Annotated[tuple[QuestionEntry, ...], Meta(min_length=1, max_length=MAX_QUESTIONS)]
    summary: Text = ""
    instructions: Text = ""
    marking: Policy = Policy()
    online: Online = Online()
    scenarios: dict[str, ScenarioEntry] = {}

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.scenarios) > MAX_SCENARIOS:
            raise ValueError(f"a quiz can have at most {MAX_SCENARIOS} `scenarios` of its own")


def built_in_quiz(name: str, overrides: Settings | None = None) -> Quiz:
    if name not in (names := content.names_in("quizzes")):
        raise InputError(f"There is no quiz called {quoted(name)}.{did_you_mean(name, names)}")
    return full_quiz(convert(content.read("quizzes", name), QuizFile, name), name, overrides)


def full_quiz(
    written: QuizFile,
    source: str,
    overrides: Settings | None = None,
    read_data: ReadData | None = None,
) -> Quiz:
    """The quiz with every setting spelt out. Overrides beat a question's, which beat the quiz's."""
    own = {
        name: own_scenario(entry, f"{source}, `scenarios`, `{name}`", read_data)
        for name, entry in written.scenarios.items()
    }

    overrides = overrides or Settings()
    questions = []
    for number, entry in enumerate(written.questions, 1):
        settings = overrides.over(entry.over(written.over({})))
        names = settings.pop("scenario", ())
        place = "--scenario" if overrides.scenario else f"{source}, `questions` number {number}"
        names = (names,) if isinstance(names, str) else names
        scenarios = tuple(_scenario(name, own, place) for name in names)
        settings = _BY_LEVEL[settings.get("level", "medium")] | settings
        questions.append(Question(entry.kind, entry.parts, entry.marks, scenarios, **settings))
    for name, scenario in own.items():
        if not overrides.scenario and all(scenario not in q.scenarios for q in questions):
            raise InputError(
                f'{source}: no question uses `{name}`; add scenario = "{name}" to one.'
            )
    return Quiz(
        written.title,
        tuple(questions),
        written.summary,
        written.instructions,
        written.marking,
        written.online,
    )


def with_overrides(quiz: Quiz, overrides: Settings) -> Quiz:
    """A full quiz with some settings changed, for comparing it with the quiz as it was saved."""
    changes = overrides.over({})
    if name := changes.pop("scenario", None):
        changes["scenarios"] = (_scenario(name, {}, "--scenario"),)
    return replace(quiz, questions=tuple(replace(each, **changes) for each in quiz.questions))


def _scenario(name: str, own: Mapping[str, Scenario], place: str) -> Scenario:
    if name not in own and name not in scenario_names():
        offer = did_you_mean(name, [*own, *scenario_names()])
        raise InputError(f"{place}: there is no scenario called {quoted(name)}.{offer}")
    return own[name] if name in own else built_in_scenario(name)
