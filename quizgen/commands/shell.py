"""What differs between the shells and desktops that people use."""

import os
import re
import shlex
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import typer


def command_line(*arguments: str) -> str:
    """A quizgen command that can be pasted into this computer's shell."""
    if sys.platform != "win32":
        return shlex.join(("quizgen", *arguments))
    # Double quotes suit both cmd and PowerShell, and no file's name can hold one.
    words = (word if re.fullmatch(r"[\w.:\\/-]+", word) else f'"{word}"' for word in arguments)
    return " ".join(("quizgen", *words))


def opens(path: Path) -> bool:
    """Open a file or folder as a double click would, and say whether that worked."""
    if sys.platform != "win32":
        return typer.launch(str(path)) == 0
    # typer would run `start`, which on Windows is not a program.
    try:
        os.startfile(path)
    except OSError:
        return False
    return True


def dragged_file(typed: str) -> Path | None:
    """The file whose path was typed, or dragged into the window."""
    return next((path for path in _meanings(typed) if path.is_file()), None)


def _meanings(dragged: str) -> Iterator[Path]:
    """Terminals quote a dragged file's path, escape its spaces, or give it as an address."""
    from urllib.parse import urlsplit
    from urllib.request import url2pathname

    bare = dragged.removeprefix("& ").strip("'\"")
    forms = [dragged, bare, bare.replace("''", "'")]
    with suppress(ValueError):
        forms.append(" ".join(shlex.split(dragged)))
        if bare.startswith("file:"):
            forms.append(url2pathname(urlsplit(bare).path))
    for form in forms:
        with suppress(RuntimeError):  # a ~name that is nobody's
            yield Path(form).expanduser()
