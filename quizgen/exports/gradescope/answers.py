"""A student's answers from lines such as `1a = 0.9`. The grader reads what is after the label."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from question_bank.codes import LENGTH, tidy_code
from question_bank.errors import quoted
from question_bank.sheet import FormulaPart, ListPart, Part, Sheet, WrittenPart
from quizgen.classroom.responses.response_columns import PartFinder

# 1a, Q1a, 1(a), 1.a), or "1 a" if a sign follows.
_LABELLED = re.compile(
    r"[-*•#> ]*(?:(?:q|question|part)[ .]*)?\(?(\d{1,2})(?:\.?| ?\(|\.? \(?(?=[a-z] ?[=:)]))([a-z])"
    r"(?=[ =:,;).*]|$)\**(?:\)|\.(?= |$))?\** ?([=:]=?|[,;]|->|→)?\** ?(.*)",
    re.IGNORECASE,
)
_NAMED = re.compile(r"([^=:]+)[=:] ?(.*)")
_NEXT_ON_LINE = re.compile(r"[,;]? (?=\d{1,2}[a-z] ?[=:])", re.IGNORECASE)
_CODE = re.compile(r"(?:sheet[ _]code|sheet|code)\b[ =:,;]*(.*)", re.IGNORECASE)
_DASH = re.compile(r"[-–—] (.*)")


class Typed(NamedTuple):
    answers: dict[str, str]  # by label
    doubts: dict[str, str]  # by label, why what was typed for a part cannot be marked
    unread: list[str]  # lines that are no part's answer


class _Entry(NamedTuple):
    part: Part
    has_sign: bool  # such as = after the label
    lines: list[str]


def codes_given(lines: Iterable[str]) -> list[str]:
    found = (_CODE.fullmatch(line) for line in _tidied(lines))
    codes = (tidy_code(match[1]) for match in found if match)
    return [code for code in dict.fromkeys(codes) if 0 < len(code) <= LENGTH + 2]


def read_answers(files: Sequence[Sequence[str]], sheet: Sheet) -> Typed:
    """From the lines of each file that was submitted."""
    typed = Typed({}, {}, [])
    for lines in files:
        entries = list(_entries(lines, sheet, typed.unread))
        dashed = [not e.has_sign and bool(_DASH.match(e.lines[0])) for e in entries if e.lines[0]]
        for part, has_sign, (first, *rest) in entries:
            label = part.label
            if not has_sign and (dash := _DASH.match(first)):
                if len(dashed) > 2 and all(dashed):
                    first = dash[1]
                else:
                    typed.doubts[label] = (
                        f"The dash in {quoted(first)} may or may not be a minus sign. "
                        f"Write “{label} =” and then your answer."
                    )
            answer = "\n".join(filter(None, (first, *rest)))
            if answer and isinstance(part, FormulaPart) and has_sign:
                answer = "=" + answer.removeprefix("=")
            if answer and (earlier := typed.answers.setdefault(label, answer)) != answer:
                typed.doubts[label] = (
                    f"There are two answers, {quoted(earlier)} and {quoted(answer)}. Keep one."
                )
    for label in typed.doubts:
        typed.answers.pop(label, None)
    return typed


def _entries(lines: Sequence[str], sheet: Sheet, unread: list[str]) -> Iterator[_Entry]:
    parts, finder = {part.label: part for part in sheet.parts}, PartFinder(sheet.parts)
    entry = None
    for line in _tidied(lines):
        labelled, named = _LABELLED.fullmatch(line), _NAMED.fullmatch(line)
        is_code = bool(codes_given([line]))
        if labelled and (part := parts.get(f"{int(labelled[1])}{labelled[2].lower()}")):
            yield (entry := _Entry(part, bool(labelled[3]), [labelled[4]]))
        elif entry and line and not (labelled or is_code) and _runs_on(entry, bool(named)):
            entry.lines.append(line)
        elif named and (label := finder.label(named[1])):
            yield (entry := _Entry(parts[label], True, [named[2]]))
        elif line or (entry and any(entry.lines) and not isinstance(entry.part, WrittenPart)):
            entry = None
            unread += [line] if line and not is_code else []


def _runs_on(entry: _Entry, is_named: bool) -> bool:
    """Whether a line with no label belongs to the answer above it."""
    if isinstance(entry.part, WrittenPart) or not any(entry.lines):
        return True
    return isinstance(entry.part, ListPart) and not is_named


def _tidied(lines: Iterable[str]) -> Iterator[str]:
    for line in lines:
        # Not NFKC throughout, which would make 10² into 102.
        plain = (
            unicodedata.normalize("NFKC", c) if unicodedata.east_asian_width(c) == "F" else c
            for c in line
            if c.isprintable() or c.isspace()
        )
        tidy = " ".join("".join(plain).split())
        yield from _NEXT_ON_LINE.split(tidy) if _LABELLED.match(tidy) else [tidy]
