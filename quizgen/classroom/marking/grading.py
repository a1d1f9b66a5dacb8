"""One run of `quizgen grade`: take in what is new, mark the class, and see what changed."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import msgspec

from question_bank.errors import InputError
from question_bank.labels import in_quiz_order
from question_bank.policy import Policy
from quizgen.assignment import WORKBOOK, Assignment
from quizgen.classroom.marking.class_marking import Track, mark_class
from quizgen.classroom.marking.intake import Request, take_in
from quizgen.classroom.marking.ledger import Ledger, load_ledger
from quizgen.classroom.marking.results import Result, Results


class Change(NamedTuple):
    result: Result
    before: tuple[float, float]  # the score, and what it was out of


@dataclass(frozen=True)
class Graded:
    results: Results
    changes: tuple[Change, ...]
    ledger: Ledger  # not yet saved


def grade(assignment: Assignment, folder: Path, request: Request, track: Track) -> Graded:
    before = load_ledger(folder)
    if not assignment.sheets:
        raise InputError(f"{folder} has no sheets to mark.")
    if not (request.responses or before.responses):
        raise InputError(
            f"There is nothing to mark yet; give a file of responses, such as {folder / WORKBOOK}."
        )
    ledger, notes = take_in(request, before, assignment, folder)
    results = mark_class(assignment, ledger, track)
    notes += _reweighted(results, before.policy or assignment.quiz.marking)
    scores = {each.key: (each.report.score, each.report.out_of) for each in results.marked}
    changes = tuple(
        Change(each, before.scores[each.key])
        for each in results.marked
        if before.scores.get(each.key, scores[each.key]) != scores[each.key]
    )
    results = replace(results, notes=(*notes, *results.notes))
    return Graded(results, changes, msgspec.structs.replace(ledger, scores=scores))


def _reweighted(results: Results, before: Policy) -> Iterator[str]:
    awarded = {
        label
        for result in results.marked
        for label, award in result.awards.items()
        if not award.is_share
    }
    for label in sorted(awarded, key=in_quiz_order):
        if results.policy.marks.get(label) != before.marks.get(label):
            yield f"The marks for {label} have changed, but your overrides stay as typed."
