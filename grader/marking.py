"""The one marking function. Every interface comes through here."""

from collections.abc import Iterable, Mapping

from grader import calculated, choices, formulas, lines
from grader.attempt import Attempt
from grader.report import Finding, PartReport, Report
from question_bank.errors import InputError, did_you_mean, quoted
from question_bank.policy import Policy
from question_bank.sheet import (
    CalculatedPart,
    ChoicePart,
    FormulaPart,
    LinePart,
    Problem,
    Sheet,
    WrittenPart,
)


def mark(sheet: Sheet, answers: Mapping[str, str], policy: Policy | None = None) -> Report:
    """Mark a sheet's answers, given by label. A part that is left out is blank."""
    labels = [part.label for part in sheet.parts]
    for label in answers:
        if label not in labels:
            raise InputError(
                f"This sheet has no part {quoted(label)}.{did_you_mean(label, labels)}"
            )
    reports = (
        part for problem in sheet.problems for part in _mark_problem(problem, answers, policy)
    )
    return Report({report.label: report for report in reports})


def _mark_problem(
    problem: Problem, answers: Mapping[str, str], policy: Policy | None
) -> Iterable[PartReport]:
    policy = policy or Policy()
    findings = calculated.examine(Attempt(problem, policy), answers)
    for part in problem.parts:
        typed = answers.get(part.label, "")
        finding = (
            findings[part.label]
            if isinstance(part, CalculatedPart)
            else _examine(part, typed, problem)
        )
        out_of = policy.marks_for(part.label, part.marks)
        score = round(finding.ground.verdict.share(policy) * out_of, 6)
        yield PartReport(part.label, part.topic, typed, finding, score, out_of)


def _examine(
    part: ChoicePart | WrittenPart | LinePart | FormulaPart, typed: str, problem: Problem
) -> Finding:
    match part:
        case ChoicePart():
            return choices.examine(part, typed)
        case WrittenPart():
            return choices.examine_written(part, typed)
        case LinePart():
            return lines.examine(part, typed, problem)
        case FormulaPart():
            return formulas.examine(part, typed)
