"""A worked solution: the steps to each answer in turn, with no step shown twice."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from itertools import islice

from gmpy2 import mpq

from question_bank.blocks import Block, Equation, Paragraph, Table
from question_bank.formulas import tree
from question_bank.formulas.arithmetic import Rows, total
from question_bank.formulas.compiled import QUANTITIES
from question_bank.formulas.evaluation import Evaluation
from question_bank.formulas.lines import (
    formula_line,
    result_line,
    symbol,
    value_of,
    worked_line,
    working_places,
)
from question_bank.formulas.plan import Plan, Step, applies_line
from question_bank.formulas.targets import Target
from question_bank.formulas.text import formula_text
from question_bank.formulas.tree import Formula
from question_bank.notation import Y_HAT, Notation
from question_bank.numbers import ends_within, fixed, places_needed, rounded, shortest, typeset

MAX_ROWS_SHOWN = 20
_MOST_DRIFT = mpq(2, 100)  # of the line's rise across the data


def printed_steps(evaluation: Evaluation, target: Target) -> tuple[Step, ...]:
    """The steps to a target by the printed methods, in order."""
    return _printed_steps(evaluation.givens.plan(target), target.quantity)


@lru_cache(maxsize=1024)
def _printed_steps(plan: Plan, quantity: str) -> tuple[Step, ...]:
    sources = plan.printed_sources(quantity)
    return tuple(step for name in QUANTITIES if name in sources and (step := plan.step(name)))


def places_to_fit(slope: mpq, intercept: mpq, xs: Rows, places: tuple[int, int]) -> tuple[int, int]:
    """`places`, grown until the rounded line stays with the data, as it must where x is a year."""
    ends = [min(xs), max(xs)] if xs else []
    while slope and len(set(ends)) == 2:
        errors = rounded(slope, places[0]) - slope, rounded(intercept, places[1]) - intercept
        drift = max(abs(errors[0] * x + errors[1]) for x in ends)
        if drift <= _MOST_DRIFT * abs(slope) * (ends[1] - ends[0]):
            break
        places = places[0] + 1, places[1] + (2 * abs(errors[1]) > drift)
    return places


def line_equation(
    slope: mpq, intercept: mpq, places: tuple[int, int], notation: Notation
) -> Equation:
    pairs = tuple(zip((slope, intercept), places, strict=True))
    is_exact = all(ends_within(value, digits) for value, digits in pairs)
    written = (shortest(rounded(value, digits)) for value, digits in pairs)
    return Equation((Y_HAT, notation.line(*written)), "=" if is_exact else "≈")


class Working:
    """Prints the working for `places`' targets, each to its own places."""

    def __init__(
        self, evaluation: Evaluation, places: Mapping[Target, int], notation: Notation
    ) -> None:
        self.evaluation, self.places, self.notation = evaluation, places, notation
        self._shown: set[Target] = set()
        self._tables_shown: set[object] = set()

    def has_shown(self, target: Target) -> bool:
        return target in self._shown

    def blocks(self, target: Target) -> tuple[Block, ...]:
        """The steps to a target that have not been shown yet, ending with its own."""
        blocks: list[Block] = []
        steps = printed_steps(self.evaluation, target)
        for step in steps:
            stage = stage_of(step, target)
            is_in_totals_row = step.quantity.symbol is None
            if _summed_terms(step):
                blocks += self._table(_table_of(stage))
            if stage == target or not (stage in self._shown or is_in_totals_row):
                self._shown.add(stage)
                blocks.append(self.line(step, target))
        if target.is_list:
            blocks += self._table(_table_of(target))
        if not steps:
            (value,) = self.evaluation.exact(target)
            blocks.append(result_line(target.quantity, value, self.places[target], self.notation))
        return tuple(blocks)

    def line(
        self,
        step: Step,
        target: Target,
        *,
        writes_sums_out: bool = False,
        gives_result: bool = True,
    ) -> Equation:
        """One step on the way to a target. A whole column has its formula alone."""
        stage = stage_of(step, target)
        if stage.is_list:
            return formula_line(step, self.notation)
        return worked_line(
            step,
            self.evaluation.printed_work(target),
            self.places.get(stage),
            self.notation,
            writes_sums_out=writes_sums_out,
            gives_result=gives_result,
        )

    def _table(self, table: tuple[bool, bool]) -> Iterator[Block]:
        """One table with every column that any answer needs from these rows, shown once."""
        if table in self._tables_shown:
            return
        self._tables_shown.add(table)
        is_applied, is_held_out = table
        columns: dict[Formula, Iterable[mpq]] = {}
        summed: set[Formula] = set()
        places: dict[Formula, int | None] = {}
        for target in self.places:
            for step in printed_steps(self.evaluation, target):
                stage = stage_of(step, target)
                if not _is_tabled(step, stage) or _table_of(stage) != table:
                    continue
                values = self.evaluation.printed_work(target)
                leading = ("point_x", "point_y") if is_applied else ("x", "y")
                terms = _summed_terms(step)
                summed.update(terms)
                if stage.is_list:
                    terms = [tree.Symbol(stage.quantity)]
                    places[terms[0]] = self.places.get(stage)
                for term in (*map(tree.Symbol, leading), *terms):
                    if term not in columns:
                        columns[term] = value_of(term, values)
        yield from _printed_table(columns, summed, places, self.notation)
        givens = self.evaluation.givens
        if (count := len(givens.test_x if is_held_out else givens.x)) > MAX_ROWS_SHOWN:
            note = f"These are the first {MAX_ROWS_SHOWN} rows; the working uses all {count:,}."
            yield Paragraph(note, small=True)


def _printed_table(
    columns: Mapping[Formula, Iterable[mpq]],
    summed: set[Formula],
    places: Mapping[Formula, int | None],
    notation: Notation,
) -> Iterator[Block]:
    headings, cells, totals, rounded_headings = [], [], [], []
    for term, values in columns.items():
        heading = tree.bracketed(tree.substitute(term, lambda name: symbol(name, notation)))
        shown = [*islice(values, MAX_ROWS_SHOWN)]
        digits = places.get(term)
        if digits is None:
            most = working_places(max(map(abs, shown)))
            digits = max(places_needed(value, most) for value in shown)
        headings.append(formula_text(heading))
        cells.append([typeset(fixed(value, digits)) for value in shown])
        totals.append(_total_cell(total(values)) if term in summed else "")
        if not all(ends_within(value, digits) for value in shown):
            rounded_headings.append(headings[-1])
    yield Table(tuple(headings), tuple(zip(*cells, strict=True)), tuple(totals) if summed else ())
    if rounded_headings:
        yield Paragraph(f"Shown rounded: {', '.join(rounded_headings)}.", small=True)


def _total_cell(value: mpq) -> str:
    places = working_places(value)
    return f"Σ {'=' if ends_within(value, places) else '≈'} {typeset(shortest(value, places))}"


def stage_of(step: Step, target: Target) -> Target:
    """A step as a target of its own, at the same points."""
    name = step.quantity.name
    return target._replace(quantity=name) if applies_line(name) else Target(name)


def _table_of(stage: Target) -> tuple[bool, bool]:
    return applies_line(stage.quantity), stage.held_out


def _is_tabled(step: Step, stage: Target) -> bool:
    return stage.is_list or bool(_summed_terms(step))


@cache
def _summed_terms(step: Step) -> list[Formula]:
    return [node.inner for node in tree.walk(step.method.formula) if isinstance(node, tree.Total)]
