"""Every answer that can be foreseen, for a platform that marks each box alone.

Such a platform cannot see the earlier answers. So a value that has any meaning when those were
right keeps that meaning, and only what is left over can count as follow-through.
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import chain, product
from typing import NamedTuple

from gmpy2 import mpq

from grader import choices, formulas, lines
from grader.anticipation.mistaken_work import Asked, Outcome, asked_values, mistaken_outcomes
from grader.anticipation.number_line import SPARE_PLACES, NumberLine, Span
from grader.attempt import Attempt
from grader.report import SAYS_CORRECT, Finding, Verdict
from question_bank.formulas.compiled import EARLY_ROUNDING, QUANTITIES
from question_bank.formulas.graph import Mistake
from question_bank.formulas.outcomes import IMPRECISE_WITHIN, too_coarse
from question_bank.formulas.targets import target
from question_bank.numbers import fixed, last_place, places_needed, rounded
from question_bank.policy import Policy
from question_bank.sheet import ChoicePart, FormulaPart, LinePart, Part, Problem, WrittenPart

__all__ = ["SPARE_PLACES", "Box", "Foreseen", "Meaning", "Span", "anticipate", "two_points"]


class Meaning(NamedTuple):
    verdict: Verdict
    share: float  # of the marks
    feedback: str  # plain text, which never gives the right answer away
    mistake: str | None = None
    follows: str | None = None  # for follow-through, the label of the part that first went wrong


class Foreseen(NamedTuple):
    answer: Span | str  # a number's range; else a choice's letter, a formula or a model answer
    meaning: Meaning


class Box(NamedTuple):
    """One thing to fill in: a number, or a part that is not made of numbers."""

    key: str
    foreseen: tuple[Foreseen, ...]  # the correct ones first; no two overlap
    otherwise: Meaning


_VERDICTS = tuple(Verdict)
_CORRECT = Meaning(Verdict.CORRECT, 1.0, SAYS_CORRECT)
_UNEXPLAINED = Meaning(
    Verdict.WRONG, 0.0, "None of the usual mistakes gives that. Check each step of your working."
)


def anticipate(
    problem: Problem, policy: Policy, only_correct: bool = False
) -> dict[str, tuple[Box, ...]]:
    """By label, each part's boxes: a list's rows, slope then intercept, or a line's two ends."""
    attempt = Attempt(problem, policy)
    asked = asked_values(attempt)
    numbers: dict[str, list[Box]] = {}
    mistaken = [None] * len(asked) if only_correct else mistaken_outcomes(asked, attempt)
    for each, outcomes in zip(asked, mistaken, strict=True):
        numbers.setdefault(each.part.label, []).extend(_number_boxes(each, outcomes, attempt))

    def boxes(part: Part) -> Iterable[Box]:
        match part:
            case ChoicePart():
                return [_choice_box(part, policy)]
            case WrittenPart():
                return [_written_box(part, policy)]
            case LinePart():
                return _line_boxes(part, problem, policy)
            case FormulaPart():
                return [_formula_box(part, policy)]
        return numbers[part.label]

    return {part.label: tuple(boxes(part)) for part in problem.parts}


def _number_boxes(asked: Asked, outcomes: list[Outcome] | None, attempt: Attempt) -> Iterator[Box]:
    """With no outcomes, the slow work of foreseeing what is not correct is skipped."""
    answer, policy, places = asked.right, attempt.policy, asked.right.places
    advice = f"That is right but rounded too much. Give it to {asked.part.precision_words}."
    cut_short = Meaning(Verdict.IMPRECISE, policy.imprecise, advice)
    early = _made(EARLY_ROUNDING)._replace(verdict=Verdict.IMPRECISE, share=policy.imprecise)
    coarse = () if outcomes is None else attempt.outcomes.coarse(answer.target)
    outcomes = outcomes or []
    bounds = QUANTITIES[answer.target.quantity].bounds
    made = [(values, _made(mistake)) for mistake, follows, values in outcomes if not follows]
    carried = [
        (values, _carried(mistake, follows, policy.follow_through))
        for mistake, follows, values in outcomes
        if follows
    ]
    for row, key in enumerate(answer.keys):
        line: NumberLine[Meaning] = NumberLine(places)
        least, most = bounds.limits if bounds.hold(key) else (None, None)
        line.limit_to(least, most)
        _claim_near(line, key, policy, _CORRECT)
        # Honest rounding can cross zero, but the wrong sign is never right.
        line.limit_to(0 if key > 0 else least, 0 if key < 0 else most)
        for value in answer.accepted[row]:
            line.claim_rounding_to(value, _CORRECT)
        for value in too_coarse(key, places):
            line.claim_within(value, 0, cut_short)
        for value in coarse[row] if coarse else ():
            if abs(value - key) <= abs(key) * IMPRECISE_WITHIN:
                line.claim_rounding_to(value, early)
        line.limit_to(None, None)
        for values, meaning in made:
            line.claim_rounding_to(values[row], meaning)
        # A mistake made with other rounding lands nearby, and must not pass for follow-through.
        for values, _ in made if carried else ():
            line.claim_within(values[row], answer.leeway, None)
        line.limit_to(least, most)
        for values, meaning in carried:
            _claim_near(line, values[row], policy, meaning)
        yield Box(fixed(key, places), _best_first(line), _UNEXPLAINED)


def _claim_near(line: NumberLine[Meaning], key: mpq, policy: Policy, meaning: Meaning) -> None:
    tolerance = policy.tolerance_at(key)
    # A wide range round each of so many follow-through values would pay for almost any guess.
    if tolerance is None or (meaning.follows and tolerance >= last_place(line.places)):
        line.claim_under_a_unit_from(key, meaning)
    else:
        line.claim_within(key, tolerance, meaning)
        line.claim_within(rounded(key, line.places), 0, meaning)


def _best_first(line: NumberLine[Meaning]) -> tuple[Foreseen, ...]:
    by_verdict: dict[Verdict, list[Foreseen]] = {verdict: [] for verdict in _VERDICTS}
    for span, meaning in line.claims():
        by_verdict[meaning.verdict].append(Foreseen(span, meaning))
    return tuple(chain.from_iterable(by_verdict.values()))


@cache
def _made(mistake: Mistake) -> Meaning:
    words = f"That comes from {mistake.action}. {mistake.advice}"
    return Meaning(Verdict.WRONG, 0.0, words, mistake.id)


@lru_cache(maxsize=1024)
def _carried(mistake: Mistake, label: str, share: float) -> Meaning:
    words = f"Right method, after {mistake.action} in {label}."
    return Meaning(Verdict.FOLLOW_THROUGH, share, words, mistake.id, label)


def _meaning(finding: Finding, policy: Policy) -> Meaning:
    verdict = finding.ground.verdict
    return Meaning(verdict, verdict.share(policy), finding.comment, finding.mistake)


def _choice_box(part: ChoicePart, policy: Policy) -> Box:
    letters = sorted(part.lettered, key=lambda letter: letter != part.key)
    foreseen = (Foreseen(each, _meaning(choices.examine(part, each), policy)) for each in letters)
    return Box(part.key, tuple(foreseen), _meaning(choices.examine(part, "?"), policy))


def _written_box(part: WrittenPart, policy: Policy) -> Box:
    model, other = (choices.examine_written(part, text) for text in (part.key, f"Not {part.key}"))
    return Box(part.key, (Foreseen(part.key, _meaning(model, policy)),), _meaning(other, policy))


def _line_boxes(part: LinePart, problem: Problem, policy: Policy) -> Iterator[Box]:
    """A line is as good as its worse end, so each end is tried with the other one right."""
    texts = (*part.heights, part.tolerance, part.outer_tolerance)
    places = max(places_needed(mpq(text), len(text)) for text in texts)
    for end, height in enumerate(part.heights):
        line: NumberLine[Meaning] = NumberLine(places)
        for leeway, side in product((part.tolerance, part.outer_tolerance), (1, -1)):
            edge = mpq(height) + side * mpq(leeway)
            heights = [*part.heights[:end], fixed(edge, places), *part.heights[end + 1 :]]
            finding = lines.examine(part, two_points(part, heights), problem)
            meaning = _meaning(finding, policy)
            if meaning.verdict is not Verdict.CORRECT:
                words = f"Your line is a little too {'high' if side > 0 else 'low'} here."
                meaning = meaning._replace(feedback=words, mistake=None)
            line.claim_between(min(mpq(height), edge), max(mpq(height), edge), meaning)
        far = Meaning(Verdict.WRONG, 0.0, "Your line is far from the points here.")
        yield Box(height, _best_first(line), far)


def two_points(part: LinePart, heights: Iterable[str]) -> str:
    """A line as the grader reads it, from its heights at the two ends."""
    return " ".join(f"({x}; {y})" for x, y in zip(part.ends, heights, strict=True))


def _formula_box(part: FormulaPart, policy: Policy) -> Box:
    found = [
        Foreseen(formula, _meaning(formulas.examine(part, formula), policy))
        for formula in dict.fromkeys((part.key, *_likely_formulas(part)))
    ]
    known = [each for each in found if each.meaning.share or each.meaning.mistake]
    words = "That is not one of the formulas that were expected."
    known.sort(key=lambda each: each.meaning.verdict.rank)
    return Box(part.key, tuple(known), Meaning(Verdict.WRONG, 0.0, words))


def _likely_formulas(part: FormulaPart) -> Iterator[str]:
    """What students write, rightly or not. The grader says which is which."""
    x, y = part.ranges
    is_prediction = target(part.finds).at is not None
    for ranges in (f"{y}, {x}", f"{x}, {y}"):
        if not is_prediction:
            names = ("SLOPE", "INTERCEPT", "CORREL", "PEARSON", "RSQ")
            yield from (f"={name}({ranges})" for name in names)
            if part.finds == "r_squared":
                yield f"=CORREL({ranges})^2"
            continue
        for cell in part.cells:
            yield from (f"={name}({cell}, {ranges})" for name in ("FORECAST", "FORECAST.LINEAR"))
            yield f"=TREND({ranges}, {cell})"
            yield f"=INTERCEPT({ranges})+SLOPE({ranges})*{cell}"
            yield f"=SLOPE({ranges})*{cell}+INTERCEPT({ranges})"
