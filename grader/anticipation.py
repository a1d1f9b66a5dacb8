"""Every answer that can be foreseen, for a platform that marks each box alone.

Such a platform cannot see the earlier answers. So a value that has any meaning when those were
right keeps that meaning, and only what is left over can count as follow-through.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from gmpy2 import mpq

from grader import choices, formulas, lines
from grader.attempt import Answer, Attempt
from grader.mistaken_work import Asked, Outcome, asked_values, mistaken_outcomes
from grader.report import Finding, Verdict
from question_bank.formulas.mistakes import EARLY_ROUNDING
from question_bank.formulas.outcomes import IMPRECISE_WITHIN, too_coarse
from question_bank.formulas.quantities import QUANTITIES
from question_bank.formulas.targets import target
from question_bank.numbers import exact, fixed, last_place, places_needed, rounded
from question_bank.policy import Policy
from question_bank.sheet import ChoicePart, FormulaPart, LinePart, Part, Problem, WrittenPart

# Ranges are exact for answers with up to this many places more than were asked for.
SPARE_PLACES = 2
_UNIT = 10**SPARE_PLACES
_UNEXPLAINED = "None of the usual mistakes gives that. Check each step of your working."


class Meaning(NamedTuple):
    verdict: Verdict
    share: float  # of the marks
    feedback: str  # plain text, which never gives the right answer away
    mistake: str | None = None
    follows: str | None = None  # for follow-through, the label of the part that first went wrong


class Span(NamedTuple):
    """The numbers from `low` to `high` inclusive, both counted in units of the last of `places`."""

    low: int
    high: int
    places: int

    @property
    def ends(self) -> tuple[mpq, mpq]:
        unit = last_place(self.places)
        return self.low * unit, self.high * unit

    def written(self) -> list[str]:
        """Those of its numbers that have no more than the asked places."""
        steps = range(-(-self.low // _UNIT), self.high // _UNIT + 1)
        places = self.places - SPARE_PLACES
        return [fixed(step * last_place(places), places) for step in steps]


class Foreseen(NamedTuple):
    answer: Span | str  # a number's range; else a choice's letter, a formula or a model answer
    meaning: Meaning


class Box(NamedTuple):
    """One thing to fill in: a number, or a part that is not made of numbers."""

    key: str
    foreseen: tuple[Foreseen, ...]  # the correct ones first; no two overlap
    otherwise: Meaning


def anticipate(problem: Problem, policy: Policy) -> dict[str, tuple[Box, ...]]:
    """By label, each part's boxes: a list's rows, slope then intercept, or a line's two ends."""
    attempt = Attempt(problem, policy)
    asked = asked_values(attempt)
    numbers: dict[str, list[Box]] = {}
    for each, outcomes in zip(asked, mistaken_outcomes(asked, attempt), strict=True):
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


_CORRECT = Meaning(Verdict.CORRECT, 1.0, "Correct.")


class _NumberLine:
    """Gives each stretch of numbers to the first meaning that claims it."""

    def __init__(self, places: int) -> None:
        self.places = places + SPARE_PLACES
        self.scale = last_place(-self.places)
        self._lows: list[int] = []
        self._highs: list[int] = []
        self._meanings: list[Meaning | None] = []

    def claim(self, low: int, high: int, meaning: Meaning | None) -> None:
        index = bisect_left(self._highs, low)
        while low <= high:
            taken_from = self._lows[index] if index < len(self._lows) else high + 1
            if low < taken_from:
                self._lows.insert(index, low)
                self._highs.insert(index, min(high, taken_from - 1))
                self._meanings.insert(index, meaning)
            low, index = self._highs[index] + 1, index + 1

    def claim_around(self, value: mpq, below: mpq, above: mpq, meaning: Meaning) -> None:
        """The numbers from `below` to `above`, in spare units, that do not oppose the value."""
        low, high = -int(-below // 1), int(above // 1)
        self.claim(max(low, 0) if value > 0 else low, min(high, 0) if value < 0 else high, meaning)

    def claim_rounding_to(self, written: mpq, meaning: Meaning) -> None:
        middle = int(written * self.scale)
        self.claim(middle - _UNIT // 2, middle + _UNIT // 2, meaning)

    def foreseen(self) -> tuple[Foreseen, ...]:
        joined: list[Foreseen] = []
        last = None
        for low, high, meaning in zip(self._lows, self._highs, self._meanings, strict=True):
            if meaning is None:
                continue
            if last and last.high + 1 == low and joined[-1].meaning == meaning:
                low = last.low
                joined.pop()
            last = Span(low, high, self.places)
            joined.append(Foreseen(last, meaning))
        return tuple(sorted(joined, key=lambda each: each.meaning.verdict.rank))


def _number_boxes(asked: Asked, outcomes: list[Outcome], attempt: Attempt) -> Iterator[Box]:
    answer, policy, places = asked.right, attempt.policy, asked.right.places
    advice = f"That is right but rounded too much. Give it to {asked.part.precision_words}."
    cut_short = Meaning(Verdict.IMPRECISE, policy.imprecise, advice)
    early = _explained(Outcome(EARLY_ROUNDING, None, ()), policy)
    early = early._replace(verdict=Verdict.IMPRECISE, share=policy.imprecise)
    coarse = attempt.outcomes.coarse(answer.target)
    meanings = [(each, _explained(each, policy)) for each in outcomes]
    for row, key in enumerate(answer.keys):
        line = _NumberLine(places)
        _rule_out_impossible(line, answer, key)
        _claim_near(line, key, places, policy, _CORRECT)
        for value in answer.accepted[row]:
            middle = value * line.scale
            line.claim_around(key, middle - _UNIT // 2, middle + _UNIT // 2, _CORRECT)
        for value in too_coarse(key, places):
            line.claim(int(value * line.scale), int(value * line.scale), cut_short)
        for value in coarse[row]:
            if abs(value - key) <= abs(key) * IMPRECISE_WITHIN:
                line.claim_rounding_to(value, early)
        for outcome, meaning in meanings:
            if not outcome.follows:
                line.claim_rounding_to(rounded(outcome.values[row], places), meaning)
        # A mistake made with other rounding lands nearby, and must not pass for follow-through.
        reach = int(answer._leeway * line.scale)
        for outcome in outcomes:
            if not outcome.follows:
                at = int(outcome.values[row] * line.scale)
                line.claim(at - reach, at + reach, None)
        for outcome, meaning in meanings:
            if outcome.follows:
                _claim_near(line, outcome.values[row], places, policy, meaning)
        yield Box(fixed(key, places), line.foreseen(), Meaning(Verdict.WRONG, 0.0, _UNEXPLAINED))


def _rule_out_impossible(line: _NumberLine, answer: Answer, key: mpq) -> None:
    """A range that reaches past the least or greatest possible value stops there."""
    bounds = QUANTITIES[answer.target.quantity].bounds
    if bounds.hold(key):
        least, most = bounds.value
        reach = int(line.scale) * 10**20
        if least is not None:
            line.claim(-reach, int(least * line.scale) - 1, None)
        if most is not None:
            line.claim(int(most * line.scale) + 1, reach, None)


def _claim_near(line: _NumberLine, key: mpq, places: int, policy: Policy, meaning: Meaning) -> None:
    absolute, relative = policy.absolute_tolerance, policy.relative_tolerance
    middle = key * line.scale
    if absolute is None and relative is None:
        line.claim_around(key, middle // 1 - _UNIT + 1, -(-middle // 1) + _UNIT - 1, meaning)
        return
    tolerance = max(exact(absolute or 0, "tolerance"), exact(relative or 0, "tolerance") * abs(key))
    line.claim_around(
        key, middle - tolerance * line.scale, middle + tolerance * line.scale, meaning
    )
    written = rounded(key, places) * line.scale
    line.claim_around(key, written, written, meaning)


def _explained(outcome: Outcome, policy: Policy) -> Meaning:
    mistake, follows = outcome.mistake, outcome.follows
    if follows:
        words = f"Right method, after {mistake.action} in {follows}."
        return Meaning(Verdict.FOLLOW_THROUGH, policy.follow_through, words, mistake.id, follows)
    words = f"That comes from {mistake.action}. {mistake.advice}"
    return Meaning(Verdict.WRONG, 0.0, words, mistake.id)


def _meaning(finding: Finding, policy: Policy) -> Meaning:
    verdict = finding.ground.verdict
    share = {Verdict.CORRECT: 1.0, Verdict.IMPRECISE: policy.imprecise}.get(verdict, 0.0)
    return Meaning(verdict, share, finding.comment, finding.mistake)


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
        line = _NumberLine(places)
        for leeway, side in product((part.tolerance, part.outer_tolerance), (1, -1)):
            edge = mpq(height) + side * mpq(leeway)
            heights = [*part.heights[:end], fixed(edge, places), *part.heights[end + 1 :]]
            finding = lines.examine(part, two_points(part, heights), problem)
            meaning = _meaning(finding, policy)
            if meaning.verdict is not Verdict.CORRECT:
                words = f"Your line is a little too {'high' if side > 0 else 'low'} here."
                meaning = meaning._replace(feedback=words, mistake=None)
            line.claim(*sorted(int(v * line.scale) for v in (mpq(height), edge)), meaning)
        far = Meaning(Verdict.WRONG, 0.0, "Your line is far from the points here.")
        yield Box(height, line.foreseen(), far)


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
    first, last = part.rows
    x, y = (f"{column}{first}:{column}{last}" for column in (part.x_column, part.y_column))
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
