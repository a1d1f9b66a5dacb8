"""The class's marks as a table, and the table of written answers that await a mark."""

from collections.abc import Iterator, Sequence

from question_bank.labels import in_quiz_order, parts_by_label
from question_bank.sheet import Sheet, WrittenPart
from question_bank.student import Student, comparable
from quizgen.classroom.marking.ledger import Override
from quizgen.classroom.marking.results import Result, Results
from quizgen.tables.rows import LONGEST_CELL
from quizgen.tables.writing import Cells


def marks_rows(results: Results) -> list[Cells]:
    """The roster's students in its order, with no score for one who is missing, then the rest."""
    labels = list(parts_by_label(results.assignment.sheets))
    rows = {result.key: _marked(result, labels) for result in results.marked}
    rows |= {sheet.code: (*_who(sheet.student, sheet), "missing") for sheet in results.missing}
    on_roster = [sheet.code for sheet in results.assignment.sheets if sheet.student]
    headings = (
        *("name", "email", "id", "section", "sheet", "status", "score", "out of", "per cent"),
        *(f"mark {label}" for label in labels),
        *("mistakes", "marked by hand", "read from"),
    )
    ordered = (rows[key] for key in dict.fromkeys((*on_roster, *rows)))
    return [headings, *((*row, *[""] * (len(headings) - len(row))) for row in ordered)]


def _who(student: Student | None, sheet: Sheet) -> Cells:
    who = student or Student()
    return who.name or "", who.email or "", who.id or "", who.section or "", sheet.code


def _marked(result: Result, labels: Sequence[str]) -> Cells:
    report, waiting = result.report, result.unmarked
    counted = {label: p for label, p in report.parts.items() if p.out_of and label not in waiting}
    return (
        *_who(result.student, result.sheet),
        "marked" if result.is_final else "not final",
        report.score,
        report.out_of,
        round(100 * report.score / report.out_of, 1) if report.out_of else "",
        *(counted[label].score if label in counted else "" for label in labels),
        "; ".join(f"{label} {mistake}" for label, mistake in result.mistakes.items()),
        " ".join(result.awards),
        result.submission.place,
    )


def to_mark_rows(marked: Sequence[Result], listed: Sequence[Override]) -> list[Cells]:
    """Written answers that no table lists yet, a part at a time. Empty if there are none."""
    seen = {(row.student, row.part, comparable(row.answer)) for row in listed}
    rows = [row for result in marked for row in _awaiting(result, seen)]
    rows.sort(key=lambda row: in_quiz_order(str(row[3])))
    headings = (
        "name",
        "email",
        "id",
        "part",
        "answer",
        "mark",
        "reason",
        "out of",
        "a full answer",
    )
    return [headings, *rows] if rows else []


def _awaiting(result: Result, seen: set[tuple[str, str, str]]) -> Iterator[Cells]:
    who = result.student or Student(result.submission.place)
    waiting = result.unmarked
    for part in (part for part in result.sheet.parts if part.label in waiting):
        marked = result.report.parts[part.label]
        answer = marked.typed[:LONGEST_CELL]
        if (who.id or who.email or who.name, part.label, comparable(answer)) not in seen:
            rubric = "\n".join(part.rubric) if isinstance(part, WrittenPart) else ""
            guide = f"{part.key}\n{rubric}".strip()
            yield *_who(who, result.sheet)[:3], part.label, answer, "", "", marked.out_of, guide
