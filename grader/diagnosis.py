"""Which known mistake, if any, leads to a wrong answer."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gmpy2 import mpq

from grader.attempt import Answer, Attempt
from question_bank.formulas.evaluation import Typed
from question_bank.formulas.mistakes import DECIMAL_SLIP, SIGN_LOST, WRONG_ROW, Mistake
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
)


class Diagnosis(NamedTuple):
    mistake: Mistake | None = None
    slip: Slip | None = None


def diagnose(answer: Answer, attempt: Attempt) -> Diagnosis:
    """A mistake is named only if it gives the very number typed: a wrong name misleads."""
    ways_on = list(attempt.ways_on(attempt.behind(answer.target)))
    slips = [
        slip for slip in _open_slips(answer.target, ways_on[0], attempt)
        if _leads_to(slip, answer, ways_on, attempt)
    ]  # fmt: skip
    found = [Diagnosis(slip.mistake, slip) for slip in slips]
    if not any(answer.target.quantity in slip.methods for slip in slips):
        found += map(Diagnosis, _small_slips(answer, ways_on, attempt))
    if len({diagnosis.mistake for diagnosis in found}) > 1:
        return max(found, key=lambda diagnosis: _preference(diagnosis, answer, attempt))
    return found[0] if found else Diagnosis()


def _open_slips(wanted: Target, typed: Typed, attempt: Attempt) -> Iterator[Slip]:
    """The mistakes left to consider: any that lie behind an earlier answer would show there."""
    plan = attempt.outcomes.givens.plan(wanted)
    whole = (each for each in typed if each.is_list or not (each.row or each.at is not None))
    settled = set().union(*(plan.printed_sources(each.quantity) for each in whole))
    for slip in plan.slips(wanted.quantity):
        if not settled.issuperset(plan.printed_sources(wanted.quantity).intersection(slip.methods)):
            yield slip


def _leads_to(slip: Slip, answer: Answer, ways_on: Sequence[Typed], attempt: Attempt) -> bool:
    try:
        unrounded = attempt.routes(slip, ways_on[0]).evaluation.exact(answer.target)
    except ArithmeticError:
        return False
    if unrounded == answer.keys or not answer.is_nearby(unrounded):
        return False
    return _is_written_as(answer, unrounded) or any(
        _reaches(attempt.routes(slip, typed), answer.target, answer, attempt) for typed in ways_on
    )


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


def _small_slips(answer: Answer, ways_on: Sequence[Typed], attempt: Attempt) -> Iterator[Mistake]:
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
            yield WRONG_ROW
    cells = list(zip(answer.values, answer.keys, answer.accepted, strict=True))
    if all(_is_right(abs(typed), abs(key), map(abs, right), answer) for typed, key, right in cells):
        yield SIGN_LOST
    if len(cells) == 1 and answer.digits >= LEAST_FIGURES and _is_shifted(*cells[0]):
        yield DECIMAL_SLIP


def _is_right(typed: mpq, key: mpq, accepted: Iterator[mpq], answer: Answer) -> bool:
    return abs(typed - key) < last_place(answer.places) or rounded(typed, answer.places) in accepted


def _is_shifted(typed: mpq, key: mpq, accepted: set[mpq]) -> bool:
    """Whether the digits are the key's, with the decimal point somewhere else."""
    if typed * key <= 0:
        return False
    power = places_for_figures(key, 1) - places_for_figures(typed, 1)
    unshifted = typed * last_place(power)
    shown = max(places_needed(unshifted, MAX_DIGITS), places_for_figures(unshifted, LEAST_FIGURES))
    return bool(power) and any(unshifted in roundings(value, shown) for value in (key, *accepted))


def _preference(diagnosis: Diagnosis, answer: Answer, attempt: Attempt) -> tuple[int, bool]:
    """Explaining other answers counts most, then being in the part's own step."""
    slip = diagnosis.slip
    if slip is None:
        return 0, True
    plan = attempt.outcomes.givens.plan
    explained = sum(
        slip in plan(other.target).slips(other.target.quantity)
        and _leads_to(slip, other, [{}], attempt)
        for other in attempt.answers
        if other.target != answer.target
    )
    return explained, answer.target.quantity in slip.methods
