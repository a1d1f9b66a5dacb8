"""Answers that fit another sheet better than the one that they were marked against."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction

from grader import PartReport, Verdict
from question_bank.sheet import CalculatedPart, Sheet
from quizgen.classroom.marking.results import Result
from quizgen.classroom.matching.directory import describe

# Tidy data repeats its values, so in a large class two answers often agree by chance.
_FEWEST_FITS = 3
_LEAST_GAIN = 2
_SHARE_OF_ANSWERS = 0.7
_MOST_CANDIDATES = 200

Value = tuple[str, tuple[float, ...]]  # a part's label, and its numbers


def remarks_on_other_sheets(marked: Sequence[Result], sheets: Sequence[Sheet]) -> Iterator[str]:
    doubtful = [
        (result, values) for result in marked if len(values := _typed(result)) >= _FEWEST_FITS
    ]
    if not doubtful:
        return
    holders: dict[Value, set[int]] = {}
    for index, sheet in enumerate(sheets):
        for value in _keys(sheet):
            holders.setdefault(value, set()).add(index)
    for result, values in doubtful:
        own = sum(result.report.parts[label].verdict is Verdict.CORRECT for label, _ in values)
        needed = max(_FEWEST_FITS, own + _LEAST_GAIN, _SHARE_OF_ANSWERS * len(values))
        if best := _best_fit([holders.get(value, set()) for value in values], needed):
            index, count = best
            if sheets[index] is not result.sheet:
                yield (
                    f"{result.submission.place}: {count} answers that were marked against sheet "
                    f"{result.sheet.code}{f', for {result.name},' if result.student else ''} fit "
                    f"{describe(sheets[index])}. The sheets or their codes may have been mixed up."
                )


def _best_fit(holders: list[set[int]], needed: float) -> tuple[int, int] | None:
    """A sheet that has enough of the values must have one of the rarest few."""
    holders.sort(key=len)
    rarest = holders[: int(len(holders) - needed) + 1]
    candidates = set().union(*(each for each in rarest if len(each) <= _MOST_CANDIDATES))
    counts = Counter(index for each in holders for index in sorted(each & candidates))
    return next((best for best in counts.most_common(1) if best[1] >= needed), None)


def _keys(sheet: Sheet) -> Iterator[Value]:
    for part in sheet.parts:
        if isinstance(part, CalculatedPart):
            cells = [cell for expected in part.expected for cell in expected.accepted]
            if len(cells) == 1:
                yield from ((part.label, (float(value),)) for value in cells[0])
            elif all(cells):
                yield from ((part.label, tuple(float(c[end]) for c in cells)) for end in (0, -1))


def _typed(result: Result) -> list[Value]:
    """The student's numbers, unless nearly all of them are right."""
    reports = result.report.parts
    if sum(part.verdict is not Verdict.CORRECT for part in reports.values()) < _LEAST_GAIN:
        return []
    return [
        (part.label, _numbers(reports[part.label], part.places or 0))
        for part in result.sheet.parts
        if isinstance(part, CalculatedPart) and reports[part.label].finding.read_as
    ]


def _numbers(part: PartReport, places: int) -> tuple[float, ...]:
    return tuple(float(round(Fraction(text), places)) for text in part.finding.read_as)
