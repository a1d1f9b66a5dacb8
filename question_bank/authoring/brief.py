"""What a kind is handed: the question's settings, a scenario, and ways to draw from it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from random import Random
from typing import TypeVar

from gmpy2 import mpq
from msgspec import structs

from question_bank.authoring.points import LINE_FIGURES, Line, Points
from question_bank.blocks import Equation
from question_bank.formulas.compiled import QUANTITIES
from question_bank.formulas.outcomes import DEFAULT_PLACES, RATIO_PLACES, Outcomes
from question_bank.notation import Y_HAT
from question_bank.numbers import ends_within, places_for_figures, shortest
from question_bank.quiz import Question
from question_bank.sampling.data import draw_points, sample_points, uniform
from question_bank.sampling.rules import BrokenRuleError, Rule, require
from question_bank.sampling.screening import CLOSE_ENOUGH, broken_rules
from question_bank.scenario import Scenario, span

T = TypeVar("T")


@dataclass(frozen=True)
class Brief:
    question: Question
    scenario: Scenario
    rng: Random
    waived: frozenset[Rule] = frozenset()

    def by_level(self, easy: T, medium: T, hard: T) -> T:
        return {"easy": easy, "medium": medium, "hard": hard}[self.question.level]

    def asked(self, usual: Sequence[str]) -> Sequence[str]:
        """The names of the parts that will be asked, for a kind whose display depends on them."""
        return self.question.parts or usual

    @property
    def slope_figures(self) -> int:
        """The significant figures of a slope that is handed out."""
        return 2 if self.question.data == "tidy" else LINE_FIGURES

    def places(self, quantity: str) -> int:
        """The places that answers are asked to, which are the same on every sheet."""
        asked = self.question.places
        if QUANTITIES[quantity].is_ratio:
            return RATIO_PLACES if asked is None else max(asked, DEFAULT_PLACES)
        return self._usual_places(quantity) if asked is None else asked

    def _usual_places(self, quantity: str) -> int:
        scenario = self.scenario
        usual = max(DEFAULT_PLACES, scenario.y.decimals + 1)
        places = usual if scenario.places is None else scenario.places
        if quantity == "slope":
            places = max(places, places_for_figures(_least_slope(scenario) * CLOSE_ENOUGH, 1))
            nearest, furthest = sorted(map(abs, span(scenario.x.range)))
            if nearest > 10 * (furthest - nearest):
                # As with years: a rounded slope is multiplied by a large x.
                return max(places, scenario.y.decimals + 1 - places_for_figures(furthest, 1))
        return places

    @property
    def may_bend_rules(self) -> bool:
        """A teacher's own data, or a coarse precision that they chose, may allow nothing better."""
        return self.scenario.is_own_data or self._is_coarse

    @property
    def _is_coarse(self) -> bool:
        places, figures = self.question.places, self.question.figures
        if figures is not None:
            return figures < LINE_FIGURES
        return places is not None and places < self._usual_places("slope")

    def screen(self, outcomes: Outcomes) -> None:
        """Raises BrokenRuleError at the first rule that a draw breaks, unless that is waived."""
        for broken in () if self.scenario.is_fixed else broken_rules(outcomes):
            if broken.rule not in self.waived:
                # Raising `broken` itself would tie the whole draw into a cycle for the collector.
                raise BrokenRuleError(broken.rule, broken.where)

    def with_correlation(self, low: str, high: str) -> "Brief":
        """With simulated points as near their line as a plot needs them to be."""
        if (trend := self.scenario.trend) is None:
            return self
        clear = structs.replace(trend, r=(Decimal(low), Decimal(high)))
        return replace(self, scenario=structs.replace(self.scenario, trend=clear))

    def point_count(self, usual_count: int) -> int:
        return self.question.points or usual_count + self.by_level(-1, 0, 2)

    def points(self, usual_count: int = 6) -> Points:
        """Real data, or data that is believable and as tidy as the question says."""
        if self.scenario.is_fixed:
            return Points.from_pool(self.scenario.pool)
        return self.counted_points(self.point_count(usual_count))

    def counted_points(self, count: int) -> Points:
        """So many points, whatever the question says. The scenario's data must not be fixed."""
        scenario = self.scenario
        if scenario.trend is None:
            return Points(*sample_points(self.rng, scenario, count))
        if self.question.data != "tidy":
            return Points(*draw_points(self.rng, scenario, scenario.trend, count, None))
        places = self._usual_places("slope")
        points = Points(*draw_points(self.rng, scenario, scenario.trend, count, places))
        # The residuals end where the intercept does, since the slope was made to.
        require(ends_within(points.value("intercept"), places), Rule.TIDY)
        return points

    def line(self) -> Line:
        """A line to hand out, with as many digits as a textbook would print."""
        if (trend := self.scenario.trend) is None:
            return self.points().short_line(self.slope_figures)
        slope, intercept = (mpq(uniform(self.rng, ends)) for ends in (trend.slope, trend.intercept))
        return Line(slope, intercept).shortened(span(self.scenario.x.range), self.slope_figures)

    def equation(self, line: Line) -> Equation:
        written = self.question.notation.line(shortest(line.slope), shortest(line.intercept))
        return Equation((Y_HAT, written), "=")


def _least_slope(scenario: Scenario) -> mpq:
    if scenario.trend:
        return min(map(abs, span(scenario.trend.slope)))
    (x_low, x_high), (y_low, y_high) = span(scenario.x.range), span(scenario.y.range)
    return (y_high - y_low) / (x_high - x_low) / 2
