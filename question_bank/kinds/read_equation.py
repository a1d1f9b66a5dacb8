"""Pick out the slope and the intercept, from an equation or from software output.

Asking for `equation` or `r_squared` shows software output.
"""

from gmpy2 import mpq

from question_bank.authoring.brief import Brief
from question_bank.authoring.displays import given_line, line_source, story
from question_bank.authoring.draft import Ask, Draft
from question_bank.authoring.points import Line, Points
from question_bank.authoring.suitability import has_scatter
from question_bank.authoring.wording import number
from question_bank.blocks import Beside, Block, Paragraph, Table
from question_bank.formulas.compiled import LINE
from question_bank.formulas.lines import working_places
from question_bank.formulas.targets import target
from question_bank.keys import Wording
from question_bank.numbers import fixed, rounded, typeset
from question_bank.scenario import Scenario

OUTCOME = "interpret"

suits = has_scatter

_OUTPUT_ONLY = {"equation", "r_squared"}


def draw(brief: Brief) -> Draft:
    scenario, usual = brief.scenario, brief.by_level(LINE, LINE, (*LINE, "r_squared"))
    if _OUTPUT_ONLY.isdisjoint(brief.asked(usual)) and brief.question.level != "hard":
        line = brief.line()
        in_words = brief.question.level == "medium"
        blocks = _in_words(brief, line) if in_words else given_line(brief, line)
        given = line._asdict()
    else:
        points = brief.points(usual_count=6)
        given = {name: _as_output(points.value(name)) for name in (*LINE, "r", "r_squared", "s")}
        given["n"] = mpq(len(points.x))
        blocks = _software_output(scenario, points, given)
    # The units would say which number is which, so the answer boxes have none.
    parts = (
        Ask("slope", "slope", Wording("slope", "Write down the slope of the line.")),
        Ask("intercept", "intercept", Wording("intercept", "Write down the intercept.")),
        Ask("equation", "equation", Wording("equation", "Write down the equation of the line.")),
        Ask("r_squared", "r_squared", Wording("R²", "Write down R².")),
    )
    return Draft(blocks=blocks, parts=parts, usual=usual, given=given)


def _in_words(brief: Brief, line: Line) -> tuple[Block, ...]:
    """The line with names for letters, and its terms in the order that the course does not use."""
    x, y = brief.scenario.x, brief.scenario.y
    terms = [(line.slope, f" × {x.name}"), (line.intercept, "")]
    (first, after_first), (second, after_second) = (
        reversed(terms) if brief.question.notation.slope_first else terms
    )
    sign = "−" if second < 0 else "+"
    right = f"{number(first)}{after_first} {sign} {number(abs(second))}{after_second}"
    return (
        line_source(brief.scenario),
        Paragraph(f"predicted {y.name} = {right}"),
        Paragraph(f"It takes {x.described}; it gives {y.described}."),
    )


def _as_output(value: mpq) -> mpq:
    return rounded(value, working_places(value))


def _software_output(
    scenario: Scenario, points: Points, given: dict[str, mpq]
) -> tuple[Block, ...]:
    def row(label: str, value: mpq) -> tuple[str, str]:
        return label, typeset(fixed(value, working_places(value)))

    statistics = (
        row("Multiple R", abs(given["r"])),
        row("R Square", given["r_squared"]),
        row("Adjusted R Square", _adjusted_r_squared(points)),
        row("Standard Error", given["s"]),
        ("Observations", number(given["n"])),
    )
    coefficients = (row("Intercept", given["intercept"]), row(scenario.x.heading, given["slope"]))
    return (
        story(scenario, len(points.x)),
        Paragraph(
            f"Software fitted a line to predict {scenario.y.described}. Its output includes:"
        ),
        Beside(
            (
                Table(("Regression statistics", "Value"), statistics),
                Table(("Term", "Coefficient"), coefficients),
            )
        ),
    )


def _adjusted_r_squared(points: Points) -> mpq:
    """The graph knows it as the mistake of copying it."""
    wanted = target("r_squared")
    slips = points.evaluation.givens.plan(wanted).slips(wanted.quantity)
    slip = next(slip for slip in slips if slip.mistake.id == "adjusted-r-squared")
    return points.evaluation.varied(slip).exact(wanted)[0]
