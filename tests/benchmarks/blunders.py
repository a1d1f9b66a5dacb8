"""Simulated students who make one catalogued mistake and otherwise work honestly."""

from dataclasses import replace
from fractions import Fraction

from tests.benchmarks.students import Blunder, Habits, Working, work

EARLY_ROUNDING = "early-rounding"


def unrounded(w, step):
    return Working(w.exercise, Habits(), w.ask, {}, None).result(step)


def observed_y(w):
    return w.y[w.x.index(w.asked_x())] if w.asked_x() in w.x else w.prediction()


def scaled(mistake, step, factor):
    return Blunder(mistake, step, lambda w: getattr(w, step)() * factor)


def other_row(offset):
    return Blunder("wrong-row", "residual", lambda w: w.residual_in((w.asked_row() + offset) % w.n))


LINE_STEPS = ("slope", "intercept", "prediction")
BLUNDERS = (
    Blunder("two-point-line", "slope", lambda w: (w.y[-1] - w.y[0]) / (w.x[-1] - w.x[0])),
    Blunder("x-y-swapped", "slope", lambda w: w["sxy"] / w["sst"]),
    Blunder("slope-inverted", "slope", lambda w: w["sxx"] / w["sxy"]),
    Blunder("slope-intercept-swapped", "slope", lambda w: unrounded(w, "intercept")),
    Blunder("slope-intercept-swapped", "intercept", lambda w: w["slope"]),
    Blunder("r-for-slope", "slope", lambda w: w.r()),
    Blunder("square-of-sum", "bottom", lambda w: w.n * w["sum_x2"] - w["sum_x2"]),
    Blunder("square-of-sum", "sum_x2", lambda w: w["sum_x"] ** 2),
    Blunder("product-of-sums", "top", lambda w: w.n * w["sum_xy"] - w["sum_xy"]),
    Blunder("product-of-sums", "sum_xy", lambda w: w["sum_x"] * w["sum_y"]),
    Blunder(
        "n-dropped",
        "slope",
        lambda w: (w["sum_xy"] - w["sum_x"] * w["sum_y"]) / (w["sum_x2"] - w["sum_x"] ** 2),
    ),
    Blunder("not-centred", "slope", lambda w: w["sum_xy"] / w["sum_x2"]),
    Blunder("intercept-sign", "intercept", lambda w: w["mean_y"] + w["slope"] * w["mean_x"]),
    Blunder("sums-for-means", "intercept", lambda w: w["sum_y"] - w["slope"] * w["sum_x"]),
    Blunder("means-swapped", "intercept", lambda w: w["mean_x"] - w["slope"] * w["mean_y"]),
    Blunder("intercept-dropped", "prediction", lambda w: w["slope"] * w.asked_x()),
    Blunder("observed-for-predicted", "prediction", observed_y),
    scaled("residual-reversed", "residual", -1),
    Blunder("residual-from-mean", "residual", lambda w: w.y[w.asked_row()] - w["mean_y"]),
    *(other_row(offset) for offset in (-2, -1, 1, 2, 3)),
    Blunder("r-for-r-squared", "r_squared", lambda w: w.r()),
    Blunder("squared-twice", "r_squared", lambda w: w.carry(w.r_squared()) ** 2),
    Blunder("unexplained-share", "r_squared", lambda w: w["sse"] / w["sst"]),
    Blunder(
        "adjusted-r-squared",
        "r_squared",
        lambda w: 1 - (1 - unrounded(w, "r_squared")) * (w.n - 1) / (w.n - 2),
    ),
    Blunder("not-squared", "sse", lambda w: sum(w.residuals())),
    Blunder("not-squared", "sse", lambda w: sum(map(abs, w.residuals()))),
    Blunder(
        "variance-for-sst",
        "r_squared",
        lambda w: 1 - w["sse"] / w.carry(w["sst"] / (w.n - 1)),
    ),
    # A residual with the other sign is residual-reversed.
    *(scaled("sign-lost", step, -1) for step in LINE_STEPS),
    *(scaled("decimal-slip", step, 10) for step in (*LINE_STEPS, "residual")),
    *(
        scaled("decimal-slip", step, Fraction(1, 10))
        for step in (*LINE_STEPS, "residual", "r_squared")
    ),
)
MISTAKES = (*dict.fromkeys(blunder.mistake for blunder in BLUNDERS), EARLY_ROUNDING)


def habits_that_reach(blunder, habits):
    """Nobody can get a step wrong that their method does not have."""
    if blunder.step in ("top", "bottom", "sum_x2", "sum_xy"):
        return replace(habits, slope="sums")
    if blunder.step == "sse":
        return replace(habits, r_squared="1 - SSE/SST")
    return habits


def work_with_mistake(exercise, habits, mistake, rng):
    """The answers with the mistake, and the same student's answers without it."""
    if mistake == EARLY_ROUNDING:
        return work(exercise, replace(habits, extra_places=-1)), work(exercise, habits)
    blunder = rng.choice([each for each in BLUNDERS if each.mistake == mistake])
    habits = habits_that_reach(blunder, habits)
    return work(exercise, habits, blunder), work(exercise, habits)
