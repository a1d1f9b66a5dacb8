"""What a plot shows, decided on its numbers. A plot that could be read two ways shows nothing."""

from collections.abc import Sequence
from enum import Enum
from itertools import pairwise
from math import sqrt
from statistics import correlation, fmean, linear_regression, median

from question_bank.formulas.arithmetic import Rows
from question_bank.formulas.evaluation import Evaluation
from question_bank.formulas.givens import Givens
from question_bank.formulas.targets import target

MOST_THAT_ARE_FEW = 5


class Pattern(Enum):
    """Of the residuals."""

    NONE = "none"
    CURVE = "curve"
    FAN = "fan"
    OUTLIER = "outlier"
    FEW = "too-few"
    WAVES = "waves"
    SKEW = "skew"
    BANDS = "bands"


class Cloud(Enum):
    """Of the points themselves."""

    STRONG = "strong"
    WEAK = "weak"
    CURVED = "curved"


def pattern_of(xs: Rows, ys: Rows) -> Pattern | None:
    """What a plot of the residuals against x, or against ŷ, shows."""
    if len(xs) <= MOST_THAT_ARE_FEW:
        return Pattern.FEW
    x, residuals = _residuals(xs, ys)
    *_, second, largest = sorted(map(abs, residuals))
    if not second or len(set(x)) < 4:
        return None
    bend, spread = _bend(x, residuals), _spread_ratio(residuals)
    if largest >= 2.5 * second:
        return Pattern.OUTLIER
    if bend >= 0.75:
        return Pattern.CURVE
    if bend > 0.08 or largest > 1.4 * second:
        return None
    if spread >= 3.5:
        return Pattern.FAN
    is_even = spread <= 1.4 and abs(_carry_over(residuals)) <= 0.35
    return Pattern.NONE if is_even and abs(_skewness(residuals)) <= 0.5 else None


def cloud_of(xs: Rows, ys: Rows) -> Cloud | None:
    if len(set(xs)) < 4 or len(set(ys)) < 2:
        return None
    x, residuals = _residuals(xs, ys)
    r = abs(float(Evaluation(Givens(xs, ys)).value("r")))
    bend = _bend(x, residuals) if any(residuals) else 0
    # A bend shows in a scatter plot only if it is large beside the whole spread of y.
    visible_bend = bend * (1 - r**2)
    if bend >= 0.75 and visible_bend >= 0.05 and r >= 0.8:
        return Cloud.CURVED
    if r >= 0.88 and visible_bend <= 0.01:
        return Cloud.STRONG
    is_weak = 0.42 <= r <= 0.54 and bend <= 0.05 and _carry_over(residuals) <= 0.1
    return Cloud.WEAK if is_weak else None


def has_waves(residuals: Sequence[float]) -> bool:
    """In the order given, and with more turns than a single curve has."""
    crossings = sum(one * other < 0 for one, other in pairwise(residuals))
    return _carry_over(residuals) >= 0.65 and 3 <= crossings <= len(residuals) / 4


def is_skewed(residuals: Sequence[float]) -> bool:
    """With a long tail, and not just one value far out."""
    middle, ordered = median(residuals), sorted(residuals)
    short, long = sorted((middle - ordered[0], ordered[-1] - middle))
    tail = sum(abs(residual - middle) > 2 * short for residual in residuals)
    return tail >= 3 and long >= 4 * short and abs(_skewness(residuals)) >= 1.1


def has_bands(residuals: Sequence[float]) -> bool:
    """Two groups of about one size, with a gap between them as wide as either."""
    above, below = [e for e in residuals if e > 0], [-e for e in residuals if e <= 0]
    if min(len(above), len(below)) < 0.4 * len(residuals):
        return False
    return min(above) + min(below) >= max(max(band) - min(band) for band in (above, below))


def residuals_of(xs: Rows, ys: Rows) -> list[float]:
    return list(map(float, Evaluation(Givens(xs, ys)).exact(target("residuals"))))


def _residuals(xs: Rows, ys: Rows) -> tuple[Sequence[float], Sequence[float]]:
    """x and the residuals, in order of x."""
    rows = sorted(range(len(xs)), key=xs.__getitem__)
    residuals = residuals_of(xs, ys)
    return [float(xs[row]) for row in rows], [residuals[row] for row in rows]


def _bend(x: Sequence[float], residuals: Sequence[float]) -> float:
    """The share of the squared residuals that a parabola would take away."""
    middle = fmean(x)
    squares = [(value - middle) ** 2 for value in x]
    slope = linear_regression(x, squares).slope
    return correlation([s - slope * v for v, s in zip(x, squares, strict=True)], residuals) ** 2


def _spread_ratio(residuals: Sequence[float]) -> float:
    """How many times as wide one outer third of the plot is as the other."""
    third = len(residuals) // 3
    narrow, wide = sorted(sum(map(abs, end)) for end in (residuals[:third], residuals[-third:]))
    return wide / narrow if narrow else float("inf")


def _carry_over(residuals: Sequence[float]) -> float:
    """The correlation of each residual with the next."""
    return sum(one * other for one, other in pairwise(residuals)) / sum(e * e for e in residuals)


def _skewness(residuals: Sequence[float]) -> float:
    return fmean(e**3 for e in residuals) / sqrt(fmean(e**2 for e in residuals)) ** 3
