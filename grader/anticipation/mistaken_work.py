"""Working a problem through with each known mistake, before any student has made it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gmpy2 import mpq

from grader.attempt import Answer, Attempt, Judged
from grader.calculated import judging_order
from grader.judging import is_paid_for
from grader.report import Ground
from question_bank.formulas.arithmetic import Rows
from question_bank.formulas.compiled import DECIMAL_SLIP, QUANTITIES, SIGN_LOST, WRONG_ROW
from question_bank.formulas.evaluation import Evaluation
from question_bank.formulas.graph import Mistake
from question_bank.formulas.plan import SLIPS, Slip
from question_bank.formulas.targets import target
from question_bank.numbers import rounded_rows
from question_bank.sheet import CalculatedPart


class Asked(NamedTuple):
    """One quantity that a part asks for."""

    part: CalculatedPart
    right: Answer  # the key, as it is written
    draws_on: tuple[int, ...]  # earlier ones, by position
    slips: frozenset[Slip]
    is_exact: bool  # as it is written
    is_drawn_on: bool = False


class Outcome(NamedTuple):
    mistake: Mistake
    follows: str | None  # the part that paid for the mistake, unless this one must
    values: Rows


def asked_values(attempt: Attempt) -> list[Asked]:
    """In the order that the grader judges them."""
    parts = (part for part in attempt.problem.parts if isinstance(part, CalculatedPart))
    asked: list[Asked] = []
    for part in sorted(parts, key=judging_order):
        for expected in part.expected:
            wanted = target(expected.name)
            written = rounded_rows(attempt.outcomes.exact(wanted), expected.places)
            right = Answer(expected, written, part.is_precision_set, 0)
            behind = (judged.answer.target for judged in attempt.behind(wanted))
            # A total is not worked out from the one row that happened to be asked for.
            used = [
                wanted,
                *(t for t in behind if not t.row or QUANTITIES[wanted.quantity].per_row),
            ]
            draws_on = tuple(i for i, earlier in enumerate(asked) if earlier.right.target in used)
            slips = attempt.outcomes.givens.plan(wanted).slips(wanted.quantity)
            asked.append(Asked(part, right, draws_on, frozenset(slips), written == right.keys))
            attempt.judged.append(Judged(right, Ground.NEAR))
    drawn_on = {index for each in asked for index in each.draws_on}
    return [each._replace(is_drawn_on=index in drawn_on) for index, each in enumerate(asked)]


def mistaken_outcomes(asked: Sequence[Asked], attempt: Attempt) -> list[list[Outcome]]:
    """For each asked value, what the mistakes give, the more specific first."""
    found: list[list[Outcome]] = [[] for _ in asked]
    made = frozenset().union(*(each.slips for each in asked))
    for slip in SLIPS:
        if slip in made:
            _Student(slip.mistake, slip, asked, attempt, found).work_from(0)
    for index, each in enumerate(asked):
        for mistake, values in _small_slips(each, attempt):
            if each.is_drawn_on:
                student = _Student(mistake, None, asked, attempt, found)
                student.write(index, [values], None)
                student.work_from(index + 1)
            else:
                found[index].append(Outcome(mistake, None, values))
    return found


def _small_slips(asked: Asked, attempt: Attempt) -> Iterator[tuple[Mistake, Rows]]:
    """The mistakes that are not a replaced step."""
    keys = asked.right.keys
    for other in attempt.outcomes.other_rows(asked.right.target):
        yield WRONG_ROW, attempt.outcomes.evaluation.exact(other)
    yield SIGN_LOST, tuple(-key for key in keys)
    if len(keys) == 1:
        yield from ((DECIMAL_SLIP, (keys[0] * factor,)) for factor in (10, mpq(1, 10)))


class _Student:
    """Makes one mistake and goes on, in the three ways that people carry numbers.

    They keep every digit; or they keep every digit until they use an answer as it was written;
    or they go on from each answer as it was written.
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
        self.errors: dict[int, Judged] = {}
        self._is_dead_end = False
        self.written: dict[int, tuple[Rows, Rows]] = {}  # by the second way and by the third
        self._is_paid: dict[tuple[int, ...], bool] = {}
        self._restarts: dict[tuple[int, ...], list[Evaluation]] = {}

    def work_from(self, start: int) -> None:
        for index in range(start, len(self.asked)):
            try:
                self._work_out(index)
            except ArithmeticError:
                continue

    def _work_out(self, index: int) -> None:
        asked = self.asked[index]
        wanted, slip = asked.right.target, self.slip if self.slip in asked.slips else None
        errors = tuple(filter(self.errors.__contains__, asked.draws_on))
        if not (slip or errors):
            return
        results = [self.attempt.outcomes.with_slip(slip).exact(wanted)] if slip else []
        if errors and results and not QUANTITIES[wanted.quantity].bounds.hold(results[0][0]):
            return  # It earns nothing, and the mistake has been explained already.
        is_rounded = errors or not all(self.asked[each].is_exact for each in asked.draws_on)
        restarts = self._restarted(asked.draws_on) if is_rounded else []
        results += [each.exact(wanted) for each in restarts]
        follows = self._first_error(errors, asked)
        if slip and follows and not self._has_paid(slip, errors):
            mended = restarts[0].varied(None, restarts[0].typed).exact(wanted)
            # Either the earlier answers hold all that is wrong, or the mistake is made anew.
            results, follows = (results[1:], follows) if mended == results[1] else (results, None)
        self.write(index, results, follows)

    def _restarted(self, draws_on: tuple[int, ...]) -> list[Evaluation]:
        """The problem with this student's earlier answers put in, as each way wrote them."""
        if draws_on and draws_on not in self._restarts:
            first, second = {}, {}
            for index in draws_on:
                right = self.asked[index].right
                ways = self.written.get(index, (right.values, right.values))
                first[right.target], second[right.target] = ways
            honest = self.attempt.outcomes.evaluation
            pages = [first] if first == second else [first, second]
            self._restarts[draws_on] = [honest.varied(self.slip, page) for page in pages]
        return self._restarts.get(draws_on, [])

    def _first_error(self, errors: tuple[int, ...], asked: Asked) -> str | None:
        """The part that a value may follow through from. No part follows from itself."""
        if not errors or self._is_dead_end:
            return None
        first = self.asked[errors[0]].part
        return None if first is asked.part else first.label

    def _has_paid(self, slip: Slip, errors: tuple[int, ...]) -> bool:
        if errors not in self._is_paid:
            judged = [self.errors[index] for index in errors]
            self._is_paid[errors] = is_paid_for(slip, judged, self.attempt)
        return self._is_paid[errors]

    def write(self, index: int, results: list[Rows], follows: str | None) -> None:
        right = self.asked[index].right
        if results[0] == right.keys:
            return
        for number, values in enumerate(results):
            if values not in results[:number]:
                self.found[index].append(Outcome(self.mistake, follows, values))
        if self.asked[index].is_drawn_on:
            first, last = (rounded_rows(results[end], right.places) for end in (0, -1))
            self.written[index] = first, last
            if first != right.values:
                answer = Answer(right.expected, first, right.is_precision_set, 0)
                ground = Ground.FOLLOWS if follows else Ground.UNREACHED
                self.errors[index] = Judged(answer, ground, self.mistake)
                self._is_dead_end |= not self.errors[index].carries_on
