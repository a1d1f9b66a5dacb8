"""The bytes of a file that a teacher saves, and their text."""

from pathlib import Path
from typing import NamedTuple

from question_bank.errors import InputError

WESTERN_CODE_PAGE = "cp1252"
# In order of preference. A short file gives the library too little to rank them by, and with
# more legacy code pages on offer it takes Western names for Polish or Russian ones.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", WESTERN_CODE_PAGE]
# High enough for a few names full of accents, too low for Cyrillic read as Western letters.
_MAX_MESS = 0.4


class Decoded(NamedTuple):
    text: str
    encoding: str  # a Python codec, which writes a byte-order mark if the file had one


def read_bytes(path: Path, most_mb: int) -> bytes:
    limit = most_mb * 2**20
    try:
        if path.is_dir():
            raise InputError(f"{path} is a folder, not a file.")
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except FileNotFoundError:
        raise InputError(f"There is no file at {path}.") from None
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    if len(content) > limit:
        raise InputError(f"{path.name} is larger than {most_mb} MB, which is the limit.")
    return content


def decode(content: bytes) -> Decoded | None:
    from charset_normalizer import from_bytes

    matches = from_bytes(
        content, cp_isolation=_ENCODINGS, threshold=_MAX_MESS, preemptive_behaviour=False
    )
    match = min(matches, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    if match is None:
        return None
    is_marked_utf8 = match.bom and match.encoding == "utf_8"
    return Decoded(str(match).lstrip("\ufeff"), "utf_8_sig" if is_marked_utf8 else match.encoding)
