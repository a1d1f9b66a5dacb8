"""From a problem's numbers to its frozen keys, and back to the values that answers can take."""

from collections.abc import Iterable
from typing import NamedTuple

from gmpy2 import mpq
from msgspec.structs import replace

from question_bank.blocks import Block, Paragraph
from question_bank.by_eye import how_to_judge
from question_bank.formulas.arithmetic import Rows
from question_bank.formulas.givens import Givens
from question_bank.formulas.graph import Mistake
from question_bank.formulas.outcomes import Outcomes, exact_forms
from question_bank.formulas.targets import EQUATION, Target, target, targets
from question_bank.formulas.text import formula_text
from question_bank.formulas.working import Working, line_equation
from question_bank.notation import Notation
from question_bank.numbers import fixed, last_place, read_exact
from question_bank.policy import Policy
from question_bank.sheet import (
    CalculatedPart,
    ChoicePart,
    EquationPart,
    Expected,
    Facts,
    FormulaPart,
    LinePart,
    ListPart,
    NumberPart,
    Part,
    Problem,
    WrittenPart,
)

_MOST_WRONG_VALUES = 3


class Wording(NamedTuple):
    topic: str
    prompt: str = ""
    unit: str = ""


def givens_of(facts: Facts, mse_divisor: str = "n") -> Givens:
    stated = {name: mpq(value) for name, value in facts.given.items()}
    x, y, test_x, test_y = map(_numbers, (facts.x, facts.y, facts.test_x, facts.test_y))
    return Givens(x, y, stated, test_x, test_y, mse_divisor)


def _numbers(column: Iterable[str] | None) -> Rows:
    return tuple(map(mpq, column or ()))


def outcomes_of(problem: Problem) -> Outcomes:
    parts = [part for part in problem.parts if isinstance(part, CalculatedPart)]
    places = {target(value.name): value.places for part in parts for value in part.expected}
    figures = next(filter(None, (part.figures for part in parts)), None)
    givens = givens_of(problem, problem.mse_divisor)
    return Outcomes(givens, places, figures, problem.line_places)


def under_policy(problem: Problem, policy: Policy) -> Problem:
    """The problem as it is marked: the teacher may have changed MSE's divisor since printing."""
    if policy.mse_divisor is None or policy.mse_divisor == problem.mse_divisor:
        return problem
    changed = replace(problem, mse_divisor=policy.mse_divisor)
    outcomes = outcomes_of(changed)

    def rekeyed(part: Part) -> Part:
        if not (isinstance(part, NumberPart) and uses_mse(part)):
            return part
        wanted = target(part.expected[0].name)
        key = fixed(outcomes.exact(wanted)[0], outcomes.places[wanted])
        return replace(part, expected=(_expected_value(outcomes, wanted),), key=key)

    return replace(changed, parts=tuple(map(rekeyed, problem.parts)))


def uses_mse(part: Part) -> bool:
    return isinstance(part, NumberPart) and target(part.expected[0].name).quantity in (
        "mse",
        "rmse",
    )


def _expected_value(outcomes: Outcomes, wanted: Target) -> Expected:
    places = outcomes.places[wanted]
    exact = exact_forms(outcomes.evaluation, wanted)
    accepted = (tuple(fixed(v, places) for v in sorted(cell)) for cell in outcomes.honest(wanted))
    return Expected(wanted.name, places, exact, tuple(accepted))


def calculated_part(
    outcomes: Outcomes,
    asks: str,
    wording: Wording,
    *,
    label: str,
    name: str,
    marks: float = 1,
    notation: Notation = Notation.A_BX,
    is_precision_set: bool = True,
) -> NumberPart | ListPart | EquationPart:
    wanted = targets(asks)
    expected = tuple(_expected_value(outcomes, each) for each in wanted)
    keys = [
        fixed(value, outcomes.places[each]) for each in wanted for value in outcomes.exact(each)
    ]
    shape: type[NumberPart | ListPart | EquationPart] = (
        ListPart if wanted[0].is_list else NumberPart
    )
    key = ", ".join(keys)
    if asks == EQUATION:
        shape, key = EquationPart, "y = " + formula_text(notation.line(*keys))
        key = key.replace("−", "-").replace(",", "")
    givens = outcomes.givens
    is_of_data = givens.x and not givens.stated and not wanted[0].held_out
    return shape(
        label=label,
        quantity=(asks if asks == EQUATION else wanted[0].name) if is_of_data else None,
        places=max(value.places for value in expected),
        marks=marks,
        key=key,
        name=name,
        topic=wording.topic,
        prompt=wording.prompt,
        expected=expected,
        unit=wording.unit,
        figures=None if shape is ListPart else outcomes.precision.figures,
        is_precision_set=is_precision_set,
    )


def accepted_values(expected: Expected) -> list[list[str]]:
    """For each number of an answer, all that earns full marks when written to the asked places."""
    unit = last_place(expected.places)
    listed = []
    for form, routes in zip(expected.exact, expected.accepted, strict=True):
        exact = read_exact(form)
        values = {*map(mpq, routes), exact // unit * unit, -(-exact // unit) * unit}
        listed.append([fixed(v, expected.places) for v in sorted(values) if v * exact >= 0])
    return listed


def commonest_wrong_values(part: Part, outcomes: Outcomes) -> list[tuple[Mistake, str]]:
    """What the likeliest mistakes in a number's own step give, for marking by hand."""
    if not isinstance(part, NumberPart):
        return []
    wanted, places = target(part.expected[0].name), part.expected[0].places
    slips = outcomes.givens.plan(wanted).slips(wanted.quantity)
    found: dict[Mistake, str] = {}
    for mistake, slip, (value,) in outcomes.anticipated(
        wanted, [s for s in slips if set(s.methods) == {wanted.quantity}]
    ):
        if slip and (written := fixed(value, places)) not in (part.key, *found.values()):
            found.setdefault(mistake, written)
    return list(found.items())[:_MOST_WRONG_VALUES]


def worked_parts(problem: Problem, outcomes: Outcomes) -> list[tuple[Block, ...]]:
    """The working for each part in turn."""
    working = Working(outcomes.evaluation, outcomes.places, problem.notation)

    def worked(part: Part) -> tuple[Block, ...]:
        match part:
            case ChoicePart():
                return (Paragraph(part.lettered[part.key].feedback),)
            case WrittenPart():
                points = (Paragraph(f"• {point}") for point in part.rubric)
                return (Paragraph(f"Model answer: {part.key}"), Paragraph("Look for:"), *points)
            case LinePart():
                return (Paragraph(how_to_judge(part)),)
            case FormulaPart():
                return (Paragraph(part.explanation),)
            case _:
                return worked_part(part, working)

    return [worked(part) for part in problem.parts]


def worked_part(part: CalculatedPart, working: Working) -> tuple[Block, ...]:
    wanted = [target(value.name) for value in part.expected]
    if not isinstance(part, EquationPart):
        return working.blocks(wanted[0])
    steps = (
        block for each in wanted if not working.has_shown(each) for block in working.blocks(each)
    )
    (slope,), (intercept,) = map(working.evaluation.exact, wanted)
    places = part.expected[0].places, part.expected[1].places
    return (*steps, line_equation(slope, intercept, places, working.notation))
