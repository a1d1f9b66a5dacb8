"""`quizgen follow-up`"""

from pathlib import Path
from typing import Annotated

import typer

from question_bank.words import counted
from quizgen.commands import print_options


def run(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="An assignment that is marked.")],
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The new folder; DIR-follow-up if not given.")
    ] = None,
    formats: print_options.Formats = "pdf",
    each: print_options.Each = False,
    paper: print_options.Paper = "a4",
) -> None:
    """Make each student a new sheet on the parts that they missed."""
    from quizgen import assignment as saved
    from quizgen.classroom.answer_entry.files import write_answer_entry
    from quizgen.classroom.follow_up.sheets import follow_up
    from quizgen.classroom.marking.class_marking import load_results
    from quizgen.files.locking import locked
    from quizgen.printing.document import Layout
    from quizgen.printing.folders.assignment import print_assignment

    wanted = print_options.read_formats(formats)
    folder = saved.folder_of(folder)
    results = load_results(folder)
    named = folder if folder.name not in ("", "..") else folder.resolve()
    out = out or named.with_name(f"{named.name}-follow-up")
    written: list[Path] = []
    with locked(out):
        made = follow_up(results, out)
        quiz, sheets = made.assignment.quiz, made.assignment.sheets
        if sheets:
            saved.save(made.assignment, out)
        if sheets and wanted:
            written += print_assignment(quiz, sheets, out, Layout(paper), each, wanted)
            written += write_answer_entry(made.assignment, out)
    summary = print_options.summary(len(sheets), len(sheets) - made.added, out, written)
    print(summary if sheets else "Nobody has lost marks, so there is nothing to follow up.")
    for reason, names in (
        ("full marks", made.full_marks),
        ("nothing handed in", made.missing),
        ("still to be marked", made.waiting),
    ):
        if names:
            print(f"No sheet ({reason}): {'; '.join(names)}")
    if count := len(results.unmatched):
        print(f"No sheet for {counted(count, 'unmatched row')}; quizgen grade says why.")
