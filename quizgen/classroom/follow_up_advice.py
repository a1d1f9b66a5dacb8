"""What a follow-up sheet says about last time. It never gives an answer."""

from collections.abc import Sequence

from grader.report import PartReport, Verdict
from question_bank.formulas.mistakes import MISTAKES
from question_bank.formulas.quantities import QUANTITIES
from question_bank.formulas.targets import target
from question_bank.sheet import CalculatedPart, ChoicePart, Part

_MOST_LINES = 2
_WHAT_HAPPENED = {
    Verdict.BLANK: "had no answer",
    Verdict.UNREADABLE: "could not be read",
    Verdict.IMPRECISE: "was close, but not close enough",
}


def advice(missed: Sequence[tuple[Part, PartReport]]) -> list[str]:
    """A line or two on the parts of one problem that lost marks, known mistakes first."""
    lines: dict[str, str] = {}
    for part, report in sorted(missed, key=lambda miss: miss[1].mistake is None):
        happened, tip = _diagnosis(part, report)
        line = f"Last time, {part.label} ({part.topic}) {happened}. {tip}"
        lines.setdefault(report.mistake or tip, line.strip())
    return list(lines.values())[:_MOST_LINES]


def _diagnosis(part: Part, report: PartReport) -> tuple[str, str]:
    if isinstance(part, ChoicePart) and report.verdict is Verdict.WRONG:
        chosen = part.lettered[report.finding.read_as[0]]
        return f"had the answer “{chosen.text.removesuffix('.')}”", chosen.feedback
    if mistake := MISTAKES.get(report.mistake or ""):
        return f"had the answer that comes from {mistake.action}", mistake.advice
    happened = _WHAT_HAPPENED.get(report.verdict, "lost marks")
    if not isinstance(part, CalculatedPart):
        return happened, "Read the question closely, and have another go."
    if report.verdict is Verdict.IMPRECISE:
        return happened, "Give as many digits as the question asks for."
    if report.verdict is Verdict.UNREADABLE:
        return happened, "Put just your final answer in the box."
    return happened, QUANTITIES[target(part.expected[0].name).quantity].nudge
