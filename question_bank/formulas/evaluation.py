"""Evaluating the graph exactly: rightly or with a mistake, and with a student's answers put in."""

from collections.abc import Mapping
from typing import TypeAlias

from gmpy2 import mpq

from question_bank.formulas.arithmetic import Rows, Value
from question_bank.formulas.givens import Givens
from question_bank.formulas.graph import plain_name
from question_bank.formulas.long_columns import LongColumn
from question_bank.formulas.plan import Slip, applies_line
from question_bank.formulas.targets import Target

# A student's own answers, to be used in place of the values that they stand for.
Typed: TypeAlias = Mapping[Target, Rows]


class Evaluation:
    """One student's view of a problem: its givens, a mistake or none, and any answers put in."""

    def __init__(
        self,
        givens: Givens,
        slip: Slip | None = None,
        typed: Typed | None = None,
        honest: "Evaluation | None" = None,
    ) -> None:
        self.givens, self.slip, self.typed = givens, slip, typed or {}
        self.honest = honest  # None for the honest one itself
        self.line = _Line(self)
        self._applied: dict[object, _Applied] = {}

    def varied(self, slip: Slip | None = None, typed: Typed | None = None) -> "Evaluation":
        """The same problem with a mistake made or answers put in. Unchanged steps are shared."""
        return Evaluation(self.givens, slip, typed, self.honest or self)

    def exact(self, target: Target) -> Rows:
        """A target's value by the printed method. Raises ArithmeticError if it is undefined."""
        name, line = target.quantity, self.line
        if not applies_line(name):
            return as_rows(line[name])
        if self.honest is None or len(self.typed) > len(line.put_in):
            return as_rows(self.printed_work(target)[name])
        # Hundreds of mistaken lines are tried, and nobody is shown the steps of applying them.
        inputs, compute = self.givens.plan(target, self.slip).at_once(name)
        points = self.givens.points(target)
        return as_rows(compute([points.get(plain_name(each)) or line[each] for each in inputs]))

    def value(self, name: str) -> mpq:
        """A single number on the way to the line, such as "slope" or "r"."""
        return self.line[name]

    def printed_work(self, target: Target) -> Mapping[str, Value]:
        """Every value on the printed way to a target, each worked out when first wanted."""
        if not applies_line(target.quantity):
            return self.line
        points = (target.quantity == "amount", *target[1:])
        if (work := self._applied.get(points)) is None:
            work = self._applied[points] = _Applied(self, target)
        return work

    def typed_cells(self, target: Target) -> dict[str, dict[int, mpq]]:
        """The typed answers that stand for steps of applying the line to a target's points."""
        cells: dict[str, dict[int, mpq]] = {}
        for answered, values in self.typed.items():
            if applies_line(answered.quantity) and (found := self._match(answered, values, target)):
                cells.setdefault(answered.quantity, {}).update(found)
        return cells

    def _match(self, answered: Target, values: Rows, target: Target) -> dict[int, mpq]:
        if self.givens.is_long and answered.is_one_point and not target.is_one_point:
            return {}  # A spreadsheet's column is not mended by hand in one row.
        if answered.quantity == "fitted":
            # A prediction is the same for every point that has its x.
            by_x = dict(zip(self.givens.points(answered)["point_x"], values, strict=True))
            xs = self.givens.points(target).get("point_x", ())
            return {row: by_x[x] for row, x in enumerate(xs) if x in by_x}
        if answered.held_out != target.held_out or (target.at, answered.at) != (None, None):
            return {}
        cells = dict(enumerate(values, (answered.row or 1) - 1))
        if target.row:
            return {0: cells[target.row - 1]} if target.row - 1 in cells else {}
        return cells


class _Line(dict[str, Value]):
    """The values that lead to the line."""

    def __init__(self, evaluation: Evaluation) -> None:
        # No link back to the evaluation, or thousands of cycles would wait for the collector.
        self.givens = evaluation.givens
        self.honest = evaluation.honest.line if evaluation.honest else None
        self.plan = evaluation.givens.plan(None, evaluation.slip)
        for answered, values in evaluation.typed.items():
            if not applies_line(answered.quantity):
                self[answered.quantity] = values[0]
        self.put_in = frozenset(self)
        self.changed = self.put_in.union(self.plan.replaced)

    def __missing__(self, name: str) -> Value:
        if (step := self.plan.step(name)) is None:
            value = self.givens.values[plain_name(name)]
        elif self.honest is not None and self.changed.isdisjoint(self.plan.sources(name)):
            value = self.honest[plain_name(name)]
        else:
            value = step.compute([*map(self.__getitem__, step.inputs)])
        self[name] = value
        return value


class _Applied(dict[str, Value]):
    """The values that come of applying the line to a target's points."""

    def __init__(self, evaluation: Evaluation, target: Target) -> None:
        self.line = evaluation.line
        self.plan = evaluation.givens.plan(target, evaluation.slip)
        self.typed = evaluation.typed_cells(target) if evaluation.typed else {}
        self.update(evaluation.givens.points(target))
        self.changed = self.line.changed.union(self.typed) if self.typed else self.line.changed
        self.honest = evaluation.honest.printed_work(target) if evaluation.honest else None

    def __missing__(self, name: str) -> Value:
        if not applies_line(name):
            return self.line[name]
        if (step := self.plan.step(name)) is None:
            return self[plain_name(name)] if plain_name(name) in self else self.line[name]
        if self.honest is not None and self.changed.isdisjoint(self.plan.sources(name)):
            return self.honest[plain_name(name)]
        value = step.compute([*map(self.__getitem__, step.inputs)])
        if name in self.typed:
            value = with_cells(value, self.typed[name])
        self[name] = value
        return value


def with_cells(value: Value, cells: Mapping[int, mpq]) -> Value:
    if isinstance(value, mpq):
        return cells[0]
    return tuple([cells.get(row, cell) for row, cell in enumerate(value)])


def as_rows(value: Value) -> Rows:
    if isinstance(value, tuple):
        return value
    return value.rows if isinstance(value, LongColumn) else (value,)
