"""A QTI item's response processing: each box's standing and feedback, then each part's score."""

from collections.abc import Iterator, Sequence

from grader.anticipation import Box, Meaning, Span
from grader.report import Verdict
from question_bank.policy import Policy
from question_bank.sheet import CalculatedPart, Sheet
from quizgen.exports.qti21.expressions import (
    Branch,
    all_of,
    any_of,
    between,
    compared,
    constant,
    first_of,
    number,
    operation,
    setting,
    variable,
)
from quizgen.exports.qti21.following import Following, following
from quizgen.exports.qti21.slots import Slot, Standing
from quizgen.exports.text_spellings import text_spellings
from quizgen.exports.variants import Answering
from quizgen.gaps import Gap

_STANDINGS = {
    Verdict.CORRECT: Standing.CORRECT,
    Verdict.FOLLOW_THROUGH: Standing.FOLLOW_THROUGH,
    Verdict.IMPRECISE: Standing.IMPRECISE,
}
_BLANK = Meaning(Verdict.BLANK, 0.0, "No answer was given.")
_OWN_ROUNDING = Meaning(Verdict.CORRECT, 1.0, "Correct, from your own rounded answers.")
_FOLLOWS = "Right method: that follows from your own earlier answers."


class Processing:
    def __init__(self, sheet: Sheet, answering: Sequence[Answering], policy: Policy) -> None:
        self._parts = {each.part.label: each for each in answering}
        self._follows = Meaning(Verdict.FOLLOW_THROUGH, policy.follow_through, _FOLLOWS)
        self.feedback: dict[Slot, dict[Meaning, str]] = {}  # each with its identifier
        self.numbers: list[str] = []  # the names of the outcomes that hold numbers
        boxes = [each for problem in sheet.problems for each in following(problem, policy)]
        boxes += [
            Following(Slot(each.part.label, index), "", "", "", [])
            for each in answering
            if not isinstance(each.part, CalculatedPart)
            for index in range(len(each.gaps))
        ]
        scores = (variable(f"SCORE_{label}") for label in self._parts)
        self.rules = "".join(
            (
                *map(self._box, boxes),
                *map(self._score, answering),
                setting("SCORE", operation("sum", *scores)),
            )
        )

    def _box(self, own: Following) -> str:
        slot = own.slot
        gap, box = self._parts[slot.label].gaps[slot.position]
        self.numbers += [slot.named("STANDING"), *own.kept]
        foreseen = [(test, meaning) for meaning, test in self._foreseen(slot, gap, box).items()]
        right = [each for each in foreseen if each[1].verdict is Verdict.CORRECT]
        tests = (
            (operation("isNull", slot.typed), _BLANK),
            *right,
            (own.is_own_rounding, _OWN_ROUNDING),
            (own.follows, self._follows),
            *foreseen[len(right) :],
        )
        branches = [(test, self._outcome(slot, meaning)) for test, meaning in tests if test]
        return first_of(branches, self._outcome(slot, box.otherwise)) + own.then

    def _foreseen(self, slot: Slot, gap: Gap, box: Box) -> dict[Meaning, str]:
        tests: dict[Meaning, list[str]] = {}
        for answer, meaning in box.foreseen:
            tests.setdefault(meaning, []).extend(_tests(slot, answer, gap))
        found = {}
        for meaning, own in tests.items():
            # A mistake can be carried on with more digits than were typed, but only if it was made.
            was_made = self._was_made(meaning) if meaning.follows else ""
            if was_made or not meaning.follows:
                found[meaning] = all_of((was_made, any_of(own)))
        return found

    def _was_made(self, carried: Meaning) -> str:
        return any_of(
            operation("match", variable(slot.named("FEEDBACK")), constant(identifier))
            for slot, said in self.feedback.items()
            if slot.label == carried.follows
            for meaning, identifier in said.items()
            if meaning.mistake == carried.mistake
        )

    def _outcome(self, slot: Slot, meaning: Meaning) -> str:
        said = self.feedback.setdefault(slot, {})
        identifier = said.setdefault(meaning, slot.named(f"said{len(said)}"))
        return setting(slot.named("STANDING"), number(_standing(meaning))) + setting(
            slot.named("FEEDBACK"), constant(identifier)
        )

    def _score(self, answering: Answering) -> str:
        """As in the grader, a part is as good as the worst of its numbers."""
        label = answering.part.label
        slots, name = [Slot(label, i) for i in range(len(answering.gaps))], f"SCORE_{label}"
        self.numbers.append(name)
        shares = {_standing(m): m.share for slot in slots for m in self.feedback[slot] if m.share}
        if not self._follows.share:
            shares[Standing.FOLLOW_THROUGH] = 0.0
        branches: list[Branch] = [
            (
                all_of(compared("lte", slot.standing, standing) for slot in slots),
                setting(name, number(round(share * answering.marks, 6))),
            )
            for standing, share in sorted(shares.items())
        ]
        return first_of(branches, setting(name, number(0)))


def _standing(meaning: Meaning) -> Standing:
    if meaning is _BLANK:
        return Standing.BLANK
    wrong = Standing.MISTAKEN if meaning.mistake else Standing.UNEXPLAINED
    return _STANDINGS.get(meaning.verdict, wrong)


def _tests(slot: Slot, answer: Span | str, gap: Gap) -> Iterator[str]:
    typed = slot.typed
    if isinstance(answer, Span):
        yield between(typed, *answer.ends)
    elif gap.takes == "choice":
        yield operation("match", typed, constant(slot.option(answer)))
    else:
        for text in text_spellings(answer, gap):
            expected = constant(text, "string")
            yield f'<stringMatch caseSensitive="false">{typed}{expected}</stringMatch>'
