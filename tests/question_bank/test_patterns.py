"""Patterns are checked with standard statistical tests, not with the measures that built them."""

import numpy as np
import pytest
from gmpy2 import mpq
from scipy import stats

from question_bank.drawing import seeded
from question_bank.sampling.patterns import LEAST_POINTS, draw_cloud, draw_pattern
from question_bank.sampling.shapes import Cloud, Pattern, pattern_of
from question_bank.scenario import built_in_scenario, scenario_names

SIMULATED = [s for s in map(built_in_scenario, scenario_names()) if s.trend]
ANSCOMBE_X = "10 8 13 9 11 14 6 4 12 7 5"


def samples(draw, shape, count=24):
    for scenario in SIMULATED:
        columns = draw(seeded(shape, scenario.title), scenario, shape, count)
        x, y = (np.array(column, dtype=float) for column in columns)
        for values, variable in ((x, scenario.x), (y, scenario.y)):
            low, high = map(float, variable.range)
            assert len(values) == count and low <= values.min() and values.max() <= high
        yield x, y, y - np.polyval(np.polyfit(x, y, 1), x)


def curvature_p(x, residuals):
    rest = residuals - np.polyval(np.polyfit(x, residuals, 2), x)
    spare = len(x) - 3
    return stats.f.sf((residuals @ residuals / (rest @ rest) - 1) * spare, 1, spare)


def spread_p(x, residuals):
    return stats.pearsonr(x, abs(residuals)).pvalue


def grubbs(residuals):
    return abs(residuals).max() / residuals.std(ddof=1)


SHOWS = {
    Pattern.NONE: lambda x, e: min(curvature_p(x, e), spread_p(x, e)) > 0.05 and grubbs(e) < 2.8,
    Pattern.CURVE: lambda x, e: curvature_p(x, e) < 1e-6,
    Pattern.FAN: lambda x, e: spread_p(x, e) < 0.01 and curvature_p(x, e) > 0.05,
    Pattern.OUTLIER: lambda x, e: grubbs(e) > 3.2,  # the 1% point for 24 values is 3.11
    Pattern.WAVES: lambda x, e: np.diff(e) @ np.diff(e) / (e @ e) < 0.8,  # Durbin and Watson's d
    Pattern.SKEW: lambda x, e: stats.shapiro(e).pvalue < 0.01,
    Pattern.BANDS: lambda x, e: stats.kurtosis(e) < -1.5,
}


@pytest.mark.parametrize("pattern", SHOWS)
def test_pattern_shows_in_every_scenario(pattern):
    assert all(SHOWS[pattern](x, e) for x, _, e in samples(draw_pattern, pattern))


@pytest.mark.parametrize("shape", LEAST_POINTS)
def test_shape_can_be_made_from_its_least_points(shape):
    draw = draw_cloud if isinstance(shape, Cloud) else draw_pattern
    assert len(list(samples(draw, shape, LEAST_POINTS[shape]))) == len(SIMULATED)


@pytest.mark.parametrize(
    ("cloud", "low", "high"), [(Cloud.STRONG, 0.88, 1), (Cloud.WEAK, 0.4, 0.55)]
)
def test_strength_is_clear_and_the_direction_is_the_scenario_s(cloud, low, high):
    for scenario, (x, y, _) in zip(SIMULATED, samples(draw_cloud, cloud), strict=True):
        assert low <= stats.pearsonr(x, y).statistic * scenario.direction <= high


@pytest.mark.parametrize(
    ("y", "pattern"),
    [
        ("9.14 8.14 8.74 8.77 9.26 8.10 6.13 3.10 9.13 7.26 4.74", Pattern.CURVE),
        ("7.46 6.77 12.74 7.11 7.81 8.84 6.08 5.39 8.15 6.42 5.73", Pattern.OUTLIER),
    ],
)
def test_anscombe_s_sets_are_recognised(y, pattern):
    assert pattern_of(*(tuple(map(mpq, text.split())) for text in (ANSCOMBE_X, y))) is pattern
