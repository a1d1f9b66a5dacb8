"""Write the formula for a slope, an intercept, r, R² or a prediction in a pictured spreadsheet."""

from string import ascii_uppercase
from typing import NamedTuple

from gmpy2 import mpq

from question_bank.authoring.brief import Brief
from question_bank.authoring.displays import story
from question_bank.authoring.draft import Draft
from question_bank.authoring.points import Line, Points, to_figures
from question_bank.authoring.suitability import has_a_slope
from question_bank.authoring.wording import number
from question_bank.blocks import Paragraph, Table
from question_bank.formulas.working import MAX_ROWS_SHOWN
from question_bank.numbers import shortest, typeset
from question_bank.sampling.data import new_x_inside
from question_bank.sampling.rules import Rule, require
from question_bank.scenario import Scenario
from question_bank.sheet import FormulaPart

OUTCOME = "find"

suits = has_a_slope

# A cell with nothing at all in it would be printed as one for the student to fill.
_EMPTY = "\N{NO-BREAK SPACE}"
_Y_FIRST = "takes the y range first and then the x range"
_EITHER_ORDER = "gives the same value with its ranges in either order"
_FUNCTIONS = {
    "slope": ("SLOPE", "the slope of the least-squares line", _Y_FIRST),
    "intercept": ("INTERCEPT", "the intercept of the least-squares line", _Y_FIRST),
    "r": ("CORREL", "the correlation, r", _EITHER_ORDER),
    "r_squared": ("RSQ", "R²", _EITHER_ORDER),
}


class _Layout(NamedTuple):
    columns: tuple[str, ...]  # what each holds: "case", "x", "y", "gap" or "new"
    first_row: int
    last_row: int

    def letter(self, column: str) -> str:
        return ascii_uppercase[self.columns.index(column)]

    def cells(self, column: str) -> str:
        return f"{self.letter(column)}{self.first_row}:{self.letter(column)}{self.last_row}"

    @property
    def new_cell(self) -> str:
        return f"{self.letter('new')}{self.first_row}"


def draw(brief: Brief) -> Draft:
    scenario, rng, points = brief.scenario, brief.rng, brief.points()
    x, y, at = scenario.x, scenario.y, new_x_inside(rng, scenario.x, points.x)
    either_way = rng.sample(("x", "y"), 2)
    data_columns = brief.by_level(["x", "y"], either_way, ["case", *either_way])
    first_row = brief.by_level(2, 2, rng.choice((3, 4)))
    layout = _Layout((*data_columns, "gap", "new"), first_row, first_row + len(points.x) - 1)
    ranges, line = f"{layout.cells('y')}, {layout.cells('x')}", points.line
    label = Line(to_figures(line.slope, 2), to_figures(line.intercept, 2))
    require(scenario.is_fixed or label != line, Rule.ROUNDED_LABEL)

    def part(name: str, finds: str, asked: str, key: str, explanation: str) -> FormulaPart:
        value = to_figures(points.value(finds), 4)
        return FormulaPart(
            label="",
            quantity=None,
            places=None,
            marks=1,
            key=key,
            name=name,
            topic=f"formula for {'R²' if name == 'r_squared' else name}",
            prompt=asked,
            finds=finds,
            x_column=layout.letter("x"),
            y_column=layout.letter("y"),
            rows=(layout.first_row, layout.last_row),
            cells={layout.new_cell: shortest(at)},
            explanation=f"{explanation} The formula's value is about {number(value)}.",
        )

    statistics = (
        part(name, name, f"Write a formula for {what}.", f"={call}({ranges})", f"{call} {order}.")
        for name, (call, what, order) in _FUNCTIONS.items()
    )
    prediction = part(
        "prediction",
        f"prediction@{shortest(at)}",
        f"A chart labels its trend line {brief.equation(label).text}. Write a formula that "
        f"predicts the {y.name} for the value in {layout.new_cell} as accurately as possible.",
        f"=FORECAST({layout.new_cell}, {ranges})",
        "FORECAST takes the new x, the y range and then the x range. TREND, or INTERCEPT plus "
        "SLOPE times the new x, is right too. The numbers in a chart's label are rounded.",
    )
    aim = f"This spreadsheet is to predict the {y.name} from the {x.name}."
    return Draft(
        blocks=(
            story(scenario, len(points.x)),
            Paragraph(aim),
            _sheet(scenario, points, layout, at),
        ),
        parts=(*statistics, prediction),
        usual=brief.by_level(
            ("slope", "intercept"),
            ("slope", "intercept", "r_squared", "prediction"),
            ("slope", "intercept", "r", "r_squared", "prediction"),
        ),
        points=points,
    )


def _sheet(scenario: Scenario, points: Points, layout: _Layout, at: mpq) -> Table:
    x, y = scenario.x, scenario.y
    rows: list[dict[str, str]] = [{} for _ in range(layout.first_row - 2)]
    if rows:
        rows[0] = {"case": "Data"}
    rows.append({"case": "No.", "x": x.heading, "y": y.heading, "new": f"New {x.name}"})
    for case, (a, b) in enumerate(points.pairs(), 1):
        rows.append({"case": str(case), "x": typeset(x.written(a)), "y": typeset(y.written(b))})
    rows[layout.first_row - 1]["new"] = number(at)
    body = [
        (str(row), *(cells.get(column, _EMPTY) for column in layout.columns))
        for row, cells in enumerate(rows, 1)
    ]
    if len(points.x) > MAX_ROWS_SHOWN:
        body[layout.first_row + 4 : -2] = [("…",) * len(body[0])]
    return Table(("Row", *ascii_uppercase[: len(layout.columns)]), tuple(body))
