"""Whether a problem's answers tell right work from wrong, and one mistake from another."""

from collections.abc import Iterator
from itertools import combinations

from gmpy2 import mpq

from question_bank.formulas.arithmetic import Rows
from question_bank.formulas.compiled import QUANTITIES
from question_bank.formulas.outcomes import IMPRECISE_WITHIN, Anticipated, Outcomes, too_coarse
from question_bank.formulas.plan import Slip
from question_bank.formulas.routes import LEAST_FIGURES
from question_bank.formulas.targets import Target
from question_bank.numbers import last_place, places_for_figures
from question_bank.sampling.rules import BrokenRuleError, Rule

CLOSE_ENOUGH = mpq(2, 100)
# A mistake is rounded on the way too, so it must miss by more than its last digits.
_MARGIN_UNITS = 2


def broken_rules(outcomes: Outcomes) -> Iterator[BrokenRuleError]:
    """Each rule that the problem breaks, with those that are quickest to test first."""
    for target, places in outcomes.places.items():
        key = outcomes.exact(target)[0]
        if not target.is_list and last_place(places) > abs(key) * CLOSE_ENOUGH:
            yield BrokenRuleError(Rule.CLOSE if key else Rule.NOT_ZERO, target.name)
    first_changed: dict[Target, list[Anticipated]] = {}
    for target, mistakes in _first_changes(outcomes):
        first_changed[target] = mistakes
        yield from _clashes(outcomes, target, mistakes, spread=mpq(0))
    for target, mistakes in first_changed.items():
        keys = outcomes.exact(target)
        accepted = zip(keys, outcomes.honest(target), strict=True)
        spread = max(abs(value - key) for key, values in accepted for value in values)
        if not target.is_list and spread >= abs(keys[0]) * CLOSE_ENOUGH:
            yield BrokenRuleError(Rule.CLOSE, target.name)
        yield from _clashes(outcomes, target, mistakes, spread)
        yield from _half_marks(outcomes, target, mistakes, spread)


def _first_changes(outcomes: Outcomes) -> Iterator[tuple[Target, list[Anticipated]]]:
    """For each target, the mistakes that show there first."""
    shown: set[Slip | None] = set()
    for target in outcomes.places:
        keys = outcomes.exact(target)
        slips = [s for s in outcomes.givens.plan(target).slips(target.quantity) if s not in shown]
        anticipated = outcomes.anticipated(target, slips)
        changing = {each.mistake for each in anticipated if each.values != keys}
        # Some never reach this answer: reversed residuals have the same squares, and a scale of 1
        # needs no converting. Only a mistake that is made here and always gives the key is a fault.
        mistakes = [
            each
            for each in anticipated
            if each.values != keys
            or each.slip is None
            or (each.mistake not in changing and _is_own_step(each.slip, target))
        ]
        shown.update(mistaken.slip for mistaken in mistakes)
        yield target, mistakes


def _is_own_step(slip: Slip | None, target: Target) -> bool:
    return slip is None or target.quantity in slip.methods


def _clashes(
    outcomes: Outcomes, target: Target, mistakes: list[Anticipated], spread: mpq
) -> Iterator[BrokenRuleError]:
    keys, places = outcomes.exact(target), outcomes.places[target]
    unit = last_place(places)
    for mistaken in mistakes:
        if _distance(mistaken.values, keys) <= _MARGIN_UNITS * unit + 2 * spread:
            yield BrokenRuleError(Rule.MISTAKES_COST, f"{mistaken.mistake.id} at {target.name}")
    size, reach = max(map(abs, keys)), _MARGIN_UNITS * unit + spread
    applies_to_rows = QUANTITIES[target.quantity].per_row
    for one, other in combinations(mistakes, 2):
        gap = _distance(one.values, other.values)
        if gap > reach or one.mistake is other.mistake:
            continue
        # Where no part asks about the points, two mistakes can be one: both give an SSE of 0.
        if (
            not gap
            and not applies_to_rows
            and not all(_is_own_step(m.slip, target) for m in (one, other))
        ):
            continue
        # Far smaller than the key, a value has less rounding error, and is written more finely.
        value = max(map(abs, one.values + other.values))
        own_unit = last_place(max(places, places_for_figures(value, LEAST_FIGURES)))
        if gap <= own_unit + (value / size if value < size else 1) * (unit + spread):
            where = f"{one.mistake.id} and {other.mistake.id} at {target.name}"
            yield BrokenRuleError(Rule.MISTAKES_DIFFER, where)


def _half_marks(
    outcomes: Outcomes, target: Target, mistakes: list[Anticipated], spread: mpq
) -> Iterator[BrokenRuleError]:
    """A mistake that lands near the key could pass for coarse rounding."""
    keys, places = outcomes.exact(target), outcomes.places[target]
    margin = _MARGIN_UNITS * last_place(places) + spread
    for mistaken in mistakes:
        pairs = list(zip(keys, mistaken.values, strict=True))
        if any(abs(value - key) > abs(key) * IMPRECISE_WITHIN + margin for key, value in pairs):
            continue
        if all(
            any(abs(value - lucky) <= margin for lucky in (*coarse, *too_coarse(key, places)))
            for (key, value), coarse in zip(pairs, outcomes.coarse(target), strict=True)
        ):
            yield BrokenRuleError(Rule.MISTAKES_COST, f"{mistaken.mistake.id} at {target.name}")


def _distance(one: Rows, other: Rows) -> mpq:
    if len(one) == 1:
        return abs(one[0] - other[0])
    return max(abs(a - b) for a, b in zip(one, other, strict=True))
