"""What a kind hands back, and the screened problem that is made from it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from string import ascii_lowercase, ascii_uppercase
from typing import TypeAlias

from gmpy2 import mpq
from msgspec.structs import asdict, replace

from question_bank.authoring.brief import Brief
from question_bank.authoring.points import NO_POINTS, Points
from question_bank.authoring.scaffolding import with_formulas
from question_bank.authoring.wording import usual_wording
from question_bank.blocks import Block
from question_bank.errors import InputError, did_you_mean, quoted
from question_bank.formulas.evaluation import Evaluation
from question_bank.formulas.outcomes import Outcomes, UndefinedError, exact_value
from question_bank.formulas.targets import Target, targets
from question_bank.keys import Wording, calculated_part, givens_of
from question_bank.numbers import places_for_figures, shortest, whole_if_possible
from question_bank.sampling.rules import BrokenRuleError, Rule, require
from question_bank.sheet import (
    ChoicePart,
    Facts,
    FormulaPart,
    LinePart,
    Option,
    Part,
    Problem,
    WrittenPart,
)


@dataclass(frozen=True)
class Ask:
    """A part whose answer comes from the formula graph."""

    name: str  # what a quiz file calls the part
    quantity: str  # such as "slope", "residual_3" or "prediction@4.5"
    wording: Wording | None = None  # where the usual words will not do
    places: int | None = None


@dataclass(frozen=True)
class Choice:
    name: str
    wording: Wording
    right: Option
    wrong: Sequence[Option]
    # With a rubric, a quiz can have the part written out. The right option is the model answer.
    rubric: tuple[str, ...] = ()
    written_prompt: str = ""  # where the usual prompt makes sense only beside the options
    is_sorted: bool = False  # for options such as "Plot 1" and "Plot 2", which are not shuffled
    blocks: tuple[Block, ...] = ()  # shown under the prompt


@dataclass(frozen=True)
class Later:
    """A choice that is slow to make, and so is made only if it is asked and the numbers pass."""

    name: str
    make: Callable[[], Choice]


# A line or a formula is handed over whole, but for its label and marks.
Offered: TypeAlias = Ask | Choice | Later | LinePart | FormulaPart


@dataclass(frozen=True)
class Draft:
    blocks: Sequence[Block] | Callable[[], Sequence[Block]]  # a function waits for screening
    parts: Sequence[Offered]  # all that the kind can ask
    usual: Sequence[str] = ()  # those asked unless the quiz chooses; none means all
    points: Points | None = None
    held_out: Points = NO_POINTS
    given: Mapping[str, mpq] = field(default_factory=dict)


def finish(draft: Draft, brief: Brief, number: int, mse_divisor: str) -> Problem:
    """The problem with its keys. Raises BrokenRuleError if this draw does not teach."""
    question, facts = brief.question, _facts(draft, brief)
    chosen = _chosen_parts(draft, brief)
    givens = givens_of(facts, mse_divisor)
    try:
        places = _places(chosen, Evaluation(givens), brief)
        outcomes = Outcomes(givens, places, question.figures, brief.places("intercept"))
        brief.screen(outcomes)
    except UndefinedError:
        raise BrokenRuleError(Rule.DEFINED) from None
    parts = (
        _finished_part(part, f"{number}{letter}", outcomes, brief)
        for letter, part in zip(ascii_lowercase, chosen, strict=False)
    )
    return Problem(
        **asdict(facts),
        kind=question.kind,
        title=brief.scenario.title,
        x_name=brief.scenario.x.name,
        notation=question.notation,
        mse_divisor=mse_divisor,
        line_places=brief.places("intercept"),
        blocks=tuple(draft.blocks() if callable(draft.blocks) else draft.blocks),
        parts=tuple(with_formulas(parts, outcomes, question)),
    )


def _finished_part(part: Offered, label: str, outcomes: Outcomes, brief: Brief) -> Part:
    question = brief.question
    marks = whole_if_possible(question.marks.get(part.name, 1))
    match part:
        case Later():
            return _finished_part(part.make(), label, outcomes, brief)
        case Choice() if part.rubric and question.written:
            return _written_part(part, label, marks)
        case Choice():
            return _choice_part(part, brief, label, marks)
        case Ask():
            return calculated_part(
                outcomes,
                part.quantity,
                part.wording or usual_wording(part.quantity, outcomes.givens, brief),
                label=label,
                name=part.name,
                marks=marks,
                notation=question.notation,
            )
    return replace(part, label=label, marks=marks)


def _facts(draft: Draft, brief: Brief) -> Facts:
    x, y = brief.scenario.x.written, brief.scenario.y.written
    points, held_out = draft.points, draft.held_out
    return Facts(
        x=tuple(map(x, points.x)) if points else None,
        y=tuple(map(y, points.y)) if points else None,
        given={name: shortest(value) for name, value in draft.given.items()},
        test_x=tuple(map(x, held_out.x)),
        test_y=tuple(map(y, held_out.y)),
    )


def _chosen_parts(draft: Draft, brief: Brief) -> list[Offered]:
    question, offered = brief.question, {part.name: part for part in draft.parts}
    for name in (*question.parts, *question.marks):
        if name not in offered:
            raise InputError(
                f"{question.kind} has no part {quoted(name)}.{did_you_mean(name, offered)}"
            )
    return [offered[name] for name in brief.asked(draft.usual) or offered]


def _places(parts: Sequence[Offered], evaluation: Evaluation, brief: Brief) -> dict[Target, int]:
    places = {}
    for part in (part for part in parts if isinstance(part, Ask)):
        for target in targets(part.quantity):
            # This also finds any answer that is undefined.
            size = max(map(abs, exact_value(evaluation, target)))
            if figures := brief.question.figures:
                places[target] = places_for_figures(size, figures)
            elif part.places is None:
                places[target] = brief.places(target.quantity)
            else:
                places[target] = part.places
    return places


def _choice_part(choice: Choice, brief: Brief, label: str, marks: float) -> ChoicePart:
    options = [choice.right, *choice.wrong]
    require(len({option.text for option in options}) == len(options), Rule.OPTIONS_DIFFER)
    if choice.is_sorted:
        options.sort(key=lambda option: option.text)
    else:
        brief.rng.shuffle(options)
    return ChoicePart(
        label=label,
        quantity=None,
        places=None,
        marks=marks,
        key=ascii_uppercase[options.index(choice.right)],
        name=choice.name,
        topic=choice.wording.topic,
        prompt=choice.wording.prompt,
        blocks=choice.blocks,
        options=tuple(options),
    )


def _written_part(choice: Choice, label: str, marks: float) -> WrittenPart:
    return WrittenPart(
        label=label,
        quantity=None,
        places=None,
        marks=marks,
        key=choice.right.text,
        name=choice.name,
        topic=choice.wording.topic,
        prompt=choice.written_prompt or choice.wording.prompt,
        blocks=choice.blocks,
        rubric=choice.rubric,
    )
