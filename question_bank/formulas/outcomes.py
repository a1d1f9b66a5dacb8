"""Every value that the answers to one problem can take: exact, honestly rounded, or mistaken."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple, TypeAlias

from gmpy2 import mpq

from question_bank.errors import InputError
from question_bank.formulas.arithmetic import Rows
from question_bank.formulas.compiled import LINE, QUANTITIES, WRONG_ROW
from question_bank.formulas.evaluation import Evaluation, Typed
from question_bank.formulas.givens import Givens
from question_bank.formulas.graph import Mistake
from question_bank.formulas.plan import Slip, compiled
from question_bank.formulas.rounding import Routes
from question_bank.formulas.routes import (
    LEAST_FIGURES,
    Habit,
    Precision,
    coarse_habits,
    honest_habits,
)
from question_bank.formulas.targets import Target
from question_bank.numbers import places_for_figures, rounded, roundings, write_root
from question_bank.words import capitalised

DEFAULT_PLACES = 2
RATIO_PLACES = 3
IMPRECISE_WITHIN = mpq(5, 100)
# In a longer table, only the rows next to the right one are taken for it.
_ROWS_AT_A_GLANCE = 12

# For each number in an answer, the values that it can take.
Choices: TypeAlias = tuple[frozenset[mpq], ...]


class Anticipated(NamedTuple):
    mistake: Mistake
    slip: Slip | None
    values: Rows


def exact_value(evaluation: Evaluation, target: Target) -> Rows:
    """A target's exact value, or the reason why it has none."""
    givens = evaluation.givens
    rows = len(givens.rows(target)[0])
    if target.row and 0 < rows < target.row:
        raise InputError(f"There is no {target.name}: the data has {rows:,} rows.")
    if not givens.plan(target).reaches(target.quantity):
        raise InputError(f"{target.name} cannot be found from what is given.")
    try:
        return evaluation.exact(target)
    except ArithmeticError:
        name = target.in_a_sentence
        reason = QUANTITIES[target.quantity].undefined_when or "its formula divides by zero"
        raise UndefinedError(f"{capitalised(name)} is undefined, because {reason}.") from None


class UndefinedError(InputError):
    """The data is fine, but this one quantity has no value for it."""


def exact_forms(evaluation: Evaluation, target: Target) -> tuple[str, ...]:
    """A target's exact value as text: a fraction, or the root of one."""
    values = exact_value(evaluation, target)
    step = evaluation.givens.plan(target).step(target.quantity)
    if step is None or not (square := step.method.square):
        return tuple(map(str, values))
    work = evaluation.printed_work(target)
    return (write_root(compiled(square)([work[name] for name in square.inputs]), values[0] < 0),)


def default_places(target: Target, values: Rows, least: int | None = None) -> int:
    """Two places, or three for r and R², grown until the key shows two significant figures."""
    if target.quantity == "n":
        return 0
    if least is None:
        least = RATIO_PLACES if QUANTITIES[target.quantity].is_ratio else DEFAULT_PLACES
    size = max(map(abs, values))
    return max(least, places_for_figures(size, LEAST_FIGURES)) if size else least


def too_coarse(value: mpq, places: int) -> list[mpq]:
    """A value rounded to fewer places than were asked for, down to two significant figures."""
    fewer = range(places_for_figures(value, LEAST_FIGURES), places)
    return [written for digits in fewer for written in roundings(value, digits)]


class Outcomes:
    """The values that a problem's targets can take, at the places that each is asked to."""

    def __init__(
        self,
        givens: Givens,
        places: Mapping[Target, int],
        figures: int | None = None,
        line_places: int | None = None,
    ) -> None:
        self.givens, self.places = givens, places
        written = {target.quantity: digits for target, digits in places.items()}
        self.evaluation = Evaluation(givens)
        self._exact: dict[Target, Rows] = {}
        # Even where it is not asked for, the line is written down before it is used.
        for name in LINE:
            if name not in written and givens.plan().steps(name):
                line = Target(name)
                written[name] = default_places(line, self.exact(line), line_places)
        if "amount" in written:
            # A whole number of dollars is not a whole number of thousands.
            written["fitted"] = written["point_x"] = line_places or DEFAULT_PLACES
        self.precision = Precision(written, figures)
        self.routes = Routes(self.evaluation, self.precision)
        self._honest: dict[Target, Choices] = {}
        self._varied: dict[Slip, Evaluation] = {}

    def exact(self, target: Target) -> Rows:
        if (values := self._exact.get(target)) is None:
            values = self._exact[target] = exact_value(self.evaluation, target)
        return values

    def honest(self, target: Target) -> Choices:
        """The answers that honest rounding reaches, by any textbook method."""
        if target not in self._honest:
            routes = self.reached(self.routes, target, self.places[target])
            reached = zip(self.exact(target), _gathered(routes), strict=True)
            is_possible = QUANTITIES[target.quantity].bounds.hold
            self._honest[target] = tuple(
                frozenset(filter(is_possible, values)) if is_possible(key) else values
                for key, values in reached
            )
        return self._honest[target]

    def varied(self, slip: Slip | None = None, typed: Typed | None = None) -> Routes:
        """The routes of a student who makes a mistake, or works on from their own answers."""
        return Routes(self.evaluation.varied(slip, typed), self.precision)

    def reached(
        self, routes: Routes, target: Target, places: int
    ) -> Iterator[list[tuple[mpq, ...]]]:
        """Route by route, the ways to write each number of the answer."""
        for habit in honest_habits(QUANTITIES[target.quantity], places, self.precision):
            for values in _different(routes.results(target, habit)):
                yield [_as_written(value, places, habit) for value in values]

    def coarse(self, target: Target) -> Choices:
        """The answers reached by carrying one place too few."""
        places = self.places[target]
        return _gathered(
            [roundings(value, places) + roundings(value, places - 1) for value in values]
            for habit in coarse_habits(places)
            for values in self.routes.results(target, habit)
        ) or (frozenset(),) * len(self.exact(target))

    def with_slip(self, slip: Slip) -> Evaluation:
        if slip not in self._varied:
            self._varied[slip] = self.evaluation.varied(slip)
        return self._varied[slip]

    def anticipated(self, target: Target, slips: Iterable[Slip] | None = None) -> list[Anticipated]:
        """What each mistake on the way to a target leads to, with no rounding."""
        found = []
        for slip in self.givens.plan(target).slips(target.quantity) if slips is None else slips:
            try:
                found.append(Anticipated(slip.mistake, slip, self.with_slip(slip).exact(target)))
            except ArithmeticError:
                continue
        return found + [
            Anticipated(WRONG_ROW, None, self.exact(t)) for t in self.other_rows(target)
        ]

    def other_rows(self, target: Target) -> list[Target]:
        """The same quantity at the rows that a student might take for the target's."""
        if not target.row:
            return []
        count = len(self.givens.rows(target)[0])
        reach = count if count <= _ROWS_AT_A_GLANCE else 1
        rows = range(max(1, target.row - reach), min(count, target.row + reach) + 1)
        return [target._replace(row=row) for row in rows if row != target.row]


def _different(results: Iterable[Rows]) -> Iterator[Rows]:
    seen: list[Rows] = []  # Comparing a few fractions is quicker than hashing them.
    for values in results:
        if values not in seen:
            seen.append(values)
            yield values


def _as_written(value: mpq, places: int, habit: Habit) -> tuple[mpq, ...]:
    carried = habit.carry.places if habit.carry else None
    if carried is not None and carried > places:
        # Rounded twice, 5.2846 can become 5.285 and then 5.29.
        value = rounded(value, carried)
    return roundings(value, places)


def _gathered(routes: Iterable[list[tuple[mpq, ...]]]) -> Choices:
    columns: list[list[tuple[mpq, ...]]] = []
    for route in routes:
        if route not in columns:
            columns.append(route)
    return tuple(frozenset().union(*cell) for cell in zip(*columns, strict=True))
