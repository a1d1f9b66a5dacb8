"""A student's answers to one problem, and which of them carry on into later parts."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from gmpy2 import mpq

from grader.report import Ground, Verdict
from question_bank.formulas.arithmetic import Rows
from question_bank.formulas.evaluation import Typed
from question_bank.formulas.graph import Mistake
from question_bank.formulas.outcomes import Outcomes
from question_bank.formulas.plan import Slip, applies_line
from question_bank.formulas.rounding import Routes
from question_bank.formulas.targets import Target, target
from question_bank.keys import outcomes_of, under_policy
from question_bank.numbers import last_place, places_for_figures, read_exact
from question_bank.policy import Policy
from question_bank.sheet import Expected, Problem

_NEARBY_SHARE = mpq(5, 100)
_NEARBY_UNITS = 3


class Answer:
    """The numbers typed for one quantity, beside those that were expected."""

    def __init__(
        self, expected: Expected, values: Rows, is_precision_set: bool, digits: int
    ) -> None:
        self.expected, self.values = expected, values
        self.target = target(expected.name)
        self.places = expected.places
        self.keys = tuple(map(read_exact, expected.exact))
        self.is_precision_set = is_precision_set
        self.digits = digits  # significant figures as typed: 9.0 has two

    @cached_property
    def accepted(self) -> list[set[mpq]]:
        return [set(map(mpq, cell)) for cell in self.expected.accepted]

    @property
    def shows_asked_places(self) -> bool:
        """Whether a single number was written out in full: 6.50 to two places, but not 6.5."""
        first, *others = self.values
        return not others and places_for_figures(first, self.digits) == self.places

    @property
    def is_key_cut_short(self) -> bool:
        """Whether a single number is the key's first digits, and fewer than were asked for."""
        (typed, *others), key = self.values, self.keys[0]
        shown = places_for_figures(typed, max(self.digits, 1))
        is_near = typed * key > 0 and abs(typed - key) < min(last_place(shown), abs(key) / 20)
        return not others and shown < self.places and is_near

    @cached_property
    def leeway(self) -> mpq:
        pairs = zip(self.keys, self.accepted, strict=True)
        spread = max((abs(value - key) for key, values in pairs for value in values), default=0)
        return _NEARBY_UNITS * (last_place(self.places) + spread)

    def is_nearby(self, unrounded: Rows) -> bool:
        """Whether rounding could account for the gap. It saves trying routes that cannot fit."""
        return all(
            abs(typed - value) <= _NEARBY_SHARE * max(abs(value), abs(key)) + self.leeway
            for typed, value, key in zip(self.values, unrounded, self.keys, strict=True)
        )


@dataclass(frozen=True)
class Judged:
    answer: Answer
    ground: Ground
    mistake: Mistake | None = None
    slips: tuple[Slip, ...] = ()  # each form of the mistake that gives this answer

    @property
    def slip(self) -> Slip | None:
        return self.slips[0] if self.slips else None

    @property
    def verdict(self) -> Verdict:
        return self.ground.verdict

    @property
    def carries_on(self) -> bool:
        """Whether later parts may build on it. A value that makes them trivial earns nothing."""
        answer = self.answer
        is_flattened = any(answer.keys) and not any(answer.values)
        if is_flattened and (answer.target.quantity in ("slope", "sse") or answer.target.is_list):
            return False
        if self.verdict is not Verdict.WRONG or self.mistake:
            return True
        return not all(
            value in (0, 1, -1) or abs(value) * 10 < abs(key)
            for value, key in zip(answer.values, answer.keys, strict=True)
        )


class Attempt:
    """One student's work on one problem. The graph is not touched until an answer needs it."""

    def __init__(self, problem: Problem, policy: Policy) -> None:
        self.problem, self.policy = under_policy(problem, policy), policy
        self.answers: list[Answer] = []  # all that could be read, in any part
        self.judged: list[Judged] = []  # the earlier ones
        self._routes: dict[object, Routes] = {}

    @cached_property
    def outcomes(self) -> Outcomes:
        return outcomes_of(self.problem)

    def behind(self, wanted: Target) -> list[Judged]:
        """The earlier answers that working out a target can draw on.

        A later part counts only if the usual method needs it: the intercept needs the slope
        wherever that is asked, but a slope is not worked out from an r that comes after it.
        """
        plan = self.outcomes.givens.plan(wanted)
        sources = plan.sources(wanted.quantity) - {wanted.quantity}
        needed = plan.printed_sources(wanted.quantity)
        asked_before = set(takewhile(wanted.__ne__, self.outcomes.places))
        return [
            judged
            for judged in self.judged
            if (each := judged.answer.target).quantity in sources
            and (each.quantity in needed or each in asked_before)
            and self._shares_points(judged, wanted)
        ]

    def _shares_points(self, judged: Judged, wanted: Target) -> bool:
        if not applies_line(judged.answer.target.quantity):
            return True
        return bool(self.outcomes.evaluation.varied(typed=_typed([judged])).typed_cells(wanted))

    def ways_on(self, earlier: Sequence[Judged]) -> Iterator[Typed]:
        """Ways to go on from earlier answers: from all as written, or only from where they err.

        A student who wrote 5.29 may well have kept 5.2857 in the calculator.
        """
        usable = [judged for judged in earlier if judged.carries_on]
        not_correct = [judged for judged in usable if judged.verdict is not Verdict.CORRECT]
        first_errors = [judged for judged in usable if not judged.verdict.is_right]
        by_size = {len(chosen): chosen for chosen in (usable, not_correct, first_errors)}
        return map(_typed, by_size.values())

    def routes(self, slip: Slip | None, typed: Typed) -> Routes:
        key = (slip, *typed.items())
        if key not in self._routes:
            self._routes[key] = self.outcomes.varied(slip, typed)
        return self._routes[key]


def _typed(earlier: Sequence[Judged]) -> Mapping[Target, Rows]:
    return {judged.answer.target: judged.answer.values for judged in earlier}
