"""Find one residual, or the observed value from a residual, and read its sign."""

from gmpy2 import mpq

from question_bank.authoring.brief import Brief
from question_bank.authoring.displays import story_with_line, worked_table
from question_bank.authoring.draft import Ask, Choice, Draft
from question_bank.authoring.even_choice import even_choice, in_order, right_option, wrong_option
from question_bank.authoring.points import Points, to_figures
from question_bank.authoring.studies import (
    as_measured,
    is_believable,
    large_residual_row,
    worked_points,
)
from question_bank.authoring.suitability import has_residuals_to_list
from question_bank.keys import Wording
from question_bank.numbers import rounded
from question_bank.sampling.data import new_x_inside
from question_bank.sampling.rules import Rule, require

OUTCOME = "residuals"
NUDGES = {
    "sign": "Write down how a residual is calculated. Which of its two numbers is larger here?",
}

suits = has_residuals_to_list


def draw(brief: Brief) -> Draft:
    scenario, points = brief.scenario, worked_points(brief, usual_count=5)
    x, y = scenario.x, scenario.y
    row = large_residual_row(brief, points)
    at = new_x_inside(brief.rng, x, points.x)
    stated = _new_residual(brief, points, at)
    observed = (
        f"Suppose that for another {scenario.case} the {x.name} is {x.amount(at)} and the "
        f"residual is {y.change(stated)}. Find the observed {y.name}."
    )
    return Draft(
        blocks=(*story_with_line(brief, points), worked_table(brief, points)),
        parts=(
            Ask("prediction", f"fitted_{row}"),
            Ask("residual", f"residual_{row}"),
            _sign(brief, to_figures(_usual_residual(brief, points), 2)),
            Ask("observed", f"observed@{at}", Wording(f"observed {y.name}", observed, y.units)),
        ),
        usual=brief.by_level(
            ("prediction", "residual", "sign"),
            ("residual", "sign"),
            ("residual", "observed", "sign"),
        ),
        points=points,
        given={**points.line._asdict(), "stated_residual": stated},
    )


def _usual_residual(brief: Brief, points: Points) -> mpq:
    """Of either sign, and about as large as those in the data."""
    size = points.value("rmse") * mpq(brief.rng.uniform(0.8, 1.6))
    return brief.rng.choice((-1, 1)) * max(size, brief.scenario.y.grain)


def _new_residual(brief: Brief, points: Points, at: mpq) -> mpq:
    """The residual of a believable new point, whose y is measured as the others are."""
    y, predicted = brief.scenario.y, points.line.at(at)
    value = as_measured(y, predicted + _usual_residual(brief, points))
    require(is_believable(y, value) or brief.scenario.is_fixed, Rule.PLAUSIBLE)
    point = Points((at,), (value,), points.line)
    return rounded(point.value("residuals"), brief.places("residuals"))


def _sign(brief: Brief, residual: mpq) -> Choice:
    y, case = brief.scenario.y, brief.scenario.case
    side, other_side = in_order(residual > 0, "above", "below")
    miss, other_miss = in_order(residual > 0, "low", "high")

    def said(side: str, miss: str) -> tuple[str, ...]:
        return (
            f"The point lies {side} the line, and the predicted {y.name} is too {miss}.",
            f"The point is {side} the line, and the prediction is too {miss}.",
            f"It is {side} the line: the prediction is too {miss}.",
        )

    wrong = [
        wrong_option(
            "residual-reversed",
            *said(other_side, other_miss),
            feedback="That reads the residual as predicted − observed. Check the order.",
        ),
        wrong_option(
            "above-for-below",
            *said(other_side, miss),
            feedback=f"Sketch it. The point is at the observed {y.name}, and the line is at the "
            "predicted one.",
        ),
        wrong_option(
            "over-for-under",
            *said(side, other_miss),
            feedback=f"If the prediction were too {other_miss}, which side of the line would the "
            f"observed {y.name} be on?",
        ),
        wrong_option(
            "residual-from-mean",
            f"The {y.name} of this {case} is {side} the mean of all the {brief.scenario.cases}.",
            f"The point is {side} the mean of y.",
            feedback=f"A residual compares the {y.name} with its own prediction, not with a mean.",
        ),
    ]
    because = (
        f"A residual is observed − predicted. This one is "
        f"{'positive' if residual > 0 else 'negative'}, so the observed {y.name} is "
        f"{y.change(abs(residual))} {side} the predicted one."
    )
    prompt = (
        f"Suppose that a new {case} has a residual of {y.change(residual)}. "
        "What does its sign tell you?"
    )
    return even_choice(
        brief,
        "sign",
        Wording("sign of a residual", prompt),
        right_option(*said(side, miss), because=because),
        wrong,
        rubric=(
            f"Says that the point lies {side} the line, or that the prediction is too {miss}.",
            f"Compares the observed {y.name} with the predicted one, not with the mean.",
        ),
    )
