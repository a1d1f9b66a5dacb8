"""Tell interpolation from extrapolation, and say which predictions to trust."""

from itertools import compress
from math import ceil
from typing import NamedTuple

from gmpy2 import mpq

from question_bank.authoring.brief import Brief
from question_bank.authoring.displays import given_line, x_covered
from question_bank.authoring.draft import Ask, Choice, Draft
from question_bank.authoring.even_choice import even_choice, in_order, right_option, wrong_option
from question_bank.authoring.points import Line, Points, value_from
from question_bank.authoring.studies import is_believable, x_values_between
from question_bank.authoring.suitability import has_a_slope
from question_bank.authoring.wording import data_covers, number
from question_bank.blocks import Paragraph
from question_bank.formulas.arithmetic import Rows
from question_bank.keys import Wording
from question_bank.numbers import fixed
from question_bank.sampling.data import grid, uniform
from question_bank.sampling.rules import Rule, require
from question_bank.scenario import span

OUTCOME = "predict"
NUDGES = {
    "name": "Find the least and the greatest x in the data. Where does this x lie?",
    "trust": "For each x, ask what evidence there is about how y behaves there.",
}

suits = has_a_slope

_NEW_X = 3  # one to name, and two to weigh up
_LEAST_R = 0.6


class _Study(NamedTuple):
    line: Line
    xs: Rows
    r_squared: mpq

    def covers(self, x: mpq) -> bool:
        return bool(min(self.xs) <= x <= max(self.xs))


def draw(brief: Brief) -> Draft:
    rng, study = brief.rng, _study(brief)
    inside, outside = _inside(brief, study.xs), _outside(brief, study.xs)
    at = rng.choice((inside, outside)).pop()
    one_of_each = [inside.pop(), outside.pop()]
    alike = rng.choice(([one_of_each[0], inside.pop()], [one_of_each[1], outside.pop()]))
    pair = alike if rng.random() < brief.by_level(0, 0.3, 0.5) else one_of_each
    fit = f"For this line, R² = {fixed(study.r_squared, 2 if study.r_squared < 0.99 else 3)}."
    return Draft(
        blocks=(
            *given_line(brief, study.line),
            Paragraph(f"{x_covered(brief, study.xs).text} {fit}"),
        ),
        parts=(
            Ask("prediction", f"prediction@{at}"),
            _name(brief, study, at),
            _trust(brief, study, *rng.sample(pair, 2)),
        ),
        usual=brief.by_level(("name", "trust"), (), ()),
        given=study.line._asdict(),
    )


def _study(brief: Brief) -> _Study:
    """A study of about half the range of x, so that there are believable values beyond it."""
    scenario, rng, steps = brief.scenario, brief.rng, grid(brief.scenario.x)
    width = len(steps) // 2
    start = rng.choice((rng.randint(0, width // 5), len(steps) - width - 1))
    low, high = (steps[index] * scenario.x.grain for index in (start, start + width))
    if scenario.trend:
        r = mpq(uniform(rng, scenario.trend.r))
        xs = x_values_between(brief, low, high)
        return _Study(brief.line(), xs, value_from({"r": r}, "r_squared"))
    points = brief.points() if scenario.is_fixed else _real_points(brief, low, high)
    return _Study(points.short_line(), points.x, points.value("r_squared"))


def _real_points(brief: Brief, low: mpq, high: mpq) -> Points:
    pool, count = brief.scenario.pool, brief.point_count(usual_count=7)
    least, most = float(low), float(high)
    rows = [row for row in pool if least <= float(row[0]) <= most]
    sample = brief.rng.sample(rows if len(rows) >= count else pool, min(count, len(pool)))
    points = Points.from_pool(sample)
    require(len(set(points.x)) > _NEW_X and len(set(points.y)) > 1, Rule.ENOUGH_X)
    require(points.value("r") * brief.scenario.direction >= _LEAST_R, Rule.TREND)
    return points


def _inside(brief: Brief, xs: Rows) -> list[mpq]:
    grain, low = brief.scenario.x.grain, min(xs)
    while (max(xs) - low) / grain <= _NEW_X:
        grain /= 2
    steps = brief.rng.sample(range(1, int((max(xs) - low) / grain)), _NEW_X)
    return [low + each * grain for each in steps]


def _outside(brief: Brief, xs: Rows) -> list[mpq]:
    """Values well clear of the data, with the most believable last."""
    x, low, high = brief.scenario.x, min(xs), max(xs)
    least, most = span(x.range)
    width = int((high - low) / x.grain)
    nearest = max(2, ceil(width * brief.by_level(0.4, 0.35, 0.25)))
    gaps = brief.rng.sample(range(nearest, nearest + max(_NEW_X, width // 4)), _NEW_X)
    values = [value for gap in gaps for value in (low - gap * x.grain, high + gap * x.grain)]
    brief.rng.shuffle(values)

    def believability(value: mpq) -> tuple[bool, bool]:
        is_impossible = value <= 0 <= least or (x.units == "%" and most <= 100 < value)
        return is_believable(x, value), not is_impossible

    return sorted(values, key=believability)


def _name(brief: Brief, study: _Study, at: mpq) -> Choice:
    x, case, is_inside = brief.scenario.x, brief.scenario.case, study.covers(at)
    word, other = in_order(is_inside, "Interpolation", "Extrapolation")
    where, elsewhere = in_order(is_inside, "inside", "outside")

    def said(word: str, where: str) -> tuple[str, ...]:
        return (
            f"{word}, because this {x.name} is {where} the range of the data.",
            f"{word}, because this x is {where} the range of the data.",
            f"{word}: it is {where} the range of the data.",
        )

    wrong = [
        wrong_option(
            "terms-swapped",
            *said(other, where),
            feedback="Check the two words: “inter” means between, and “extra” means beyond.",
        ),
        wrong_option(
            "range-misread",
            *said(other, elsewhere),
            feedback=f"Compare {x.amount(at)} with the least and greatest {x.name} in the data.",
        ),
        wrong_option(
            "new-case-for-extrapolation",
            f"Extrapolation, because the prediction is for a new {case}, not one in the data.",
            f"Extrapolation: it is for a new {case}.",
            feedback=f"Nearly every prediction is for a new {case}. What matters is its {x.name}.",
        ),
        wrong_option(
            "on-line-for-interpolation",
            "Interpolation, because the predicted point lies on the line that was fitted.",
            "Interpolation: the prediction is on the line.",
            feedback=f"Every prediction lies on the line. What matters is the {x.name}.",
        ),
    ]
    prompt = (
        f"The line is used to predict the {brief.scenario.y.name} when the {x.name} is "
        f"{x.amount(at)}. Is this interpolation or extrapolation, and why?"
    )
    because = f"{data_covers(study.xs)}, and {number(at)} is {where} that range."
    return even_choice(
        brief,
        "name",
        Wording("interpolation or extrapolation", prompt),
        right_option(*said(word, where), because=because),
        wrong,
        rubric=(f"Says {word.lower()}.", f"Says that {number(at)} is {where} the data's range."),
    )


def _trust(brief: Brief, study: _Study, first: mpq, second: mpq) -> Choice:
    x, pair = brief.scenario.x, (first, second)
    one, other = map(x.amount, pair)
    answers = {
        (True, False): (f"Only the prediction at {one}.", f"Only at {one}."),
        (False, True): (f"Only the prediction at {other}.", f"Only at {other}."),
        (True, True): (f"Both predictions, at {one} and at {other}.", "Both of them."),
        (False, False): (f"Neither prediction, at {one} or at {other}.", "Neither of them."),
    }
    truth = study.covers(first), study.covers(second)
    places = " and ".join(
        f"{number(value)} is {'inside' if study.covers(value) else 'outside'}" for value in pair
    )
    because = (
        f"{data_covers(study.xs)}: {places}. R² says nothing about what happens outside the data."
    )
    wrong = []
    for trusted in (trusted for trusted in answers if trusted != truth):
        if not all(study.covers(value) for value in compress(pair, trusted)):
            misconception = "high-r-squared-safe" if all(trusted) else "extrapolation-trusted"
            feedback = (
                f"However well the line fits, it was checked only at the values of the {x.name} "
                "in the data. The pattern may change beyond them."
            )
        else:
            misconception = "interpolation-doubted"
            feedback = (
                f"A prediction need not be exact, nor at the very {x.name} of some "
                f"{brief.scenario.case} in the data, for the data to support it."
            )
        wrong.append(wrong_option(misconception, *answers[trusted], feedback=feedback))
    prompt = (
        f"Someone wants predictions for when the {x.name} is {one} and when it is {other}. "
        "Which of them does the data give reason to trust?"
    )
    return even_choice(
        brief,
        "trust",
        Wording("which predictions to trust", prompt),
        right_option(*answers[truth], because=because),
        wrong,
        rubric=(
            f"Says that {places} the range of the data.",
            "Trusts a prediction only inside that range, whatever R² is.",
        ),
        written_prompt=f"{prompt} Give a reason.",
    )
