"""Find the faulty step in a worked solution."""

from collections.abc import Mapping, Sequence
from functools import cache, partial
from typing import NamedTuple

from gmpy2 import mpq

from question_bank.authoring.brief import Brief
from question_bank.authoring.displays import (
    data_table,
    stated_values,
    story,
    story_with_line,
    worked_table,
)
from question_bank.authoring.draft import Ask, Choice, Draft, Later
from question_bank.authoring.even_choice import WRONG_OPTIONS
from question_bank.authoring.points import Points
from question_bank.authoring.studies import large_residual_row, worked_points
from question_bank.authoring.suitability import has_residuals_to_list
from question_bank.authoring.wording import number, row_note
from question_bank.blocks import Block, Equation, Paragraph
from question_bank.formulas.compiled import LINE, MEANS, POINT_INPUTS, QUANTITIES
from question_bank.formulas.evaluation import Evaluation
from question_bank.formulas.lines import worked_line
from question_bank.formulas.plan import Slip
from question_bank.formulas.targets import Target, target
from question_bank.keys import Wording
from question_bank.sampling.rules import Rule, require
from question_bank.sheet import Option
from question_bank.words import capitalised

OUTCOME = "find"
NUDGES = {
    "step": "Write each step's formula yourself, and compare. A step can be sound even if it "
    "starts from a wrong number.",
    "cause": "Do the faulty step yourself, and see where your numbers first differ from these.",
}

suits = has_residuals_to_list

_SUMS = ("n", "sum_x", "sum_y", "sum_x2", "sum_xy", *MEANS)
_MORE_SUMS = ("sxx", "sxy", "sst", "r")
_END_POINTS = ("first_x", "first_y", "last_x", "last_y")
# Each step feeds the last, so that no mistake leaves the last line right.
_TO_RMSE = ("sse", "mse", "rmse")
_TO_R_SQUARED = ("sse", "sst", "r_squared")
_SIZE_SHARE = mpq(1, 4)  # of a residual, which counts as much as the whole of a gap
_PLAINLY_WRONG = mpq(1, 20)  # of the right value


class _Solution(NamedTuple):
    """A right solution: what it starts from, and its steps."""

    points: Points
    steps: tuple[Target, ...]
    stated: Mapping[str, mpq]  # printed above the working
    also_known: tuple[str, ...]  # what else the reader can see, and so a faulty step may use
    carried: tuple[str, ...] = ()  # steps that the last answer is screened and keyed from


class _Spoilt(NamedTuple):
    """The solution with a mistake in it, and the choices that ask about that."""

    blocks: tuple[Block, ...]
    step: Choice
    cause: Choice


def draw(brief: Brief) -> Draft:
    solution = _measuring(brief) if brief.question.level == "hard" else _fitting(brief)
    points, last = solution.points, solution.steps[-1]
    spoilt = cache(partial(_spoilt, brief, solution))
    prompt = f"Put the working right, and find {_title(solution, last)}."
    carried = {name: points.value(name) for name in solution.carried}
    return Draft(
        blocks=lambda: spoilt().blocks,
        parts=(
            Later("step", lambda: spoilt().step),
            Later("cause", lambda: spoilt().cause),
            Ask("corrected", last.name, Wording("corrected answer", prompt)),
        ),
        usual=brief.by_level(("step", "cause"), (), ()),
        points=points,
        given={**points.evaluation.givens.stated, **carried},
    )


def _shows_formulas(brief: Brief) -> bool:
    return brief.question.level == "easy" or brief.question.scaffold != "none"


def _fitting(brief: Brief) -> _Solution:
    """From the sums to the line, a prediction and a residual."""
    points = brief.points(usual_count=5)
    row = _telling_row(brief, points)
    steps = tuple(map(target, (*LINE, f"fitted_{row}", f"residual_{row}")))
    stated = {name: points.value(name) for name in brief.by_level(_SUMS, _SUMS + _MORE_SUMS, ())}
    # The end points have no symbols that a student would know.
    return _Solution(points, steps, stated, () if _shows_formulas(brief) else _END_POINTS)


def _telling_row(brief: Brief, points: Points) -> int:
    """The row, from 1, whose residual is likeliest to tell the mistakes apart.

    It must be large, and unlike what comes of joining the end points, which is often near.
    """
    if brief.scenario.is_fixed:
        return large_residual_row(brief, points)
    joined = points.with_line(points.only([0, -1]).line)
    tilt, middle = joined.value("slope") - points.value("slope"), points.value("mean_x")

    def clearance(row: int) -> tuple[mpq, mpq]:
        own, by_ends = points.values("residuals")[row], joined.values("residuals")[row]
        gaps = (own * _SIZE_SHARE, by_ends, own - by_ends, tilt * (points.x[row] - middle))
        return min(map(abs, gaps)), abs(own)

    return 1 + max(range(len(points.x)), key=clearance)


def _measuring(brief: Brief) -> _Solution:
    """From the residuals to the measures of fit."""
    points = worked_points(brief, usual_count=3)
    chain = brief.rng.choice((_TO_RMSE, _TO_R_SQUARED))
    names = ("n",) if chain is _TO_RMSE else ("n", "sum_y", "sum_y2", "r")
    own_fit = Points(points.x, points.y)
    stated = {name: own_fit.value(name) for name in names}
    return _Solution(points, tuple(map(target, chain)), stated, ("residuals",), ("sse",))


def _spoilt(brief: Brief, solution: _Solution) -> _Spoilt:
    slips = {step: found for step in solution.steps if (found := _slips_at(solution, step))}
    require(len(slips) > 1, Rule.MISTAKES_DIFFER)
    # A mistake is drawn for every step, so that the list of causes does not point to the step.
    suspects = {step: _one_mistake(brief, found) for step, found in slips.items()}
    faulty, evaluation = brief.rng.choice(list(suspects)), solution.points.evaluation
    mistaken = evaluation.varied(suspects[faulty])
    names = {
        step: f"Step {n}, {_title(solution, step)}" for n, step in enumerate(solution.steps, 1)
    }
    blocks = [
        *_opening(brief, solution),
        *stated_values(brief, solution.stated),
        Paragraph("One step of this working has a mistake. Any later steps carry it forward."),
    ]
    for step, name in names.items():
        blocks += (Paragraph(f"{name}:"), _line(brief, mistaken, step, _shows_formulas(brief)))
    mended = _line(brief, evaluation, faulty, shows_formula=True).text
    which_step = _step(names, faulty, f"It should be {mended}.")
    return _Spoilt(tuple(blocks), which_step, _cause(brief, suspects, faulty))


def _opening(brief: Brief, solution: _Solution) -> tuple[Block, ...]:
    scenario, points = brief.scenario, solution.points
    if points.given_line is None:
        told = story(scenario, len(points.x))
        return told, data_table(scenario, points), Paragraph("These values are right:")
    has_mse = target("mse") in solution.steps
    definition = "MSE is to be the plain mean of the squared residuals. " if has_mse else ""
    return (
        *story_with_line(brief, points),
        worked_table(brief, points, "fitted", "residuals"),
        Paragraph(f"{definition}The table is right, and so is this:"),
    )


def _slips_at(solution: _Solution, step: Target) -> list[Slip]:
    """The catalogued mistakes that change this step alone, plainly, using only what is shown."""
    evaluation = solution.points.evaluation
    earlier = (each.quantity for each in solution.steps[: solution.steps.index(step)])
    visible = {*solution.stated, *solution.also_known, *POINT_INPUTS, *earlier}
    (right,) = evaluation.exact(step)
    found = []
    for slip in evaluation.givens.plan(step).slips(step.quantity):
        if set(slip.methods) != {step.quantity}:
            continue
        if not visible.issuperset(slip.methods[step.quantity].inputs):
            continue
        mistaken = evaluation.varied(slip)
        try:
            values = {each: mistaken.exact(each)[0] for each in solution.steps}
        except ArithmeticError:
            continue
        # An SSE of about 0 would leave the later steps with nothing to do.
        is_idle = step.quantity == "sse" and values[step] < right * _PLAINLY_WRONG / 10
        if abs(values[step] - right) > abs(right) * _PLAINLY_WRONG and not is_idle:
            found.append(slip)
    return found


def _one_mistake(brief: Brief, slips: Sequence[Slip]) -> Slip:
    """A mistake is no likelier for having several forms."""
    mistake = brief.rng.choice(list(dict.fromkeys(slip.mistake for slip in slips)))
    return brief.rng.choice([slip for slip in slips if slip.mistake is mistake])


def _title(solution: _Solution, step: Target) -> str:
    title, givens = QUANTITIES[step.quantity].title, solution.points.evaluation.givens
    at = f" at x = {number(givens.x[step.row - 1])}" if step.row else ""
    return title if title[0].isupper() else f"the {title}{at}{row_note(givens, step)}"


def _line(brief: Brief, evaluation: Evaluation, wanted: Target, shows_formula: bool) -> Equation:
    step = evaluation.givens.plan(wanted, evaluation.slip).step(wanted.quantity)
    assert step
    values, notation = evaluation.printed_work(wanted), brief.question.notation
    line = worked_line(step, values, None, notation, writes_sums_out=True)
    if shows_formula:
        return line
    symbol, _, *numbers = line.terms
    return Equation((symbol, *numbers), line.relations[1:])


def _step(names: Mapping[Target, str], faulty: Target, because: str) -> Choice:
    steps = list(names)
    wrong = [
        Option(name, "That step is done correctly, from the values before it.", "sound-step")
        if steps.index(step) < steps.index(faulty)
        else Option(
            name,
            "That step uses the right method on the values before it, even if they are wrong.",
            "carried-error",
        )
        for step, name in names.items()
        if step != faulty
    ]
    wording = Wording("faulty step", "Which step has the mistake?")
    return Choice("step", wording, Option(names[faulty], because), wrong, is_sorted=True)


def _cause(brief: Brief, suspects: Mapping[Target, Slip], faulty: Target) -> Choice:
    def said(slip: Slip) -> str:
        return f"{capitalised(slip.mistake.action)}."

    made = suspects[faulty].mistake
    wrong = [
        Option(
            said(slip),
            f"That would change the working for the {QUANTITIES[step.quantity].title}. "
            "Check that step again: is that what it does?",
            f"wrongly-blamed-{slip.mistake.id}",
        )
        for step, slip in suspects.items()
        if step != faulty
    ]
    return Choice(
        "cause",
        Wording("the mistake", "What is the mistake?"),
        Option(said(suspects[faulty]), made.advice),
        brief.rng.sample(wrong, min(len(wrong), WRONG_OPTIONS)),
        rubric=("Names this mistake, or says how the step should be done.",),
    )
