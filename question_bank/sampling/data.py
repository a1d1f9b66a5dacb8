"""Constructing points that are believable in a scenario."""

from collections.abc import Collection, Sequence
from itertools import permutations
from math import ceil, floor, hypot, sqrt
from random import Random
from statistics import fmean, linear_regression

from gmpy2 import mpq

from question_bank.formulas.arithmetic import Rows
from question_bank.formulas.evaluation import Evaluation
from question_bank.formulas.givens import Givens
from question_bank.numbers import last_place
from question_bank.sampling.rules import BrokenRuleError, Rule, require
from question_bank.scenario import Scenario, Span, Trend, Variable, span

_LEAST_SPREAD = 0.6  # of the range of x
_LEAST_R = 0.6
_DIFFERENT_XS = 9  # a longer sample may repeat an x
_X_TRIES = 200
_GRAINS_APART = 5
_MOST_NUDGES = 8


def grid(variable: Variable) -> range:
    """The values that a variable can take, counted in its steps."""
    low, high = span(variable.range)
    return range(ceil(low / variable.grain), floor(high / variable.grain) + 1)


def uniform(rng: Random, ends: Span) -> float:
    return rng.uniform(*map(float, ends))


def draw_points(
    rng: Random, scenario: Scenario, trend: Trend, count: int, tidy_places: int | None
) -> tuple[Rows, Rows]:
    """Points in order of x. With `tidy_places`, the slope and the line's values end within them."""
    x, y = scenario.x, scenario.y
    grain = None if tidy_places is None else _slope_grain(scenario, trend, tidy_places)
    x_steps = draw_x_steps(rng, x, count, grain)
    xs = tuple(steps * x.grain for steps in x_steps)
    slope, intercept, r = (uniform(rng, ends) for ends in (trend.slope, trend.intercept, trend.r))
    heights = [(intercept + slope * float(value)) / float(y.grain) for value in xs]
    y_steps = [round(h + e) for h, e in zip(heights, _scatter(rng, heights, r), strict=True)]
    if grain is not None:
        _make_tidy(rng, x_steps, y_steps, grain)
    require(all(map(grid(y).__contains__, y_steps)), Rule.PLAUSIBLE)
    ys = tuple(steps * y.grain for steps in y_steps)
    require(len(set(ys)) > 1 and _follows_trend(trend, xs, ys), Rule.TREND)
    return xs, ys


def _scatter(rng: Random, heights: Sequence[float], r: float) -> list[float]:
    """Noise that leaves the line through `heights` as the best fit, with a correlation of r."""
    noise = [rng.gauss(0, 1) for _ in heights]
    lean, lift = linear_regression(heights, noise)
    level = [e - lift - lean * h for h, e in zip(heights, noise, strict=True)]
    middle = fmean(heights)
    scale = hypot(*(h - middle for h in heights)) * sqrt(1 / r**2 - 1) / hypot(*level)
    return [e * scale for e in level]


def sample_points(rng: Random, scenario: Scenario, count: int) -> tuple[Rows, Rows]:
    """Some of a scenario's real points, in order of x, that lean as the whole pool does."""
    require(len(scenario.pool) >= count, Rule.ENOUGH_X)
    xs, ys = zip(*sorted(map(span, rng.sample(scenario.pool, count))), strict=True)
    # A teacher's data may be weak, or have few different values of x.
    least_xs, least_r = (2, 0) if scenario.is_own_data else (min(count, _DIFFERENT_XS), _LEAST_R)
    require(len(set(xs)) >= least_xs and len(set(ys)) > 1, Rule.ENOUGH_X)
    require(Evaluation(Givens(xs, ys)).value("r") * scenario.direction > least_r, Rule.TREND)
    return xs, ys


def draw_x_steps(
    rng: Random, variable: Variable, count: int, slope_grain: mpq | None = None
) -> list[int]:
    """Values that are well spread, with a mean that is itself on the grid or half way."""
    choices = grid(variable)
    require(len(choices) > 3, Rule.ENOUGH_X)
    # Where the range is too short for so many points, values may repeat.
    copies = 1 if len(choices) > count + 2 else count // len(choices) + 2
    places = range(len(choices) * copies)
    found = None
    for _ in range(_X_TRIES):
        steps = sorted(choices[place // copies] for place in rng.sample(places, count))
        if 2 * sum(steps) % count or steps[-1] - steps[0] < _LEAST_SPREAD * (len(choices) - 1):
            continue
        found = steps
        # Some sets of x allow few tidy slopes, and the class would share them.
        if slope_grain is None or (_sxx(steps) * slope_grain).denominator <= _GRAINS_APART:
            break
    if found is None:
        raise BrokenRuleError(Rule.ENOUGH_X)
    return found


def _sxx(steps: Sequence[int]) -> mpq:
    """Tried hundreds of times a sheet, so worked in whole numbers and not through the graph."""
    return sum(step * step for step in steps) - mpq(sum(steps) ** 2, len(steps))


def unused_x(rng: Random, variable: Variable, used: Collection[mpq], count: int = 1) -> Rows:
    """Values of x, in order, that lie inside the data but are not in it."""
    grain = variable.grain
    inside = range(int(min(used) / grain) + 1, int(max(used) / grain))
    drawn = rng.sample(inside, min(len(inside), count + len(used)))
    free = [steps * grain for steps in drawn if steps * grain not in used]
    if len(used) > _DIFFERENT_XS:  # so many may leave no gaps
        free += (steps * grain for steps in drawn if steps * grain in used)
    require(len(free) >= count, Rule.ENOUGH_X)
    return tuple(sorted(free[:count]))


def new_x_inside(rng: Random, variable: Variable, used: Sequence[mpq]) -> mpq:
    """An x to predict at. Where the data leaves no step free, it is half way between two."""
    if (max(used) - min(used)) / variable.grain >= len(set(used)):
        return unused_x(rng, variable, used)[0]
    return rng.choice(sorted(set(used))[:-1]) + variable.grain / 2


def _slope_grain(scenario: Scenario, trend: Trend, places: int) -> mpq:
    """A tidy slope is a multiple of this, in steps of y for each step of x."""
    grain = last_place(places - scenario.x.decimals)
    # Twentieths are easier by hand than hundredths, where the slope's range has enough of them.
    low, high = span(trend.slope)
    return grain * (5 if high - low >= 40 * grain else 2) * scenario.x.grain / scenario.y.grain


def _make_tidy(rng: Random, x: Sequence[int], y: list[int], slope_grain: mpq) -> None:
    """Nudge y a step at a time until its mean ends, and the slope is a multiple of the grain."""
    count = len(x)
    # Fifths and halves end, so only the rest of the count needs to divide the total.
    awkward = count // (5 if count % 5 == 0 else 1) // (2 if count % 2 == 0 else 1)
    surplus = (sum(y) + awkward // 2) % awkward - awkward // 2
    for row in rng.sample(range(count), abs(surplus)):
        y[row] -= 1 if surplus > 0 else -1
    line = Evaluation(Givens(tuple(map(mpq, x)), tuple(map(mpq, y))))
    sxx, sxy = line.value("sxx"), line.value("sxy")
    # Moving one step of y from row j to row i keeps ȳ, and adds x[i] − x[j] to Sxy.
    wanted = round(sxy / (sxx * slope_grain))
    gaps = ((wanted + offset) * sxx * slope_grain - sxy for offset in (0, 1, -1, 2, -2))
    gap = next((gap for gap in gaps if gap.denominator == 1), None)
    require(gap is not None, Rule.TIDY)
    assert gap is not None
    pairs = list(permutations(range(count), 2))
    for _ in range(_MOST_NUDGES):
        if not gap:
            return
        rng.shuffle(pairs)
        remaining = int(gap)
        up, down = min(pairs, key=lambda pair: abs(remaining - x[pair[0]] + x[pair[1]]))
        y[up], y[down], gap = y[up] + 1, y[down] - 1, gap - x[up] + x[down]
    raise BrokenRuleError(Rule.TIDY)


def _follows_trend(trend: Trend, xs: Rows, ys: Rows) -> bool:
    value = Evaluation(Givens(xs, ys)).value

    def holds(number: mpq, ends: Span) -> bool:
        low, high = span(ends)
        return bool(low <= number <= high)

    return (
        holds(value("slope"), trend.slope)
        and holds(value("intercept"), trend.intercept)
        and holds(abs(value("r")), trend.r)
    )
