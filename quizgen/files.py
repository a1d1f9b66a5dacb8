"""Writing files so that a crash leaves the old one whole."""

import os
import re
import sys
from pathlib import Path

_LONGEST_NAME = 40


def write_atomically(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with unfinished.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        unfinished.unlink(missing_ok=True)


def file_stem(*words: str) -> str:
    """Letters and digits alone, so that a person's name never chooses a path."""
    encoding = sys.getfilesystemencoding()  # under an ASCII locale, no file can be called Zoë
    nameable = (word.encode(encoding, "ignore").decode(encoding) for word in words)
    cleaned = (re.sub(r"[\W_]+", "-", word)[:_LONGEST_NAME].strip("-") for word in nameable)
    return "-".join(filter(None, cleaned))
