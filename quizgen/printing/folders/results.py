"""Printing a marked class: each student's feedback, and the teacher's report, by section."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from question_bank.errors import quoted
from question_bank.quiz import Quiz
from question_bank.student import Student
from quizgen.classroom.marking.results import Result, Results
from quizgen.classroom.marking.results_folder import FEEDBACK, ResultsFolder
from quizgen.files.names import file_stem
from quizgen.printing.document import Document, Layout
from quizgen.printing.documents.class_report import report_document
from quizgen.printing.documents.feedback import feedback_document
from quizgen.printing.folders.splitting import batches, by_section, section_suffixes, told_apart
from quizgen.printing.folders.typesetting import print_documents, with_ending
from quizgen.printing.terminal.progress import tracked

# Typst holds a whole document in memory, so a very large class is printed in several files.
_PARTS_A_FILE = 500


class _Job(NamedTuple):
    stem: Path
    compose: Callable[[], Document]
    is_for_printing: bool = False  # so it holds many students, and is never a page to send


def print_results(
    results: Results,
    folder: ResultsFolder,
    layout: Layout,
    formats: Sequence[str],
    only: Result | None = None,
) -> list[Path]:
    """Print everything, or else `only` one student's feedback."""
    quiz = replace(results.assignment.quiz, marking=results.policy)
    stems = told_apart(map(_own_stem, results.marked))
    jobs = [
        _Job(folder.path / FEEDBACK / stem, partial(feedback_document, quiz, [result]))
        for result, stem in zip(results.marked, stems, strict=True)
        if only is None or result is only
    ]
    # Last, or the progress bar would take every job to be as long as these.
    jobs += () if only else _class_jobs(quiz, results, folder.path)
    missing = _missing_characters(results, folder) if "pdf" in formats else ""
    wanted = {
        name: [job for job in jobs if name != "html" or not job.is_for_printing] for name in formats
    }
    written = [with_ending(job.stem, name) for name in wanted for job in wanted[name]]
    folder.claim(written)
    try:
        for name in wanted:
            documents = _documents(wanted[name], name, missing if name == "pdf" else "")
            print_documents(documents, layout, [name])
    finally:
        folder.record(written)
    if not only:
        folder.remove_pages_except(set(written))
    return written


def _documents(jobs: Sequence[_Job], name: str, missing: str) -> Iterator[tuple[Path, Document]]:
    for job in tracked(jobs, f"Writing {name.upper()}"):
        document = job.compose()
        if missing:
            from quizgen.printing.formats.stand_ins import with_stand_ins

            document = with_stand_ins(document, missing)
        yield job.stem, document


def _own_stem(result: Result) -> str:
    name = result.student.display_name if result.student else f"row {result.submission.row}"
    return file_stem(name, result.sheet.code)


def _class_jobs(quiz: Quiz, results: Results, folder: Path) -> Iterator[_Job]:
    sections = by_section(results.marked, lambda result: result.student)
    missing = by_section(results.missing, lambda sheet: sheet.student)
    yield _Job(
        folder / "report", partial(report_document, quiz.title, results.marked, results.missing)
    )
    for section, suffix in section_suffixes(sections).items():
        marked = sections[section]
        if section and len(sections.keys() | missing.keys()) > 1:
            title, absent = f"{quiz.title} ({section})", missing.get(section, [])
            yield _Job(folder / f"report{suffix}", partial(report_document, title, marked, absent))
        for part, batch in batches(marked, len(marked[0].report.parts), _PARTS_A_FILE):
            stem = folder / f"{FEEDBACK}-to-print{suffix}{part}"
            yield _Job(stem, partial(feedback_document, quiz, batch), is_for_printing=True)


def _missing_characters(results: Results, folder: ResultsFolder) -> str:
    from quizgen.printing.formats.stand_ins import STAND_IN, missing_characters

    texts = [sheet.student.display_name for sheet in results.missing if sheet.student]
    for result in results.marked:
        who = result.student or Student()
        texts += (result.name, who.id or "", who.section or "", *result.submission.answers.values())
        texts += (award.reason for award in result.awards.values())
    if missing := missing_characters(texts):
        folder.notes.append(
            f"No font on this computer has {quoted(missing, 10)}, so the PDFs show {STAND_IN} "
            "instead. The HTML pages are complete; for the PDFs, install a Noto font that has it."
        )
    return missing
