"""`quizgen serve`"""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from question_bank.errors import InputError
from quizgen.commands.web_options import DATABASE_NAME, DATABASE_VARIABLE, require_web_extra


def run(
    folders: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[DIR]...", help="Assignments to take answers for."),
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8000,
    host: Annotated[
        str, typer.Option(help="0.0.0.0 lets other computers and phones in.")
    ] = "127.0.0.1",
    database: Annotated[
        str | None,
        typer.Option(
            metavar="URL",
            envvar=DATABASE_VARIABLE,
            help=f"Or an SQLite file; {DATABASE_NAME} beside the first DIR if none.",
        ),
    ] = None,
    workers: Annotated[
        int, typer.Option(min=1, help="Processes; more than 1 needs PostgreSQL.")
    ] = 1,
    new_secret: Annotated[
        bool, typer.Option("--new-secret", help="Replace the teacher's link.")
    ] = False,
) -> None:
    """Serve practice, a playground, a homework checker and answer entry to browsers."""
    require_web_extra()
    from quizgen.assignment import load
    from quizgen.web import server
    from quizgen.web.pages import teacher
    from quizgen.web.site import Site
    from quizgen.web.storage import secrets
    from quizgen.web.storage.database import Database, is_shared
    from quizgen.web.storage.folders import assignment_folder
    from quizgen.web.workers import supervise

    folders = folders or []
    # Read first, so that a mistyped folder leaves no database behind.
    titles = [f"{folder}: {load(folder).quiz.title}" for folder in folders]
    home = assignment_folder(folders[0]).parent if folders else Path.cwd()
    database = str(home / DATABASE_NAME) if database is None else database
    if workers > 1 and not is_shared(database):
        raise InputError("More than one worker needs PostgreSQL; give its URL as --database.")
    with server.listen(host, port) as listener, closing(Database(database)) as opened:
        site, address = Site(opened, folders), server.address_of(listener)
        if new_secret:
            secrets.forget(opened, secrets.TEACHER)
        lines = [
            *(f"Taking answers for {title}" for title in titles),
            f"Students: {address}/",
            f"Teacher (keep this to yourself): {address}{teacher.HOME}/{site.teacher_secret}",
            f"Answers and progress are kept in {opened.name}",
        ]
        if server.is_private(listener):
            lines.append("Only this computer can connect. To let a class in, add --host 0.0.0.0")
        print(*lines, "Press Ctrl-C to stop.", sep="\n", flush=True)
        if workers > 1:
            supervise(workers, listener, database, folders)
        else:
            server.serve(site, listener)
