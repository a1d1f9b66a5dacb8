"""Canvas compares a blank with a list of spellings, as text, and each earns the whole blank."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from gmpy2 import mpq

from grader.anticipation import SPARE_PLACES, Span
from grader.report import Verdict
from question_bank.keys import accepted_values
from question_bank.numbers import fixed, last_place, read_exact, rounded, shortest
from question_bank.sheet import CalculatedPart, LinePart, Part
from quizgen.exports.text_spellings import text_spellings
from quizgen.exports.variants import Answering
from quizgen.gaps import Gap

# A wider range is listed near the key, and in coarser steps further out.
_STEPS_EACH_SIDE = 30


class Blank(NamedTuple):
    name: str
    gap: Gap
    spellings: tuple[str, ...]  # the key first
    is_cut_short: bool = False  # some right answers at the asked places are not listed


def blanks_of(answering: Answering) -> Iterator[Blank]:
    part = answering.part
    likely = _likely_values(part)
    for number, (gap, box) in enumerate(answering.gaps):
        name = f"part_{part.label}_{number + 1}"
        # Canvas cannot see the earlier answers or give part of a mark.
        right = [each.answer for each in box.foreseen if each.meaning.verdict is Verdict.CORRECT]
        if gap.takes != "number":
            texts = (text for each in right for text in text_spellings(str(each), gap))
            yield Blank(name, gap, tuple(dict.fromkeys(texts)))
            continue
        spans = [each for each in right if isinstance(each, Span)]
        asked = spans[0].places - SPARE_PLACES
        values, whole_to = _listed(mpq(box.key), spans, likely[number] if likely else [])
        spellings = (box.key, *(text for v in values for text in _number_spellings(v, asked)))
        if isinstance(part, LinePart):
            gap, asked = (
                gap._replace(after=f"(to the nearest {shortest(last_place(whole_to))})"),
                whole_to,
            )
        yield Blank(name, gap, tuple(dict.fromkeys(spellings)), whole_to < asked)


def _likely_values(part: Part) -> list[list[mpq]]:
    """For each box, what honest rounding reaches, and the key with a digit or two too many."""
    if not isinstance(part, CalculatedPart):
        return []
    return [
        [
            *map(mpq, accepted),
            *(rounded(read_exact(form), each.places + more) for more in range(1, SPARE_PLACES + 1)),
        ]
        for each in part.expected
        for form, accepted in zip(each.exact, accepted_values(each), strict=True)
    ]


def _listed(key: mpq, spans: list[Span], likely: list[mpq]) -> tuple[list[mpq], int]:
    """The right values to list, and the most places at which none is left out."""
    ranges = [span.ends for span in spans]
    low, high = next((ends for ends in ranges if ends[0] <= key <= ends[1]), (key, key))
    values = set(likely)
    for places in count(spans[0].places - SPARE_PLACES, -1):
        unit = last_place(places)
        first, last, middle = -int(-low // unit), int(high // unit), int(key // unit)
        near = range(
            max(first, middle - _STEPS_EACH_SIDE), min(last, middle + _STEPS_EACH_SIDE) + 1
        )
        values.update(step * unit for step in near)
        if len(near) >= last - first + 1:
            break
    values.update(
        mpq(text) for span in spans if span.ends != (low, high) for text in span.written()
    )
    right = (value for value in values if any(a <= value <= b for a, b in ranges))
    return sorted(right, key=lambda value: (abs(value - key), value)), places


def _number_spellings(value: mpq, places: int) -> Iterator[str]:
    short = shortest(value)
    needed = len(short.partition(".")[2])
    for digits in range(max(places, needed), needed - 1, -1):
        yield (text := fixed(value, digits))
        if text.lstrip("-").startswith("0."):
            yield text.replace("0.", ".", 1)
        if not value:
            yield f"-{text}"  # a small negative number, rounded
