"""What a student's own earlier answers lead to, by each method in the formula graph.

Nothing that is worked out is kept in a variable, because a player may round what it stores.
"""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import NamedTuple

from gmpy2 import mpq

from question_bank.formulas.arithmetic import Rows, Value
from question_bank.formulas.evaluation import as_rows as value_rows
from question_bank.formulas.graph import Family
from question_bank.formulas.outcomes import Outcomes
from question_bank.formulas.plan import Step, applies_line
from question_bank.formulas.quantities import MEANS, QUANTITIES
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


class _Term(NamedTuple):
    text: Printed
    # Its value with the answers nudged. Methods that agree on it are the same, and one will do.
    trial: Value
    is_constant: bool


def own_values(
    outcomes: Outcomes, wanted: Target, earlier: Sequence[Earlier], rounds_means: bool = False
) -> list[Sequence[str]]:
    """For each different method that uses an earlier answer, an expression for each row."""
    found: dict[Value, Sequence[str]] = {}
    for family in Family:
        for term in _Method(outcomes, wanted, earlier, family, rounds_means).terms(wanted.quantity):
            if not term.is_constant:
                found.setdefault(term.trial, as_rows(term.text))
    return list(found.values())


class _Method:
    """One family's way to the line, and every way of applying it."""

    def __init__(
        self,
        outcomes: Outcomes,
        wanted: Target,
        earlier: Sequence[Earlier],
        family: Family,
        rounds_means: bool,
    ) -> None:
        self.outcomes, self.wanted, self.earlier = outcomes, wanted, earlier
        self.family, self.rounds_means = family, rounds_means
        self.exact = outcomes.evaluation.printed_work(wanted)
        self._terms: dict[str, list[_Term]] = {}

    def terms(self, name: str) -> list[_Term]:
        if name not in self._terms:
            terms = self._worked_out(name)
            for order, answer in enumerate(self.earlier, 2):
                if answer.target.quantity == name and (rows := self._rows_of(answer)):
                    terms = [_put_in(term, answer, rows, order) for term in terms]
            self._terms[name] = list({term.trial: term for term in reversed(terms)}.values())
        return self._terms[name]

    def _worked_out(self, name: str) -> list[_Term]:
        givens = self.outcomes.givens
        if applies_line(name):
            steps = givens.plan(self.wanted).steps(name)
        else:
            steps = tuple(filter(None, [givens.plan().step(name, self.family)]))
        if not steps:
            return [_constant(self.exact[name])]
        terms = []
        for step in steps:
            for inputs in product(*map(self.terms, step.inputs)):
                try:
                    terms.append(self._through(step, inputs))
                except ArithmeticError:
                    continue
        return terms

    def _through(self, step: Step, inputs: Sequence[_Term]) -> _Term:
        value, name = step.compute([term.trial for term in inputs]), step.quantity.name
        if not all(term.is_constant for term in inputs):
            texts = {symbol: term.text for symbol, term in zip(step.inputs, inputs, strict=True)}
            return _Term(printed(step.method.formula, texts), value, is_constant=False)
        if self.rounds_means and name in MEANS:
            carry = Carry(self.outcomes.places[self.wanted], 0)
            places = carry.places_for(abs(value), QUANTITIES[name], self.outcomes.precision)
            value = value if places is None else rounded(value, places)
        return _constant(value)

    def _rows_of(self, answer: Earlier) -> Mapping[int, int]:
        """Which of an answer's numbers stands for which row of the working."""
        if not applies_line(answer.target.quantity):
            return {0: 0}
        positions: Rows = tuple(map(mpq, range(len(answer.taken))))
        varied = self.outcomes.evaluation.varied(typed={answer.target: positions})
        cells = varied.typed_cells(self.wanted).get(answer.target.quantity, {})
        return {row: int(position) for row, position in cells.items()}


def _constant(value: Value) -> _Term:
    text = tuple(map(number, value)) if isinstance(value, tuple) else number(value)
    return _Term(text, value, is_constant=True)


def _put_in(term: _Term, answer: Earlier, rows: Mapping[int, int], order: int) -> _Term:
    """QTI has no expression for "this or else that", but a sum does as well."""
    texts, trials = list(as_rows(term.text)), list(value_rows(term.trial))
    for row, position in rows.items():
        kept = operation("product", answer.left, texts[row])
        texts[row] = operation("sum", answer.taken[position], kept)
        trials[row] += _NUDGE / (order**3 + position)
    if isinstance(term.text, tuple):
        return _Term(tuple(texts), tuple(trials), is_constant=False)
    return _Term(texts[0], trials[0], is_constant=False)
