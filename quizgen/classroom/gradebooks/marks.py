"""Which of a class's marks are ready for the gradebook."""

from pathlib import Path

from msgspec.structs import replace

from question_bank.errors import InputError
from quizgen.classroom.gradebooks.filling import FilledGradebook, Mark, fill_gradebook
from quizgen.classroom.marking.results import Results


def gradebook_for(
    results: Results, download: Path, column: str | None, maximum: float | None
) -> FilledGradebook:
    marks, notes = [], []
    for result in results.marked:
        if not result.is_final:
            notes.append(f"Left out {result.name}, whose mark is not final.")
        elif result.student is None:
            notes.append(f"Left out {result.name}, which names nobody.")
        else:
            marks.append(Mark(result.student, result.report.score, result.report.out_of))
    if notes and not marks:
        raise InputError(
            f"No mark is ready for {download.name}: each is not final or names nobody. "
            "Run grade without --gradebook to see what is left to settle."
        )
    filled = fill_gradebook(download, results.assignment.quiz.title, marks, column, maximum)
    return replace(filled, notes=(*notes, *filled.notes))
