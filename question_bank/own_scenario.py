"""A teacher's own scenario: simulated from a trend, sampled from a file, or fixed."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from itertools import product
from typing import Annotated, Any, Protocol, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import asdict

from question_bank.errors import InputError, quoted
from question_bank.formulas.givens import read_givens
from question_bank.numbers import MAX_DIGITS, ends_within, last_place, places_needed, shortest
from question_bank.sampling.data import grid
from question_bank.scenario import (
    MAX_NAME_LENGTH,
    Name,
    Places,
    Scenario,
    Span,
    Text,
    Trend,
    Variable,
    span,
)
from question_bank.words import capitalised

# Data with more rows than this is sampled, unless the teacher says that it is fixed.
USUALLY_FIXED_UP_TO = 20
MAX_FIXED_POINTS = 50
# Points are drawn and plotted with machine numbers, which can tell only so many values apart.
MAX_VALUE_DIGITS = 18
MAX_SHARED_DIGITS = 10
# "hours" has the singular "hour", but "ms", "inches" and "Celsius" are left alone.
_REGULAR_PLURAL = re.compile(r"[a-z]{2,}(?<!ch)(?<!sh)(?<![isx])(?:[^\Wesu]|e)s")


Units = Annotated[str, Meta(max_length=MAX_NAME_LENGTH)]


class Data(Protocol):
    @property
    def x(self) -> Sequence[str]: ...
    @property
    def y(self) -> Sequence[str]: ...
    @property
    def x_name(self) -> str: ...
    @property
    def y_name(self) -> str: ...


# From a file's name and the headings of its x and y columns, if those are named.
ReadData: TypeAlias = Callable[[str, str | None, str | None], Data]


class VariableEntry(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name | None = None
    units: Units | None = None
    unit: Units | None = None
    change_units: Units | None = None
    change_unit: Units | None = None
    scale: Annotated[int, Meta(ge=1, le=10**12)] | None = None
    plain_units: Units | None = None
    range: Span | None = None  # for simulated data
    step: Decimal | None = None
    values: tuple[Decimal, ...] = ()  # for data typed here
    column: Text | None = None  # for data in a file


class ScenarioEntry(Struct, frozen=True, forbid_unknown_fields=True):
    title: Name | None = None
    story: Text = "This data has {n} points."
    case: Name = "point"
    cases: Name | None = None
    credit: Text = ""
    x: VariableEntry = VariableEntry()
    y: VariableEntry = VariableEntry()
    trend: Trend | None = None
    file: Text | None = None
    fixed: bool | None = None
    places: Places | None = None

    def __post_init__(self) -> None:
        if sum(map(bool, (self.trend, self.file, self.x.values or self.y.values))) != 1:
            raise ValueError("give one of `trend`, `file`, or `values` for both x and y")
        for letter, variable in (("x", self.x), ("y", self.y)):
            if self.trend and not (variable.name and variable.range):
                raise ValueError(f"with a `trend`, {letter} needs a `name` and a `range`")


def own_scenario(entry: ScenarioEntry, place: str, read_data: ReadData | None) -> Scenario:
    try:
        if entry.trend:
            scenario = _scenario(entry, _variable(entry.x), _variable(entry.y), trend=entry.trend)
            _check_trend(entry.trend, scenario.x, scenario.y)
            return scenario
        if entry.file and read_data:
            data = read_data(entry.file, entry.x.column, entry.y.column)
            return _from_data(entry, data.x, data.y, (data.x_name, data.y_name))
        return _from_data(entry, entry.x.values, entry.y.values, ("x value", "y value"))
    except ValueError as error:
        raise InputError(f"{place}: {str(error).rstrip('.')}.") from None


def _from_data(
    entry: ScenarioEntry, x: Sequence[object], y: Sequence[object], headings: tuple[str, str]
) -> Scenario:
    givens = read_givens(x, y)
    is_fixed = len(x) <= USUALLY_FIXED_UP_TO if entry.fixed is None else entry.fixed
    if is_fixed and len(x) > MAX_FIXED_POINTS:
        raise ValueError(
            f"fixed data is printed whole, so it can have at most {MAX_FIXED_POINTS} points"
        )
    variables, columns = [], []
    for written, values, heading in zip(
        (entry.x, entry.y), (givens.x, givens.y), headings, strict=True
    ):
        if endless := [value for value in values if not ends_within(value, MAX_DIGITS)]:
            raise ValueError(f"{quoted(endless[0])} has too many decimal places; round it")
        places = max(places_needed(value, MAX_DIGITS) for value in set(values))
        low, high, step = min(values), max(values), last_place(places)
        ends = Decimal(shortest(low)), Decimal(shortest(max(high, low + step)))
        variables.append(
            _variable(written, **_named_by(heading), range=ends, step=Decimal(shortest(step)))
        )
        columns.append([Decimal(shortest(value, places)) for value in values])
    return _scenario(
        entry,
        *variables,
        pool=tuple(zip(*columns, strict=True)),
        is_own_data=True,
        is_fixed=is_fixed,
    )


def _named_by(heading: str) -> dict[str, str]:
    """The name and units in a heading such as "Revision time (hours)"."""
    heading = heading[: 2 * MAX_NAME_LENGTH]
    match = re.fullmatch(r"(.+?)\s*[(\[]([^()\[\]]+)[)\]]", heading)
    name, units = (match[1], match[2]) if match else (heading, "")
    name = " ".join(name.replace("_", " ").split())
    if name.lower() in ("", "x", "y"):
        name = f"{name.lower()} value".strip()
    if name.partition(" ")[0].istitle() and name[1:2].islower():
        name = name[0].lower() + name[1:]
    return {"name": name[:MAX_NAME_LENGTH], "units": units}


def _variable(entry: VariableEntry, **from_data: Any) -> Variable:
    """What the teacher wrote beats a file's heading, but data has its own range and step."""
    written = {
        name: value
        for name, value in asdict(entry).items()
        if value is not None and name in Variable.__struct_fields__
    }
    measured = {name: from_data[name] for name in ("range", "step") if name in from_data}
    settings = from_data | written | measured
    if _REGULAR_PLURAL.fullmatch(settings.get("units", "")):
        settings.setdefault("unit", settings["units"].removesuffix("s"))
    variable = Variable(**settings)
    _check_digits(variable)
    return variable


def _check_digits(variable: Variable) -> None:
    low, high = span(variable.range)
    size = max(-low, high)
    if max(size, 1) * 10**variable.decimals >= 10**MAX_VALUE_DIGITS:
        raise ValueError(
            f"values of {quoted(variable.name)} would be printed with more than "
            f"{MAX_VALUE_DIGITS} digits; round them, or change their units"
        )
    if size > (high - low) * 10**MAX_SHARED_DIGITS:
        raise ValueError(
            f"values of {quoted(variable.name)} differ only after their first "
            f"{MAX_SHARED_DIGITS} digits; count them from a nearer base"
        )


def _check_trend(trend: Trend, x: Variable, y: Variable) -> None:
    """Refuses at once a trend that no number of draws could follow."""
    for letter, variable in (("x", x), ("y", y)):
        if not grid(variable)[1:]:
            raise ValueError(
                f"{letter}'s `range` is too short for its `step` of {variable.step:f}; "
                "give a smaller step"
            )
    (left, right), (bottom, top) = span(x.range), span(y.range)
    corners = product(span(trend.intercept), span(trend.slope), (left, right))
    heights = [intercept + slope * at for intercept, slope, at in corners]
    if max(heights) < bottom or min(heights) > top:
        raise ValueError(
            "the `trend` never passes through y's `range`; its `intercept` is the value at x = 0"
        )
    least_rise = min(map(abs, span(trend.slope))) * (right - left)
    if max(map(abs, heights)) > least_rise * 10**MAX_SHARED_DIGITS:
        raise ValueError("the `slope` comes so near to 0 that y would not change")


def _scenario(entry: ScenarioEntry, x: Variable, y: Variable, **source: Any) -> Scenario:
    title = entry.title or f"{capitalised(y.name)} against {x.name}"
    return Scenario(
        title=title[:MAX_NAME_LENGTH],
        story=entry.story,
        case=entry.case,
        cases=entry.cases or f"{entry.case}s"[:MAX_NAME_LENGTH],
        x=x,
        y=y,
        credit=entry.credit,
        places=entry.places,
        **source,
    )
