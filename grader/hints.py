"""Help with a part, a step at a time. Only the last step gives the answer."""

from typing import NamedTuple

from question_bank.blocks import Block, Paragraph
from question_bank.formulas.lines import formula_line
from question_bank.formulas.quantities import QUANTITIES
from question_bank.formulas.targets import target
from question_bank.formulas.working import Working, printed_steps
from question_bank.keys import outcomes_of, worked_part
from question_bank.sheet import CalculatedPart, Problem


class Hint(NamedTuple):
    title: str
    blocks: tuple[Block, ...]


def hints(problem: Problem, part: CalculatedPart) -> list[Hint]:
    """A nudge, the formula, the formula with the numbers in, and the full working."""
    outcomes = outcomes_of(problem)
    wanted = [target(each.name) for each in part.expected]
    working = Working(
        outcomes.evaluation, {t: outcomes.places[t] for t in wanted}, problem.notation
    )
    last_steps = [
        (steps[-1], t) for t in wanted if (steps := printed_steps(outcomes.evaluation, t))
    ]
    formulas = tuple(formula_line(step, problem.notation) for step, _ in last_steps)
    # An equation's intercept is left as a formula, since its numbers hold the slope.
    with_numbers = tuple(
        working.line(step, t, writes_sums_out=True, gives_result=False)
        for step, t in last_steps[:1]
    )
    in_order = (
        Hint("A nudge", tuple(Paragraph(QUANTITIES[t.quantity].nudge) for t in wanted)),
        Hint("The formula", formulas),
        Hint("With the numbers in", () if with_numbers == formulas else with_numbers),
        Hint("The full working", worked_part(part, working)),
    )
    return [hint for hint in in_order if hint.blocks]
