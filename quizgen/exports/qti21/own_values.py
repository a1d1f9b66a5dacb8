"""What a student's own earlier answers lead to, by each method in the formula graph.

Nothing that is worked out is kept in a variable, because a player may round what it stores.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import product
from typing import NamedTuple

from gmpy2 import mpq

from question_bank.formulas.arithmetic import Rows, Value
from question_bank.formulas.compiled import MEANS, QUANTITIES
from question_bank.formulas.evaluation import as_rows as value_rows
from question_bank.formulas.graph import Family
from question_bank.formulas.outcomes import Outcomes
from question_bank.formulas.plan import Step, applies_line
from question_bank.formulas.routes import Carry
from question_bank.formulas.targets import Target
from question_bank.numbers import rounded
from quizgen.exports.qti21.expressions import Printed, as_rows, number, operation, printed

_NUDGE = mpq(1, 10**12)


class Earlier(NamedTuple):
    """An answer that may or may not be carried on from."""

    target: Target
    taken: tuple[str, ...]  # expressions: its numbers if it is, else 0
    left: str  # and 0 if it is, else 1


class _Term:
    """One way to a quantity. Most are dropped as repeats, so none is printed until it is needed."""

    def __init__(self, trial: Value, printer: Callable[[], Printed] | None = None) -> None:
        # Its value with the answers nudged. Methods that agree on it are the same; one will do.
        self.trial = trial
        self._printer = printer

    @property
    def is_constant(self) -> bool:
        return self._printer is None

    @cached_property
    def text(self) -> Printed:
        if self._printer:
            return self._printer()
        trial = self.trial
        return tuple(map(number, trial)) if isinstance(trial, tuple) else number(trial)


def own_values(
    outcomes: Outcomes, wanted: Target, earlier: Sequence[Earlier], rounds_means: bool = False
) -> list[Sequence[str]]:
    """For each different method that uses an earlier answer, an expression for each row."""
    methods = _Methods(outcomes, wanted, earlier, rounds_means)
    found: dict[Value, _Term] = {}
    for family in Family:
        for term in methods.terms(wanted.quantity, family):
            if not term.is_constant:
                found.setdefault(term.trial, term)
    return [as_rows(term.text) for term in found.values()]


class _Methods:
    """Each family's way to the line, and every way of applying it."""

    def __init__(
        self, outcomes: Outcomes, wanted: Target, earlier: Sequence[Earlier], rounds_means: bool
    ) -> None:
        self.outcomes, self.wanted, self.earlier = outcomes, wanted, earlier
        self.rounds_means = rounds_means
        self.exact = outcomes.evaluation.printed_work(wanted)
        self.line_plan, self.own_plan = outcomes.givens.plan(), outcomes.givens.plan(wanted)
        self._by_family: dict[tuple[str, Family], tuple[_Term, ...]] = {}
        # Families that reach a quantity by the same steps from the same terms share the result.
        self._by_working: dict[object, tuple[_Term, ...]] = {}

    def terms(self, name: str, family: Family) -> tuple[_Term, ...]:
        if (name, family) not in self._by_family:
            working = tuple(
                (step, tuple(self.terms(each, family) for each in step.inputs))
                for step in self._steps(name, family)
            )
            if (name, working) not in self._by_working:
                self._by_working[name, working] = self._worked_out(name, working)
            self._by_family[name, family] = self._by_working[name, working]
        return self._by_family[name, family]

    def _steps(self, name: str, family: Family) -> Sequence[Step]:
        if applies_line(name):
            return self.own_plan.steps(name)
        return [step] if (step := self.line_plan.step(name, family)) else []

    def _worked_out(
        self, name: str, working: Sequence[tuple[Step, Sequence[Sequence[_Term]]]]
    ) -> tuple[_Term, ...]:
        terms = [] if working else [_Term(self.exact[name])]
        for step, choices in working:
            for inputs in product(*choices):
                try:
                    terms.append(self._through(step, inputs))
                except ArithmeticError:
                    continue
        for order, answer in enumerate(self.earlier, 2):
            if answer.target.quantity == name and (rows := self._rows_of(answer)):
                terms = [_put_in(term, answer, rows, order) for term in terms]
        return tuple({term.trial: term for term in reversed(terms)}.values())

    def _through(self, step: Step, inputs: Sequence[_Term]) -> _Term:
        value, name = step.compute([term.trial for term in inputs]), step.quantity.name

        def text() -> Printed:
            texts = {symbol: term.text for symbol, term in zip(step.inputs, inputs, strict=True)}
            return printed(step.method.formula, texts)

        if not all(term.is_constant for term in inputs):
            return _Term(value, text)
        if self.rounds_means and name in MEANS:
            carry = Carry(self.outcomes.places[self.wanted], 0)
            places = carry.places_for(abs(value), QUANTITIES[name], self.outcomes.precision)
            value = value if places is None else rounded(value, places)
        return _Term(value)

    def _rows_of(self, answer: Earlier) -> Mapping[int, int]:
        """Which of an answer's numbers stands for which row of the working."""
        if not applies_line(answer.target.quantity):
            return {0: 0}
        positions: Rows = tuple(map(mpq, range(len(answer.taken))))
        varied = self.outcomes.evaluation.varied(typed={answer.target: positions})
        cells = varied.typed_cells(self.wanted).get(answer.target.quantity, {})
        return {row: int(position) for row, position in cells.items()}


def _put_in(term: _Term, answer: Earlier, rows: Mapping[int, int], order: int) -> _Term:
    """QTI has no expression for "this or else that", but a sum does as well."""
    is_list = isinstance(term.trial, tuple)

    def text() -> Printed:
        texts = list(as_rows(term.text))
        for row, position in rows.items():
            kept = operation("product", answer.left, texts[row])
            texts[row] = operation("sum", answer.taken[position], kept)
        return tuple(texts) if is_list else texts[0]

    trials = list(value_rows(term.trial))
    for row, position in rows.items():
        trials[row] += _NUDGE / (order**3 + position)
    return _Term(tuple(trials) if is_list else trials[0], text)
