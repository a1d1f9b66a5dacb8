"""Evaluating the graph as a person would: by any textbook method, rounding on the way."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from weakref import proxy

from gmpy2 import mpq

from question_bank.formulas.arithmetic import Rows, Value
from question_bank.formulas.compiled import MEANS, QUANTITIES, SUMS
from question_bank.formulas.evaluation import Evaluation, as_rows, with_cells
from question_bank.formulas.graph import Quantity, plain_name
from question_bank.formulas.long_columns import LongColumn
from question_bank.formulas.plan import Step, Way, applies_line
from question_bank.formulas.routes import Carry, Habit, Precision, Ties
from question_bank.formulas.targets import Target
from question_bank.numbers import ends_within, rounded_rows, roundings


class Routes:
    """All the rounding routes through one evaluation. Routes share every step that they can.

    Links back to an owner are weak, so that all this is freed at once without the collector.
    """

    def __init__(self, evaluation: Evaluation, precision: Precision) -> None:
        self.evaluation, self.precision = evaluation, precision
        self._works: dict[tuple[Carry | None, Ties], _Work] = {}
        self._applying: dict[tuple[Target, Carry | None], _Applying] = {}

    def results(self, target: Target, habit: Habit) -> Iterator[Rows]:
        """What each route with this habit reaches, before the answer itself is rounded."""
        if applies_line(target.quantity):
            key = target, habit.carry or habit.restart
            if key not in self._applying:
                self._applying[key] = _Applying(proxy(self), *key)
            yield from map(as_rows, self._applying[key].results(habit))
        elif not self.evaluation.line.plan.steps(target.quantity):
            yield self.evaluation.exact(target)
        else:
            for work, all_ways in self.ways((target.quantity,), habit.carry):
                value_of = work.in_use(habit).__getitem__
                for (way,) in all_ways:
                    assert way.step
                    try:
                        yield (way.step.compute([*map(value_of, way.inputs)]),)
                    except ArithmeticError:
                        continue

    def work(self, carry: Carry | None, ties: Ties) -> "_Work":
        if (work := self._works.get((carry, ties))) is None:
            work = self._works[carry, ties] = _Work(proxy(self), carry, ties)
        return work

    def ways(
        self, names: tuple[str, ...], carry: Carry | None
    ) -> Iterator[tuple["_Work", Sequence[tuple[Way, ...]]]]:
        """The ways to some values of the line, with each work that holds their numbers."""
        line = self.evaluation.line
        for ties in Ties:
            work = self.work(carry, ties)
            # The sum or mean that is the answer itself is never the one kept exact.
            choices = (
                work.exact_choices
                if set(names).isdisjoint(SUMS + MEANS) or len(names) > 1
                else ((),)
            )
            all_ways = line.plan.ways(names, choices, line.put_in)
            # Unrounded and unmistaken, the methods all agree.
            yield work, all_ways if carry or line.changed else all_ways[:1]
            if not work.met_tie:
                return


class _Work(dict[Way, Value]):
    """The values that lead to the line at one carried precision, each found when first wanted."""

    def __init__(self, routes: Routes, carry: Carry | None, ties: Ties) -> None:
        self.exact, self.precision = routes.evaluation.line, routes.precision
        self.routes, self.carry, self.ties = routes, carry, ties
        self.met_tie = False
        self.exact_choices = tuple(self._exact_choices())
        self._restarts: dict[Habit, _Restart] = {}

    def _exact_choices(self) -> Iterator[tuple[str, ...]]:
        """The sums, or the sums and means, may be kept exact. Where they end, that is no choice."""
        yield SUMS + MEANS
        if self.carry and (places := self.carry.places) is not None:
            for names, kept_instead in ((MEANS, SUMS), (SUMS, ())):
                values = (self.exact[name] for name in names if self.exact.plan.steps(name))
                if self.precision.figures or not all(ends_within(v, places) for v in values):
                    yield kept_instead

    def __missing__(self, way: Way) -> Value:
        if (step := way.step) is None:
            value = self.exact[way.name]
        else:
            value = step.compute([*map(self.__getitem__, way.inputs)])
            if self.carry:
                value = self.carried(value, step.quantity, self.carry)
        self[way] = value
        return value

    def in_use(self, habit: Habit) -> Mapping[Way, Value]:
        """The values that a student goes on from: these, or with the answers as written."""
        if habit.restart is None:
            return self
        if habit not in self._restarts:
            self._restarts[habit] = _Restart(proxy(self), habit.restart, habit.own_spare)
        return self._restarts[habit]

    def carried(self, value: Value, quantity: Quantity, carry: Carry) -> Value:
        if not isinstance(value, mpq):
            if not self.exact.plan.setting.by_hand:
                return value
            places = carry.places_for(max(map(abs, value)), quantity, self.precision)
            return value if places is None else rounded_rows(as_rows(value), places)
        places = carry.places_for(abs(value), quantity, self.precision)
        if places is None:
            return value
        nearest = roundings(value, places)
        if len(nearest) == 1:
            return nearest[0]
        self.met_tie = True
        if self.ties is Ties.TO_EVEN:
            return round(value, places)
        return nearest[self.ties is Ties.TOWARDS_ZERO]


class _Restart(dict[Way, Value]):
    """A work's values, with each earlier answer as it was written down."""

    def __init__(self, work: _Work, restart: Carry, own_spare: int | None) -> None:
        self.work, self.restart, self.own_spare = work, restart, own_spare

    def __missing__(self, way: Way) -> Value:
        work, name = self.work, plain_name(way.name)
        places = work.precision.places.get(name)
        if places is None or work.exact.plan.is_given(way.name) or way.name in work.exact.put_in:
            self[way] = work[way]
            return self[way]
        if self.own_spare is not None:
            work = work.routes.work(Carry(places + self.own_spare, self.own_spare), work.ties)
        # Rounding the carried value notes any tie, and so brings in the other ways with ties.
        self[way] = work.carried(work[way], QUANTITIES[name], self.restart)
        if way.step and work.ties is not Ties.AWAY_TWICE:
            unrounded = way.step.compute([work[source] for source in way.inputs])
            self[way] = work.carried(unrounded, QUANTITIES[name], self.restart)
        return self[way]


class _Applying:
    """The last steps to a target, by every method, from each different line that routes find."""

    def __init__(self, routes: Routes, target: Target, carry: Carry | None) -> None:
        evaluation = routes.evaluation
        self.routes, self.name, self.carry = routes, target.quantity, carry
        self.plan = evaluation.givens.plan(target, evaluation.slip)
        self.points = evaluation.givens.points(target)
        self.typed = evaluation.typed_cells(target)
        self._found: dict[tuple[object, ...], list[Value]] = {}

    def results(self, habit: Habit) -> Iterator[Value]:
        if self.plan.is_given(self.name):
            yield self.routes.evaluation.line[self.name]
        for step in self.plan.steps(self.name):
            if habit.avoids_r and any(QUANTITIES[plain_name(i)].is_ratio for i in step.inputs):
                continue
            names = self.plan.line_inputs(step)
            seen = set()
            for work, all_ways in self.routes.ways(names, habit.carry):
                value_of = work.in_use(habit).__getitem__
                for ways in all_ways:
                    try:
                        key = (step, *map(value_of, ways))
                    except ArithmeticError:
                        continue
                    if key in seen:
                        continue
                    seen.add(key)
                    if key not in self._found:
                        line = dict(zip(names, key[1:], strict=True))
                        self._found[key] = list(self._computed(step, line, work))
                    yield from self._found[key]

    def _computed(self, step: Step, line: Mapping[str, Value], work: _Work) -> Iterator[Value]:
        for inputs in product(
            *[(line[n],) if n in line else self._values(n, line, work) for n in step.inputs]
        ):
            try:
                yield step.compute(inputs)
            except ArithmeticError:
                continue

    def _values(self, name: str, line: Mapping[str, Value], work: _Work) -> list[Value]:
        if not (steps := self.plan.steps(name)):
            return [self.points.get(plain_name(name)) or work.exact[name]]
        values: list[Value] = []
        for step in steps:
            key = (step, *map(line.__getitem__, self.plan.line_inputs(step)))
            if (found := self._found.get(key)) is None:
                found = self._found[key] = [
                    with_cells(carried, self.typed[name]) if name in self.typed else carried
                    for value in self._computed(step, line, work)
                    for carried in self._carried(value, step, work)
                ]
            for value in found:
                if value not in values:
                    values.append(value)
        return values

    def _carried(self, value: Value, step: Step, work: _Work) -> list[Value]:
        if self.carry is None or isinstance(value, LongColumn):
            return [value]
        cells = as_rows(value)
        if len(cells) > 1:
            return [work.carried(value, step.quantity, self.carry)]
        # A tie in a single value may go either way.
        places = self.carry.places_for(abs(cells[0]), step.quantity, work.precision)
        nearest = cells if places is None else roundings(cells[0], places)
        return [(each,) for each in nearest] if isinstance(value, tuple) else list(nearest)
