"""Follow-through in QTI: which earlier answers are carried on from, and what agrees with them."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from gmpy2 import mpq
from msgspec.structs import replace

from grader.anticipation.mistaken_work import Asked, asked_values
from grader.attempt import Answer, Attempt, Judged
from grader.report import Ground
from question_bank.formulas.compiled import QUANTITIES, SIGN_LOST
from question_bank.formulas.targets import Target
from question_bank.numbers import last_place
from question_bank.policy import Policy
from question_bank.sheet import Problem
from quizgen.exports.qti21.expressions import (
    all_of,
    any_of,
    between,
    compared,
    first_of,
    number,
    operation,
    setting,
    size,
    variable,
)
from quizgen.exports.qti21.own_values import Earlier, own_values
from quizgen.exports.qti21.slots import Slot, Standing

# Players work in floating point, so a difference of exactly one unit may come out a hair under.
_HAIR = mpq(1, 10**5)
_SHARES = 1000


# As in `Attempt.ways_on`: from every answer as written, or only from those this bad or worse.
_WAYS_ON = (Standing.CORRECT, Standing.FOLLOW_THROUGH, Standing.IMPRECISE)
_ANY_WAY = "{way}"  # in a variable's name, so that one working serves for all three


class Following(NamedTuple):
    """For one box: conditions, each empty if it can never hold, and what to do afterwards."""

    slot: Slot
    is_own_rounding: str
    follows: str
    then: str  # rules that keep the answer for later parts
    kept: list[str]  # the variables that those set


def following(problem: Problem, policy: Policy) -> Iterator[Following]:
    """For each box of a problem's calculated parts, in the order that they must be marked."""
    attempt = Attempt(problem, policy)
    asked = asked_values(attempt)
    slots = [_slots(each) for each in asked]
    for each, own in zip(asked, slots, strict=True):
        earlier = [(asked[index], slots[index]) for index in each.draws_on]
        conditions = _conditions(each, own, earlier, attempt)
        for slot, (is_own_rounding, follows) in zip(own, conditions, strict=True):
            then, kept = _keeping(each, own) if each.is_drawn_on and slot == own[-1] else ("", [])
            yield Following(slot, is_own_rounding, follows, then, kept)


def _slots(asked: Asked) -> list[Slot]:
    names = [expected.name for expected in asked.part.expected]
    first = names.index(asked.right.expected.name)
    return [Slot(asked.part.label, first + row) for row in range(len(asked.right.keys))]


def _conditions(
    asked: Asked, own: list[Slot], earlier: Sequence[tuple[Asked, list[Slot]]], attempt: Attempt
) -> Iterator[tuple[str, str]]:
    wanted, unit = asked.right.target, last_place(asked.right.places)
    sources = [(each, slots) for each, slots in earlier if each.right.target != wanted]
    repeated = [slots for each, slots in earlier if each.right.target == wanted]

    by_way, from_rounded_means = _own_values_by_way(wanted, sources, attempt)
    has_erred = any_of(
        compared("lt", _left(slots, Standing.FOLLOW_THROUGH), 1) for _, slots in sources
    )
    bounds = QUANTITIES[wanted.quantity].bounds
    for row, (slot, key) in enumerate(zip(own, asked.right.keys, strict=True)):
        is_possible = between(slot.typed, *bounds.limits) if bounds.hold(key) else ""
        is_near = any_of(
            [
                *(_near(slot.typed, v[row], unit, attempt.policy) for way in by_way for v in way),
                *(_rounds_to(slot.typed, rows[row], unit) for rows in from_rounded_means),
            ]
        )
        is_rounding = any_of(_rounds_to(slot.typed, rows[row], unit) for rows in by_way[0])
        has_sign = compared("gte", operation("product", slot.typed, number(key)), 0)
        follows = any_of(
            [
                _provided(is_near, has_erred),
                *(_repeats(slot, slots, row) for slots in repeated),
            ]
        )
        yield (
            _provided(is_rounding, operation("not", has_erred), is_possible, has_sign),
            _provided(follows, is_possible),
        )


def _provided(condition: str, *provisos: str) -> str:
    """An empty condition can never hold, whereas an empty proviso always does."""
    return all_of((*provisos, condition)) if condition else ""


def _own_values_by_way(
    wanted: Target, sources: Sequence[tuple[Asked, list[Slot]]], attempt: Attempt
) -> tuple[list[list[Sequence[str]]], list[Sequence[str]]]:
    """Each way's expressions; and any more that the first gives when the means are rounded."""
    if not sources:
        return [[]], []
    answers = [
        Earlier(
            each.right.target, tuple(_taken(s, _ANY_WAY) for s in slots), _left(slots, _ANY_WAY)
        )
        for each, slots in sources
    ]

    def going(way: Standing, methods: Iterable[Sequence[str]]) -> list[Sequence[str]]:
        return [[row.replace(_ANY_WAY, str(way)) for row in rows] for rows in methods]

    exact = own_values(attempt.outcomes, wanted, answers)
    rounded = own_values(attempt.outcomes, wanted, answers, rounds_means=True)
    ways = _WAYS_ON if len(sources) > 1 else _WAYS_ON[:1]
    more = going(Standing.CORRECT, (rows for rows in rounded if rows not in exact))
    return [going(way, exact) for way in ways], more


def _near(typed: str, own: str, unit: mpq, policy: Policy) -> str:
    """The grader's rule for a key, which here is not known until the student has answered."""
    distance = size(operation("subtract", typed, own))
    if (least := policy.tolerance_at(mpq(0))) is None:
        return compared("lt", distance, unit * (1 - _HAIR))
    within = [compared("lte", distance, max(least, unit / 2) * (1 + _HAIR))]
    if policy.relative_tolerance:
        share = number(policy.relative_tolerance * (1 + _HAIR))
        within.append(operation("lte", distance, operation("product", share, size(own))))
    return all_of((compared("gte", operation("product", typed, own), 0), any_of(within)))


def _rounds_to(typed: str, own: str, unit: mpq) -> str:
    return compared("lte", size(operation("subtract", typed, own)), unit * (1 + _HAIR) / 2)


def _repeats(slot: Slot, earlier: list[Slot], row: int) -> str:
    is_same = between(
        operation("subtract", slot.typed, _taken(earlier[row], Standing.CORRECT)), 0, 0
    )
    return all_of((compared("lt", _left(earlier, Standing.CORRECT), 1), is_same))


def _taken(slot: Slot, way: Standing | str) -> str:
    return variable(slot.named(f"TAKEN{way}"))


def _left(slots: list[Slot], way: Standing | str) -> str:
    return variable(slots[0].named(f"LEFT{way}"))


def _keeping(asked: Asked, slots: list[Slot]) -> tuple[str, list[str]]:
    carries_on, rules, kept = _carries_on(asked.right, slots), "", []
    for way in _WAYS_ON:
        left, taken = slots[0].named(f"LEFT{way}"), [s.named(f"TAKEN{way}") for s in slots]
        is_bad_enough = any_of(compared("gte", slot.standing, way) for slot in slots)
        take = setting(left, number(0)) + "".join(map(setting, taken, (s.typed for s in slots)))
        leave = setting(left, number(1)) + "".join(setting(name, number(0)) for name in taken)
        rules += first_of([(all_of((carries_on, is_bad_enough)), take)], leave)
        kept += [left, *taken]
    return rules, kept


def _carries_on(right: Answer, slots: list[Slot]) -> str:
    """Whether later parts may build on an answer. The grader is asked where the limits lie."""
    is_filled = all_of(compared("lt", slot.standing, Standing.BLANK) for slot in slots)
    is_explained = all_of(compared("lt", slot.standing, Standing.UNEXPLAINED) for slot in slots)
    is_real_work = any_of(_is_real_work(right, row, slot.typed) for row, slot in enumerate(slots))
    zeros = Answer(right.expected, (mpq(0),) * len(slots), True, 0)
    is_not_flat = ""
    if not Judged(zeros, Ground.UNREACHED, SIGN_LOST).carries_on:
        is_not_flat = any_of(compared("gt", size(slot.typed), 0) for slot in slots)
    return all_of((is_filled, is_not_flat, any_of((is_explained, is_real_work))))


def _is_real_work(right: Answer, row: int, typed: str) -> str:
    expected = replace(right.expected, exact=(right.expected.exact[row],))

    def carries_on(value: mpq) -> bool:
        return Judged(Answer(expected, (value,), True, 0), Ground.UNREACHED).carries_on

    step = abs(right.keys[row]) / _SHARES
    aside = last_place(right.places + 30)  # from the round numbers, which are asked about apart
    least = step * bisect_left(range(_SHARES), True, key=lambda n: carries_on(n * step + aside))
    trivial = (between(typed, v, v) for v in (-1, 0, 1) if not carries_on(mpq(v)))
    return all_of((compared("gte", size(typed), least), *(operation("not", t) for t in trivial)))
