"""Find one residual, or the observed value from a residual, and read its sign."""

from gmpy2 import mpq

from question_bank.authoring.brief import Brief
from question_bank.authoring.displays import story_with_line, worked_table
from question_bank.authoring.draft import Ask, Choice, Draft
from question_bank.authoring.even_choice import even_choice, right_option, wrong_option
from question_bank.authoring.studies import (
    Worked,
    has_residuals_to_list,
    large_residual_row,
    to_figures,
    worked_points,
)
from question_bank.keys import Wording
from question_bank.numbers import rounded
from question_bank.sampling.data import new_x_inside
from question_bank.sampling.rules import Rule, require
from question_bank.scenario import span

OUTCOME = "residuals"

suits = has_residuals_to_list


def draw(brief: Brief) -> Draft:
    scenario, worked = brief.scenario, worked_points(brief, usual_count=5)
    x, y, points = scenario.x, scenario.y, worked.points
    row = large_residual_row(brief, points)
    at = new_x_inside(brief.rng, x, points.x)
    stated = _new_residual(brief, worked, at)
    observed = (
        f"Suppose that for another {scenario.case} the {x.name} is {x.amount(at)} and the "
        f"residual is {y.change(stated)}. Find the observed {y.name}."
    )
    return Draft(
        blocks=(*story_with_line(brief, worked), worked_table(brief, worked)),
        parts=(
            Ask("prediction", f"fitted_{row}"),
            Ask("residual", f"residual_{row}"),
            _sign(brief, to_figures(_usual_residual(brief, worked), 2)),
            Ask("observed", f"observed@{at}", Wording(f"observed {y.name}", observed, y.units)),
        ),
        usual=brief.by_level(
            ("prediction", "residual", "sign"),
            ("residual", "sign"),
            ("residual", "observed", "sign"),
        ),
        points=points,
        given={**worked.line._asdict(), "stated_residual": stated},
    )


def _usual_residual(brief: Brief, worked: Worked) -> mpq:
    """Of either sign, and about as large as those in the data."""
    size = worked.points.value("rmse") * mpq(brief.rng.uniform(0.8, 1.6))
    return brief.rng.choice((-1, 1)) * max(size, brief.scenario.y.grain)


def _new_residual(brief: Brief, worked: Worked, at: mpq) -> mpq:
    """The residual of a believable new point, whose y is measured as the others are."""
    y, predicted = brief.scenario.y, worked.line.at(at)
    value = rounded((predicted + _usual_residual(brief, worked)) / y.grain, 0) * y.grain
    low, high = span(y.range)
    require(low <= value <= high or brief.scenario.is_fixed, Rule.PLAUSIBLE)
    point = Worked(worked.points._replace(x=(at,), y=(value,)), worked.line)
    return rounded(point.values("residuals")[0], brief.places("residuals"))


def _sign(brief: Brief, residual: mpq) -> Choice:
    y, case = brief.scenario.y, brief.scenario.case
    side, other_side = ("above", "below")[:: 1 if residual > 0 else -1]
    miss, other_miss = ("low", "high")[:: 1 if residual > 0 else -1]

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
