"""Constructing points, believable in a scenario, that show one pattern unmistakably.

A shape is built in units of the trend's half-rise, at places that run from −1 to 1 along x.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import log, pi, sin, sqrt
from random import Random
from statistics import NormalDist, correlation
from typing import TypeAlias

from gmpy2 import mpq

from question_bank.formulas.arithmetic import Rows
from question_bank.sampling import shapes
from question_bank.sampling.data import grid, uniform
from question_bank.sampling.rules import BrokenRuleError, Rule
from question_bank.sampling.shapes import Cloud, Pattern
from question_bank.scenario import Scenario

_Places: TypeAlias = Sequence[float]
_Shape: TypeAlias = Callable[[Random, _Places], list[float]]

# With fewer points, chance alone could have made the pattern.
LEAST_POINTS = {
    Pattern.CURVE: 6,
    Pattern.OUTLIER: 6,
    Pattern.NONE: 10,
    Pattern.FAN: 12,
    Pattern.BANDS: 12,
    Pattern.WAVES: 18,
    Pattern.SKEW: 20,
    Cloud.STRONG: 4,
    Cloud.CURVED: 8,
    Cloud.WEAK: 15,
}
# Trying again here, and not from the top, keeps the awkward patterns as common as the others.
_TRIES = 200
_NORMAL = NormalDist()
_R_MISS = 0.03


def draw_pattern(
    rng: Random, scenario: Scenario, pattern: Pattern, count: int
) -> tuple[Rows, Rows]:
    """Points in order of x, or for waves in the order in which they were recorded."""
    for _ in range(_TRIES):
        xs, ys = _points(rng, scenario, count, _PATTERNS[pattern], pattern is Pattern.WAVES)
        if check := _OWN_CHECKS.get(pattern):
            if check(shapes.residuals_of(xs, ys)):
                return xs, ys
        elif shapes.pattern_of(xs, ys) is pattern:
            return xs, ys
    raise BrokenRuleError(Rule.PATTERN)


def draw_cloud(rng: Random, scenario: Scenario, cloud: Cloud, count: int) -> tuple[Rows, Rows]:
    for _ in range(_TRIES):
        xs, ys = _points(rng, scenario, count, _CLOUDS[cloud])
        if shapes.cloud_of(xs, ys) is cloud:
            return xs, ys
    raise BrokenRuleError(Rule.PATTERN)


def draw_correlated(rng: Random, r: float, reach: float, count: int) -> tuple[Rows, Rows]:
    """Points with a correlation of about r. x runs from 0 to 10, and y is 5 ± `reach`."""
    places = [(2 * row + 1 + rng.uniform(-1, 1)) / count - 1 for row in range(count)]
    heights = _correlated(rng, places, r)
    scale = reach / max(map(abs, heights))
    return (
        tuple(mpq(round(500 + 450 * place), 100) for place in places),
        tuple(mpq(round(500 + 100 * scale * height), 100) for height in heights),
    )


def _points(
    rng: Random, scenario: Scenario, count: int, shape: _Shape, is_shuffled: bool = False
) -> tuple[Rows, Rows]:
    x, y, trend = scenario.x, scenario.y, scenario.trend
    assert trend is not None
    x_steps, across, up = _spread_steps(rng, grid(x), count), grid(x), grid(y)
    if is_shuffled:
        rng.shuffle(x_steps)
    middle, half_width = (across[0] + across[-1]) / 2, (across[-1] - across[0]) / 2
    slope = uniform(rng, trend.slope) * float(x.grain / y.grain)
    centre = uniform(rng, trend.intercept) / float(y.grain) + slope * middle
    places = [(steps - middle) / half_width for steps in x_steps]
    offsets = [slope * half_width * height for height in shape(rng, places)]
    # A shape that would leave the range of y is shrunk, which keeps its pattern.
    scale = min(1, (up[-1] - up[0]) / (max(offsets) - min(offsets)))
    centre = min(max(centre, up[0] - scale * min(offsets)), up[-1] - scale * max(offsets))
    taken: list[tuple[int, int]] = []
    for steps, offset in zip(x_steps, offsets, strict=True):
        nearest = round(centre + scale * offset)
        # No point may hide behind another, if there is room beside it.
        beside = (nearest + gap for gap in (0, *rng.sample((1, -1), 2)))
        free = (height for height in beside if height in up and (steps, height) not in taken)
        taken.append((steps, next(free, nearest)))
    return tuple(a * x.grain for a, _ in taken), tuple(b * y.grain for _, b in taken)


def _spread_steps(rng: Random, choices: range, count: int) -> list[int]:
    """One from each stretch of the range. They repeat only if there are too few to go round."""
    if len(choices) < 4:
        raise BrokenRuleError(Rule.ENOUGH_X)
    starts = [row * len(choices) // count for row in range(count + 1)]
    return [choices[rng.randrange(a, max(b, a + 1))] for a, b in pairwise(starts)]


def _noise(rng: Random, count: int, size: float) -> list[float]:
    """Normal scores in a random order, so that chance brings no outlier."""
    scores = [size * _NORMAL.inv_cdf((row + 1) / (count + 1)) for row in range(count)]
    rng.shuffle(scores)
    return scores


def _on_trend(places: _Places, *departures: Sequence[float]) -> list[float]:
    return [sum(terms) for terms in zip(places, *departures, strict=True)]


def _scattered(rng: Random, places: _Places) -> list[float]:
    return _on_trend(places, _noise(rng, len(places), rng.uniform(0.17, 0.25)))


def _curve(rng: Random, places: _Places) -> list[float]:
    bend = rng.choice((-1, 1)) * rng.uniform(0.5, 0.58)
    arch = [bend * (place**2 - 1 / 3) for place in places]
    return _on_trend(places, arch, _noise(rng, len(places), 0.05))


def _fan(rng: Random, places: _Places) -> list[float]:
    way = rng.choice((-1, 1))
    widths = (0.04 + 0.35 * (1 + way * place) for place in places)
    # Every four points reach both edges and the inside, or the fan would look like two lines.
    shares = (share for _ in places[::4] for share in rng.sample((-1, -0.3, 0.3, 1), 4))
    return _on_trend(
        places, [w * share * rng.uniform(0.7, 1) for w, share in zip(widths, shares, strict=False)]
    )


def _outlier(rng: Random, places: _Places) -> list[float]:
    count = len(places)
    noise = _noise(rng, count, 0.11)
    # Near an end it would tilt the line, and leave a slope in the other residuals.
    noise[rng.randrange(count // 4, count - count // 4)] = rng.choice((-1, 1)) * rng.uniform(0.8, 1)
    return _on_trend(places, noise)


def _waves(rng: Random, places: _Places) -> list[float]:
    count, phase = len(places), rng.uniform(0, 2 * pi)
    wave = [0.35 * sin(phase + 4 * pi * row / count) for row in range(count)]
    return _on_trend(places, wave, _noise(rng, count, 0.04))


def _skew(rng: Random, places: _Places) -> list[float]:
    count, way = len(places), rng.choice((-1, 1))
    tail = [way * 0.25 * ((-log((row + 1) / (count + 1))) ** 1.3 - 1) for row in range(count)]
    return _on_trend(places, rng.sample(tail, count))


def _bands(rng: Random, places: _Places) -> list[float]:
    bands = [band for _ in places[::2] for band in rng.sample((0.35, -0.35), 2)]
    return _on_trend(places, bands[: len(places)], _noise(rng, len(places), 0.07))


def _correlated(rng: Random, places: _Places, r: float) -> list[float]:
    """Heights as spread out as the places are, whose correlation with them is about r."""
    for _ in range(_TRIES):
        noise = _noise(rng, len(places), rng.uniform(0.4, 0.9) * sqrt(1 - r**2))
        heights = [r * place + e for place, e in zip(places, noise, strict=True)]
        if abs(correlation(places, heights) - r) <= _R_MISS:
            return heights
    raise BrokenRuleError(Rule.PATTERN)


_PATTERNS: dict[Pattern, _Shape] = {
    Pattern.NONE: _scattered,
    Pattern.FEW: _scattered,
    Pattern.CURVE: _curve,
    Pattern.FAN: _fan,
    Pattern.OUTLIER: _outlier,
    Pattern.WAVES: _waves,
    Pattern.SKEW: _skew,
    Pattern.BANDS: _bands,
}
# These are shown on plots of their own.
_OWN_CHECKS = {
    Pattern.WAVES: shapes.has_waves,
    Pattern.SKEW: shapes.is_skewed,
    Pattern.BANDS: shapes.has_bands,
}
_CLOUDS: dict[Cloud, _Shape] = {
    Cloud.STRONG: lambda rng, places: _correlated(rng, places, rng.uniform(0.94, 0.98)),
    Cloud.WEAK: lambda rng, places: _correlated(rng, places, rng.uniform(0.44, 0.5)),
    Cloud.CURVED: _curve,
}
