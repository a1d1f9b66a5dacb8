"""A sheet as its page shows it. Templates get only this, so they cannot show what is not due."""

from collections.abc import Mapping
from typing import NamedTuple

from grader import PartReport, Report, Verdict
from question_bank.blocks import Block
from question_bank.keys import outcomes_of, under_policy, worked_parts
from question_bank.labels import question_number
from question_bank.sheet import CalculatedPart, LinePart, Problem
from quizgen.printing.document import Task
from quizgen.printing.documents.own_line import with_own_line
from quizgen.printing.documents.sheets import sheets_document
from quizgen.web.answering.entry import Standing, latest_answers, marked
from quizgen.web.storage.works import Work
from quizgen.web.views.board import split_off_board
from quizgen.web.views.boxes import Box, box_for_task


class Note(NamedTuple):
    verdict: Verdict
    comment: str
    score: float | None = None


class PartShown(NamedTuple):
    label: str
    prompt: str
    marks: float
    blocks: tuple[Block, ...]
    box: Box
    note: Note | None
    correction: str = ""
    working: tuple[Block, ...] = ()


class ProblemShown(NamedTuple):
    title: str
    blocks: tuple[Block, ...]
    parts: list[PartShown]


def problems_shown(
    work: Work, standing: Standing, typed: Mapping[str, str], unreadable: Mapping[str, str]
) -> list[ProblemShown]:
    """`typed` fills the boxes. It may have been sent back, with advice on what was unreadable."""
    rules = work.assignment.rules
    (booklet,) = sheets_document(rules.quiz, [work.sheet]).booklets
    tasks = {item.label: item for item in booklet.items if isinstance(item, Task)}
    report = standing.report
    solutions = (report or marked(work, latest_answers(work))) if standing.shows_solutions else None
    notes = _notes(report, typed) if report else {}
    notes |= {label: Note(Verdict.UNREADABLE, advice) for label, advice in unreadable.items()}
    problems = []
    for problem in work.sheet.problems:
        blocks, board = problem.blocks, None
        if standing.is_open and any(isinstance(part, LinePart) for part in problem.parts):
            blocks, board = split_off_board(blocks)
        parts = [
            PartShown(
                part.label,
                part.prompt,
                rules.policy.marks_for(part.label, part.marks),
                part.blocks,
                box_for_task(
                    tasks[part.label],
                    typed.get(part.label, ""),
                    board if isinstance(part, LinePart) else None,
                ),
                notes.get(part.label),
            )
            for part in problem.parts
        ]
        shown = ProblemShown(f"{question_number(problem)}. {problem.title}", blocks, parts)
        if solutions:
            shown = _with_solutions(shown, under_policy(problem, rules.policy), solutions)
        problems.append(shown)
    return problems


def _notes(report: Report, typed: Mapping[str, str]) -> dict[str, Note]:
    """On the answers that are still in their boxes."""
    return {
        label: Note(part.verdict, _comment(part), part.score)
        for label, part in report.parts.items()
        if part.typed == typed.get(label, "")
    }


def _comment(part: PartReport) -> str:
    """Without what the note's heading says already."""
    return "" if part.verdict is Verdict.BLANK else part.finding.beyond_verdict


def _with_solutions(shown: ProblemShown, problem: Problem, report: Report) -> ProblemShown:
    workings = worked_parts(problem, outcomes_of(problem))
    parts = [
        each._replace(
            correction=report.parts[part.label].finding.correction,
            # For any other part, the key's words are addressed to the teacher.
            working=working if isinstance(part, CalculatedPart) else (),
        )
        for each, part, working in zip(shown.parts, problem.parts, workings, strict=True)
    ]
    return ProblemShown(shown.title, tuple(with_own_line(problem, report)), parts)
