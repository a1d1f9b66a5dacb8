"""`quizgen new`"""

from importlib.resources import files
from pathlib import Path
from typing import Annotated

import typer

from question_bank.errors import InputError
from quizgen.commands.shell import command_line


def run(
    file: Annotated[Path, typer.Argument(help="The file to write.")] = Path("my-quiz.toml"),
) -> None:
    """Write a commented quiz file to start from."""
    if file.is_dir():
        raise InputError(f"{file} is a folder; name a file, such as my-quiz.toml.")
    path = file if file.suffix else file.with_name(file.name + ".toml")
    starter = files("question_bank.content").joinpath("starter.toml").read_bytes()
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("xb") as new_file:
            new_file.write(starter)
    except FileExistsError:
        raise InputError(f"{path} is there already; choose another name.") from None
    command = command_line("worksheet", str(path), "--copies", "2")
    print(f"Wrote {path}. Edit it, then run: {command}")
