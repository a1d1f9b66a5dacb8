"""Gathering each person's rows, so that nobody's work displaces another's."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from question_bank.student import Student
from quizgen.classroom.matching.matcher import Match, Unmatched
from quizgen.classroom.matching.people import Term, are_strangers, search_terms


def by_person(matches: Sequence[Match]) -> tuple[dict[str, list[Match]], list[Unmatched]]:
    """Each person's rows under a key that lasts, and rows that may be someone else's after all."""
    people: dict[str, list[Match]] = {}
    contested: list[Match] = []
    for key, rows in _grouped(matches).items():
        sure, doubtful = _sure_and_doubtful(rows)
        contested += doubtful
        if sure:
            people[key] = sure
    return people, [_listed(match, match.student) for match in contested if match.student]


def _grouped(matches: Sequence[Match]) -> dict[str, list[Match]]:
    links = _links(match.student for match in matches if match.student and not match.own_code)
    people: dict[str, list[Match]] = {}
    for match in matches:
        if match.own_code:
            key = match.own_code
        elif match.student:
            key = _key(match.student, links)
        elif (key := match.submission.place) in people:
            key = f"{key} ({len(people)})"
        people.setdefault(key, []).append(match)
    return people


def _links(students: Iterable[Student]) -> dict[Term, set[Term]]:
    """For each email or name, the next stronger identifiers that were given beside it."""
    links: dict[Term, set[Term]] = {}
    for student in students:
        for stronger, weaker in pairwise(search_terms(student).items()):
            links.setdefault(weaker, set()).add(stronger)
    return links


def _key(student: Student, links: dict[Term, set[Term]]) -> str:
    """The strongest identifier that this one surely goes with."""
    term = next(iter(search_terms(student).items()))
    while len(links.get(term, ())) == 1:
        (term,) = links[term]
    return ":".join(term)


def _sure_and_doubtful(rows: list[Match]) -> tuple[list[Match], list[Match]]:
    """A doubtful row may stand alone, but may not displace a row that names someone else."""
    if len(rows) < 2:
        return rows, []
    first = next((row.student for row in rows if row.student and row.student.name), None)
    if any(are_strangers(first, row.student) for row in rows):
        # Neither is on the roster, so nothing says whose the id or email really is.
        return [], rows
    unconfirmed = [row for row in rows if row.is_unconfirmed]
    if unconfirmed and _disagree(row.submission.student for row in rows):
        return [row for row in rows if not row.is_unconfirmed], unconfirmed
    return rows, []


def _disagree(students: Iterable[Student | None]) -> bool:
    """Whether there are two ids, two emails or two names among them."""
    terms = {term for student in students if student for term in search_terms(student).items()}
    return len(terms) > len({field for field, _ in terms})


def _listed(match: Match, student: Student) -> Unmatched:
    reason = (
        f"Rows that name different people would all count as {student.display_name}; "
        "correct the id, email or name in this one."
    )
    return Unmatched(match.submission.file, match.submission.row, reason, match.own_code)
