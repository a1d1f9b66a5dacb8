"""Plots that are read for their shape, with no table beside them."""

from collections import Counter
from collections.abc import Iterable

from gmpy2 import mpq
from msgspec.structs import replace

from question_bank.authoring.displays import scatter_plot
from question_bank.authoring.points import Line, Points
from question_bank.authoring.wording import difference_units
from question_bank.blocks import Plot, PlotLine
from question_bank.numbers import last_place, places_for_figures, rounded, shortest
from question_bank.scenario import Scenario

_STACKS = 14


def plot_line(line: Line, label: str = "") -> PlotLine:
    return PlotLine(str(line.slope), str(line.intercept), label)


def cloud_plot(scenario: Scenario, points: Points) -> Plot:
    alt = f"Scatter plot of {scenario.y.name} against {scenario.x.name}."
    return with_points_read_out(replace(scatter_plot(scenario, points), alt=alt))


def residual_plot(scenario: Scenario, points: Points, across: str, places: Iterable[mpq]) -> Plot:
    """The residuals against `places`, on an axis that is labelled `across`."""
    plot = Plot(
        x_label=across,
        y_label=_residual_label(scenario),
        x=_plotted(scenario, places),
        y=_plotted(scenario, points.values("residuals")),
        alt=f"Residual plot, with “{across}” along the bottom.",
        has_zero_line=True,
    )
    return with_points_read_out(plot)


def against_x(scenario: Scenario, points: Points) -> Plot:
    return residual_plot(scenario, points, scenario.x.heading, points.x)


def against_fitted(scenario: Scenario, points: Points) -> Plot:
    y = scenario.y
    label = f"Predicted {y.name}" + (f" ({y.units})" if y.units else "")
    return residual_plot(scenario, points, label, points.values("fitted"))


def dot_plot(scenario: Scenario, points: Points) -> Plot:
    """The residuals, rounded and stacked."""
    residuals = points.values("residuals")
    least_width = (max(residuals) - min(residuals)) / _STACKS
    power = last_place(places_for_figures(least_width, 1))
    width = next(power * times for times in (1, 2, 3, 4, 5, 10) if power * times >= least_width)
    stacks = sorted(Counter(rounded(e / width, 0) * width for e in residuals).items())
    dots = [(shortest(at), str(dot + 1)) for at, count in stacks for dot in range(count)]
    listed = ", ".join(f"{count} at {shortest(at)}" for at, count in stacks)
    return Plot(
        x_label=_residual_label(scenario),
        y_label=f"Number of {scenario.cases}",
        x=tuple(at for at, _ in dots),
        y=tuple(height for _, height in dots),
        alt=f"Dot plot of the residuals. The numbers of dots are {listed}.",
        axes_hold=(("0", "8"),),  # a shorter axis would have ticks between whole numbers
    )


def with_points_read_out(plot: Plot) -> Plot:
    """Alt text that gives a listener what a reader sees, and leaves the judging to them."""
    points = sorted(zip(plot.x, plot.y, strict=True), key=lambda point: mpq(point[0]))
    listed = ", ".join(f"({x}, {y})" for x, y in points)
    return replace(plot, alt=f"{plot.alt} From left to right the points are {listed}.")


def _residual_label(scenario: Scenario) -> str:
    units = difference_units(scenario.y)
    return "Residual" + (f" ({units})" if units else "")


def _plotted(scenario: Scenario, values: Iterable[mpq]) -> tuple[str, ...]:
    places = max(scenario.x.decimals, scenario.y.decimals + 1)
    return tuple(shortest(value, places) for value in values)
