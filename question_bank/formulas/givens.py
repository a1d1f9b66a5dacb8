"""What a student is told: data, or sums, or a line and some points."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from gmpy2 import mpq

from question_bank.errors import InputError, did_you_mean, quoted
from question_bank.formulas.arithmetic import Rows, Value
from question_bank.formulas.compiled import LINE, QUANTITIES
from question_bank.formulas.graph import Scope
from question_bank.formulas.long_columns import long_columns
from question_bank.formulas.plan import Plan, Setting, Slip, plan_for
from question_bank.formulas.targets import Target
from question_bank.numbers import exact, exact_column
from question_bank.words import counted

MAX_POINTS = 100_000
# Longer data goes into a spreadsheet, where no column of working is written out and rounded.
MAX_POINTS_BY_HAND = 100

GIVABLE = tuple(name for name, q in QUANTITIES.items() if q.asked and not q.per_row)


@dataclass(frozen=True, eq=False)
class Givens:
    x: Rows = ()
    y: Rows = ()
    stated: Mapping[str, mpq] = field(default_factory=dict)
    test_x: Rows = ()
    test_y: Rows = ()
    mse_divisor: str = "n"
    _points: dict[Target, Mapping[str, Value]] = field(default_factory=dict, init=False)
    _settings: dict[Target | None, Setting] = field(default_factory=dict, init=False)

    @cached_property
    def values(self) -> Mapping[str, Value]:
        x, y = self.x, self.y
        if not x:
            return self.stated
        ends = {"first_x": x[0], "first_y": y[0], "last_x": x[-1], "last_y": y[-1]}
        if len(self.test_x) == 1:  # one point that is left out of the fit
            ends |= {"left_x": self.test_x[0], "left_y": self.test_y[0]}
        columns = dict(zip("xy", self._columns, strict=True))
        return {**columns, "n": mpq(len(x)), **ends, **self.stated}

    @cached_property
    def has_own_line(self) -> bool:
        """Whether the line is the least-squares line, and not one handed out beside some points."""
        return not self.x or self.stated.keys().isdisjoint(LINE)

    @property
    def is_long(self) -> bool:
        return len(self.x) > MAX_POINTS_BY_HAND

    @cached_property
    def _columns(self) -> tuple[Value, Value]:
        return long_columns(self.x, self.y) if self.is_long else (self.x, self.y)

    def rows(self, target: Target) -> tuple[Rows, Rows]:
        """The x and y columns that a target's row is counted in."""
        return (self.test_x, self.test_y) if target.held_out else (self.x, self.y)

    def points(self, target: Target) -> Mapping[str, Any]:
        """The points that the line is applied to, to reach a target."""
        if (found := self._points.get(target)) is None:
            found = self._points[target] = self._find_points(target)
        return found

    def _find_points(self, target: Target) -> Mapping[str, Value]:
        xs, ys = self.rows(target)
        if target.quantity == "amount":
            return {"plain_x": (target.at,)}
        if target.at is not None:
            observed = {"point_y": (ys[xs.index(target.at)],)} if target.at in xs else {}
            return {"point_x": (target.at,), **observed}
        if target.row:
            xs, ys = xs[target.row - 1 : target.row], ys[target.row - 1 : target.row]
        if xs:
            x, y = self._columns if xs is self.x else (xs, ys)
            return {"point_x": x, "point_y": y, "count": mpq(len(xs))}
        return {"count": self.stated["n"]} if "n" in self.stated and not target.held_out else {}

    def plan(self, target: Target | None = None, slip: Slip | None = None) -> Plan:
        """The steps to a target, or with no target those that find the line."""
        if (setting := self._settings.get(target)) is None:
            setting = self._settings[target] = self._setting(target)
        return plan_for(setting, slip)

    def _setting(self, target: Target | None) -> Setting:
        known = frozenset(self.values).union(self.points(target) if target else ())
        scope = Scope.FITTED_LINE if target and target.held_out else Scope.OWN_DATA
        return Setting(
            known,
            scope if self.has_own_line else Scope.ANY_LINE,
            not self.is_long,
            self.mse_divisor,
        )


def read_givens(
    x: Iterable[object] | None,
    y: Iterable[object] | None,
    given: Mapping[str, object] | None = None,
    mse_divisor: str = "n",
) -> Givens:
    """Givens from what a user supplies, or the reason why they cannot be used."""
    stated = {name: _stated_value(name, value) for name, value in (given or {}).items()}
    if x is None and y is None and stated:
        return Givens(stated=stated, mse_divisor=mse_divisor)
    xs, ys = _column("x", x), _column("y", y)
    if len(xs) != len(ys):
        raise InputError(f"x has {_values(xs)} and y has {_values(ys)}; each x needs one y.")
    if from_data := [name for name in stated if name not in LINE]:
        raise InputError(f"{from_data[0]} follows from the data, so give one or the other.")
    if len(stated) == 1:
        raise InputError("A line to try on the data needs both a slope and an intercept.")
    if len(xs) < (1 if stated else 2):
        raise InputError(f"A line needs at least two points, and the data has {len(xs)}.")
    if not stated and xs.count(xs[0]) == len(xs):
        raise InputError("All the x values are equal, so there is no regression line.")
    return Givens(xs, ys, stated, mse_divisor=mse_divisor)


def _column(name: str, values: Iterable[object] | None) -> Rows:
    if isinstance(values, str):
        raise InputError(f"{name} must be a list of numbers, not one piece of text.")
    cells = () if values is None else tuple(values)
    if len(cells) > MAX_POINTS:
        raise InputError(f"{name} has {len(cells):,} values, and the limit is {MAX_POINTS:,}.")
    return exact_column(cells, name)


def _values(column: Rows) -> str:
    return counted(len(column), "value")


def _stated_value(name: str, written: object) -> mpq:
    if name not in GIVABLE:
        raise InputError(f"{quoted(name)} cannot be given.{did_you_mean(name, GIVABLE)}")
    value = exact(written, f"The given {name}")
    if name == "n" and (value.denominator != 1 or value < 2):
        raise InputError(f"The given n is {quoted(written)}; it must be a whole number from 2 up.")
    if not (bounds := QUANTITIES[name].bounds).hold(value):
        raise InputError(f"The given {name} is {quoted(written)}, but {name} {bounds}.")
    return value
