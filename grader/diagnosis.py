"""Which known mistake, if any, leads to a wrong answer."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from gmpy2 import mpq

from grader.attempt import Answer, Attempt, Judged
from question_bank.formulas import tree
from question_bank.formulas.arithmetic import Rows
from question_bank.formulas.compiled import DECIMAL_SLIP, SIGN_LOST, WRONG_ROW
from question_bank.formulas.evaluation import Typed
from question_bank.formulas.graph import Method, Mistake, unmistaken
from question_bank.formulas.plan import Slip, applies_line
from question_bank.formulas.rounding import Routes
from question_bank.formulas.routes import LEAST_FIGURES
from question_bank.formulas.targets import Target
from question_bank.numbers import (
    MAX_DIGITS,
    last_place,
    places_for_figures,
    places_needed,
    rounded,
    roundings,
    shortest,
)


class Diagnosis(NamedTuple):
    mistake: Mistake | None = None
    slips: tuple[Slip, ...] = ()


def diagnose(answer: Answer, attempt: Attempt) -> Diagnosis:
    """A mistake is named only if it gives the very number typed: a wrong name misleads."""
    if _is_accepted(answer):
        return Diagnosis()  # Honest rounding took it across zero, or past 1.
    earlier = attempt.behind(answer.target)
    ways_on = list(attempt.ways_on(earlier))
    open_slips = _open_slips(answer.target, ways_on[0], attempt)
    if answer.is_key_cut_short:
        # So short a number fits too many mistakes in earlier steps to point to one.
        open_slips = (slip for slip in open_slips if answer.target.quantity in slip.methods)
    slips = _fitting([s for s in open_slips if _agrees_with(s, earlier)], answer, ways_on, attempt)
    found = [
        Diagnosis(mistake, tuple(slip for slip in slips if slip.mistake is mistake))
        for mistake in dict.fromkeys(slip.mistake for slip in slips)
    ]
    if not any(answer.target.quantity in slip.methods for slip in slips):
        found += _small_slips(answer, ways_on, attempt)
    if len(found) > 1:
        return max(found, key=lambda diagnosis: _preference(diagnosis, answer, attempt))
    return found[0] if found else Diagnosis()


def _open_slips(wanted: Target, typed: Typed, attempt: Attempt) -> Iterator[Slip]:
    """The mistakes left to consider: any that lie behind an earlier answer would show there."""
    plan = attempt.outcomes.givens.plan(wanted)
    whole = (each for each in typed if not each.is_one_point)
    settled = set().union(*(plan.printed_sources(each.quantity) for each in whole))
    for slip in plan.slips(wanted.quantity):
        if not settled.issuperset(plan.printed_sources(wanted.quantity).intersection(slip.methods)):
            yield slip


def _agrees_with(slip: Slip, earlier: Sequence[Judged]) -> bool:
    """A mistake that replaces both the slope and the intercept must have shown in the slope."""
    return len(slip.methods) == 1 or all(
        judged.mistake is slip.mistake
        for judged in earlier
        if judged.answer.target.quantity in slip.methods
    )


def _fitting(
    slips: Sequence[Slip], answer: Answer, ways_on: Sequence[Typed], attempt: Attempt
) -> list[Slip]:
    """The slips that give the answer. Routes are slow, so those that land nearest go first."""
    gaps: dict[Slip, mpq] = {}
    unrounded: dict[Slip, Rows] = {}
    for slip in slips:
        try:
            values = attempt.routes(slip, ways_on[0]).evaluation.exact(answer.target)
        except ArithmeticError:
            continue
        if values != answer.keys and answer.is_nearby(values):
            unrounded[slip] = values
            gaps[slip] = max(abs(a - b) for a, b in zip(answer.values, values, strict=True))
    found: list[Slip] = []
    for slip in sorted(gaps, key=gaps.__getitem__):
        if found and gaps[slip] > gaps[found[0]] + last_place(answer.places):
            break
        # Some rounding of almost any mistake gives a number that is only the key cut short.
        routes = [] if answer.is_key_cut_short else [attempt.routes(slip, way) for way in ways_on]
        if _is_written_as(answer, unrounded[slip]) or any(
            _reaches(each, answer.target, answer, attempt) for each in routes
        ):
            found.append(slip)
    return [slip for slip in slips if slip in found]


def _is_written_as(answer: Answer, unrounded: Sequence[mpq]) -> bool:
    """Whether the answer is a value rounded as the student chose, to three figures or more."""
    return all(
        typed in roundings(value, places_needed(typed, MAX_DIGITS))
        and (
            typed == value
            or (typed and places_needed(typed, MAX_DIGITS) >= _least_places(value, answer))
        )
        for typed, value in zip(answer.values, unrounded, strict=True)
    )


def _least_places(value: mpq, answer: Answer) -> int:
    return min(answer.places, places_for_figures(value, 3))


def _reaches(routes: Routes, source: Target, answer: Answer, attempt: Attempt) -> bool:
    """Whether one route gives every number of the answer. Nothing is named for a bare 0."""
    written = [roundings(typed, answer.places) for typed in answer.values]
    if not any(cell[0] for cell in written):
        return False
    return any(
        all(not set(typed).isdisjoint(cell) for typed, cell in zip(written, cells, strict=True))
        for cells in attempt.outcomes.reached(routes, source, answer.places)
    )


def _small_slips(answer: Answer, ways_on: Sequence[Typed], attempt: Attempt) -> Iterator[Diagnosis]:
    """The mistakes that are not a replaced formula, most specific first."""
    line_ways = [
        {t: v for t, v in typed.items() if not applies_line(t.quantity)} for typed in ways_on
    ]
    for other in attempt.outcomes.other_rows(answer.target):
        unrounded = attempt.routes(None, line_ways[0]).evaluation.exact(other)
        if answer.is_nearby(unrounded) and (
            _is_written_as(answer, unrounded)
            or any(
                _reaches(attempt.routes(None, typed), other, answer, attempt) for typed in line_ways
            )
        ):
            yield Diagnosis(WRONG_ROW)
    quantity = answer.target.quantity
    cells = list(zip(answer.values, answer.keys, answer.accepted, strict=True))
    if any(typed * key < 0 for typed, key, _ in cells) and all(
        _is_right(abs(typed), abs(key), map(abs, right), answer) for typed, key, right in cells
    ):
        yield _rescaled(SIGN_LOST, quantity, mpq(-1))
    if len(cells) == 1 and answer.digits >= LEAST_FIGURES and (power := _shift(*cells[0], answer)):
        yield _rescaled(DECIMAL_SLIP, quantity, last_place(-power))


@lru_cache(maxsize=256)
def _rescaled(mistake: Mistake, quantity: str, factor: mpq) -> Diagnosis:
    """A small slip as a replaced step, so that later parts can follow it as they do any other."""
    wrong = tree.Product((tree.Symbol(unmistaken(quantity)), tree.Number(shortest(factor))))
    return Diagnosis(mistake, (Slip(mistake, {quantity: Method(wrong)}),))


def _is_right(typed: mpq, key: mpq, accepted: Iterable[mpq], answer: Answer) -> bool:
    return abs(typed - key) < last_place(answer.places) or rounded(typed, answer.places) in accepted


def _shift(typed: mpq, key: mpq, accepted: set[mpq], answer: Answer) -> int:
    """The power of ten by which right digits are out, or 0 if the digits are not right."""
    if typed * key <= 0:
        return 0
    # Three is about the root of ten, so this is the nearest power.
    power = -places_for_figures(3 * typed / key, 1)
    unshifted = typed * last_place(power)
    shown = max(places_needed(unshifted, MAX_DIGITS), places_for_figures(unshifted, LEAST_FIGURES))
    is_right = _is_right(unshifted, key, accepted, answer) or any(
        unshifted in roundings(value, shown) for value in (key, *accepted)
    )
    return power if is_right else 0


def _preference(diagnosis: Diagnosis, answer: Answer, attempt: Attempt) -> tuple[int, bool]:
    """Explaining other answers counts most, then being in the part's own step."""
    return max(
        (
            (_support(slip, answer, attempt), answer.target.quantity in slip.methods)
            for slip in diagnosis.slips
        ),
        default=(0, True),
    )


def _support(slip: Slip, answer: Answer, attempt: Attempt) -> int:
    """The other answers that a slip explains, less those that it would have changed and did not."""
    plan = attempt.outcomes.givens.plan
    touched = [
        other
        for other in attempt.answers
        if other.target != answer.target and slip in plan(other.target).slips(other.target.quantity)
    ]
    return sum(
        1 if _fitting([slip], other, [{}], attempt) else -_is_accepted(other) for other in touched
    )


def _is_accepted(answer: Answer) -> bool:
    cells = zip(answer.values, answer.keys, answer.accepted, strict=True)
    return all(_is_right(*cell, answer) for cell in cells)
