"""One step of the graph as a line of working that is true as printed."""

from collections.abc import Mapping
from functools import cache
from itertools import islice
from typing import Any

from gmpy2 import mpq

from question_bank.blocks import Equation
from question_bank.formulas import tree
from question_bank.formulas.arithmetic import Compute, Value, compile_formula
from question_bank.formulas.compiled import QUANTITIES
from question_bank.formulas.graph import Method
from question_bank.formulas.plan import Step
from question_bank.formulas.tree import Formula
from question_bank.notation import Notation
from question_bank.numbers import (
    ends_within,
    fixed,
    places_for_figures,
    rounded,
    roundings,
    shortest,
)

_WORKING_PLACES = 4
_WORKING_FIGURES = 4
_MOST_EXTRA_PLACES = 120
_LONGEST_SUM_WRITTEN_OUT = 8


def working_places(value: mpq) -> int:
    """The places at which a value that is not an answer is shown."""
    return max(_WORKING_PLACES, places_for_figures(value, _WORKING_FIGURES))


@cache
def symbol(name: str, notation: Notation) -> Formula:
    quantity = QUANTITIES[name]
    written = notation.letters.get(name, quantity.symbol)
    return written or in_symbols(quantity.methods[0], notation)


@cache
def in_symbols(method: Method, notation: Notation) -> Formula:
    return tree.bracketed(
        tree.substitute(_ordered(method, notation), lambda n: symbol(n, notation))
    )


def _ordered(method: Method, notation: Notation) -> Formula:
    match method.formula:
        case tree.Sum((tree.Symbol("intercept") as intercept, slope_term)):
            return notation.in_order(intercept, slope_term)
    return method.formula


def formula_line(step: Step, notation: Notation) -> Equation:
    terms = tuple(
        dict.fromkeys((symbol(step.quantity.name, notation), in_symbols(step.method, notation)))
    )
    return Equation(terms, "=" * (len(terms) - 1))


def result_line(name: str, value: mpq, places: int | None, notation: Notation) -> Equation:
    return _ending(Equation((symbol(name, notation),), ""), value, value, places)


def worked_line(
    step: Step,
    values: Mapping[str, Value],
    places: int | None,
    notation: Notation,
    *,
    writes_sums_out: bool = False,
    gives_result: bool = True,
) -> Equation:
    """The formula, the numbers put in, and the result at `places` if it is an answer.

    The numbers are shown to as many places as it takes for them to give the printed result.
    """
    value = _single(values[step.quantity.name])
    line = formula_line(step, notation)
    formula = _ordered(step.method, notation)
    shown_places = working_places(value) if places is None else places
    for extra in range(_MOST_EXTRA_PLACES):
        filling = _Filling(
            values, max(shown_places + 2 - _WORKING_PLACES, 0) + extra, writes_sums_out
        )
        numbers = filling.filled(formula)
        try:
            printed = value if filling.is_exact else compile_formula(numbers)(())
        except ArithmeticError:
            continue
        # No number of places settles a tie, so there either neighbour will do.
        if rounded(printed, shown_places) in roundings(value, shown_places):
            break
    if isinstance(numbers, tree.Number):
        return _ending(line, value, value, places) if gives_result else line
    line = _joined(line, filling.is_exact, numbers)
    if not gives_result:
        return line
    if filling.is_exact and (simpler := _top_and_bottom(numbers)):
        line = _joined(line, True, simpler)
    return _ending(line, printed, value, places)


class _Filling:
    """Puts numbers into a formula, and notes whether any of them had to be rounded."""

    def __init__(
        self, values: Mapping[str, Value], extra_places: int, writes_sums_out: bool
    ) -> None:
        self.values, self.extra_places, self.writes_sums_out = values, extra_places, writes_sums_out
        self.is_exact = True

    def filled(self, formula: Formula, row: int = 0) -> Formula:
        match formula:
            case tree.Symbol(name):
                value = self.values[name]
                return self._number(value[row] if isinstance(value, tuple) else value)
            case tree.Total(inner):
                terms = value_of(inner, self.values) if self.writes_sums_out else ()
                count = len([*islice(terms, _LONGEST_SUM_WRITTEN_OUT + 1)])
                if 1 < count <= _LONGEST_SUM_WRITTEN_OUT:
                    return tree.Sum(tuple(self.filled(inner, row) for row in range(count)))
                return self._number(value_of(formula, self.values))
        return tree.map_children(formula, lambda child: self.filled(child, row))

    def _number(self, value: mpq) -> Formula:
        if value.denominator == 1:
            return tree.Number(str(value))
        places = working_places(value) + self.extra_places
        self.is_exact &= ends_within(value, places)
        return tree.Number(shortest(value, places))


def value_of(formula: Formula, values: Mapping[str, Value]) -> Any:
    """A formula's value: one number, or a column of them."""
    names, compute = _compiled(formula)
    return compute([values[name] for name in names])


@cache
def _compiled(formula: Formula) -> tuple[list[str], Compute]:
    names = [node.text for node in tree.walk(formula) if isinstance(node, tree.Symbol)]
    return names, compile_formula(formula, names, [n for n in names if QUANTITIES[n].per_row])


def _top_and_bottom(numbers: Formula) -> Formula | None:
    """A fraction with its top and bottom worked out, where that is a step worth showing."""
    if not isinstance(numbers, tree.Ratio) or not isinstance(numbers.top, tree.Sum):
        return None
    top, bottom = (compile_formula(half)(()) for half in (numbers.top, numbers.bottom))
    if not all(ends_within(half, working_places(half)) for half in (top, bottom)):
        return None
    return tree.Ratio(tree.Number(shortest(top)), tree.Number(shortest(bottom)))


def _ending(line: Equation, printed: mpq, value: mpq, places: int | None) -> Equation:
    """The line with its result. `printed` is what the last term so far comes to."""
    most = working_places(value)
    if places is None or (ends_within(value, most) and not ends_within(value, places)):
        shown = shortest(value, most)
        line = _joined(line, mpq(shown) == printed, tree.Number(shown))
        if places is None:
            return line
        printed = value
    return _joined(line, rounded(value, places) == printed, tree.Number(fixed(value, places)))


def _joined(line: Equation, is_equal: bool, term: Formula) -> Equation:
    return Equation(
        (*line.terms, tree.bracketed(term)), line.relations + ("=" if is_equal else "≈")
    )


def _single(value: Value) -> mpq:
    return value[0] if isinstance(value, tuple) else value
