"""Help with a part, a step at a time. Only the last step gives the answer."""

from collections.abc import Collection, Mapping
from typing import NamedTuple, assert_never

from gmpy2 import mpq

from question_bank.blocks import Block, Paragraph
from question_bank.by_eye import bands
from question_bank.formulas.compiled import QUANTITIES
from question_bank.formulas.lines import formula_line
from question_bank.formulas.targets import Target, target
from question_bank.formulas.working import Working, printed_steps
from question_bank.keys import outcomes_of, worked_part
from question_bank.kinds import kind
from question_bank.numbers import shortest, typeset
from question_bank.sheet import (
    CalculatedPart,
    ChoicePart,
    FormulaPart,
    LinePart,
    Part,
    Problem,
    WrittenPart,
)

RULING_OUT = "One to rule out"
_NUDGE = "A nudge"
_ANSWER = "The answer"
_ANY_CHOICE = (
    "Put the answer in your own words first. Then test each option against what you are shown."
)
_READING_OFF = {
    "slope": "The slope is the number that multiplies x, with its sign. Software lists it beside "
    "the name of x.",
    "intercept": "The intercept is the number that stands alone, with its sign. Software may call "
    "it the constant.",
}


class Hint(NamedTuple):
    title: str
    blocks: tuple[Block, ...]


def hints(problem: Problem, part: Part, crossed_out: Collection[str] = ()) -> list[Hint]:
    """From a nudge to the answer. `crossed_out` has the options already known to be wrong."""
    match part:
        case CalculatedPart():
            steps = _for_calculation(problem, part)
        case ChoicePart():
            steps = _for_choice(problem, part, crossed_out)
        case WrittenPart():
            steps = _for_writing(problem, part)
        case LinePart():
            steps = _for_line(problem, part)
        case FormulaPart():
            steps = _for_formula(part)
        case _:
            assert_never(part)
    return [hint for hint in steps if hint.blocks]


def option_to_rule_out(part: ChoicePart, crossed_out: Collection[str]) -> str | None:
    """A wrong option's letter, if losing it still leaves a choice to make."""
    wrong = [letter for letter in part.lettered if letter not in (part.key, *crossed_out)]
    # Taking the first by letter would tell a student that every letter before it was right.
    return min(wrong, key=lambda letter: part.lettered[letter].feedback) if wrong[1:] else None


def _said(title: str, *sentences: str) -> Hint:
    return Hint(title, tuple(map(Paragraph, sentences)))


def _for_calculation(problem: Problem, part: CalculatedPart) -> list[Hint]:
    outcomes = outcomes_of(problem)
    wanted = [target(each.name) for each in part.expected]
    places = {each: outcomes.places[each] for each in wanted}
    working = Working(outcomes.evaluation, places, problem.notation)
    last_steps = [
        (steps[-1], t) for t in wanted if (steps := printed_steps(outcomes.evaluation, t))
    ]
    formulas = tuple(formula_line(step, problem.notation) for step, _ in last_steps)
    # An equation's intercept is left as a formula, since its numbers hold the slope.
    with_numbers = tuple(
        working.line(
            step, t._replace(row=1) if t.is_list else t, writes_sums_out=True, gives_result=False
        )
        for step, t in last_steps[:1]
    )
    return [
        _said(_NUDGE, *(_nudge(problem, each) for each in wanted)),
        Hint("The formula", formulas),
        Hint(
            "The first row" if wanted[0].is_list else "With the numbers in",
            () if with_numbers == formulas else with_numbers,
        ),
        Hint("The full working", worked_part(part, working)),
    ]


def _nudge(problem: Problem, wanted: Target) -> str:
    if wanted.quantity in problem.given:
        return _READING_OFF.get(wanted.quantity, "The question gives this value.")
    nudge = QUANTITIES[wanted.quantity].nudge
    return f"Take one row at a time. {nudge}" if wanted.is_list else nudge


def _kinds_nudge(problem: Problem, part: Part) -> str:
    nudges: Mapping[str, str] = getattr(kind(problem.kind), "NUDGES", {})
    return nudges.get(part.name, _ANY_CHOICE)


def _for_choice(problem: Problem, part: ChoicePart, crossed_out: Collection[str]) -> list[Hint]:
    steps = [_said(_NUDGE, _kinds_nudge(problem, part))]
    if letter := option_to_rule_out(part, crossed_out):
        steps.append(_said(RULING_OUT, f"It is not {letter}. {part.lettered[letter].feedback}"))
    right = part.lettered[part.key]
    return [*steps, _said(_ANSWER, f"{part.key}: {right.text}", right.feedback)]


def _for_writing(problem: Problem, part: WrittenPart) -> list[Hint]:
    points = (f"• {point}" for point in part.rubric)
    return [
        _said(_NUDGE, _kinds_nudge(problem, part)),
        _said("A model answer", part.key, "Check yours against each point:", *points),
    ]


def _for_line(problem: Problem, part: LinePart) -> list[Hint]:
    left, right = map(typeset, part.ends)
    middle = [
        typeset(shortest(sum(map(mpq, column)) / len(column), 1))
        for column in (problem.x, problem.y)
        if column
    ]
    through = f"A good line passes near the middle of the points, about ({', '.join(middle)})."
    return [
        _said(
            _NUDGE,
            "Imagine a ruler laid along the points, so that those above it balance those below it "
            "at both ends. It need not touch any of them.",
        ),
        _said(
            "A place to start",
            *([through] if middle else []),
            f"Read off your line's height at x = {left} and at x = {right}, and give those two "
            "points.",
        ),
        _said(
            _ANSWER,
            f"A good line passes {bands(part, part.tolerance)}.",
            f"One is {part.key.replace('-', '−')}.",
        ),
    ]


def _for_formula(part: FormulaPart) -> list[Hint]:
    x, y = part.ranges
    form = part.key.replace(x, "x values").replace(y, "y values")
    return [
        _said(
            _NUDGE,
            "One built-in function does this from the two columns of data. Decide which column is "
            "y, the one being predicted.",
        ),
        _said("The function", *[form] * (form != part.key)),
        _said("The ranges", f"The x values are in {x}, and the y values are in {y}."),
        _said(_ANSWER, part.key, part.explanation),
    ]
