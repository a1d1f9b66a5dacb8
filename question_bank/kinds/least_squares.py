"""Compare two lines by SSE, and say why residuals are squared and when no line exists."""

from itertools import combinations
from math import inf

from msgspec.structs import replace

from question_bank.authoring.brief import Brief
from question_bank.authoring.displays import data_table, scatter_plot, story
from question_bank.authoring.draft import Ask, Choice, Draft
from question_bank.authoring.even_choice import (
    even_choice,
    in_order,
    right_option,
    with_reasons,
    wrong_option,
)
from question_bank.authoring.plotting import plot_line
from question_bank.authoring.points import Line, Points, to_figures
from question_bank.authoring.scaffolding import with_blank_columns
from question_bank.authoring.suitability import has_residuals_to_list
from question_bank.authoring.wording import number
from question_bank.blocks import Beside, Block, Paragraph
from question_bank.keys import Wording
from question_bank.numbers import places_for_figures, rounded, typeset
from question_bank.sampling.data import grid
from question_bank.sampling.rules import BrokenRuleError, Rule
from question_bank.scenario import Variable
from question_bank.sheet import Option

OUTCOME = "find"
NUDGES = {
    "better": "What is it that “least squares” makes least?",
    "why_squared": "Try adding the residuals 5 and −5, with and without squaring them.",
    "no_line": "Sketch each set. When could the slope's formula fail to give a number?",
}

suits = has_residuals_to_list

_BY_SSE = (
    "its SSE is smaller",
    "it has the smaller SSE of the two lines",
    "its squared residuals add up to the smaller total",
)
_BY_TOUCH = (
    "it hits more points",
    "it passes through more of the points",
    "more of the points in the table lie exactly on it",
)


def draw(brief: Brief) -> Draft:
    scenario, points = brief.scenario, brief.points(usual_count=5)
    better = points.with_line(_near_line(brief, points))
    worse = _touching_line(brief, better)
    first, second = brief.rng.sample((better, worse), 2)
    units = scenario.unit_of((0, 2))
    residuals = "Find the residual from line 1 for each point, in table order."
    sse = "Find the sum of squared residuals, SSE, for line 1."
    return Draft(
        blocks=(story(scenario, len(points.x)), *_shown(brief, first, second)),
        parts=(
            Ask("residuals", "residuals", Wording("residuals from line 1", residuals)),
            Ask("sse", "sse", Wording("SSE of line 1", sse, units)),
            _better(brief, first, second),
            _why_squared(brief),
            _no_line(brief),
        ),
        usual=brief.by_level(
            ("residuals", "sse", "better"),
            ("sse", "better", "why_squared"),
            ("sse", "better", "why_squared", "no_line"),
        ),
        points=points,
        given=first.line._asdict(),
    )


def _near_line(brief: Brief, points: Points) -> Line:
    """Near the least-squares line, with numbers that are short enough to work with."""
    slope = to_figures(points.value("slope"), brief.slope_figures)
    intercept = points.value("mean_y") - slope * points.value("mean_x")
    return Line(slope, rounded(intercept, places_for_figures(points.value("rmse"), 1)))


def _touching_line(brief: Brief, better: Points) -> Points:
    """A line that passes through more of the points, and yet fits worse."""
    is_fixed = brief.scenario.is_fixed
    least, most = (1.1, inf) if is_fixed else brief.by_level((1.8, 5), (1.4, 3), (1.15, 2))
    pairs = list(combinations(range(len(better.x)), 2))
    brief.rng.shuffle(pairs)
    for pair in map(better.only, pairs):
        if pair.x[0] == pair.x[1]:
            continue
        slope = to_figures(pair.value("slope"), brief.slope_figures)
        if not is_fixed and (slope != pair.value("slope") or slope * better.line.slope <= 0):
            continue
        worse = better.with_line(Line(slope, pair.y[0] - slope * pair.x[0]))
        touched, by_better = (each.values("residuals").count(0) for each in (worse, better))
        is_tempting = is_fixed or touched > by_better
        if is_tempting and least <= worse.value("sse") / better.value("sse") <= most:
            return worse
    raise BrokenRuleError(Rule.LINES_DIFFER)


def _shown(brief: Brief, first: Points, second: Points) -> tuple[Block, ...]:
    scenario, points = brief.scenario, first
    one, two = (brief.equation(each.line).text for each in (first, second))
    plot = scatter_plot(scenario, points)
    plot = replace(
        plot,
        lines=(plot_line(first.line, "Line 1"), plot_line(second.line, "Line 2")),
        shows_residuals=brief.question.level == "easy",
        alt=f"{plot.alt} Lines 1 and 2 are drawn on it.",
    )
    table = data_table(scenario, points)
    lines = Paragraph(f"Two lines are suggested. Line 1 is {one}, and line 2 is {two}.")
    if brief.question.scaffold == "full":
        columns = ("ŷ on line 1", "y − ŷ", "(y − ŷ)²")
        return lines, plot, with_blank_columns(table, columns, has_totals=False)
    return lines, Beside((table, plot))


def _better(brief: Brief, first: Points, second: Points) -> Choice:
    one, two = (_written_sse(brief, each) for each in (first, second))
    best, other = in_order(first.value("sse") < second.value("sse"), "Line 1", "Line 2")
    stated = f"The SSE of line 2 is {two}."
    told = brief.by_level(stated, stated, "Find the SSE of line 2 as well.")

    touching = "Touching points is not the test: a line can touch two and be far from the rest."
    prompt = f"{told} Which line fits better by least squares, and why?"
    return even_choice(
        brief,
        "better",
        Wording("better line", prompt),
        right_option(
            *with_reasons(best, *_BY_SSE),
            because=f"The SSE is {one} for line 1 and {two} for line 2. The smaller is better.",
        ),
        (
            wrong_option(
                "touches-most-points", *with_reasons(other, *_BY_TOUCH), feedback=touching
            ),
            wrong_option("touches-most-points", *with_reasons(best, *_BY_TOUCH), feedback=touching),
            wrong_option(
                "sse-misjudged",
                *with_reasons(other, *_BY_SSE),
                feedback="Check both sums, and compare them again.",
            ),
        ),
        rubric=(f"Chooses {best.lower()}.", "Gives the smaller SSE as the reason."),
    )


def _written_sse(brief: Brief, worked: Points) -> str:
    sse = worked.value("sse")
    return number(rounded(sse, max(brief.places("sse"), places_for_figures(sse, 3))))


def _why_squared(brief: Brief) -> Choice:
    right = right_option(
        "So that residuals above and below the line cannot cancel out.",
        "So that they cannot cancel.",
        "So that every miss adds to the total.",
        "So that a poor line cannot score well by missing equally on both sides.",
        because="Positive and negative residuals can add to 0 even for a poor line. "
        "Squares are never negative, so every miss counts.",
    )
    wrong = (
        wrong_option(
            "touches-most-points",
            "So that the line hits points.",
            "So that the line touches the most points.",
            "So that the line passes exactly through as many points as it can.",
            feedback="The least-squares line often passes through none of the points.",
        ),
        wrong_option(
            "squares-tame-outliers",
            "So that outliers count less.",
            "So that outliers have less effect on the line.",
            "So that a point far from the line has less effect on where it goes.",
            feedback="Square 1 and square 10. Squaring makes a large miss count for more.",
        ),
        wrong_option(
            "squares-keep-units",
            "To keep the units of y.",
            "So that the total has the units of y.",
            "So that the total is measured in the same units as the values of y.",
            feedback="Squaring a residual squares its units too.",
        ),
    )
    return even_choice(
        brief,
        "why_squared",
        Wording("reason for squaring", "Why are the residuals squared before they are added?"),
        right,
        wrong,
        rubric=("Says that residuals have both signs.", "Says that squaring stops cancelling."),
    )


def _no_line(brief: Brief) -> Choice:
    rng, x, y = brief.rng, brief.scenario.x, brief.scenario.y

    def three_values(variable: Variable) -> list[str]:
        steps = grid(variable)
        drawn = rng.sample(range(steps.start, max(steps.stop, steps.start + 3)), 3)
        return [typeset(variable.written(each * variable.grain)) for each in sorted(drawn)]

    def points(x_rows: tuple[int, ...], y_rows: tuple[int, ...]) -> str:
        xs, ys = three_values(x), three_values(y)
        return ", ".join(f"({xs[a]}, {ys[b]})" for a, b in zip(x_rows, y_rows, strict=True))

    right = Option(
        points((1, 1, 1), (0, 1, 2)),
        "Every x is the same, so the slope's denominator is 0. The points lie on a vertical line, "
        "which cannot predict y from x.",
    )
    wrong = (
        Option(
            points((0, 1, 2), (1, 1, 1)),
            "When every y is the same, a level line fits exactly. A slope of 0 is still a slope.",
            "level-line-is-no-line",
        ),
        Option(
            points((0, 1, 2), (0, 2, 0)),
            "Points need not look straight. A line that fits badly can still be the best one.",
            "poor-fit-is-no-line",
        ),
        Option(
            points((0, 0, 2), (0, 1, 2)),
            "Two points may share an x. Try the slope formula on these.",
            "repeated-x-is-no-line",
        ),
    )
    prompt = "For which of these made-up sets of points (x, y) is there no least-squares line?"
    return Choice("no_line", Wording("data with no line", prompt), right, wrong)
