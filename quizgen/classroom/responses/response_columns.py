"""Which columns of a responses file hold answers, marks awarded by hand, and times."""

import re
from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from question_bank.sheet import Part
from question_bank.student import comparable
from quizgen.tables.reading import heading_key

# Headings as heading_key gives them, the better first.
_TIME = (
    "completiontime completed submitted timestamp submittedat submissiontime datesubmitted "
    "marcatemporal horodateur zeitstempel beendet time date"
)
_STATUS = "status state"
_ATTEMPT = "attempt attemptnumber"

_CANVAS_NUMBER = re.compile(r"^\d+: (?=\S)|`\w+`")
_LABEL = re.compile(
    r"(?:(?:q|question|part|answer)[ ._:]*)?\(?(\d{1,2})[ ._-]?\(?([a-z])(?![^\W_])"
)
_MARK = re.compile(r"marks?(?: for)?[ _:-]*(.+)|(\w{2,3})[ _:(-]+(?:marks?|score|points)\)?")
_MICROSOFT_EXTRA = re.compile(r"(points|feedback) [-–] ")
_GOOGLE_EXTRA = re.compile(r"(.*) \[(.*)\]")


class ResponseColumns(Struct, frozen=True):
    answers: dict[str, list[int]]  # by label
    marks: dict[str, int]
    strays: list[int]  # headed by a label that the sheets do not have
    time: int | None
    status: int | None
    attempt: int | None
    is_quiz_form: bool


class PartFinder:
    """Finds the part that a heading is about: by its label or, failing that, by its name."""

    def __init__(self, parts: Sequence[Part]) -> None:
        self.labels = [part.label for part in parts]
        names = [(name, part.label) for part in parts for name in _names(part)]
        uses = Counter(name for name, _ in names)
        self._named = {name: label for name, label in names if uses[name] == 1}

    def label(self, text: str) -> str | None:
        label = _leading_label(_plain(text))
        return label if label in self.labels else self._named.get(heading_key(text))

    def columns(self, headings: Sequence[str]) -> ResponseColumns:
        texts = [_plain(heading) for heading in headings]
        titles = set(texts)
        labelled: dict[str, list[int]] = {}
        named: dict[str, list[int]] = {}
        marks: dict[str, int] = {}
        strays = []
        for column, text in enumerate(texts):
            if _is_platforms_own(text, titles):
                continue
            mark = _MARK.fullmatch(text)
            label = _leading_label(mark[1] or mark[2] if mark else text)
            if label in self.labels and mark:
                marks.setdefault(label, column)
            elif label in self.labels:
                labelled.setdefault(label, []).append(column)
            elif label:
                strays.append(column)
            elif label := self._named.get(heading_key(text)):
                named.setdefault(label, []).append(column)
        words = [heading_key(text) for text in texts]
        time, status, attempt = (_first(words, known) for known in (_TIME, _STATUS, _ATTEMPT))
        is_form = any(_is_platforms_own(text, titles) for text in texts)
        return ResponseColumns(named | labelled, marks, strays, time, status, attempt, is_form)


def _is_platforms_own(text: str, titles: set[str]) -> bool:
    """A form in quiz mode puts columns of its own scores and feedback beside each question."""
    google = _GOOGLE_EXTRA.fullmatch(text)
    is_google = google and (google[1] in titles or google[2] in ("score", "feedback"))
    return bool(is_google or _MICROSOFT_EXTRA.match(text))


def _names(part: Part) -> set[str]:
    names = {heading_key(part.name), heading_key(part.topic)}
    return names | {"r2"} if "rsquared" in names else names


def _plain(heading: str) -> str:
    return _CANVAS_NUMBER.sub("", comparable(heading[:2000])).strip()


def _leading_label(text: str) -> str | None:
    match = _LABEL.match(text)
    return f"{int(match[1])}{match[2]}" if match else None


def _first(words: list[str], known: str) -> int | None:
    return next((words.index(word) for word in known.split() if word in words), None)
