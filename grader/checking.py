"""Marking answers for any data, with no sheet."""

from collections.abc import Iterable, Mapping

from grader.marking import mark
from grader.report import Report
from question_bank.errors import InputError, quoted
from question_bank.formulas.givens import read_givens
from question_bank.formulas.outcomes import Outcomes, default_places, exact_value
from question_bank.formulas.targets import EQUATION, Target, targets
from question_bank.keys import Wording, calculated_part
from question_bank.limits import MAX_PLACES
from question_bank.policy import Policy
from question_bank.sheet import Problem, Sheet
from question_bank.solution import Fit


def check(
    x: Iterable[object] | None,
    y: Iterable[object] | None,
    answers: Mapping[str, object],
    places: int | Mapping[str, int] | None = None,
    *,
    given: Mapping[str, object] | None = None,
    policy: Policy | None = None,
) -> Report:
    """Mark each answer, named by its quantity, as one part that is worth one mark.

    >>> check([1, 2, 3, 4, 5], [2, 3, 5, 4, 6], {"slope": "1", "intercept": "1"}, places=2).score
    1.0
    """
    problem = problem_for(x, y, list(answers), places, given=given, policy=policy)
    return mark(
        Sheet.unissued(problem), {name: _as_typed(a) for name, a in answers.items()}, policy
    )


def sheet_for(
    x: Iterable[object] | None,
    y: Iterable[object] | None,
    names: list[str],
    places: int | Mapping[str, int] | None = None,
    *,
    given: Mapping[str, object] | None = None,
) -> Sheet:
    return Sheet.unissued(problem_for(x, y, names, places, given=given))


def problem_for(
    x: Iterable[object] | None,
    y: Iterable[object] | None,
    names: list[str],
    places: int | Mapping[str, int] | None = None,
    *,
    given: Mapping[str, object] | None = None,
    policy: Policy | None = None,
) -> Problem:
    """A problem that asks for the named quantities of any data, unscreened."""
    mse_divisor = (policy and policy.mse_divisor) or "n"
    givens = read_givens(x, y, given, mse_divisor)
    evaluation = Fit(givens).evaluation
    by_name = _places_by_name(places, names)
    asked: dict[Target, int] = {}
    for name in names:
        for target in targets(name):
            values = exact_value(evaluation, target)
            asked[target] = by_name.get(
                name, by_name.get(target.name, default_places(target, values))
            )
    line_places = places if isinstance(places, int) else None
    outcomes = Outcomes(givens, asked, line_places=line_places)
    parts = tuple(
        calculated_part(
            outcomes,
            name,
            Wording(name if name == EQUATION else targets(name)[0].title),
            label=name,
            name=name,
            is_precision_set=name in by_name,
        )
        for name in names
    )
    return Problem(
        x=tuple(map(str, givens.x)) or None,
        y=tuple(map(str, givens.y)) or None,
        given={name: str(value) for name, value in givens.stated.items()},
        kind="check",
        mse_divisor=mse_divisor,
        line_places=line_places,
        parts=parts,
    )


def _places_by_name(places: int | Mapping[str, int] | None, names: list[str]) -> Mapping[str, int]:
    if places is None:
        return {}
    by_name = places if isinstance(places, Mapping) else dict.fromkeys(names, places)
    for name, digits in by_name.items():
        targets(name)
        if type(digits) is not int or not 0 <= digits <= MAX_PLACES:
            raise InputError(
                f"places is {quoted(digits)}; it must be a whole number from 0 to {MAX_PLACES}."
            )
    return by_name


def _as_typed(answer: object) -> str:
    if isinstance(answer, list | tuple):
        return "; ".join(map(_as_typed, answer))
    if answer != answer:
        raise InputError(
            "An answer is NaN, which is not a number; give an empty string for a blank."
        )
    return "" if answer is None else str(answer)
