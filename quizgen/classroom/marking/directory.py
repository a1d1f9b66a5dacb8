"""An assignment's sheets, looked up by code or by whom they were made for."""

import re
from collections.abc import Sequence
from functools import cached_property

from question_bank.sheet import Sheet
from question_bank.student import Student, comparable
from quizgen.classroom.marking.spelling import NearWords, bare


def search_terms(student: Student) -> dict[str, str]:
    """A student's id, email and name, less what spreadsheets and platforms do to them."""
    terms = student.identifiers
    if "id" in terms:
        terms["id"] = terms["id"].lstrip("0") or "0"
    if "name" in terms:
        terms["name"] = " ".join(sorted(name_words(terms["name"]))) or terms["name"]
    return terms


def name_words(name: str) -> list[str]:
    return re.sub(r"[,.‐–-]", " ", re.sub(r"['’`]", "", comparable(name))).split()


def are_strangers(one: Student | None, other: Student | None) -> bool:
    """Whether both have a name, and the names have no word in common."""
    ours, theirs = (
        set(map(bare, name_words(who.name))) if who and who.name else set() for who in (one, other)
    )
    return bool(ours and theirs) and ours.isdisjoint(theirs)


def describe(sheet: Sheet) -> str:
    if sheet.student:
        return f"{sheet.student.display_name} (sheet {sheet.code})"
    return f"sheet {sheet.code}"


class Directory:
    def __init__(self, sheets: Sequence[Sheet]) -> None:
        self.by_code = {sheet.code: sheet for sheet in sheets}
        self._students = {sheet.code: sheet.student for sheet in sheets if sheet.student}
        self._holders: dict[tuple[str, str], set[str]] = {}
        self._exact_holders: dict[tuple[str, str], set[str]] = {}
        for code, student in self._students.items():
            for term in search_terms(student).items():
                self._holders.setdefault(term, set()).add(code)
            for term in student.identifiers.items():
                self._exact_holders.setdefault(term, set()).add(code)

    def holders(self, student: Student) -> dict[str, set[str]]:
        """For each of id, email and name that is on the roster, the codes of those who have it."""
        exact = student.identifiers
        found = {
            field: self._exact_holders.get((field, exact[field]))
            or self._holders.get((field, term))
            for field, term in search_terms(student).items()
        }
        return {field: codes for field, codes in found.items() if codes}

    def near_codes(self, typed: str) -> set[str]:
        return self._near_codes.nearest(typed)

    def near_students(self, student: Student) -> set[str]:
        """The codes of those whose email, name or id is nearly this one's."""
        for text in _spellings(student):
            if codes := self._near_students.nearest(text):
                return codes
        sharing = (self._by_name_word.get(word, set()) for word in name_words(student.name or ""))
        return min(filter(None, sharing), key=len, default=set())

    @cached_property
    def _near_codes(self) -> NearWords[str]:
        return NearWords((code, code) for code in self.by_code)

    @cached_property
    def _near_students(self) -> NearWords[str]:
        students = self._students.items()
        return NearWords((text, code) for code, who in students for text in _spellings(who))

    @cached_property
    def _by_name_word(self) -> dict[str, set[str]]:
        index: dict[str, set[str]] = {}
        for code, student in self._students.items():
            for word in name_words(student.name or ""):
                index.setdefault(word, set()).add(code)
        return index


def _spellings(student: Student) -> list[str]:
    mailbox = (student.email or "").partition("@")[0]
    return [text for text in (student.name, mailbox, student.id) if text]
