"""Evaluating the graph as a person would: by any textbook method, rounding on the way."""

from collections.abc import Iterator, Mapping
from itertools import product

from question_bank.formulas.arithmetic import Rows, Value
from question_bank.formulas.evaluation import Evaluation, as_rows, with_cells
from question_bank.formulas.graph import Quantity, plain_name
from question_bank.formulas.plan import Step, Way, applies_line
from question_bank.formulas.quantities import MEANS, QUANTITIES, SUMS
from question_bank.formulas.routes import Carry, Habit, Precision, Ties
from question_bank.formulas.targets import Target
from question_bank.numbers import ends_within, rounded_rows, roundings


class Routes:
    """All the rounding routes through one evaluation. Routes share every step that they can."""

    def __init__(self, evaluation: Evaluation, precision: Precision) -> None:
        self.evaluation, self.precision = evaluation, precision
        self._works: dict[tuple[Carry | None, Ties], _Work] = {}

    def results(self, target: Target, habit: Habit) -> Iterator[Rows]:
        """What each route with this habit reaches, before the answer itself is rounded."""
        if applies_line(target.quantity):
            yield from map(as_rows, _Applying(self, target, habit).results())
        elif not self.evaluation.line.plan.steps(target.quantity):
            yield self.evaluation.exact(target)
        else:
            for work, (way,) in self.ways((target.quantity,), habit.carry):
                assert way.step
                try:
                    yield (way.step.compute(work.values_of(way.inputs, habit)),)
                except ArithmeticError:
                    continue

    def work(self, carry: Carry | None, ties: Ties) -> "_Work":
        if (work := self._works.get((carry, ties))) is None:
            work = self._works[carry, ties] = _Work(self, carry, ties)
        return work

    def ways(
        self, names: tuple[str, ...], carry: Carry | None
    ) -> Iterator[tuple["_Work", tuple[Way, ...]]]:
        """Each way to some values of the line, with the work that holds its numbers."""
        line = self.evaluation.line
        for ties in Ties:
            work = self.work(carry, ties)
            # The sum or mean that is the answer itself is never the one kept exact.
            choices = (
                work.exact_choices
                if set(names).isdisjoint(SUMS + MEANS) or len(names) > 1
                else ((),)
            )
            for ways in line.plan.ways(names, choices, line.put_in):
                yield work, ways
                if carry is None and not line.changed:
                    return  # Unrounded and unmistaken, the methods all agree.
            if not work.met_tie:
                return


class _Work(dict[Way, Value]):
    """The values that lead to the line at one carried precision, each found when first wanted."""

    def __init__(self, routes: Routes, carry: Carry | None, ties: Ties) -> None:
        self.exact, self.precision = routes.evaluation.line, routes.precision
        self.routes, self.carry, self.ties = routes, carry, ties
        self.met_tie = False
        self.exact_choices = tuple(self._exact_choices())
        self._restarts: dict[tuple[Way, Carry], Value] = {}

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
            value = step.compute([self[source] for source in way.inputs])
            if self.carry:
                value = self.carried(value, step.quantity, self.carry)
        self[way] = value
        return value

    def values_of(self, ways: tuple[Way, ...], habit: Habit) -> tuple[Value, ...]:
        if (restart := habit.restart) is None:
            return tuple(map(self.__getitem__, ways))
        return tuple([self._source(way, habit)._as_written(way, restart) for way in ways])

    def _source(self, way: Way, habit: Habit) -> "_Work":
        """The work in which an earlier answer was found."""
        written = self.precision.places.get(plain_name(way.name))
        if habit.own_spare is None or written is None:
            return self
        return self.routes.work(Carry(written + habit.own_spare, habit.own_spare), self.ties)

    def _as_written(self, way: Way, restart: Carry) -> Value:
        if (name := plain_name(way.name)) not in self.precision.places:
            return self[way]
        if (way, restart) not in self._restarts:
            is_fixed = self.exact.plan.is_given(way.name) or way.name in self.exact.put_in
            value = self[way]
            carried = self.carried(value, QUANTITIES[name], restart)  # notes any tie
            if way.step and self.ties is not Ties.AWAY_TWICE:
                unrounded = way.step.compute([self[source] for source in way.inputs])
                carried = self.carried(unrounded, QUANTITIES[name], restart)
            self._restarts[way, restart] = value if is_fixed else carried
        return self._restarts[way, restart]

    def carried(self, value: Value, quantity: Quantity, carry: Carry) -> Value:
        if isinstance(value, tuple):
            if not self.exact.plan.setting.by_hand:
                return value
            places = carry.places_for(max(map(abs, value)), quantity, self.precision)
            return value if places is None else rounded_rows(value, places)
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


class _Applying:
    """The last steps to a target, by every method, from each different line that routes find."""

    def __init__(self, routes: Routes, target: Target, habit: Habit) -> None:
        evaluation = routes.evaluation
        self.routes, self.name, self.habit = routes, target.quantity, habit
        self.plan = evaluation.givens.plan(target, evaluation.slip)
        self.points = evaluation.givens.points(target)
        self.typed = evaluation.typed_cells(target)
        self.carry = habit.carry or habit.restart
        self._found: dict[tuple[object, ...], list[Value]] = {}

    def results(self) -> Iterator[Value]:
        if self.plan.is_given(self.name):
            yield self.routes.evaluation.line[self.name]
        for step in self.plan.steps(self.name):
            if self.habit.avoids_r and any(QUANTITIES[plain_name(i)].is_ratio for i in step.inputs):
                continue
            names = self.plan.line_inputs(step)
            seen = set()
            for work, ways in self.routes.ways(names, self.habit.carry):
                try:
                    values = work.values_of(ways, self.habit)
                except ArithmeticError:
                    continue
                if values not in seen:
                    seen.add(values)
                    yield from self._computed(step, dict(zip(names, values, strict=True)), work)

    def _computed(self, step: Step, line: Mapping[str, Value], work: _Work) -> Iterator[Value]:
        for inputs in product(*[self._values(name, line, work) for name in step.inputs]):
            try:
                yield step.compute(inputs)
            except ArithmeticError:
                continue

    def _values(self, name: str, line: Mapping[str, Value], work: _Work) -> list[Value]:
        if name in line:
            return [line[name]]
        if not (steps := self.plan.steps(name)):
            return [self.points.get(plain_name(name)) or work.exact[name]]
        values: list[Value] = []
        for step in steps:
            key = (step, *[line[source] for source in self.plan.line_inputs(step)])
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
        if self.carry is None:
            return [value]
        if isinstance(value, tuple) and len(value) == 1:
            # A tie in the one row that is asked for may go either way.
            places = self.carry.places_for(abs(value[0]), step.quantity, work.precision)
            return [value] if places is None else [(v,) for v in roundings(value[0], places)]
        return [work.carried(value, step.quantity, self.carry)]
