"""Telling a corrected row from a new one, when a file is read again or downloaded twice."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec.structs import replace

from question_bank.codes import tidy_code
from quizgen.classroom.matching.people import search_terms
from quizgen.classroom.responses.submissions import Submission

Key = Callable[[Submission], object]


def _sender(row: Submission) -> object:
    """Rows that name nobody are told apart only by their times or their places."""
    terms = tuple(search_terms(row.student).items()) if row.student else ()
    return tidy_code(row.code or ""), terms


def _whole(row: Submission) -> object:
    return _sender(row), row.work, row.is_handed_in, row.fault


def _work_in_place(row: Submission) -> object:
    return row.work, None if row.times else row.row


def read_again(
    old: Sequence[Submission],
    new: Sequence[Submission],
    reading: int,
    is_matched: Callable[[Submission], bool],
) -> tuple[list[Submission], list[Submission]]:
    """The rows of a file as it now is, and the earlier ones that it lacks and that still count.

    A late file may be saved under the old name, so a row is never lost merely by being absent.
    """
    rows = [replace(row, reading=reading) for row in new]
    if not old:
        return rows, []
    earlier, changed = dict(enumerate(old)), dict(enumerate(new))
    for index, before in _take_pairs(earlier, changed, _whole):
        rows[index] = replace(new[index], reading=before.reading)
    _take_pairs(earlier, changed, lambda row: (_sender(row), row.times[:1]))
    is_edited = len(earlier) < len(old)
    if is_edited:
        _take_pairs(earlier, changed, lambda row: row.work)
        _take_pairs(earlier, changed, lambda row: (_sender(row), row.row))
    else:
        _take_pairs(earlier, changed, _work_in_place, _is_correction(is_matched))
    present = {(_sender(row), row.times[:1]) for row in new if row.student}
    absent = [
        row
        for row in earlier.values()
        if row.is_handed_in
        and (_sender(row), row.times[:1]) not in present
        and (is_matched(row) or not (is_edited or row.fault))
    ]
    return rows, absent


def _is_correction(
    is_matched: Callable[[Submission], bool],
) -> Callable[[Submission, Submission], bool]:
    """Two students on one shared sheet may give the same answers; on two sheets they will not."""
    return lambda old, new: bool(old.times) or old.code != new.code or not is_matched(old)


def _take_pairs(
    old: dict[int, Submission],
    new: dict[int, Submission],
    key: Key,
    may_pair: Callable[[Submission, Submission], bool] = lambda old, new: True,
) -> list[tuple[int, Submission]]:
    """Remove the rows that have a counterpart. Gives each new one's index with its old row."""
    waiting: dict[object, list[int]] = {}
    for index, row in reversed(old.items()):
        waiting.setdefault(key(row), []).append(index)
    pairs = []
    for index, row in list(new.items()):
        if (indexes := waiting.get(key(row))) and may_pair(old[indexes[-1]], row):
            pairs.append((index, old.pop(indexes.pop())))
            del new[index]
    return pairs


def without_copies(
    files: Iterable[Sequence[Submission]], is_matched: Callable[[Submission], bool]
) -> Iterator[Submission]:
    """Every file's rows, less those that a file read later holds again, perhaps corrected."""
    newest_first = sorted(files, key=lambda rows: -max((row.reading for row in rows), default=0))
    if len(newest_first) == 1:
        yield from newest_first[0]
        return
    contents: set[object] = set()
    later: set[object] = set()
    for rows in newest_first:
        if (content := tuple(map(_whole, rows))) not in contents:
            contents.add(content)
            for row in rows:
                is_copy = row.times and _whole(row) in later
                if not (is_copy or (_work_in_place(row) in later and not is_matched(row))):
                    yield row
            later.update(content, (_work_in_place(row) for row in rows if row.is_answered))
