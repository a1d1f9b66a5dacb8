"""Choices about what a value of r looks like. They need no scenario."""

from typing import NamedTuple

from gmpy2 import mpq

from question_bank.authoring.brief import Brief
from question_bank.authoring.draft import Choice
from question_bank.authoring.plotting import with_points_read_out
from question_bank.authoring.points import Points
from question_bank.blocks import Beside, Plot
from question_bank.keys import Wording
from question_bank.numbers import fixed, shortest, typeset
from question_bank.sampling.patterns import draw_correlated
from question_bank.sheet import Option

_COUNT = 25
_SIZE_NOT_SIGN = "The sign of r gives only the direction. Strength is its distance from 0."


class _Look(NamedTuple):
    r: float
    reach: float  # how far up and down the points go, of a possible 5


def match_r(brief: Brief) -> Choice:
    rng = brief.rng
    sign = rng.choice((-1, 1))
    # The tightest plot is the shallowest, so that steepness misleads.
    tight, loose = _Look(sign * rng.uniform(0.95, 0.98), 1.6), _Look(sign * 0.62, 4.5)
    looks = brief.by_level(
        [_Look(0.95, 4), _Look(-0.95, 4), _Look(0.03 * sign, 4)],
        [tight, loose, _Look(-sign * rng.uniform(0.8, 0.9), 3.5)],
        [tight, loose._replace(r=sign * 0.72), _Look(sign * rng.uniform(0.05, 0.15), 3.5)],
    )
    rng.shuffle(looks)
    clouds = [Points(*draw_correlated(rng, look.r, look.reach, _COUNT)) for look in looks]
    names = [f"Plot {number}" for number in range(1, len(looks) + 1)]
    values = dict(zip(names, (cloud.value("r") for cloud in clouds), strict=True))
    name = rng.choice(names)
    listed = ", ".join(f"{_written(r)} in {each}" for each, r in values.items())
    because = f"r is {listed}. It shows how closely points follow a line, not how steep that is."
    prompt = f"These plots show other, simulated data. Which has r = {_written(values[name])}?"
    return Choice(
        "match_r",
        Wording("plot that matches r", prompt),
        Option(name, because),
        [_mismatch(other, r, values[name]) for other, r in values.items() if other != name],
        is_sorted=True,
        blocks=(Beside(tuple(map(_small_plot, clouds, names))),),
    )


def _mismatch(name: str, r: mpq, wanted: mpq) -> Option:
    if min(abs(r), abs(wanted)) < 0.3:
        feedback = "An r near 0 is a shapeless cloud. The nearer to 1 or −1, the clearer the line."
        return Option(name, feedback, "strength-misjudged")
    if r * wanted < 0:
        return Option(name, "The sign of r is the direction of the trend.", "direction-reversed")
    feedback = "r does not measure steepness. Look at how closely the points follow a line."
    return Option(name, feedback, "steep-means-strong")


def _small_plot(points: Points, name: str) -> Plot:
    x, y = (tuple(map(shortest, column)) for column in (points.x, points.y))
    plot = Plot(
        "x",
        "y",
        x,
        y,
        f"{name}: a scatter plot.",
        axes_hold=(("0.5", "0.5"), ("9.5", "9.5")),
        caption=name,
        size="small",
    )
    return with_points_read_out(plot)


def compare_r(brief: Brief) -> Choice:
    rng = brief.rng
    weakest, fair, good, strongest = (
        mpq(rng.randint(low, low + 12), 100) for low in (5, 35, 62, 84)
    )
    weakest *= rng.choice((-1, 1))
    fair *= rng.choice((-1, 1))
    if rng.random() < 0.5:
        asked, right, lure, others = "strongest", -strongest, good, (weakest, fair)
    else:
        asked, right, lure, others = "weakest", weakest, -strongest, (fair, good)
    wrong = [
        Option(_signed(lure), _SIZE_NOT_SIGN, "negative-means-weak"),
        *(
            Option(_signed(r), "Compare how far each value is from 0.", "strength-misjudged")
            for r in others
        ),
    ]
    because = f"{_SIZE_NOT_SIGN} This is the {'nearest' if right == weakest else 'furthest'}."
    prompt = f"Which of these correlations shows the {asked} linear association?"
    return Choice("compare_r", Wording("size of r", prompt), Option(_signed(right), because), wrong)


def _written(r: mpq) -> str:
    return typeset(fixed(r, 2))


def _signed(r: mpq) -> str:
    return f"r = {'+' * (r > 0)}{_written(r)}"
