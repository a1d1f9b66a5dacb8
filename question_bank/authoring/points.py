"""Points and lines, whose quantities are read from the formula graph."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from gmpy2 import mpq

from question_bank.formulas.arithmetic import Rows
from question_bank.formulas.compiled import LINE
from question_bank.formulas.evaluation import Evaluation
from question_bank.formulas.givens import Givens
from question_bank.formulas.targets import target
from question_bank.formulas.working import places_to_fit
from question_bank.numbers import places_for_figures, rounded
from question_bank.scenario import Span, span

LINE_FIGURES = 3


def to_figures(value: mpq, figures: int) -> mpq:
    return rounded(value, places_for_figures(value, figures))


def value_from(stated: Mapping[str, mpq], name: str) -> mpq:
    """A quantity that follows from some others, such as "r_squared" from r."""
    return Evaluation(Givens(stated=stated)).exact(target(name))[0]


class Line(NamedTuple):
    slope: mpq
    intercept: mpq

    def at(self, x: mpq) -> mpq:
        given = Evaluation(Givens(stated=self._asdict()))
        return given.exact(target("fitted")._replace(at=x))[0]

    def shortened(self, xs: Rows, slope_figures: int = LINE_FIGURES) -> "Line":
        """With as many digits as a textbook would print, or more if it would drift from `xs`."""
        usual = (
            places_for_figures(self.slope, slope_figures),
            places_for_figures(self.intercept, LINE_FIGURES),
        )
        return Line(*map(rounded, self, places_to_fit(*self, xs, usual)))


@dataclass(frozen=True)
class Points:
    x: Rows
    y: Rows
    given_line: Line | None = None  # worked from in place of their own least-squares line

    @classmethod
    def from_pool(cls, pool: Iterable[Span]) -> "Points":
        x, y = zip(*map(span, pool), strict=True)
        return cls(x, y)

    @cached_property
    def evaluation(self) -> Evaluation:
        stated = self.given_line._asdict() if self.given_line else {}
        return Evaluation(Givens(self.x, self.y, stated))

    @property
    def line(self) -> Line:
        return Line(*map(self.value, LINE))

    def values(self, name: str) -> Rows:
        """A quantity of these points, such as "residuals"."""
        return self.evaluation.exact(target(name))

    def value(self, name: str) -> mpq:
        return self.values(name)[0]

    def pairs(self) -> Iterator[tuple[mpq, mpq]]:
        return zip(self.x, self.y, strict=True)

    def only(self, rows: Sequence[int]) -> "Points":
        """Some of the points, by their rows counted from 0."""
        return Points(tuple(self.x[row] for row in rows), tuple(self.y[row] for row in rows))

    def without(self, *rows: int) -> "Points":
        return self.only([row for row in range(len(self.x)) if row not in rows])

    def with_line(self, line: Line) -> "Points":
        return Points(self.x, self.y, line)

    def short_line(self, slope_figures: int = LINE_FIGURES) -> Line:
        return self.line.shortened(self.x, slope_figures)


NO_POINTS = Points((), ())
