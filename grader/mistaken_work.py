"""Working a problem through with each known mistake, before any student has made it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gmpy2 import mpq

from grader.attempt import Answer, Attempt, Judged
from grader.calculated import _position
from grader.judging import _is_paid_for
from grader.report import Ground
from question_bank.formulas.arithmetic import Rows
from question_bank.formulas.mistakes import DECIMAL_SLIP, SIGN_LOST, WRONG_ROW, Mistake
from question_bank.formulas.plan import Slip, all_slips
from question_bank.formulas.quantities import QUANTITIES
from question_bank.formulas.targets import Target, target
from question_bank.keys import expected_value
from question_bank.numbers import rounded_rows
from question_bank.sheet import CalculatedPart


class Asked(NamedTuple):
    """One quantity that a part asks for."""

    part: CalculatedPart
    right: Answer  # the key, as it is written
    draws_on: frozenset[Target]  # earlier answers
    slips: frozenset[Slip]


class Outcome(NamedTuple):
    mistake: Mistake
    follows: str | None  # the part that paid for the mistake, unless this one must
    values: Rows


def asked_values(attempt: Attempt) -> list[Asked]:
    """In the order that the grader judges them."""
    parts = (part for part in attempt.problem.parts if isinstance(part, CalculatedPart))
    asked = []
    for part in sorted(parts, key=_position):
        for expected in part.expected:
            wanted = target(expected.name)
            if attempt.mse_divisor != attempt.problem.mse_divisor:
                expected = expected_value(attempt.outcomes, wanted)
            written = rounded_rows(attempt.outcomes.exact(wanted), expected.places)
            right = Answer(expected, written, part.is_precision_set, 0)
            earlier = {judged.answer.target for judged in attempt.behind(wanted)}
            # A total is not worked out from the one row that happened to be asked for.
            earlier = {e for e in earlier if not e.row or QUANTITIES[wanted.quantity].per_row}
            slips = attempt.outcomes.givens.plan(wanted).slips(wanted.quantity)
            asked.append(Asked(part, right, frozenset({wanted, *earlier}), frozenset(slips)))
            attempt.judged.append(Judged(right, Ground.NEAR))
    return asked


def mistaken_outcomes(asked: Sequence[Asked], attempt: Attempt) -> list[list[Outcome]]:
    """For each asked value, what the mistakes give, the more specific first."""
    found: list[list[Outcome]] = [[] for _ in asked]
    made = frozenset().union(*(each.slips for each in asked))
    for slip in all_slips():
        if slip in made:
            _Student(slip.mistake, slip, asked, attempt, found).work()
    for index, each in enumerate(asked):
        for mistake, values in _small_slips(each, attempt):
            _Student(mistake, None, asked, attempt, found).work((index, values))
    return found


def _small_slips(asked: Asked, attempt: Attempt) -> Iterator[tuple[Mistake, Rows]]:
    keys = asked.right.keys
    for other in attempt.outcomes.other_rows(asked.right.target):
        yield WRONG_ROW, attempt.outcomes.exact(other)
    yield SIGN_LOST, tuple(-key for key in keys)
    if len(keys) == 1:
        yield from ((DECIMAL_SLIP, (keys[0] * factor,)) for factor in (10, mpq(1, 10)))


class _Student:
    """Makes one mistake and goes on, in the three ways that people carry numbers.

    They keep every digit; or they keep every digit for the line and then use it as written; or
    they go on from each answer as written.
    """

    def __init__(
        self,
        mistake: Mistake,
        slip: Slip | None,
        asked: Sequence[Asked],
        attempt: Attempt,
        found: list[list[Outcome]],
    ) -> None:
        self.mistake, self.slip, self.asked, self.attempt = mistake, slip, asked, attempt
        self.found = found
        self.errors: list[tuple[str, Judged]] = []
        self.pages: tuple[dict[Target, Rows], dict[Target, Rows]] = ({}, {})

    def work(self, start: tuple[int, Rows] | None = None) -> None:
        """From the top or, for a slip that is not a replaced step, from the value that it gave."""
        for index, asked in enumerate(self.asked):
            errors = [e for e in self.errors if e[1].answer.target in asked.draws_on]
            try:
                if start and index == start[0]:
                    self._write(index, [start[1]], None)
                elif errors or self.slip in asked.slips:
                    self._work_out(index, errors)
                else:
                    for page in self.pages:
                        page[asked.right.target] = asked.right.values
            except ArithmeticError:
                return

    def _work_out(self, index: int, errors: list[tuple[str, Judged]]) -> None:
        asked, slip = self.asked[index], self.slip
        wanted, honest = asked.right.target, self.attempt.outcomes.evaluation
        first, second = ({t: v for t, v in p.items() if t in asked.draws_on} for p in self.pages)
        typed = [first] if first == second else [first, second]
        judged = [each for _, each in errors]
        slip = slip if slip in asked.slips else None
        results = [honest.varied(slip, page).exact(wanted) for page in typed if page]
        follows = None
        if errors and errors[0][0] != asked.part.label and all(j.carries_on for j in judged):
            follows = errors[0][0]
        if slip and follows and not _is_paid_for(slip, judged, self.attempt):
            if honest.varied(None, first).exact(wanted) != results[0]:
                follows = None  # It is made anew here.
            else:
                slip = None
        if slip:
            results.insert(0, self.attempt.outcomes.with_slip(slip).exact(wanted))
        self._write(index, results, follows)

    def _write(self, index: int, results: list[Rows], follows: str | None) -> None:
        asked = self.asked[index]
        right = asked.right
        written = [rounded_rows(results[end], right.places) for end in (0, -1)]
        for page, values in zip(self.pages, written, strict=True):
            page[right.target] = values
        if results[0] == right.keys:
            return
        if written[0] != right.values:
            answer = Answer(right.expected, written[0], right.is_precision_set, 0)
            ground = Ground.FOLLOWS if follows else Ground.UNREACHED
            self.errors.append((asked.part.label, Judged(answer, ground, self.mistake)))
        self.found[index] += [Outcome(self.mistake, follows, values) for values in results]
