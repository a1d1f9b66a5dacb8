"""Looking people up by id, email or name, wherever they are listed."""

import re
from collections.abc import Callable, Iterable
from enum import Enum, auto
from functools import cached_property
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from question_bank.student import Student, comparable
from quizgen.classroom.matching.spelling import NearWords, are_near, bare

Key = TypeVar("Key")
Term: TypeAlias = tuple[str, str]  # "id", "email" or "name", and its value


class Fit(Enum):
    ONE = auto()
    NOBODY = auto()
    SEVERAL = auto()  # all that was given is true of more than one person
    CONFLICT = auto()  # the id, email and name are different people's
    STRANGER = auto()  # only the id fits, and its holder has a wholly different name


class Lookup(NamedTuple, Generic[Key]):
    fit: Fit
    candidates: set[Key]
    holders: dict[str, set[Key]]


class PeopleIndex(Generic[Key]):
    """A key may be given more than once, for someone with several ids or emails."""

    def __init__(self, people: Iterable[tuple[Key, Student]], ignores_zeros: bool = True) -> None:
        self._people, self._ignores_zeros = list(people), ignores_zeros
        self._named = {key: person for key, person in self._people if person.name}

    def holders(self, student: Student) -> dict[str, set[Key]]:
        """Who has each of the id, email and name: as written or, failing that, more loosely."""
        found = {}
        for field, value in _exact_terms(student).items():
            keys = self._by_exact_term.get((field, value))
            if not keys and (field == "name" or (field == "id" and self._ignores_zeros)):
                keys = self._by_search_term.get((field, search_terms(student)[field]))
            if keys:
                found[field] = keys
        return found

    def look_up(self, student: Student) -> Lookup[Key]:
        if not (holders := self.holders(student)):
            return Lookup(Fit.NOBODY, set(), holders)
        fewest, *others = sorted(holders.values(), key=len)
        agreed = fewest.intersection(*others) if others else fewest
        if len(agreed) != 1:
            return Lookup(Fit.SEVERAL if agreed else Fit.CONFLICT, agreed, holders)
        # A mistyped id, or a platform's own number, is easily another student's.
        is_doubtful = holders.keys() == {"id"} and self._is_stranger(student, *agreed)
        return Lookup(Fit.STRANGER if is_doubtful else Fit.ONE, agreed, holders)

    def near(self, student: Student) -> set[Key]:
        """Those whose name, email or id is nearly this one's."""
        for text in _spellings(student):
            if keys := self._near_spellings.nearest(text):
                return keys
        sharing = (self._by_name_word.get(term) for term in _word_terms(student))
        return min(filter(None, sharing), key=len, default=set())

    def _is_stranger(self, student: Student, key: Key) -> bool:
        holder = self._named.get(key, Student())
        is_misspelt = are_near(student.name or "", holder.name or "")
        return are_strangers(student, holder) and not is_misspelt

    def _index(self, terms: Callable[[Student], Iterable[Term]]) -> dict[Term, set[Key]]:
        index: dict[Term, set[Key]] = {}
        for key, person in self._people:
            for term in terms(person):
                index.setdefault(term, set()).add(key)
        return index

    @cached_property
    def _by_exact_term(self) -> dict[Term, set[Key]]:
        return self._index(lambda person: _exact_terms(person).items())

    @cached_property
    def _by_search_term(self) -> dict[Term, set[Key]]:
        return self._index(lambda person: search_terms(person).items())

    @cached_property
    def _by_name_word(self) -> dict[Term, set[Key]]:
        return self._index(_word_terms)

    @cached_property
    def _near_spellings(self) -> NearWords[Key]:
        return NearWords((text, key) for key, who in self._people for text in _spellings(who))


def search_terms(student: Student) -> dict[str, str]:
    """A student's id, email and name, less what spreadsheets and platforms do to them."""
    terms = student.identifiers
    if "id" in terms:
        terms["id"] = terms["id"].lstrip("0") or "0"
    if "name" in terms:
        terms["name"] = " ".join(sorted(_name_words(student))) or terms["name"]
    return terms


def are_strangers(one: Student | None, other: Student | None) -> bool:
    """Whether both have a name, and the names have no word in common."""
    ours, theirs = (set(map(bare, _name_words(who or Student()))) for who in (one, other))
    return bool(ours and theirs) and ours.isdisjoint(theirs)


def _exact_terms(student: Student) -> dict[str, str]:
    """Here "Li, Wei" is "Wei Li", who may be in the same class as "Li Wei"."""
    terms = student.identifiers
    if "," in terms.get("name", ""):
        last, _, first = terms["name"].partition(",")
        terms["name"] = comparable(f"{first} {last}")
    return terms


def _name_words(student: Student) -> list[str]:
    without_apostrophes = re.sub(r"['’`]", "", comparable(student.name or ""))
    return re.sub(r"[,.‐–-]", " ", without_apostrophes).split()


def _word_terms(student: Student) -> list[Term]:
    return [("name", word) for word in _name_words(student)]


def _spellings(student: Student) -> list[str]:
    mailbox = (student.email or "").partition("@")[0]
    return [text for text in (student.name, mailbox, student.id) if text]
