"""The blocks that most questions open with."""

from collections.abc import Mapping, Sequence

from gmpy2 import mpq

from question_bank.authoring.brief import Brief
from question_bank.authoring.points import NO_POINTS, Line, Points
from question_bank.blocks import Beside, Block, Paragraph, Plot, Table
from question_bank.formulas.arithmetic import Rows
from question_bank.formulas.lines import result_line, working_places
from question_bank.numbers import fixed, places_needed, typeset
from question_bank.scenario import Scenario

COLUMN_HEADINGS = {"fitted": "Predicted, ŷ", "residuals": "Residual, y − ŷ"}
_VALUES_ACROSS = 6
_MOST_X_LISTED = 10


def story(scenario: Scenario, count: int) -> Paragraph:
    return Paragraph(f"{scenario.told(count)} {source(scenario)}".rstrip())


def source(scenario: Scenario) -> str:
    return "The data is simulated." if scenario.trend else scenario.credit


def data_table(scenario: Scenario, points: Points) -> Table:
    x, y = scenario.x, scenario.y
    rows = ((typeset(x.written(a)), typeset(y.written(b))) for a, b in points.pairs())
    return Table((x.column_heading("x"), y.column_heading("y")), tuple(rows))


def scatter_plot(scenario: Scenario, points: Points, held_out: Points = NO_POINTS) -> Plot:
    x, y = scenario.x, scenario.y
    return Plot(
        x_label=x.heading,
        y_label=y.heading,
        x=tuple(map(x.written, points.x)),
        y=tuple(map(y.written, points.y)),
        test_x=tuple(map(x.written, held_out.x)),
        test_y=tuple(map(y.written, held_out.y)),
        alt=f"Scatter plot of {y.name} against {x.name}, with the points in the table.",
    )


def given_line(brief: Brief, line: Line) -> tuple[Block, ...]:
    """A line that someone else has fitted, with what its x and y stand for."""
    scenario = brief.scenario
    return (
        line_source(scenario),
        brief.equation(line),
        Paragraph(f"Here x is {scenario.x.described}; ŷ predicts {scenario.y.described}."),
    )


def line_source(scenario: Scenario) -> Paragraph:
    fitted = f"This line was fitted to data from a number of {scenario.cases}."
    return Paragraph(f"{fitted} {source(scenario)}".rstrip())


def variables(scenario: Scenario) -> Paragraph:
    return Paragraph(f"Here x is {scenario.x.described}; y is {scenario.y.described}.")


def x_covered(brief: Brief, xs: Rows) -> Paragraph:
    """The x values behind a given line. At the hard level, the student finds their range."""
    x = brief.scenario.x
    if brief.question.level == "hard" and len(xs) <= _MOST_X_LISTED:
        *others, last = (typeset(x.written(value)) for value in brief.rng.sample(xs, len(xs)))
        return Paragraph(f"The values of x in the data were {', '.join(others)} and {last}.")
    low, high = x.amount(min(xs)), x.amount(max(xs))
    return Paragraph(f"In the data, the {x.name} ran from {low} to {high}.")


def stated_values(brief: Brief, values: Mapping[str, mpq]) -> tuple[Block, ...]:
    """Quantities by their symbols, such as Σx = 15, a few to a row."""
    lines = [result_line(name, v, None, brief.question.notation) for name, v in values.items()]
    return in_rows(lines, _VALUES_ACROSS)


def in_rows(blocks: Sequence[Block], across: int) -> tuple[Block, ...]:
    starts = range(0, len(blocks), across)
    return tuple(Beside(tuple(blocks[start : start + across])) for start in starts)


def story_with_line(brief: Brief, points: Points) -> tuple[Block, ...]:
    told = story(brief.scenario, len(points.x)).text
    return Paragraph(f"{told} The least-squares line is:"), brief.equation(points.line)


def worked_table(brief: Brief, points: Points, *filled: str) -> Table:
    """The data, with the columns "fitted" or "residuals" filled in."""
    table = data_table(brief.scenario, points)
    columns = [_written_column(points.values(name)) for name in filled]
    return Table(
        (*table.headings, *(COLUMN_HEADINGS[name] for name in filled)),
        tuple((*row, *cells) for row, *cells in zip(table.rows, *columns, strict=True)),
    )


def _written_column(values: Rows) -> list[str]:
    places = max(places_needed(value, working_places(value)) for value in values)
    return [typeset(fixed(value, places)) for value in values]
