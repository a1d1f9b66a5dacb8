"""What a student has shown so far, by learning outcome and by kind of question."""

from typing import Annotated, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

from question_bank.difficulty import Level
from question_bank.outcomes_taught import LearningOutcome, learning_outcome
from quizgen.practice.tutor import Ending, Work

RECENT = 10  # an outcome is judged on this many of its latest parts
SECURE = 0.8
_CREDIT = {Ending.ALONE: 1.0, Ending.HELPED: 0.5, Ending.SHOWN: 0.0}
_LEVELS: tuple[Level, ...] = get_args(Level)

Count = Annotated[int, Meta(ge=0)]
Credit = Annotated[float, Meta(ge=0, le=1)]


class Record(Struct, frozen=True, omit_defaults=True):
    """The parts that practised one outcome."""

    parts: Count = 0
    recent: Annotated[tuple[Credit, ...], Meta(max_length=RECENT)] = ()

    @property
    def strength(self) -> float:
        """From 0 to 1. Parts not yet done count as 0, so one lucky answer is not mastery."""
        return sum(self.recent) / RECENT

    @property
    def standing(self) -> str:
        if not self.recent:
            return "not started"
        if self.strength >= SECURE:
            return "secure"
        return "on the way" if 2 * sum(self.recent) >= len(self.recent) else "needs work"


class Trouble(Struct, frozen=True):
    topic: str
    mistake: str | None


class Skill(Struct, frozen=True, omit_defaults=True):
    """One kind of question."""

    last_set: Count = 0  # the number of the latest problem of this kind; 0 if there was none
    level: Level | None = None  # None until a problem has been finished
    trouble: Trouble | None = None  # until a problem is finished without any


class Progress(Struct, frozen=True, omit_defaults=True):
    problems: Count = 0  # how many have been set
    outcomes: dict[LearningOutcome, Record] = {}
    skills: dict[str, Skill] = {}

    def record(self, outcome: LearningOutcome) -> Record:
        return self.outcomes.get(outcome, Record())

    def skill(self, kind: str) -> Skill:
        return self.skills.get(kind, Skill())


def after_setting(progress: Progress, kind: str) -> Progress:
    number = progress.problems + 1
    skill = replace(progress.skill(kind), last_set=number)
    return replace(progress, problems=number, skills=progress.skills | {kind: skill})


def after_step(progress: Progress, before: Work, after: Work, level: Level) -> Progress:
    """The progress once an answer, a hint or a skip has taken `before` to `after`."""
    if before.parts == after.parts:
        return progress
    problem, outcomes = after.problem, progress.outcomes
    if (ending := after.parts[len(before.parts) - 1].ending) in _CREDIT:
        outcome = learning_outcome(problem, before.part)
        record = progress.record(outcome)
        recent = (*record.recent, _CREDIT[ending])[-RECENT:]
        outcomes = outcomes | {outcome: Record(record.parts + 1, recent)}
    skill, trouble = progress.skill(problem.kind), _trouble(after)
    if after.is_finished:
        skill = replace(skill, trouble=trouble, level=_next_level(after, level))
    elif trouble:
        skill = replace(skill, trouble=trouble)
    return replace(progress, outcomes=outcomes, skills=progress.skills | {problem.kind: skill})


def _trouble(work: Work) -> Trouble | None:
    """The first named mistake or, failing that, the first part that went wrong."""
    troubles = []
    for part, done in zip(work.problem.parts, work.parts, strict=False):
        troubles += [Trouble(part.topic, t.mistake) for t in done.tries if not t.verdict.is_right]
        if done.ending is Ending.SHOWN:
            troubles.append(Trouble(part.topic, None))
    return min(troubles, key=lambda trouble: trouble.mistake is None, default=None)


def _next_level(work: Work, level: Level) -> Level:
    """Up after a problem done alone, and down after one that earned under half."""
    credits = [_CREDIT[done.ending] for done in work.parts if done.ending in _CREDIT]
    place = _LEVELS.index(level)
    if credits and sum(credits) == len(credits):
        return _LEVELS[min(place + 1, len(_LEVELS) - 1)]
    return _LEVELS[max(place - 1, 0)] if sum(credits) < len(credits) / 2 else level
