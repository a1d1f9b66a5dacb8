"""The exact solution for any data."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from gmpy2 import mpq

from question_bank.blocks import Block, Paragraph
from question_bank.errors import InputError
from question_bank.formulas.arithmetic import Rows
from question_bank.formulas.compiled import LINE, QUANTITIES
from question_bank.formulas.evaluation import Evaluation
from question_bank.formulas.givens import GIVABLE, Givens, read_givens
from question_bank.formulas.outcomes import (
    IMPRECISE_WITHIN,
    UndefinedError,
    default_places,
    exact_forms,
    exact_value,
)
from question_bank.formulas.targets import EQUATION, Target, target
from question_bank.formulas.working import Working, line_equation, places_to_fit
from question_bank.notation import Notation
from question_bank.numbers import MAX_DIGITS, last_place, places_needed

_WORKED_THROUGH = (
    ("The line", LINE),
    ("Residuals", ("residuals",)),
    ("How well the line fits", ("sse", "r_squared", "r")),
    ("The size of the errors", ("mse", "rmse", "mae", "s")),
)


class Section(NamedTuple):
    title: str
    blocks: tuple[Block, ...]


def solve(
    x: Iterable[object] | None = None,
    y: Iterable[object] | None = None,
    *,
    given: Mapping[str, object] | None = None,
) -> "Fit":
    """Fit the least-squares line exactly, to data or to `given` values such as the sums.

    >>> solve([1, 2, 3, 4, 5], [2, 3, 5, 4, 6])["slope"]
    9/10
    """
    return Fit(read_givens(x, y, given))


class Fit:
    """Exact sympy values, by name: `fit["slope"]`, `fit["residual_2"]`, `fit["prediction@4.5"]`."""

    def __init__(self, givens: Givens) -> None:
        self.evaluation = Evaluation(givens)
        if givens.stated and not givens.x:
            _refuse_impossible_givens(self.evaluation)
            _refuse_contradictions(givens.stated)

    def __getitem__(self, name: str) -> Any:
        import sympy  # here, since the commands print exact values without it

        if name == EQUATION:
            x, y_hat = sympy.symbols("x ŷ")
            return sympy.Eq(y_hat, self["intercept"] + self["slope"] * x)
        numbers = [_as_sympy(form) for form in self.exact_forms(name)]
        return numbers if target(name).is_list else numbers[0]

    def __repr__(self) -> str:
        known = (name for name in LINE if name in self.names)
        return f"Fit({', '.join(f'{name}={self[name]}' for name in known)})"

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The single-number quantities that follow from what is given, undefined ones included."""
        return tuple(filter(self.reaches, GIVABLE))

    def reaches(self, name: str) -> bool:
        wanted = target(name)
        return self.evaluation.givens.plan(wanted).reaches(wanted.quantity)

    def rationals(self, name: str) -> Rows:
        """A quantity's value, or values, with any root taken to 180 digits."""
        return exact_value(self.evaluation, target(name))

    def exact_forms(self, name: str) -> tuple[str, ...]:
        return exact_forms(self.evaluation, target(name))

    def worked_solution(
        self,
        predictions: Sequence[str] = (),
        places: int | None = None,
        notation: Notation = Notation.A_BX,
    ) -> Iterator[Section]:
        outline = [(title, list(filter(self.reaches, names))) for title, names in _WORKED_THROUGH]
        outline.insert(1, ("Predictions", list(predictions)))
        if not any(names for _, names in outline):
            outline = [("What follows", list(self.names))]
        digits: dict[Target, int] = {}
        undefined: dict[str, str] = {}
        for name in (name for _, names in outline for name in names):
            try:
                values = self.rationals(name)
                digits[target(name)] = (
                    default_places(target(name), values) if places is None else places
                )
            except UndefinedError as error:
                undefined[name] = str(error)
        working = Working(self.evaluation, digits, notation)
        for title, names in outline:
            blocks: list[Block] = []
            for name in names:
                blocks += (
                    [Paragraph(undefined[name])]
                    if name in undefined
                    else working.blocks(target(name))
                )
            if tuple(names) == LINE:
                (slope,), (intercept,) = map(self.rationals, LINE)
                line_places = digits[target("slope")], digits[target("intercept")]
                line_places = places_to_fit(slope, intercept, self.evaluation.givens.x, line_places)
                blocks.append(line_equation(slope, intercept, line_places, notation))
            if blocks:
                yield Section(title, tuple(blocks))


def _refuse_impossible_givens(evaluation: Evaluation) -> None:
    """Sums that were copied wrongly often belong to no data at all."""
    for name in GIVABLE:
        quantity = QUANTITIES[name]
        try:
            (value,) = exact_value(evaluation, Target(name))
        except UndefinedError:
            if name in LINE:
                raise InputError(
                    "The given values make all x equal, so there is no line."
                ) from None
        except InputError:
            continue
        else:
            if not quantity.bounds.hold(value):
                raise InputError(
                    f"No data has these values: they make {name} {float(value):.4g}, "
                    f"but {name} {quantity.bounds}."
                )


def _refuse_contradictions(stated: Mapping[str, mpq]) -> None:
    for name, value in stated.items():
        others = Givens(stated={other: v for other, v in stated.items() if other != name})
        try:
            (derived,) = exact_value(Evaluation(others), Target(name))
        except InputError:
            continue
        leeway = max(last_place(places_needed(value, MAX_DIGITS)), abs(value) * IMPRECISE_WITHIN)
        if abs(derived - value) > leeway:
            raise InputError(
                f"The other given values make {name} {float(derived):.4g}, "
                f"not {float(value):.4g}; leave one of them out."
            )


def _as_sympy(form: str) -> Any:
    import sympy

    sign, is_root, fraction = form.rpartition("sqrt(")
    number = sympy.Rational(*map(int, fraction.removesuffix(")").split("/")))
    return (-1 if sign else 1) * sympy.sqrt(number) if is_root else number
