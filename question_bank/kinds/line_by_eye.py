"""Plot or read the points, draw a line by eye, and give its equation or two points on it."""

from gmpy2 import mpq
from msgspec.structs import replace

from question_bank.authoring.brief import Brief
from question_bank.authoring.displays import data_table, scatter_plot, story
from question_bank.authoring.draft import Ask, Choice, Draft
from question_bank.authoring.even_choice import even_choice, right_option, wrong_option
from question_bank.authoring.points import Line, Points
from question_bank.blocks import Beside
from question_bank.formulas.text import formula_text
from question_bank.keys import Wording
from question_bank.numbers import places_for_figures, rounded, shortest
from question_bank.sampling.rules import Rule, require
from question_bank.scenario import Scenario
from question_bank.sheet import LinePart

OUTCOME = "find"
NUDGES = {
    "aim": "Picture the line that each option would give. Which would predict new points best?",
}

# The eye follows the long axis of a cloud, which is steeper than the least-squares line by 1/r.
_LEAST_R, _LEAST_R_OF_OWN_DATA = mpq(85, 100), mpq(75, 100)
# The leeway is the RMSE, kept within these shares of the line's rise across the data.
_LEAST_LEEWAY, _MOST_LEEWAY = mpq(1, 10), mpq(1, 5)
_OUTER_LEEWAY = mpq(3, 2)


def suits(scenario: Scenario) -> bool:
    """A trend that is clear enough to draw by eye."""
    if not scenario.is_fixed:
        return True
    points = Points.from_pool(scenario.pool)
    return bool(points.value("slope") and abs(points.value("r")) >= _LEAST_R_OF_OWN_DATA)


def draw(brief: Brief) -> Draft:
    low, high = brief.by_level(("0.95", "0.99"), ("0.88", "0.96"), ("0.85", "0.93"))
    scenario, points = brief.scenario, brief.with_correlation(low, high).points(usual_count=7)
    least_r = _LEAST_R_OF_OWN_DATA if scenario.is_own_data or scenario.is_fixed else _LEAST_R
    require(abs(points.value("r")) >= least_r, Rule.PATTERN)
    is_blank = brief.question.level == "hard"
    plot = replace(scatter_plot(scenario, points), size="large", is_blank=is_blank)
    task = "Draw a line of best fit by eye."
    if is_blank:
        alt = f"Blank grid for plotting {scenario.y.name} against {scenario.x.name}."
        plot, task = replace(plot, alt=alt), "Plot the points, and draw a line of best fit by eye."
    prompt = f"{task} Give its equation, or two points on it that are far apart."
    return Draft(
        blocks=(story(scenario, len(points.x)), Beside((data_table(scenario, points), plot))),
        parts=(
            Ask("mean_x", "mean_x"),
            Ask("mean_y", "mean_y"),
            _line_part(brief, points, prompt),
            _aim(brief),
        ),
        usual=brief.by_level(("aim", "line"), ("line",), ("line",)),
        points=points,
    )


def _line_part(brief: Brief, points: Points, prompt: str) -> LinePart:
    line, left, right = points.line, min(points.x), max(points.x)
    rise = abs(line.at(right) - line.at(left))
    leeway = min(max(points.value("rmse"), rise * _LEAST_LEEWAY), rise * _MOST_LEEWAY)
    places = places_for_figures(leeway, 2)

    def written(value: mpq) -> str:
        return shortest(rounded(value, places))

    # The slope needs the more places, the further the data is from x = 0.
    furthest = max(abs(left), abs(right))
    slope = rounded(line.slope, places_for_figures(leeway / furthest, 2))
    key = Line(slope, rounded(line.intercept, places))
    equation = formula_text(brief.question.notation.line(*map(shortest, key)))
    return LinePart(
        label="",
        quantity=None,
        places=None,
        marks=1,
        key="y = " + equation.replace("−", "-").replace(",", ""),
        name="line",
        topic="line by eye",
        prompt=prompt,
        ends=(shortest(left), shortest(right)),
        heights=(written(line.at(left)), written(line.at(right))),
        tolerance=written(leeway),
        outer_tolerance=written(leeway * _OUTER_LEEWAY),
    )


def _aim(brief: Brief) -> Choice:
    right = right_option(
        "Follow the trend, with the points balanced above and below it.",
        "Keep near all of the points.",
        "Run through the middle of the points.",
        "Stay as near as it can to all of the points, even if it touches none.",
        because="A line of best fit summarises all the points, and need not touch any of them.",
    )
    wrong = (
        wrong_option(
            "touches-most-points",
            "Touch the most points.",
            "Pass through as many points as it can.",
            "Pass exactly through as many of the points as a straight line can.",
            feedback="A line can touch several points and still be far from the others.",
        ),
        wrong_option(
            "two-point-line",
            "Join the two end points.",
            "Join the first point to the last point.",
            "Run from the point furthest left to the point furthest right.",
            feedback="That uses two points, and ignores all the others.",
        ),
        wrong_option(
            "through-origin",
            "Start from the origin.",
            "Start at the corner where the axes meet.",
            "Start at the corner where the axes meet, and head for the points.",
            feedback="y need not be 0 when x is 0, and the axes need not start at 0.",
        ),
    )
    return even_choice(
        brief,
        "aim",
        Wording("aim of a line of best fit", "What should a line of best fit do?"),
        right,
        wrong,
        rubric=("Says that it keeps near the points as a whole.", "Does not ask it to touch any."),
    )
