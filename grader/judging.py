"""What a calculated answer earns."""

from collections.abc import Collection, Iterable, Sequence

from gmpy2 import mpq

from grader.attempt import Answer, Attempt, Judged
from grader.diagnosis import diagnose
from grader.report import Ground, Verdict
from question_bank.formulas.compiled import EARLY_ROUNDING, QUANTITIES
from question_bank.formulas.outcomes import IMPRECISE_WITHIN, too_coarse
from question_bank.formulas.plan import Slip
from question_bank.formulas.rounding import Routes
from question_bank.formulas.routes import UNROUNDED, coarse_habits
from question_bank.numbers import last_place, places_for_figures, rounded, roundings
from question_bank.policy import Policy

_TEXTBOOK_FIGURES = 3
# Below this, a number is a spreadsheet's noise: it has no sign, and breaks no bound.
_FLOAT_NOISE = mpq(1, 10**10)


def judge(answer: Answer, attempt: Attempt) -> Judged:
    ground = _ground(answer, attempt)
    if ground.verdict is Verdict.WRONG:
        return Judged(answer, ground, *diagnose(answer, attempt))
    return Judged(answer, ground, EARLY_ROUNDING if ground is Ground.ROUNDED_EARLY else None)


def _ground(answer: Answer, attempt: Attempt) -> Ground:
    if _is_impossible(answer):
        return Ground.IMPOSSIBLE
    rows = range(len(answer.values))
    grounds = [_as_correct(answer, row, attempt.policy) for row in rows]
    if None not in grounds:
        return next((g for g in grounds if g and g is not Ground.NEAR), Ground.NEAR)
    open_rows = [row for row in rows if grounds[row] is None]
    earlier = attempt.behind(answer.target)
    has_sign = not any(_opposes(answer.values[row], answer.keys[row]) for row in open_rows)
    if has_sign and _follows_own_rounding(answer, open_rows, earlier, attempt):
        return Ground.OWN_ROUNDING
    if _follows_through(answer, open_rows, earlier, attempt):
        return Ground.FOLLOWS
    if not has_sign:
        return Ground.WRONG_SIGN
    return _as_imprecise(answer, open_rows, attempt) or Ground.UNREACHED


def _is_impossible(answer: Answer) -> bool:
    bounds = QUANTITIES[answer.target.quantity].bounds
    # A line that is handed out can do worse than the mean, so its R² can be negative.
    return any(
        not (bounds.hold(typed - _FLOAT_NOISE) or bounds.hold(typed + _FLOAT_NOISE))
        and bounds.hold(key)
        for typed, key in zip(answer.values, answer.keys, strict=True)
    )


def _as_correct(answer: Answer, row: int, policy: Policy) -> Ground | None:
    typed, key = answer.values[row], answer.keys[row]
    if _opposes(typed, key):
        return None
    if _is_near(typed, key, answer.places, policy):
        return Ground.NEAR if abs(typed - key) < last_place(answer.places) else Ground.TOLERATED
    if _is_among(typed, answer.accepted[row], answer.places):
        return Ground.ROUTE
    if not answer.is_precision_set and _is_to_three_figures(
        typed, (key, *answer.accepted[row]), answer.places
    ):
        return Ground.THREE_FIGURES
    return None


def _follows_own_rounding(
    answer: Answer, rows: Sequence[int], earlier: Sequence[Judged], attempt: Attempt
) -> bool:
    correct = [judged for judged in earlier if judged.verdict is Verdict.CORRECT]
    # An answer that was typed exactly adds nothing to the routes that are already accepted.
    if all(judged.answer.values == judged.answer.keys for judged in correct):
        return False
    routes = attempt.routes(None, next(attempt.ways_on(correct)))
    try:
        is_nearby = answer.is_nearby(routes.evaluation.exact(answer.target))
    except ArithmeticError:
        return False
    return is_nearby and _is_reached(answer, rows, routes, attempt, is_new_key=False)


def _follows_through(
    answer: Answer, rows: Sequence[int], earlier: Sequence[Judged], attempt: Attempt
) -> bool:
    if any(_repeats(answer, judged) for judged in attempt.judged):
        return True
    errors = [j for j in earlier if j.verdict is not Verdict.CORRECT and j.carries_on]
    if not errors:
        return False
    ways = [attempt.routes(None, typed) for typed in attempt.ways_on(earlier) if typed]
    # A known mistake can be followed with more digits than the student wrote down.
    slips = dict.fromkeys(slip for error in errors for slip in error.slips)
    ways += [attempt.routes(slip, {}) for slip in slips if is_paid_for(slip, errors, attempt)]
    return any(_is_reached(answer, rows, routes, attempt) for routes in ways)


def _repeats(answer: Answer, judged: Judged) -> bool:
    """Whether this is an earlier answer copied, as a slope is into an equation."""
    same = judged.answer.target == answer.target and judged.answer.values == answer.values
    return same and judged.carries_on and judged.ground is not Ground.IMPOSSIBLE


def is_paid_for(slip: Slip, errors: Sequence[Judged], attempt: Attempt) -> bool:
    """Whether all that a mistake replaces has cost marks already. One in a row is made anew."""
    if any(QUANTITIES[step].per_row for step in slip.methods):
        return False
    wrong = [error.answer.target for error in errors if error.mistake is slip.mistake]
    plan = attempt.outcomes.givens.plan
    paid_for = set().union(*(plan(each).printed_sources(each.quantity) for each in wrong))
    return paid_for.issuperset(slip.methods)


def _is_reached(
    answer: Answer, rows: Sequence[int], routes: Routes, attempt: Attempt, is_new_key: bool = True
) -> bool:
    """The rule for `correct`, applied to a student's own numbers.

    After a wrong answer their result is a new key, with the leeway that any key has.
    """
    places, typed = answer.places, answer.values
    by_method = list(routes.results(answer.target, UNROUNDED))
    left = set()
    for row in rows:
        agreeing = [values[row] for values in by_method if not _opposes(typed[row], values[row])]
        if not agreeing:
            return False
        is_near = is_new_key and any(
            _is_near(typed[row], v, places, attempt.policy) for v in agreeing
        )
        if not is_near and (
            answer.is_precision_set or not _is_to_three_figures(typed[row], agreeing, places)
        ):
            left.add(row)
    for cells in attempt.outcomes.reached(routes, answer.target, places) if left else ():
        left -= {row for row in left if _is_among(typed[row], cells[row], places)}
        if not left:
            break
    return not left


def _as_imprecise(answer: Answer, rows: Sequence[int], attempt: Attempt) -> Ground | None:
    """Where both fit, the places shown tell whether the answer or the working was cut short."""
    is_coarse = all(answer.values[r] in too_coarse(answer.keys[r], answer.places) for r in rows)
    if (answer.shows_asked_places or not is_coarse) and _is_rounded_early(answer, rows, attempt):
        return Ground.ROUNDED_EARLY
    return Ground.TOO_COARSE if is_coarse else None


def _is_rounded_early(answer: Answer, rows: Sequence[int], attempt: Attempt) -> bool:
    typed, keys = answer.values, answer.keys
    if any(abs(typed[row] - keys[row]) > abs(keys[row]) * IMPRECISE_WITHIN for row in rows):
        return False
    coarse = attempt.outcomes.coarse(answer.target)
    if all(_is_among(typed[row], coarse[row], answer.places) for row in rows):
        return True
    # Or the student went on from their own correct answers, and cut the other values short.
    correct = [j for j in attempt.behind(answer.target) if j.verdict is Verdict.CORRECT]
    routes = attempt.routes(None, next(attempt.ways_on(correct)))
    return bool(correct) and any(
        all(_is_among(typed[r], roundings(values[r], answer.places), answer.places) for r in rows)
        for habit in coarse_habits(answer.places)
        for values in routes.results(answer.target, habit)
    )


def _opposes(typed: mpq, key: mpq) -> bool:
    return bool(typed * key < 0 and (abs(typed) > _FLOAT_NOISE or abs(typed) * 100 > abs(key)))


def _is_near(typed: mpq, key: mpq, places: int, policy: Policy) -> bool:
    if (tolerance := policy.tolerance_at(key)) is None:
        return bool(abs(typed - key) < last_place(places))
    return bool(abs(typed - key) <= tolerance or typed == rounded(key, places))


def _is_among(typed: mpq, written: Collection[mpq], places: int) -> bool:
    """Extra digits are always fine."""
    return any(value in written for value in roundings(typed, places))


def _is_to_three_figures(typed: mpq, values: Iterable[mpq], places: int) -> bool:
    return any(
        typed in roundings(value, digits)
        for value in values
        for digits in range(places_for_figures(value, _TEXTBOOK_FIGURES), places)
    )
