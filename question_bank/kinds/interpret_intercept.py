"""Say what the intercept means, and whether it is meaningful."""

from gmpy2 import mpq

from question_bank.authoring.brief import Brief
from question_bank.authoring.displays import given_line, x_covered
from question_bank.authoring.draft import Choice, Draft
from question_bank.authoring.even_choice import even_choice, right_option, wrong_option
from question_bank.authoring.points import Line
from question_bank.authoring.studies import is_believable, x_values_between
from question_bank.authoring.suitability import has_a_slope
from question_bank.authoring.wording import (
    claims_too_much,
    data_covers,
    exchanges_x_and_y,
    number,
    spoken,
    spoken_change,
)
from question_bank.formulas.arithmetic import Rows
from question_bank.keys import Wording
from question_bank.sampling.data import grid
from question_bank.sampling.rules import Rule, require
from question_bank.scenario import Variable

OUTCOME = "interpret"
NUDGES = {
    "meaning": "Which value of x leaves only the intercept in the equation? Say that in words.",
    "meaningful": "Picture the case that the intercept describes. Does the data cover it?",
}

suits = has_a_slope

_ZERO = mpq(0)
# Data that stops nearer to 0 than this share of its width leaves the answer open to argument.
_CLEAR_GAP = mpq(1, 5)


def draw(brief: Brief) -> Draft:
    if brief.scenario.trend:
        line = brief.line()
        xs = x_values_between(brief, *_simulated_span(brief, line))
    else:
        points = brief.points()
        line, xs = points.short_line(), points.x
        gap = max(min(xs), -max(xs))
        is_clear = gap <= 0 or gap >= _CLEAR_GAP * (max(xs) - min(xs))
        require(is_clear or brief.scenario.is_fixed, Rule.ENOUGH_X)
    return Draft(
        blocks=(*given_line(brief, line), x_covered(brief, xs)),
        parts=(_meaning(brief, line, xs), _meaningful(brief, line, xs)),
        usual=brief.by_level(("meaning",), (), ()),
        given=line._asdict(),
    )


def _simulated_span(brief: Brief, line: Line) -> tuple[mpq, mpq]:
    """The ends of the data: about half the time it reaches x = 0, where that is believable."""
    x, rng, steps = brief.scenario.x, brief.rng, grid(brief.scenario.x)
    low, high = steps[0], steps[-1]
    if 2 * low >= -high:
        # What is counted in hundreds or thousands is never none.
        can_be_zero = low <= 1 and x.scale == 1 and is_believable(brief.scenario.y, line.intercept)
        if can_be_zero and rng.random() < 0.5:
            low = min(low, 0)
        else:
            low = max(low, round(high * rng.uniform(0.3, 0.45)))
        high -= rng.randint(0, (high - low) // 4)
    return low * x.grain, high * x.grain


def _at_zero(x: Variable, y: Variable, case: str, value: mpq) -> tuple[str, ...]:
    zero, amount = spoken(x, _ZERO), spoken(y, value)
    return (
        f"When the {x.name} is {zero}, the predicted {y.name} is {amount}.",
        f"For any {case} whose {x.name} is {zero}, the line puts the {y.name} at {amount}.",
    )


def _meaning(brief: Brief, line: Line, xs: Rows) -> Choice:
    scenario, value = brief.scenario, line.intercept
    x, y, case = scenario.x, scenario.y, scenario.case
    zero, amount = spoken(x, _ZERO), spoken(y, value)
    rise, size = spoken_change(x, mpq(1)), spoken_change(y, abs(value))
    wrong = [
        wrong_option(
            "not-predicted",
            f"When the {x.name} is {zero}, the {y.name} is always {amount}.",
            f"For every {case} whose {x.name} is {zero}, the {y.name} is certain to be "
            f"exactly {amount}.",
            feedback=claims_too_much(scenario),
        ),
        wrong_option(
            "x-y-swapped",
            *_at_zero(y, x, case, value),
            feedback=exchanges_x_and_y(scenario),
        ),
    ]
    if line.slope != value:
        wrong += [
            wrong_option(
                "slope-intercept-swapped",
                *_at_zero(x, y, case, line.slope),
                feedback=f"{number(line.slope)} multiplies x, so it is the slope.",
            ),
            wrong_option(
                "change-for-level",
                f"As the {x.name} rises by {rise}, the predicted {y.name} "
                f"{'falls' if value < 0 else 'rises'} by {size}.",
                feedback=f"A change in the {y.name} for each unit of x is what a slope gives.",
            ),
        ]
    if min(xs) >= 0:
        wrong.append(
            wrong_option(
                "intercept-for-mean",
                f"The mean {y.name} of the {scenario.cases} is {amount}.",
                f"Over all the {scenario.cases} in the data, the predicted {y.name} is {amount} "
                "on average.",
                feedback=f"The line gives the mean {y.name} at the mean {x.name}, which is not "
                "where the intercept is.",
            )
        )
    because = f"Putting x = 0 into the line leaves the intercept, ŷ = {number(value)}."
    if y.scale > 1:
        because += f" As ŷ is in {y.units}, that is {amount}."
    prompt = "What does the intercept of this line say?"
    return even_choice(
        brief,
        "meaning",
        Wording("meaning of the intercept", prompt),
        right_option(*_at_zero(x, y, case, value), because=because),
        wrong,
        rubric=(
            f"Gives {amount} as the {y.name} when the {x.name} is {zero}.",
            "Says “predicted” or “on average”.",
        ),
        written_prompt=f"{prompt} Answer in a sentence, with units.",
    )


def _meaningful(brief: Brief, line: Line, xs: Rows) -> Choice:
    x, y = brief.scenario.x, brief.scenario.y
    is_covered = min(xs) <= 0 <= max(xs)
    covered = data_covers(xs)
    yes = ("Yes: the data includes x = 0.", "Yes, because x = 0 is within the range of the data.")
    no = (
        "No: the data stops short of x = 0.",
        "No, because x = 0 is outside the range of the data.",
    )
    if is_covered:
        because = f"{covered}, so the intercept is a prediction that the data supports."
    else:
        because = f"{covered}, so a prediction at x = 0 is an extrapolation."
        if line.intercept < 0 <= y.range[0]:
            because += f" Here it even makes the {y.name} negative, unlike anything in the data."
    wrong = [
        wrong_option(
            "range-misread" if is_covered else "zero-outside-data",
            *(no if is_covered else yes),
            feedback=f"Look again at the values of the {x.name} that the data covers.",
        ),
        wrong_option(
            "x-y-swapped",
            "No: it needs y to be zero.",
            "No: it has one only where y can be zero.",
            f"No, because it has a meaning only when the {y.name} can be zero.",
            feedback=f"The intercept is not about where the {y.name} is 0.",
        ),
        wrong_option(
            "line-holds-everywhere",
            "Yes: the line holds for any x.",
            "Yes, because a least-squares line holds for every value of x.",
            feedback=f"The data says nothing about values of the {x.name} far from its own.",
        ),
        wrong_option(
            "never-meaningful",
            "No: an intercept never has one.",
            "No, because an intercept never describes anything that is real.",
            feedback="Some intercepts have a meaning and some do not. It depends on the data.",
        ),
    ]
    # The option about y being 0 always stays, or the rest would give away what an intercept is.
    del wrong[brief.rng.choice((-2, -1))]
    prompt = "Does the intercept have a practical meaning here?"
    return even_choice(
        brief,
        "meaningful",
        Wording("whether the intercept is meaningful", prompt),
        right_option(*reversed(yes if is_covered else no), because=because),
        wrong,
        rubric=(
            f"Says that it {'does' if is_covered else 'does not'}.",
            f"Gives the reason that x = 0 is {'within' if is_covered else 'outside'} the data.",
        ),
        written_prompt=f"{prompt} Give a reason.",
    )
