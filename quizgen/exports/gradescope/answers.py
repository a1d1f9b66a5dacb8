"""A student's answers from lines such as `1a = 0.9`. The grader reads what is after the label."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from question_bank.codes import LENGTH, is_valid_code, tidy_code
from question_bank.errors import quoted
from question_bank.sheet import (
    CalculatedPart,
    FormulaPart,
    LinePart,
    ListPart,
    Part,
    Sheet,
    WrittenPart,
)
from question_bank.words import visible
from quizgen.classroom.responses.response_columns import PartFinder

# 1a, Q1a, 1(a), 1.a), or "1 a" if a sign follows.
_LABELLED = re.compile(
    r"[-*•#> ]*(?:(?:q|question|part)[ .]*)?\(?(\d{1,2})(?:\.?| ?\(|\.? \(?(?=[a-z] ?[=:)]))([a-z])"
    r"(?=[ =:,;).*]|$)\**(?:\)|\.(?= |$))?\** ?([=:]=?|[,;]|->|→)?\** ?(.*)",
    re.IGNORECASE,
)
_NAMED = re.compile(r"([^=:]+)[=:] ?(.*)")
_NEXT_ON_LINE = re.compile(r"(?:[,;] ?| )(?=\d{1,2}[a-z] ?[=:])", re.IGNORECASE)
_CODE = re.compile(r"(?:sheet[ _]code|sheet|code)\b ?([=:])?[ =:,;]*(.*)", re.IGNORECASE)
_MARKS = re.compile(r"^ ?\[[\d.]+\]")
_DASH = re.compile(r"^[-–—] ")
_FEWEST_DASHES = 3  # if this many answers all have one after the label, it is not a minus sign


class Typed(NamedTuple):
    answers: dict[str, str]  # by label
    doubts: dict[str, str]  # by label, why what was typed for a part cannot be marked
    unread: list[str]  # lines that are no part's answer


class _Entry(NamedTuple):
    part: Part
    has_sign: bool  # such as = after the label
    lines: list[str]

    @property
    def is_written(self) -> bool:
        return isinstance(self.part, WrittenPart)

    @property
    def is_dashed(self) -> bool:
        return not self.has_sign and bool(_DASH.match(self.lines[0]))

    @property
    def answer(self) -> str:
        text = "\n".join(filter(None, self.lines))
        if text and self.has_sign and isinstance(self.part, FormulaPart):
            return "=" + text.removeprefix("=")
        return _DASH.sub("", text) if self.is_dashed else text


def codes_given(lines: Iterable[str]) -> list[str]:
    """Those that could be a sheet's or, failing that, those that are mistyped."""
    codes = list(dict.fromkeys(filter(None, map(_code_on, _tidied(lines)))))
    return [code for code in codes if is_valid_code(code)] or codes


def _code_on(line: str) -> str:
    """Nothing for “Sheet 1”, or for a sentence that happens to start with “Code”."""
    if not (found := _CODE.fullmatch(line)):
        return ""
    has_sign, code = found[1], tidy_code(found[2])
    if is_valid_code(first_word := tidy_code(found[2].partition(" ")[0])):
        return first_word
    return code if is_valid_code(code) or (has_sign and len(code) <= LENGTH + 2) else ""


def read_answers(files: Sequence[Sequence[str]], sheet: Sheet) -> Typed:
    """From the lines of each file that was submitted."""
    typed = Typed({}, {}, [])
    for lines in files:
        entries = _entries(lines, sheet, typed.unread)
        dashed = [entry.is_dashed for entry in entries if entry.lines[0]]
        is_a_habit = len(dashed) >= _FEWEST_DASHES and all(dashed)
        for entry in entries:
            label, answer = entry.part.label, entry.answer
            if (
                entry.is_dashed
                and not is_a_habit
                and isinstance(entry.part, CalculatedPart | LinePart)
            ):
                typed.doubts[label] = (
                    f"The dash in {quoted(entry.lines[0])} may or may not be a minus sign. "
                    f"Write “{label} =” and then your answer."
                )
            elif answer and (earlier := typed.answers.setdefault(label, answer)) != answer:
                typed.doubts[label] = (
                    f"There are two answers, {quoted(earlier)} and {quoted(answer)}. Keep one."
                )
    for label in typed.doubts:
        typed.answers.pop(label, None)
    return typed


def _entries(lines: Sequence[str], sheet: Sheet, unread: list[str]) -> list[_Entry]:
    parts, finder = {part.label: part for part in sheet.parts}, PartFinder(sheet.parts)
    entries: list[_Entry] = []
    last = None  # the entry that a line with no label may belong to
    for line in _one_answer_each(_tidied(lines), parts):
        if not line:
            last = last if last and (last.is_written or not any(last.lines)) else None
        elif entry := _labelled(line, parts):
            entries.append(last := _less_the_question(entry))
            # What follows a copied question may be its options, or its note on precision.
            last = last if last == entry or last.is_written else None
        elif _code_on(line):
            last = None
        elif not (last and last.is_written) and (entry := _named(line, parts, finder)):
            entries.append(last := entry)
        elif last and _runs_on(last, line):
            last.lines.append(line)
        else:
            last = None
            unread.append(line)
    return entries


def _labelled(line: str, parts: Mapping[str, Part]) -> _Entry | None:
    found = _LABELLED.fullmatch(line)
    if found and (part := parts.get(f"{int(found[1])}{found[2].lower()}")):
        return _Entry(part, bool(found[3]), [found[4]])
    return None


def _named(line: str, parts: Mapping[str, Part], finder: PartFinder) -> _Entry | None:
    found = _NAMED.fullmatch(line)
    if found and (label := finder.label(found[1])):
        return _Entry(parts[label], True, [found[2]])
    return None


def _less_the_question(entry: _Entry) -> _Entry:
    """Students copy the question out, or hand in the sheet itself."""
    (text,), (question,) = entry.lines, _tidied([entry.part.prompt])
    if not (question and text.startswith(question)):
        return entry
    return entry._replace(lines=[_MARKS.sub("", text.removeprefix(question)).strip()])


def _runs_on(entry: _Entry, line: str) -> bool:
    """Whether a line with no part's label belongs to the answer above it."""
    if (stray := _LABELLED.fullmatch(line)) and stray[3]:
        return False  # as “1z = 7” is meant for another part, whereas “2x + 3” is not
    if entry.is_written or not any(entry.lines):
        return True
    if line.startswith(("=", "≈")):
        return isinstance(entry.part, CalculatedPart)
    return isinstance(entry.part, ListPart) and not (line[0].isalpha() or _NAMED.fullmatch(line))


def _one_answer_each(lines: Iterable[str], parts: Mapping[str, Part]) -> Iterator[str]:
    """Several answers may share a line, but a written one may mention another part."""
    for line in lines:
        entry = _labelled(line, parts)
        yield from _NEXT_ON_LINE.split(line) if entry and not entry.is_written else [line]


def _tidied(lines: Iterable[str]) -> Iterator[str]:
    for line in lines:
        # Not NFKC throughout, which would make 10² into 102.
        plain = (
            unicodedata.normalize("NFKC", c) if unicodedata.east_asian_width(c) == "F" else c
            for c in visible(line)
        )
        yield " ".join("".join(plain).split())
