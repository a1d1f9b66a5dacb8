"""`quizgen export`"""

from itertools import takewhile
from pathlib import Path
from typing import Annotated

import typer

from question_bank.errors import InputError
from question_bank.words import counted
from quizgen.exports import Platform, export
from quizgen.files.names import plain_then_numbered

EXPORTS = "exports"


def run(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="An assignment's folder.")],
    to: Annotated[Platform, typer.Option(case_sensitive=False, help="The platform.")],
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help=f"The file to write; in DIR/{EXPORTS} if not given."),
    ] = None,
) -> None:
    """Make a self-marking quiz to import into Moodle, Canvas or another platform."""
    from quizgen import assignment as saved
    from quizgen.classroom.marking.ledger import policy_in_force
    from quizgen.files.writing import write_atomically

    folder = saved.folder_of(folder)
    assignment = saved.load(folder)
    if not assignment.sheets:
        raise InputError(f"{folder} has no sheets to export.")
    if out and out.suffix.lower() == ".json":
        raise InputError(f"{out} may hold an assignment or its results; give --out another name.")
    policy = policy_in_force(folder, assignment.quiz)
    made = export(assignment, policy, to)
    if out is None or out.is_dir():
        out = (out or folder / EXPORTS) / f"{to}{made.suffix}"
    names = plain_then_numbered(out)
    written = [path for _, path in zip(made.files, names, strict=False)]
    for path, content in zip(written, made.files, strict=True):
        write_atomically(path, content)
    print(f"{counted(len(assignment.sheets), 'variant')} in", *written, sep="\n  ")
    print(*made.notes, sep="\n")
    for path in takewhile(Path.exists, names):
        print(f"{path} is not part of this export, so do not import it with the rest.")
    print("The export has the keys in it, so keep it from students.")
