"""A setting for a question: its words, and the numbers that are believable in it."""

from decimal import Decimal
from functools import cache, cached_property
from statistics import covariance
from typing import Annotated

from gmpy2 import mpq
from msgspec import Meta, Struct

from question_bank import content
from question_bank.limits import MAX_PLACES
from question_bank.numbers import MAX_DIGITS, exact, fixed, places_needed, shortest, typeset
from question_bank.validation import convert
from question_bank.words import capitalised

MAX_NAME_LENGTH = 80

Text = Annotated[str, Meta(max_length=2000)]
Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME_LENGTH)]
Places = Annotated[int, Meta(ge=0, le=MAX_PLACES)]
Span = tuple[Decimal, Decimal]

# Units that are written against the number, with no space.
_CLOSE_UNITS = ("%", "°")


class Variable(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, dict=True):
    name: Name  # reads well after "the"
    range: Span
    step: Decimal = Decimal(1)
    units: str = ""  # after a number
    unit: str = ""  # after 1, where that differs
    change_units: str = ""  # for a difference, where that differs: percentage points
    change_unit: str = ""
    scale: int = 1  # 1000 where the units are "thousand dollars"
    plain_units: str = ""  # "dollars", beside a scale

    def __post_init__(self) -> None:
        _check_span("range", self.range)
        if exact(self.step, "step") <= 0:
            raise ValueError("step must be more than 0")
        if self.scale < 1 or (self.scale > 1 and not self.plain_units):
            raise ValueError("a scale must be 1 or more, and needs plain_units")

    @cached_property
    def decimals(self) -> int:
        return places_needed(self.grain, MAX_DIGITS)

    @cached_property
    def grain(self) -> mpq:
        return mpq(*self.step.as_integer_ratio())

    @property
    def heading(self) -> str:
        return capitalised(self.name) + (f" ({self.units})" if self.units else "")

    def column_heading(self, letter: str) -> str:
        units = f"\N{NO-BREAK SPACE}({self.units})" if self.units else ""
        return f"{capitalised(self.name)}, {letter}{units}"

    @property
    def described(self) -> str:
        """Such as "the revision time, in hours"."""
        return f"the {self.name}" + (f", in {self.units}" if self.units else "")

    def written(self, value: mpq) -> str:
        """A value as it stands in a table of data."""
        return fixed(value, self.decimals)

    def amount(self, value: mpq) -> str:
        return _with_units(value, self.unit, self.units)

    def change(self, value: mpq) -> str:
        if self.change_units:
            return _with_units(value, self.change_unit, self.change_units)
        return self.amount(value)

    def plain_amount(self, value: mpq) -> str:
        """A value that is in the model's units, with its scale multiplied out."""
        return _with_units(value * self.scale, "", self.plain_units)


class Trend(Struct, frozen=True, forbid_unknown_fields=True):
    slope: Span
    intercept: Span
    r: Span = (Decimal("0.75"), Decimal("0.95"))  # its size; the sign is the slope's

    def __post_init__(self) -> None:
        for name in self.__struct_fields__:
            _check_span(name, getattr(self, name))
        if self.slope[0] <= 0 <= self.slope[1]:
            raise ValueError("slope must be all above 0 or all below 0")
        if self.r[0] <= 0 or self.r[1] >= 1:
            raise ValueError("r gives the size of the correlation, above 0 and below 1")


class Scenario(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, dict=True):
    title: Name
    story: Text  # {n} stands for the number of points
    case: Name  # what one point is: "student"
    cases: Name
    x: Variable
    y: Variable
    trend: Trend | None = None  # for simulated data
    pool: tuple[tuple[Decimal, Decimal], ...] = ()  # real data, from which each sheet samples
    is_own_data: bool = False  # the teacher's pool is used even where it screens badly
    is_fixed: bool = False  # every sheet gets the whole pool, as it is
    credit: Text = ""  # printed wherever the pool is used
    is_causal: bool = False  # x plainly does cause y, so saying so is no misconception
    field: str = ""
    places: Places | None = None

    def __post_init__(self) -> None:
        if (self.trend is None) == (not self.pool):
            raise ValueError("a scenario needs either a trend or a pool of data")

    @cached_property
    def direction(self) -> int:
        """1 if y rises with x, and −1 if it falls."""
        if self.trend:
            return 1 if self.trend.slope[0] > 0 else -1
        xs, ys = (list(map(float, column)) for column in zip(*self.pool, strict=True))
        return 1 if covariance(xs, ys) >= 0 else -1

    def told(self, count: int) -> str:
        return self.story.replace("{n}", f"{count:,}")

    def unit_of(self, dimensions: tuple[int, int], is_level: bool = True) -> str:
        """The unit of a quantity, from its powers of x and y. A level is no difference."""
        x, y = self.x, self.y
        y_change = y.change_units or y.units
        per = x.change_unit or x.change_units or x.unit or x.units
        return {
            (1, 0): x.units,
            (0, 1): y.units if is_level else y_change,
            (0, 2): y_change and f"({y_change})²",
            (-1, 1): f"{y_change} per {per}" if y_change and per else y_change,
        }.get(dimensions, "")


def span(ends: Span) -> tuple[mpq, mpq]:
    low, high = (mpq(*end.as_integer_ratio()) for end in ends)
    return low, high


@cache
def scenario_names() -> dict[str, str]:
    """The simulated scenarios and the real data sets, each with its folder."""
    return {name: folder for folder in ("scenarios", "data") for name in content.names_in(folder)}


@cache
def built_in_scenario(name: str) -> Scenario:
    return convert(content.read(scenario_names()[name], name), Scenario, f"{name}.toml")


def _check_span(name: str, ends: Span) -> None:
    if exact(ends[0], name) >= exact(ends[1], name):
        raise ValueError(f"{name} must give the lower end and then the higher")


def _with_units(value: mpq, singular: str, plural: str) -> str:
    units = (singular or plural) if abs(value) == 1 else plural
    if not value:
        units = units.removeprefix("hundred ").removeprefix("thousand ")
    space = "" if units in _CLOSE_UNITS or not units else "\N{NO-BREAK SPACE}"
    return typeset(shortest(value)) + space + units
