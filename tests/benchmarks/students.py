"""Simulated students who work a regression by hand.

They share no code with the product, so that the study compares two readings of the marking rules.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import product

LINE = ("slope", "intercept")
ROOT_SCALE = 10**40


@dataclass(frozen=True)
class Ask:
    label: str
    quantity: str  # slope, intercept, prediction@X, residual_K or r_squared
    places: int

    @property
    def step(self):
        return self.quantity.partition("@")[0].rstrip("_0123456789")


@dataclass(frozen=True)
class Exercise:
    x: tuple[Fraction, ...]
    y: tuple[Fraction, ...]
    asks: tuple[Ask, ...]

    @cached_property
    def line_places(self):
        return {ask.step: ask.places for ask in self.asks if ask.step in LINE}


@dataclass(frozen=True)
class Habits:
    slope: str = "sums"
    fitted: str = "a + bx"
    sse: str = "residuals"
    r_squared: str = "1 - SSE/SST"
    extra_places: int | None = None  # carried beyond those asked; None is exact
    exact_means: bool = False
    restart: str = "never"
    ties: str = "away"
    # Reasonable, but not among the rounding routes that the grader promises to accept.
    rounds_table_cells: bool = False
    reuses_working: bool = False


@dataclass(frozen=True)
class Blunder:
    """One step of the working, done wrongly."""

    mistake: str
    step: str
    instead: Callable


SLOPE_METHODS = ("sums", "deviations", "means", "r sy/sx")
FITTED_METHODS = ("a + bx", "from the means")
SSE_METHODS = ("residuals", "SST - b Sxy")
R_SQUARED_METHODS = ("1 - SSE/SST", "r^2", "SSR/SST")
LISTED_HABITS = tuple(
    Habits(*choices)
    for choices in product(
        SLOPE_METHODS,
        FITTED_METHODS,
        SSE_METHODS,
        R_SQUARED_METHODS,
        (0, 1, 2, None),
        (False, True),
        ("never", "from the line", "from every answer"),
        ("away", "towards", "even"),
    )
)


def rounded(value, places, ties="away"):
    scale = 10**places
    whole, rest = divmod(abs(value.numerator) * scale, value.denominator)
    tie_goes_up = ties == "away" or (ties == "even" and whole % 2 == 1)
    if 2 * rest > value.denominator or (2 * rest == value.denominator and tie_goes_up):
        whole += 1
    return Fraction(whole if value.numerator > 0 else -whole, scale)


def as_text(value, places):
    whole, decimals = divmod(int(abs(value) * 10**places), 10**places)
    sign = "-" if value < 0 else ""
    return f"{sign}{whole}.{decimals:0{places}}" if places else f"{sign}{whole}"


def root(value):
    if value < 0:
        raise ArithmeticError("rounding made a sum of squares negative")
    return Fraction(math.isqrt(int(value * ROOT_SCALE**2)), ROOT_SCALE)


class Working:
    """The working for one part. `self[step]` is a step's result as the student carries it."""

    def __init__(self, exercise, habits, ask, known, blunder):
        self.x, self.y, self.n = exercise.x, exercise.y, len(exercise.x)
        self.exercise, self.habits, self.ask = exercise, habits, ask
        self.known, self.blunder = known, blunder

    def __getitem__(self, step):
        if step not in self.known:
            value = self.result(step)
            kept_exact = self.habits.exact_means and step in ("mean_x", "mean_y")
            self.known[step] = value if kept_exact else self.carry(value, step)
        return self.known[step]

    def result(self, step):
        if self.blunder and self.blunder.step == step:
            return self.blunder.instead(self)
        return getattr(self, step)()

    def carry(self, value, step=None):
        if self.habits.extra_places is None:
            return value
        # A slope asked for to three places is not cut to two on the way to the intercept.
        asked = self.exercise.line_places.get(step, 0)
        places = max(self.ask.places, asked) + self.habits.extra_places
        # The rules call it early rounding only while every value keeps two significant figures.
        while self.habits.extra_places < 0 and 0 < abs(value) * 10**places < 10:
            places += 1
        return rounded(value, places, self.habits.ties)

    def total(self, cells):
        return sum(map(self.carry, cells) if self.habits.rounds_table_cells else cells)

    def sum_of_products(self, first, second):
        return self.carry(self.total(u * v for u, v in zip(first, second, strict=True)))

    def centred_sum(self, first, second):
        """Sxx, Sxy or SST, all three by the way this student finds the slope."""
        u, v = getattr(self, first), getattr(self, second)
        if self.habits.slope == "sums":
            return self.sum_of_products(u, v) - sum(u) * sum(v) / self.n
        mean_u, mean_v = self[f"mean_{first}"], self[f"mean_{second}"]
        if self.habits.slope == "means":
            return self.sum_of_products(u, v) - self.n * mean_u * mean_v
        return self.total((p - mean_u) * (q - mean_v) for p, q in zip(u, v, strict=True))

    def sum_x(self):
        return sum(self.x)

    def sum_y(self):
        return sum(self.y)

    def sum_x2(self):
        return self.sum_of_products(self.x, self.x)

    def sum_xy(self):
        return self.sum_of_products(self.x, self.y)

    def mean_x(self):
        return sum(self.x) / self.n

    def mean_y(self):
        return sum(self.y) / self.n

    def sxx(self):
        return self.centred_sum("x", "x")

    def sxy(self):
        return self.centred_sum("x", "y")

    def sst(self):
        return self.centred_sum("y", "y")

    def sd_x(self):
        return root(self["sxx"] / (self.n - 1))

    def sd_y(self):
        return root(self["sst"] / (self.n - 1))

    def r(self):
        return self["sxy"] / root(self["sxx"] * self["sst"])

    def top(self):
        return self.n * self["sum_xy"] - self["sum_x"] * self["sum_y"]

    def bottom(self):
        return self.n * self["sum_x2"] - self["sum_x"] ** 2

    def slope(self):
        if self.habits.slope == "sums":
            return self["top"] / self["bottom"]
        if self.habits.slope == "r sy/sx":
            return self["r"] * self["sd_y"] / self["sd_x"]
        return self["sxy"] / self["sxx"]

    def intercept(self):
        return self["mean_y"] - self["slope"] * self["mean_x"]

    def line_at(self, x):
        if self.habits.fitted == "a + bx":
            return self["intercept"] + self["slope"] * x
        return self["mean_y"] + self["slope"] * (x - self["mean_x"])

    def asked_x(self):
        return Fraction(self.ask.quantity.partition("@")[2])

    def asked_row(self):
        return int(self.ask.quantity.partition("_")[2]) - 1

    def prediction(self):
        return self.line_at(self.asked_x())

    def residual_in(self, row):
        return self.y[row] - self.carry(self.line_at(self.x[row]))

    def residual(self):
        return self.residual_in(self.asked_row())

    def residuals(self):
        return [self.carry(self.residual_in(row)) for row in range(self.n)]

    def sse(self):
        if self.habits.sse == "residuals":
            return self.total(residual**2 for residual in self.residuals())
        return self["sst"] - self["slope"] * self["sxy"]

    def ssr(self):
        if self.habits.sse == "residuals":
            return self.total((self.carry(self.line_at(x)) - self["mean_y"]) ** 2 for x in self.x)
        return self["slope"] * self["sxy"]

    def r_squared(self):
        if self.habits.r_squared == "r^2":
            return self["r"] ** 2
        if self.habits.r_squared == "SSR/SST":
            return self["ssr"] / self["sst"]
        return 1 - self["sse"] / self["sst"]


def work(exercise, habits, blunder=None):
    """The answers written, by label. Raises ArithmeticError if the working cannot be finished."""
    answers, line, known = {}, {}, {}
    for ask in exercise.asks:
        if not habits.reuses_working:
            known = {}
        if habits.restart == "from every answer" or (
            habits.restart == "from the line" and len(line) == 2
        ):
            known.update(line)
        value = Working(exercise, habits, ask, known, blunder).result(ask.step)
        answers[ask.label] = rounded(value, ask.places, habits.ties)
        if ask.step in LINE:
            line[ask.step] = answers[ask.label]
    return answers


def exact_values(exercise):
    return {
        ask.label: Working(exercise, Habits(), ask, {}, None).result(ask.step)
        for ask in exercise.asks
    }


def near_miss(exact, places, rng):
    """An answer that is 2–20% off as written, or None if the places allow none."""
    for _ in range(20):
        error = Fraction(rng.uniform(0.02, 0.2)) * rng.choice((-1, 1))
        answer = rounded(exact * (1 + error), places)
        if exact and Fraction(2, 100) <= abs(answer / exact - 1) <= Fraction(20, 100):
            return answer
    return None


def guess(exact, places, rng):
    return rounded(exact * Fraction(rng.uniform(0.5, 1.5)), places)
