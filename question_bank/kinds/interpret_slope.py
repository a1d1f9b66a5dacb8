"""Say what the slope means, in context and in units, also for a change of 5 or 10 in x."""

from collections.abc import Iterator

from gmpy2 import mpq

from question_bank.authoring.brief import Brief
from question_bank.authoring.displays import given_line
from question_bank.authoring.draft import Ask, Choice, Draft
from question_bank.authoring.even_choice import Phrasings, even_choice, right_option, wrong_option
from question_bank.authoring.points import Line, to_figures, value_from
from question_bank.authoring.suitability import has_a_slope
from question_bank.authoring.wording import (
    change_wording,
    claims_too_much,
    exchanges_x_and_y,
    number,
    spoken,
    spoken_change,
)
from question_bank.keys import Wording
from question_bank.scenario import Scenario, Variable, span

OUTCOME = "interpret"
NUDGES = {
    "meaning": "Predict at one x, and again one unit higher. What changed, and in which units?",
}

suits = has_a_slope

_USUAL_STEPS = (mpq(10), mpq(5))


def draw(brief: Brief) -> Draft:
    x, line = brief.scenario.x, brief.line()
    step, other_step = _larger_steps(brief)
    rise = x.change(step)
    wording = change_wording(brief, f"change for a rise of {rise}", f"rises by {rise}")
    return Draft(
        blocks=given_line(brief, line),
        parts=(
            _meaning(brief, line, brief.by_level(mpq(1), mpq(1), other_step)),
            Ask("change", "y_change", wording),
        ),
        usual=brief.by_level(("meaning",), (), ()),
        given={**line._asdict(), "x_change": step},
    )


def _larger_steps(brief: Brief) -> list[mpq]:
    """Two changes in x: 5 and 10, or smaller ones where x does not vary so much."""
    low, high = span(brief.scenario.x.range)
    width = high - low
    if width >= max(_USUAL_STEPS):
        return brief.rng.sample(_USUAL_STEPS, 2)
    steps = (*_USUAL_STEPS, mpq(2), mpq(1, 2), to_figures(width / 2, 1), to_figures(width / 8, 1))
    return [step for step in dict.fromkeys(steps) if step <= width][:2]


def _meaning(brief: Brief, line: Line, step: mpq) -> Choice:
    x, y = brief.scenario.x, brief.scenario.y
    change = value_from({"slope": line.slope, "x_change": step}, "y_change")
    rise, size = spoken_change(x, step), spoken_change(y, abs(change))
    because = (
        f"The slope, {number(line.slope)}, is the change in ŷ for each increase of 1 in x. "
        f"Here x rises by {number(step)}, so ŷ changes by {number(change)}."
        if step != 1
        else f"The slope, {number(line.slope)}, is the change in the predicted {y.name} "
        f"for each increase of {rise} in the {x.name}."
    )
    if y.scale > 1:
        because += f" As ŷ is in {y.units}, that is a change of {size}."
    about = "" if step == 1 else f" about an increase of {rise} in the {x.name}"
    prompt = f"What does the slope of this line tell you{about}?"
    return even_choice(
        brief,
        "meaning",
        Wording("meaning of the slope", prompt),
        right_option(*_sentences(x, y, rise, change), because=because),
        list(_misreadings(brief.scenario, line, step, change)),
        rubric=(
            f"Links an increase of {rise} in the {x.name} to a {_move(change)} of {size} "
            f"in the {y.name}.",
            "Says “predicted” or “on average”"
            + ("." if brief.scenario.is_causal else ", and does not claim a cause."),
        ),
        written_prompt=f"{prompt} Answer in a sentence, with units.",
    )


def _move(change: mpq) -> str:
    return "rise" if change > 0 else "fall"


def _sentences(x: Variable, y: Variable, rise: str, change: mpq, size: str = "") -> tuple[str, ...]:
    move, size = _move(change), size or spoken_change(y, abs(change))
    return (
        f"As the {x.name} rises by {rise}, the predicted {y.name} {move}s by {size}.",
        f"For each increase of {rise} in the {x.name}, the line predicts a {move} of {size} "
        f"in the {y.name}.",
        f"When the {x.name} is higher by {rise}, the {y.name} is "
        f"{'higher' if change > 0 else 'lower'} by {size} on average.",
    )


def _misreadings(scenario: Scenario, line: Line, step: mpq, change: mpq) -> Iterator[Phrasings]:
    x, y, case = scenario.x, scenario.y, scenario.case
    rise, size, move = spoken_change(x, step), spoken_change(y, abs(change)), _move(change)
    yield wrong_option(
        "x-y-swapped",
        *_sentences(y, x, spoken_change(y, step), change),
        feedback=exchanges_x_and_y(scenario),
    )
    yield wrong_option(
        "not-predicted",
        f"As the {x.name} rises by {rise}, the {y.name} always {move}s by {size}.",
        f"For each increase of {rise} in the {x.name}, there is a {move} of exactly {size} "
        f"in the {y.name}, for every {case}.",
        feedback=claims_too_much(scenario),
    )
    if not scenario.is_causal:
        yield wrong_option(
            "causation",
            f"Raising the {x.name} by {rise} causes the {y.name} to {move} by {size}.",
            f"Each increase of {rise} in the {x.name} is the cause of a {move} of {size} "
            f"in the {y.name}.",
            feedback=f"A fitted line shows that the {x.name} and the {y.name} go together, "
            "not that one causes the other.",
        )
    if line.at(step) != abs(change):
        at, level = spoken(x, step), spoken(y, abs(change))
        yield wrong_option(
            "level-for-change",
            f"When the {x.name} is {at}, the predicted {y.name} is {level}.",
            f"At the point where the {x.name} is {at}, the line predicts that the {y.name} "
            f"is {level}.",
            feedback=f"That gives one value of the {y.name}. A slope is about how it changes.",
        )
    if step != 1:
        yield wrong_option(
            "change-not-scaled",
            *_sentences(x, y, rise, line.slope),
            feedback=f"That is the change for an increase of only {spoken_change(x, mpq(1))}.",
        )
    elif y.scale > 1:
        yield wrong_option(
            "units-not-converted",
            *_sentences(x, y, rise, change, y.plain_amount(abs(change) / y.scale)),
            feedback=f"The line counts the {y.name} in {y.units}, not in single {y.plain_units}.",
        )
    else:
        yield wrong_option(
            "sign-lost",
            *_sentences(x, y, rise, -change),
            feedback="Look at the sign of the number that multiplies x.",
        )
