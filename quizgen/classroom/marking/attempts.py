"""Which of a student's attempts counts, and with which answers."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from msgspec.structs import replace

from question_bank.sheet import Sheet
from quizgen.classroom.marking.ledger import DateOrder
from quizgen.classroom.matching.matcher import Match
from quizgen.classroom.responses.submissions import Submission


def in_order(attempts: Sequence[Match], date_order: DateOrder | None) -> list[Match]:
    """From first to latest: by time if all have one, and otherwise as the files were read."""
    if len(attempts) == 1:
        return list(attempts)

    def time(match: Match) -> datetime:
        times = match.submission.times or (datetime.min,)
        return times[-1 if date_order == "day-first" else 0]

    last_read: dict[object, int] = {}
    for match in attempts:
        row = match.submission
        last_read[row.file] = max(last_read.get(row.file, 0), row.reading)
    # One attempt may be in two downloads. The one that was read last holds any correction.
    timed = sorted((m for m in attempts if m.submission.times), key=lambda m: m.submission.reading)
    source = {time(match): match.submission.file for match in timed}
    distinct = [m for m in attempts if source.get(time(m), m.submission.file) == m.submission.file]
    is_all_timed = len(timed) == len(attempts)
    return sorted(
        distinct,
        key=lambda match: (
            0 if is_all_timed else last_read[match.submission.file],
            time(match),
            match.submission.attempt,
            match.submission.row,
        ),
    )


def doubt_about_order(attempts: Sequence[Match], date_order: DateOrder | None, end: int) -> str:
    """Why the first (end 0) or the latest (end -1) attempt cannot be known, if it cannot."""
    if len(attempts) == 1:
        return ""
    for match in attempts:
        if match.submission.when and not match.submission.times:
            return (
                f"the time in {match.submission.place} cannot be read; "
                "write it like 2026-10-05 14:30"
            )
    if date_order or in_order(attempts, "day-first")[end] is in_order(attempts, None)[end]:
        return ""
    when = next(match.submission.when for match in attempts if len(match.submission.times) > 1)
    return f"“{when}” may have the day or the month first; use --dates day-first or month-first"


def without_blanks(attempts: Sequence[Match]) -> Sequence[Match]:
    """A form sent empty is a slip and not a second thought, unless it is all that there is."""
    return [match for match in attempts if match.submission.is_answered] or attempts


def completed(candidates: Sequence[Match], attempts: Sequence[Match]) -> Iterator[Submission]:
    """Each candidate's row. A file with no column for a part leaves it as another file gave it."""
    latest: dict[str, dict[str, Submission]] = {}  # by sheet and label
    for match in attempts:
        rows = dict.fromkeys(match.submission.answers, match.submission)
        latest.setdefault(match.sheet.code, {}).update(rows)
    for match in candidates:
        row = match.submission
        yield _on_sheet(
            row, match.sheet, latest[match.sheet.code] | dict.fromkeys(row.answers, row)
        )


def _on_sheet(row: Submission, sheet: Sheet, sources: dict[str, Submission]) -> Submission:
    """A follow-up sheet has only some of the parts that a form asks for."""
    labels = [part.label for part in sheet.parts if part.label in sources]
    return replace(
        row,
        answers={label: sources[label].answers[label] for label in labels},
        dates=tuple(label for label in labels if label in sources[label].dates),
    )
