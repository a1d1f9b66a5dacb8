"""Windows cannot replace a file that is open in Excel or a PDF reader."""

from collections.abc import Iterator
from contextlib import contextmanager

from question_bank.errors import InputError


@contextmanager
def explaining_open_files(command: str) -> Iterator[None]:
    try:
        yield
    except PermissionError as error:
        raise InputError(
            f"{error.filename} cannot be replaced, probably because it is open in Excel or another "
            f"program, or is read-only. Nothing is lost: close it and run {command} again."
        ) from None
