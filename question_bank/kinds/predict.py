"""Predict from a given line, also where x and y are in hundreds or thousands."""

from gmpy2 import mpq

from question_bank.authoring.brief import Brief
from question_bank.authoring.displays import given_line
from question_bank.authoring.draft import Ask, Draft
from question_bank.authoring.points import to_figures
from question_bank.authoring.studies import is_believable, some_values
from question_bank.authoring.wording import change_wording, number, spoken
from question_bank.keys import Wording
from question_bank.sampling.data import grid
from question_bank.sampling.rules import Rule, require

OUTCOME = "predict"


def draw(brief: Brief) -> Draft:
    x, y, line = brief.scenario.x, brief.scenario.y, brief.line()
    if brief.question.level == "easy" and brief.scenario.trend:
        line = line._replace(intercept=to_figures(line.intercept, 2))
    at = brief.rng.choice(grid(x)) * x.grain
    require(is_believable(y, line.at(at)) or brief.scenario.is_fixed, Rule.PLAUSIBLE)
    start, end = some_values(brief, x, 2)
    given = {**line._asdict(), "x_change": end - start}
    if x.scale > 1 or y.scale > 1:
        given |= {"x_scale": mpq(x.scale), "y_scale": mpq(y.scale)}
    move = f"goes from {spoken(x, start)} to {spoken(x, end)}"
    wording = change_wording(brief, "change in the prediction", move)
    return Draft(
        blocks=given_line(brief, line),
        parts=(_prediction(brief, at), Ask("change", "y_change", wording)),
        usual=brief.by_level(("prediction",), ("prediction",), ()),
        given=given,
    )


def _prediction(brief: Brief, at: mpq) -> Ask:
    x, y = brief.scenario.x, brief.scenario.y
    amount, unit = spoken(x, at), y.plain_units or y.units
    in_units = f", in {unit}," if y.scale > 1 else ""
    hint = brief.by_level(f", so that x = {number(at)}", "", "")
    prompt = f"Predict the {y.name}{in_units} when the {x.name} is {amount}{hint}."
    wording = Wording(f"prediction at {amount}", prompt, unit)
    if x.scale == y.scale == 1:
        return Ask("prediction", f"prediction@{at}", wording)
    return Ask("prediction", f"amount@{at * x.scale}", wording, 0 if y.scale > 1 else None)
