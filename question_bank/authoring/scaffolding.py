"""Help that is printed on the sheet itself."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from question_bank.authoring.displays import in_rows
from question_bank.blocks import Table
from question_bank.formulas.lines import formula_line
from question_bank.formulas.outcomes import Outcomes
from question_bank.formulas.targets import target
from question_bank.formulas.working import printed_steps
from question_bank.quiz import Question
from question_bank.sheet import CalculatedPart, Part

_FORMULAS_ACROSS = 3


def with_formulas(parts: Iterable[Part], outcomes: Outcomes, question: Question) -> Iterator[Part]:
    """The parts, each with the formulas that it is the first to need, if the quiz prints them."""
    shown = set()
    for part in parts:
        if question.scaffold == "none" or not isinstance(part, CalculatedPart):
            yield part
            continue
        lines = []
        for expected in part.expected:
            for step in printed_steps(outcomes.evaluation, target(expected.name)):
                if step.quantity.symbol and step.quantity.nudge and step not in shown:
                    shown.add(step)
                    lines.append(formula_line(step, question.notation))
        yield replace(part, blocks=(*part.blocks, *in_rows(lines, _FORMULAS_ACROSS)))


def with_blank_columns(table: Table, headings: Sequence[str], has_totals: bool = True) -> Table:
    """A table with columns for the student to fill in."""
    blanks = ("",) * len(headings)
    all_headings = (*table.headings, *headings)
    totals = ("Σ =",) * len(all_headings) if has_totals else ()
    return Table(all_headings, tuple(row + blanks for row in table.rows), totals)
