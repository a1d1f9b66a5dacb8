"""One problem of a follow-up sheet: which parts it asks again, and fresh data for them."""

from collections.abc import Collection, Hashable, Iterable, Sequence
from random import Random

from msgspec.structs import replace

from grader.report import PartReport
from question_bank.authoring.scaffolding import with_formulas
from question_bank.blocks import Beside, Block, Equation
from question_bank.drawing import draw_problem
from question_bank.formulas.outcomes import Outcomes
from question_bank.formulas.plan import applies_line
from question_bank.formulas.targets import Target, target
from question_bank.keys import outcomes_of
from question_bank.labels import question_number
from question_bank.numbers import whole_if_possible
from question_bank.quiz import Question
from question_bank.sheet import CalculatedPart, ChoicePart, Part, Problem

_TRIES = 12


def parts_to_ask(problem: Problem, missed: Collection[str]) -> list[Part]:
    """The parts with these labels, and the earlier ones that their working uses."""
    outcomes = outcomes_of(problem)
    asked: list[Part] = []
    for part in reversed(problem.parts):
        needs = (
            _uses(later, earlier, outcomes)
            for each in asked
            for later in _targets(each)
            for earlier in _targets(part)
        )
        if part.label in missed or any(needs):
            asked.insert(0, part)
    return asked


def _targets(part: Part) -> list[Target]:
    return [target(e.name) for e in part.expected] if isinstance(part, CalculatedPart) else []


def _uses(later: Target, earlier: Target, outcomes: Outcomes) -> bool:
    if earlier.quantity not in outcomes.givens.plan(later).printed_sources(later.quantity):
        return False
    if not applies_line(earlier.quantity):
        return True
    if earlier.is_one_point and not later.is_one_point:
        return False
    # A residual needs the prediction at its own x, and no other.
    answered = outcomes.evaluation.varied(typed={earlier: outcomes.exact(earlier)})
    return bool(answered.typed_cells(later))


def data_of(problem: Problem) -> Hashable:
    return problem.x, problem.y, *problem.given.values()


def draw_again(
    question: Question,
    before: Problem,
    asked: Sequence[Part],
    reports: Sequence[PartReport],
    rng: Random,
    used: Collection[Hashable],
) -> Problem:
    """A problem with the asked parts, under the labels and for the marks that they had before."""
    labels = {part.label for part in asked}
    tried = []
    for _ in range(_TRIES):
        # The whole question is drawn, since a few of its parts alone may fail every screening.
        whole = draw_problem(question, rng, question_number(before), before.mse_divisor)
        problem = replace(whole, parts=tuple(p for p in whole.parts if p.label in labels))
        flaws = _flaws(problem, asked, reports, used)
        tried.append((flaws, problem))
        if not any(flaws):
            break
    _, problem = min(tried, key=lambda each: each[0])
    parts = (
        replace(part, marks=whole_if_possible(report.out_of) or part.marks)
        for part, report in zip(_with_own_formulas(problem, question), reports, strict=True)
    )
    return replace(problem, parts=tuple(parts))


def _with_own_formulas(problem: Problem, question: Question) -> Iterable[Part]:
    """A printed formula goes with the first part that needs it, which may have been dropped."""
    if question.scaffold == "none":
        return problem.parts
    bare = (
        replace(part, blocks=tuple(b for b in part.blocks if not _is_row_of_formulas(b)))
        for part in problem.parts
    )
    return with_formulas(bare, outcomes_of(problem), question)


def _is_row_of_formulas(block: Block) -> bool:
    return isinstance(block, Beside) and all(isinstance(each, Equation) for each in block.blocks)


def _flaws(
    problem: Problem,
    asked: Sequence[Part],
    reports: Sequence[PartReport],
    used: Collection[Hashable],
) -> tuple[int, ...]:
    """Worst first: answers that the feedback gave away, old data, and a mistake not on offer."""
    known = sum(
        isinstance(new, CalculatedPart) and new.key == old.key
        for new, old in zip(problem.parts, asked, strict=True)
    )
    is_old = bool(problem.x or problem.given) and data_of(problem) in used
    untested = sum(
        report.mistake not in {option.misconception for option in new.options}
        for new, report in zip(problem.parts, reports, strict=True)
        if isinstance(new, ChoicePart) and report.mistake
    )
    return known, is_old, untested
