"""Marking the parts of a problem whose answers come from the formula graph."""

import re
from collections.abc import Mapping
from typing import TypeAlias

from grader import feedback
from grader.attempt import Answer, Attempt, Judged
from grader.judging import judge
from grader.reading import Unreadable, is_blank, read_equation, read_list, read_number
from grader.report import Finding, Ground, Verdict
from question_bank.formulas.arithmetic import Rows
from question_bank.formulas.compiled import QUANTITIES
from question_bank.formulas.graph import Bounds
from question_bank.formulas.targets import target
from question_bank.formulas.working import MAX_ROWS_SHOWN
from question_bank.numbers import MAX_DIGITS, ends_within, shortest
from question_bank.sheet import CalculatedPart, EquationPart, ListPart

# One way to read what was typed: an answer for each quantity that the part expects.
Reading: TypeAlias = tuple[Answer, ...]

_GRAPH_ORDER = {name: index for index, name in enumerate(QUANTITIES)}


def examine(attempt: Attempt, typed: Mapping[str, str]) -> dict[str, Finding]:
    """A finding for each part, by label. Parts are judged in the order that they build up."""
    parts = [part for part in attempt.problem.parts if isinstance(part, CalculatedPart)]
    findings: dict[str, Finding] = {}
    readings: dict[str, list[Reading]] = {}
    for part in parts:
        text = typed.get(part.label, "")
        if is_blank(text):
            findings[part.label] = _unanswered(part, Ground.BLANK, "No answer was given.", attempt)
            continue
        try:
            readings[part.label] = _readings(part, text, attempt)
            attempt.answers += readings[part.label][0]
        except Unreadable as why:
            findings[part.label] = _unanswered(part, Ground.UNREADABLE, str(why), attempt)
    for part in sorted((part for part in parts if part.label in readings), key=judging_order):
        findings[part.label] = _kindest(part, readings[part.label], attempt)
    return findings


def judging_order(part: CalculatedPart) -> tuple[int, int]:
    return _GRAPH_ORDER[target(part.expected[-1].name).quantity], len(part.expected)


def _readings(part: CalculatedPart, text: str, attempt: Attempt) -> list[Reading]:
    expected = part.expected
    numbers: list[tuple[Rows, ...]]
    if isinstance(part, EquationPart):
        lines = read_equation(text, x_name=attempt.problem.x_name)
        numbers = [((line.slope,), (line.intercept,)) for line in lines]
    elif isinstance(part, ListPart):
        numbers = [(values,) for values in read_list(text, len(expected[0].exact), unit=part.unit)]
    else:
        is_share = QUANTITIES[target(expected[0].name).quantity].bounds is Bounds.SHARE
        numbers = [((value,),) for value in read_number(text, unit=part.unit, share=is_share)]
    digits = len(re.sub(r"\D", "", text.rpartition("=")[2]).lstrip("0"))
    return [
        tuple(
            Answer(each, rows, part.is_precision_set, digits)
            for each, rows in zip(expected, values, strict=True)
        )
        for values in numbers
    ]


def _kindest(part: CalculatedPart, readings: list[Reading], attempt: Attempt) -> Finding:
    earlier = attempt.judged
    tried = []
    for reading in readings:
        attempt.judged = list(earlier)
        for answer in reading:
            attempt.judged.append(judge(answer, attempt))
        tried.append(attempt.judged)
    best = min(tried, key=lambda judged: _badness(_worst(judged[len(earlier) :])))
    own = best[len(earlier) :]
    worst = _worst(own)
    attempt.judged = best[: best.index(worst)]
    comment, correction = (
        feedback.comment(worst, part, attempt),
        feedback.correction(worst, attempt),
    )
    attempt.judged = best
    read_as = tuple(
        shortest(value) if ends_within(value, MAX_DIGITS) else str(value)
        for judged in own
        for value in judged.answer.values[:MAX_ROWS_SHOWN]
    )
    return Finding(
        worst.ground, comment, correction, worst.mistake.id if worst.mistake else None, read_as
    )


def _worst(own: list[Judged]) -> Judged:
    return max(own, key=lambda judged: judged.verdict.rank)


def _badness(judged: Judged) -> tuple[int, bool]:
    return judged.verdict.rank, judged.verdict is Verdict.WRONG and not judged.mistake


def _unanswered(part: CalculatedPart, ground: Ground, comment: str, attempt: Attempt) -> Finding:
    steps = (feedback.right_step(target(each.name), attempt) for each in part.expected)
    return Finding(ground, comment, f"Here {' and '.join(steps)}.")
