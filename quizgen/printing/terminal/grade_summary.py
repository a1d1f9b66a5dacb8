"""What `grade` tells the teacher in the terminal."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from statistics import mean

from grader import Verdict
from question_bank.errors import quoted
from question_bank.words import one_line
from quizgen.classroom.marking.grading import Graded
from quizgen.classroom.marking.intake import TO_MARK
from quizgen.classroom.marking.results import Results

_MOST_SCORES = 60
_MOST_NOTES = 40


def summary_text(graded: Graded, written: Sequence[Path], notes: Sequence[str]) -> str:
    results = graded.results
    names = [sheet.student.display_name for sheet in results.missing if sheet.student]
    return _joined(
        [_headline(graded), *_scores(results)],
        _section("Missing, so given no mark", names, _MOST_SCORES),
        _section("Scores that changed", _changes(graded)),
        _section("Notes", results.notes, _MOST_NOTES),
        _section("Could not be read, so given 0", _unreadable(results), _MOST_NOTES),
        list(notes),
        _section("Written", written),
        _section("For you to settle", _to_settle(results)),
    )


def footer_text(graded: Graded, written: Sequence[Path], notes: Sequence[str]) -> str:
    """What follows one student's marks."""
    return _joined(
        _section("Scores that changed", _changes(graded)),
        list(notes),
        _section("Written", written),
        _section("For you to settle", _to_settle(graded.results)),
    )


def _joined(*sections: list[str]) -> str:
    return "\n\n".join("\n".join(map(one_line, lines)) for lines in sections if lines)


def _section(title: str, entries: Iterable[object], most: int | None = None) -> list[str]:
    lines = list(map(str, entries))
    if most and len(lines) > most:
        lines = [*lines[:most], f"and {len(lines) - most:,} more, which --json lists"]
    return [f"{title}:", *(f"  {line}" for line in lines)] if lines else []


def _headline(graded: Graded) -> str:
    marked = graded.results.marked
    shares = [each.report.score / each.report.out_of for each in marked if each.report.out_of]
    words = f"{len(marked):,} marked" + (f", with a mean of {mean(shares):.0%}." if shares else ".")
    if repeated := sum(bool(each.other_attempts) for each in marked):
        words += (
            f" {repeated:,} handed in more than once; the {graded.ledger.repeats} attempt counts."
        )
    return words


def _scores(results: Results) -> Iterator[str]:
    for each in results.marked if len(results.marked) <= _MOST_SCORES else ():
        score = f"{each.report.score:>5g} of {each.report.out_of:g}"
        yield f"{score}  {each.name}" + ("" if each.is_final else " (not final)")


def _changes(graded: Graded) -> Iterator[str]:
    for result, (score, out_of) in graded.changes:
        now = result.report
        yield f"{result.name}: from {score:g} of {out_of:g} to {now.score:g} of {now.out_of:g}"


def _unreadable(results: Results) -> Iterator[str]:
    """It may be a slip in typing up the paper, and not the student's."""
    for result in results.marked:
        for label, part in result.report.parts.items():
            is_lost = part.out_of and label not in (*result.awards, *result.unsettled_dates)
            if part.verdict is Verdict.UNREADABLE and is_lost:
                yield f"{result.name}, {label}: {quoted(part.typed)}"


def _to_settle(results: Results) -> Iterator[str]:
    for row in results.unmatched:
        yield f"{row.file}, row {row.row} was not marked. {row.reason}"
    for query in results.queries:
        yield f"{query.file}, row {query.row}: {query.reason}"
    if count := sum(len(result.unmarked) for result in results.marked):
        yield (
            f"Written answers that need your mark: {count:,}. Fill in the {TO_MARK} workbook in "
            "the assignment's folder, and run grade again."
        )
