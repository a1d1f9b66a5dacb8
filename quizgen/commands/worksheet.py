"""`quizgen worksheet`"""

from pathlib import Path
from typing import Annotated

import typer

from question_bank.difficulty import Level, Scaffold
from quizgen import DEFAULT_QUIZ
from quizgen.commands import options, print_options


def run(
    quiz: Annotated[
        str | None,
        typer.Argument(help=f"A built-in quiz or a TOML file; {DEFAULT_QUIZ} if none is named."),
    ] = None,
    roster: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A class list: one sheet each.")
    ] = None,
    copies: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Sheets with no name.")
    ] = None,
    seed: Annotated[
        str | None, typer.Option(help="The same seed gives the same sheets. Keep it secret.")
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="The folder; named after the quiz if not given."),
    ] = None,
    formats: print_options.Formats = "pdf",
    scenario: Annotated[str | None, typer.Option(metavar="NAME", help="Use this scenario.")] = None,
    level: Annotated[Level | None, typer.Option(case_sensitive=False)] = None,
    scaffold: Annotated[
        Scaffold | None, typer.Option(case_sensitive=False, help="Help printed on the sheet.")
    ] = None,
    realistic: Annotated[
        bool, typer.Option("--realistic", help="Data that needs a calculator.")
    ] = False,
    each: print_options.Each = False,
    paper: print_options.Paper = "a4",
    single_sided: print_options.SingleSided = False,
    large_print: print_options.LargePrint = False,
    only: Annotated[
        str | None, typer.Option(metavar="CODE", help="Print this one sheet and its key again.")
    ] = None,
    url: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Print where `serve` takes answers, with a QR code."),
    ] = None,
    json: options.Json = False,
) -> None:
    """Make a different worksheet for every student, with keys."""
    from question_bank.drawing import bent_rule_notes
    from question_bank.quiz_file import Settings
    from quizgen import assignment as saved
    from quizgen import issuing
    from quizgen.addresses import site_address
    from quizgen.classroom.roster import read_roster
    from quizgen.files.locking import locked

    wanted = print_options.read_formats(formats)
    address = "" if url is None else site_address(url)
    folder = saved.folder_of(out) if out else Path(Path(quiz or DEFAULT_QUIZ).stem)
    students = read_roster(roster) if roster else ()
    overrides = Settings(
        scenario=scenario, level=level, scaffold=scaffold, data="realistic" if realistic else None
    )
    with locked(folder):
        before = saved.load(folder) if only is not None or saved.exists(folder) else None
        assignment = issuing.issue(before, folder, quiz, overrides, seed, students, copies)
        alone = None if only is None else assignment.sheet(only)
        saved.save(assignment, folder)
        printed: list[Path] = []
        if wanted:
            from quizgen.classroom.answer_entry.files import write_answer_entry
            from quizgen.printing.document import Layout
            from quizgen.printing.folders.assignment import print_assignment

            layout = Layout(paper, single_sided, large_print, address)
            printed = print_assignment(
                assignment.quiz, assignment.sheets, folder, layout, each, wanted, alone
            )
            printed += [] if alone else write_answer_entry(assignment, folder)
    for note in bent_rule_notes(assignment.quiz, assignment.sheets[0]):
        typer.echo(note, err=True)
    if json:
        options.print_json(assignment)
    else:
        kept = len(before.sheets) if before else 0
        print(print_options.summary(len(assignment.sheets), kept, folder, printed))
