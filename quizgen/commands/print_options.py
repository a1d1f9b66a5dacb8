"""What the commands that print sheets share: their options, and the list of what was written."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from question_bank.errors import InputError, did_you_mean, quoted
from question_bank.words import counted

FORMATS = ("pdf", "html", "docx", "none")
_MOST_OWN_FILES_NAMED = 6

Formats = Annotated[str, typer.Option("--format", metavar="LIST", help=", ".join(FORMATS))]
Each = Annotated[bool, typer.Option("--each", help="Also write one file for each student.")]
SingleSided = Annotated[bool, typer.Option("--single-sided", help="Leave out the blank backs.")]
LargePrint = Annotated[bool, typer.Option("--large-print", help="Use 18-point type for students.")]
Paper = Annotated[Literal["a4", "letter"], typer.Option(case_sensitive=False)]


def read_formats(listed: str) -> list[str]:
    names = [name.strip().lower() for name in listed.split(",")]
    for name in names:
        if name not in FORMATS:
            raise InputError(f"There is no format {quoted(name)}.{did_you_mean(name, FORMATS)}")
    return [name for name in dict.fromkeys(names) if name != "none"]


def summary(total: int, earlier: int, folder: Path, written: list[Path]) -> str:
    from quizgen.assignment import EACH, FILE_NAME

    is_many = sum(path.parent.name == EACH for path in written) > _MOST_OWN_FILES_NAMED
    shown = dict.fromkeys(p.parent if is_many and p.parent.name == EACH else p for p in written)
    added = f" ({total - earlier:,} new)" if earlier else ""
    lines = [f"{counted(total, 'sheet')}{added} in {folder}"]
    lines += (f"  {path}" for path in shown)
    lines.append(f"Keep {folder / FILE_NAME} to yourself. It has the keys, and marking needs it.")
    return "\n".join(lines)
