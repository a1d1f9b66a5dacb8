"""The blocks that most questions open with."""

from question_bank.authoring.brief import Brief, Line, Points
from question_bank.blocks import Block, Paragraph, Plot, Table
from question_bank.numbers import typeset
from question_bank.scenario import Scenario


def story(scenario: Scenario, count: int) -> Paragraph:
    return Paragraph(f"{scenario.told(count)} {source(scenario)}".rstrip())


def source(scenario: Scenario) -> str:
    return "The data is simulated." if scenario.trend else scenario.credit


def data_table(scenario: Scenario, points: Points) -> Table:
    x, y = scenario.x, scenario.y
    rows = ((typeset(x.written(a)), typeset(y.written(b))) for a, b in zip(*points, strict=True))
    return Table((x.column_heading("x"), y.column_heading("y")), tuple(rows))


def scatter_plot(scenario: Scenario, points: Points, held_out: Points | None = None) -> Plot:
    x, y = scenario.x, scenario.y
    test = held_out or Points((), ())
    return Plot(
        x_label=x.heading,
        y_label=y.heading,
        x=tuple(map(x.written, points.x)),
        y=tuple(map(y.written, points.y)),
        test_x=tuple(map(x.written, test.x)),
        test_y=tuple(map(y.written, test.y)),
        alt=f"Scatter plot of {y.name} against {x.name}, with the points in the table.",
    )


def given_line(brief: Brief, line: Line) -> tuple[Block, ...]:
    """A line that someone else has fitted, with what its x and y stand for."""
    scenario = brief.scenario
    return (
        Paragraph(f"This line was fitted to data on some {scenario.cases}. {source(scenario)}"),
        brief.equation(line),
        Paragraph(f"Here x is {scenario.x.described}; ŷ predicts {scenario.y.described}."),
    )
