"""How a class did: the spread of scores, each part and outcome, and the commonest mistakes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from grader import Verdict
from question_bank.formulas.compiled import MISTAKES
from question_bank.labels import in_quiz_order
from question_bank.outcomes_taught import LearningOutcome, learning_outcome
from question_bank.sheet import ChoicePart, Part
from question_bank.words import capitalised
from quizgen.classroom.marking.results import Result

_MOST_BARS = 13


@dataclass
class Tally:
    """Over the answers that have been marked, in parts that count."""

    earned: float = 0
    available: float = 0
    answers: int = 0
    blanks: int = 0
    topics: set[str] = field(default_factory=set)
    name: str = ""

    @property
    def share(self) -> float:
        return self.earned / self.available


@dataclass
class CommonMistake:
    description: str
    advice: str
    labels: set[str] = field(default_factory=set)
    names: dict[str, str] = field(default_factory=dict)  # by the student's key


def tallies(marked: Sequence[Result]) -> tuple[dict[str, Tally], dict[LearningOutcome, Tally]]:
    """By label, and by learning outcome."""
    by_label: dict[str, Tally] = {}
    by_outcome: dict[LearningOutcome, Tally] = {}
    for result in marked:
        waiting = result.unmarked
        for problem in result.sheet.problems:
            for part in problem.parts:
                report = result.report.parts[part.label]
                if not report.out_of or part.label in waiting:
                    continue
                is_blank = report.verdict is Verdict.BLANK and part.label not in result.awards
                for tally in (
                    by_label.setdefault(part.label, Tally(name=part.name)),
                    by_outcome.setdefault(learning_outcome(problem, part), Tally()),
                ):
                    tally.earned += report.score
                    tally.available += report.out_of
                    tally.answers += 1
                    tally.blanks += is_blank
                    tally.topics.add(part.topic)
    labels = sorted(by_label, key=in_quiz_order)
    return {label: by_label[label] for label in labels}, {
        outcome: by_outcome[outcome] for outcome in LearningOutcome if outcome in by_outcome
    }


def commonest_mistakes(marked: Sequence[Result]) -> list[CommonMistake]:
    """A student counts once for a mistake, however many parts it spoils."""
    found: dict[str, CommonMistake] = {}
    for result in marked:
        mistakes = result.mistakes
        for part in (part for part in result.sheet.parts if part.label in mistakes):
            mistake = mistakes[part.label]
            if mistake not in found:
                found[mistake] = _described(mistake, part)
            found[mistake].labels.add(part.label)
            found[mistake].names[result.key] = result.name
    return sorted(found.values(), key=lambda each: -len(each.names))


def _described(mistake: str, part: Part) -> CommonMistake:
    if known := MISTAKES.get(mistake):
        return CommonMistake(capitalised(known.action), known.advice)
    options = part.options if isinstance(part, ChoicePart) else ()
    if option := next((option for option in options if option.misconception == mistake), None):
        return CommonMistake(f"Choosing an answer like “{option.text}”", option.feedback)
    return CommonMistake(mistake.replace("-", " ").capitalize(), "")


def distribution(marked: Sequence[Result]) -> tuple[str, dict[str, int]]:
    """What the scores are counted by, and the count in each band."""
    reports = [result.report for result in marked if result.report.out_of]
    totals = {report.out_of for report in reports}
    if len(totals) == 1 and (total := min(totals)) < _MOST_BARS and total == int(total):
        counts = Counter(int(report.score) for report in reports)
        is_whole = all(report.score == int(report.score) for report in reports)
        title = f"Mark out of {total:g}" + ("" if is_whole else ", rounded down")
        return title, {str(mark): counts[mark] for mark in range(int(total) + 1)}
    counts = Counter(min(int(round(10 * r.score / r.out_of, 6)), 9) for r in reports)
    return "Score (per cent)", {f"{10 * band}+": counts[band] for band in range(10)}
