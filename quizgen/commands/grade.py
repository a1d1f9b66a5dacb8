"""`quizgen grade`"""

from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer

from question_bank.errors import InputError
from quizgen.commands import options, print_options

NEEDS_TEACHER = 1


def run(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="An assignment's folder.")],
    responses: Annotated[
        list[Path] | None,
        typer.Argument(help="Tables of answers. With none, those read before are marked again."),
    ] = None,
    student: Annotated[
        str | None,
        typer.Option(metavar="WHO", help="Explain the marks of this name, email, id or code."),
    ] = None,
    overrides: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Your own marks: student, part, mark, reason."),
    ] = None,
    policy: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Marks, tolerance and void parts, as TOML.")
    ] = None,
    repeats: Annotated[
        Literal["latest", "first", "best"] | None,
        typer.Option(case_sensitive=False, help="Which attempt counts; at first, the latest."),
    ] = None,
    dates: Annotated[
        Literal["day-first", "month-first"] | None,
        typer.Option(case_sensitive=False, help="How to read a time such as 3/4/2026."),
    ] = None,
    allow_swaps: Annotated[
        bool | None,
        typer.Option("--allow-swaps/--no-swaps", help="Accept work on another student's sheet."),
    ] = None,
    forget: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Drop what was read from this file.")
    ] = None,
    gradebook: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A gradebook download to make an upload for."),
    ] = None,
    column: Annotated[
        str | None, typer.Option(metavar="HEADING", help="The gradebook's column to fill.")
    ] = None,
    maximum: Annotated[
        float | None,
        typer.Option(metavar="N", help="What that column is out of, if it does not say."),
    ] = None,
    formats: print_options.Formats = "html,pdf",
    paper: print_options.Paper = "a4",
    single_sided: print_options.SingleSided = False,
    large_print: print_options.LargePrint = False,
    json: options.Json = False,
) -> None:
    """Mark a class, with feedback for each student and a report for you."""
    from quizgen import assignment as saved
    from quizgen.classroom.gradebooks.marks import gradebook_for
    from quizgen.classroom.marking.grade_json import graded_json
    from quizgen.classroom.marking.grading import grade
    from quizgen.classroom.marking.intake import Request
    from quizgen.classroom.marking.results_folder import FEEDBACK, ResultsFolder
    from quizgen.classroom.marking.student_finder import StudentFinder
    from quizgen.files.locking import locked
    from quizgen.printing.document import Layout
    from quizgen.printing.terminal.grade_summary import footer_text, summary_text
    from quizgen.printing.terminal.progress import tracked

    wanted = print_options.read_formats(formats)
    if not gradebook and (column is not None or maximum is not None):
        raise InputError("--column and --maximum are about a gradebook, so give --gradebook too.")
    folder = saved.folder_of(folder)
    request = Request(
        responses or (), overrides or (), forget or (), policy, repeats, dates, allow_swaps
    )
    assignment, layout = saved.load(folder), Layout(paper, single_sided, large_print)
    with locked(folder):
        graded = grade(assignment, folder, request, partial(tracked, description="Marking"))
        results, only = graded.results, None
        if student is not None:
            only = StudentFinder(results.marked, assignment.sheets).find(student)
        upload = gradebook and gradebook_for(results, gradebook, column, maximum)

        # Nothing above writes, so input that cannot be used leaves the results as they were.
        out = ResultsFolder(folder)
        written = out.save(graded)
        if upload:
            written.append(out.write(upload.file_name, upload.content))
            out.notes += upload.notes
        # Typesetting takes most of the time, and a gradebook is usually asked for after it.
        is_printed = upload and not only and out.has_pages_from(graded, (layout, wanted))
        if wanted and not (json or is_printed):
            from quizgen.printing.folders.results import print_results

            written += print_results(results, out, layout, wanted, only)
            if not only:
                out.record_pages_from(graded, (layout, wanted))
        out.finish(graded, written)
    if json:
        options.print_json(graded_json(graded, [only] if only else results.marked, out.notes))
    elif only:
        from quizgen.printing.terminal.regrade import regrade_text

        print(regrade_text(only, results.policy, graded.ledger.repeats))
        print("\n" + footer_text(graded, written, out.notes))
    else:
        shown = dict.fromkeys(p.parent if p.parent.name == FEEDBACK else p for p in written)
        print(summary_text(graded, list(shown), out.notes))
    raise typer.Exit(NEEDS_TEACHER if results.needs_teacher else 0)
