"""Which steps lead to which quantity, given what is known and any mistake that is made."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from question_bank.formulas import tree
from question_bank.formulas.arithmetic import Compute, compile_formula
from question_bank.formulas.compiled import MISTAKES, MSE_BY_DIVISOR, POINT_INPUTS, QUANTITIES
from question_bank.formulas.graph import (
    Family,
    Method,
    Mistake,
    Quantity,
    Scope,
    plain_name,
    unmistaken,
)
from question_bank.formulas.tree import Formula


@dataclass(frozen=True, eq=False)
class Slip:
    """One form of a mistake, with the methods that it puts in place of the right ones."""

    mistake: Mistake
    methods: Mapping[str, Method]


SLIPS = tuple(Slip(mistake, form) for mistake in MISTAKES.values() for form in mistake.forms)


@dataclass(frozen=True, eq=False, slots=True)
class Step:
    quantity: Quantity
    method: Method
    inputs: tuple[str, ...]
    compute: Compute


@dataclass(frozen=True, eq=False, slots=True)
class Way:
    """A value with the whole of the working behind it. Routes that agree so far share one."""

    name: str
    step: Step | None  # None for a value that is given or kept exact
    inputs: tuple["Way", ...]


_shared_step = cache(Step)
_shared_way = cache(Way)


class Setting(NamedTuple):
    """Everything but the numbers that decides which methods can be used."""

    known: frozenset[str]
    scope: Scope
    by_hand: bool
    mse_divisor: str


class Plan:
    """The usable steps of the graph. A plan holds no numbers, so many problems share it."""

    def __init__(self, setting: Setting, slip: Slip | None) -> None:
        self.setting = setting
        self.replaced: Mapping[str, Method] = slip.methods if slip else {}
        self.steps = cache(self._steps)
        self.step = cache(self._step)
        self.sources = cache(self._sources)
        self.printed_sources = cache(self._printed_sources)
        self.ways = cache(self._ways)
        self.line_inputs = cache(self._line_inputs)
        self.slips = cache(self._slips)
        self.at_once = cache(self._at_once)

    def is_given(self, name: str) -> bool:
        return plain_name(name) in self.setting.known and name not in self.replaced

    def reaches(self, name: str) -> bool:
        return self.is_given(name) or bool(self.steps(name))

    def _steps(self, name: str) -> tuple[Step, ...]:
        """The ways to a quantity, with the printed one first."""
        if self.is_given(name):
            return ()
        quantity = QUANTITIES[plain_name(name)]
        rename = unmistaken if name != quantity.name else str
        steps = []
        for method in (self.replaced[name],) if name in self.replaced else self._methods(quantity):
            inputs = tuple(map(rename, method.inputs))
            if all(map(self.reaches, inputs)):
                steps.append(_shared_step(quantity, method, inputs, compiled(method)))
        return tuple(steps)

    def _methods(self, quantity: Quantity) -> tuple[Method, ...]:
        _, scope, by_hand, mse_divisor = self.setting
        if quantity.name == "mse" and mse_divisor in MSE_BY_DIVISOR:
            return (MSE_BY_DIVISOR[mse_divisor],)
        return tuple(
            method
            for method in quantity.methods
            if method.scope <= scope and (by_hand or not method.needs_table)
        )

    def _step(self, name: str, family: Family | None = None) -> Step | None:
        """The way that a family takes, or the printed way. A given value has none."""
        steps = self.steps(name)
        return next((step for step in steps if family in step.method.families), None) or next(
            iter(steps), None
        )

    def _sources(self, name: str) -> frozenset[str]:
        """A quantity, with all that any method of it draws on."""
        inputs = {source for step in self.steps(name) for source in step.inputs}
        return frozenset({name}).union(*map(self.sources, inputs))

    def _printed_sources(self, name: str) -> frozenset[str]:
        """A quantity, with all that its printed working draws on."""
        step = self.step(name)
        return frozenset({name}).union(*map(self.printed_sources, step.inputs if step else ()))

    def _ways(
        self,
        names: tuple[str, ...],
        exact_choices: tuple[tuple[str, ...], ...],
        put_in: frozenset[str],
    ) -> tuple[tuple[Way, ...], ...]:
        """Each different way to reach all of `names` within one family."""

        def way(name: str, family: Family, kept_exact: tuple[str, ...]) -> Way:
            step = self.step(name, family)
            if step is None or name in put_in or step.quantity.name in kept_exact:
                return _shared_way(name, None, ())
            return _shared_way(name, step, tuple(way(i, family, kept_exact) for i in step.inputs))

        choices = product(exact_choices, Family)
        return tuple({tuple(way(n, family, kept) for n in names): 0 for kept, family in choices})

    def _line_inputs(self, step: Step) -> tuple[str, ...]:
        """What a step that applies the line takes, at any depth, from the work of finding it."""
        found = {name for name in step.inputs if not applies_line(name)}
        for name in set(step.inputs) - found:
            found.update(*map(self.line_inputs, self.steps(name)))
        return tuple(sorted(found))

    def _at_once(self, name: str) -> tuple[tuple[str, ...], Compute]:
        """The printed steps that apply the line as one formula, and the values that it takes."""

        def written_out(name: str) -> Formula:
            if not applies_line(name) or (step := self.step(name)) is None:
                return tree.Symbol(name)
            renamed = dict(zip(step.method.inputs, step.inputs, strict=True))
            return tree.substitute(step.method.formula, lambda each: written_out(renamed[each]))

        whole = Method(written_out(name))
        return whole.inputs, compiled(whole)

    def _slips(self, name: str) -> tuple[Slip, ...]:
        """The mistakes that can be made on the way to a quantity."""
        return tuple(slip for slip in SLIPS if self._can_make(slip, name))

    def _can_make(self, slip: Slip, name: str) -> bool:
        made = self.printed_sources(name).intersection(slip.methods)
        # One course's mistake is another's definition, as dividing SSE by n − 2 is.
        if any(
            (step := self.step(s)) and step.method.formula == slip.methods[s].formula for s in made
        ):
            return False
        # A given value can be misread as another given value, but nobody works it out again.
        misread_from = (
            plain_name(i) for s in made if self.is_given(s) for i in slip.methods[s].inputs
        )
        if not made or not all(QUANTITIES[i].asked and self.is_given(i) for i in misread_from):
            return False
        return all(map(plan_for(self.setting, slip).reaches, (name, *made)))


@lru_cache(maxsize=4096)
def plan_for(setting: Setting, slip: Slip | None) -> Plan:
    return Plan(setting, slip)


@cache
def compiled(method: Method) -> Compute:
    per_row = [name for name in method.inputs if QUANTITIES[plain_name(name)].per_row]
    return compile_formula(method.formula, method.inputs, per_row)


@cache
def applies_line(name: str) -> bool:
    """Whether a quantity comes of applying the line to points, as against finding the line."""
    quantity = QUANTITIES[plain_name(name)]
    return quantity.name in POINT_INPUTS or any(
        applies_line(source) for method in quantity.methods for source in method.inputs
    )
