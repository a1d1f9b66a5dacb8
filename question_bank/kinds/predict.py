"""Predict from a given line, also where x and y are in hundreds or thousands."""

from gmpy2 import mpq

from question_bank.authoring.brief import Brief
from question_bank.authoring.displays import given_line
from question_bank.authoring.draft import Ask, Draft
from question_bank.keys import Wording
from question_bank.sampling.data import grid
from question_bank.sampling.rules import Rule, require
from question_bank.scenario import span


def draw(brief: Brief) -> Draft:
    x, y, line = brief.scenario.x, brief.scenario.y, brief.line()
    at = brief.rng.choice(grid(x)) * x.grain
    low, high = span(y.range)
    require(low <= line.at(at) <= high, Rule.PLAUSIBLE)
    given = line._asdict()
    part = Ask("prediction", f"prediction@{at}")
    if x.scale > 1 or y.scale > 1:
        given |= {"x_scale": mpq(x.scale), "y_scale": mpq(y.scale)}
        amount = x.plain_amount(at) if x.scale > 1 else x.amount(at)
        unit = y.plain_units or y.units
        prompt = f"Predict the {y.name}{unit and f', in {unit},'} when the {x.name} is {amount}."
        wording = Wording(f"prediction at {amount}", prompt, unit)
        part = Ask("prediction", f"amount@{at * x.scale}", wording, 0 if y.scale > 1 else None)
    return Draft(blocks=given_line(brief, line), parts=(part,), given=given)
