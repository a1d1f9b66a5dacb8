"""What a follow-up sheet says about the last one. It never gives an answer."""

from collections.abc import Collection, Sequence

from grader.report import PartReport, Verdict
from question_bank.formulas.compiled import MISTAKES, QUANTITIES
from question_bank.formulas.targets import target
from question_bank.sheet import CalculatedPart, ChoicePart, Part, Problem

_MOST_LINES = 2
_WHAT_HAPPENED = {
    Verdict.BLANK: "you left out {part}",
    Verdict.UNREADABLE: "your answer to {part} could not be read",
    Verdict.IMPRECISE: "your answer to {part} was close, but not close enough",
}


def advice(problem: Problem, missed: Sequence[PartReport], by_hand: Collection[str]) -> list[str]:
    """A line or two on the parts of a problem that lost marks, known mistakes first."""
    parts = {part.label: part for part in problem.parts}
    lines: dict[str, str] = {}
    for report in sorted(missed, key=lambda report: report.mistake is None):
        happened, tip = _diagnosis(problem, parts[report.label], report, report.label in by_hand)
        opening = "Also," if lines else "On your last sheet,"
        lines.setdefault(report.mistake or tip, f"{opening} {happened}. {tip}")
    return list(lines.values())[:_MOST_LINES]


def _diagnosis(
    problem: Problem, part: Part, report: PartReport, is_by_hand: bool
) -> tuple[str, str]:
    named = f"{part.label} ({part.topic})"
    if isinstance(part, ChoicePart) and report.verdict is Verdict.WRONG:
        # The feedback is about the old options, so it is quoted and not offered as a tip.
        chosen = part.lettered[report.finding.read_as[0]]
        happened = f"you chose “{chosen.text.removesuffix('.')}” in {named}"
        return happened, f"The comment then was: “{chosen.feedback}”"
    if mistake := MISTAKES.get(report.mistake or ""):
        return f"your answer to {named} was what comes from {mistake.action}", mistake.advice
    # Work that was marked on paper has no typed answer, and was not left out.
    verdict = Verdict.WRONG if is_by_hand else report.verdict
    happened = _WHAT_HAPPENED.get(verdict, "you lost marks on {part}").format(part=named)
    return happened, _tip(problem, part, verdict)


def _tip(problem: Problem, part: Part, verdict: Verdict) -> str:
    if isinstance(part, CalculatedPart):
        if verdict is Verdict.IMPRECISE:
            return "Give as many digits as the question asks for."
        if verdict is Verdict.UNREADABLE:
            return "Put just your final answer in the box."
        if (quantity := target(part.expected[0].name).quantity) not in problem.given:
            return QUANTITIES[quantity].nudge
    return "Read the question closely, and have another go."
