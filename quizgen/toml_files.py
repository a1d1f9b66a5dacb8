"""Reading a teacher's TOML file."""

import re
import tomllib
from pathlib import Path
from typing import TypeVar

from question_bank.errors import InputError
from question_bank.validation import convert
from quizgen.text_files import decode

T = TypeVar("T")

MAX_TOML_BYTES = 1024 * 1024
_USUAL_CAUSES = (
    (
        r"=[^\"']*[“”‘’]",
        'Use straight quotation marks ("), not the curly ones of a word processor.',
    ),
    (r"=\s*\"[^\"]*\\", "A backslash needs single quotes round the text: 'data\\class.csv'."),
    (r"=\s*-?\d+,\d", "Write a decimal with a point, and a list in square brackets."),
    (r"=\s*(True|False|TRUE|FALSE|[Yy]es|[Nn]o)\b", "Write true or false, in lower case."),
    (r"=\s*\[?\s*[^\W\d]", "Put text in quotation marks."),
    (r"^\s*\[questions\]", "Each question starts with double brackets: [[questions]]."),
)


def read_toml(path: Path, shape: type[T]) -> T:
    if not path.is_file():
        raise InputError(f"There is no file at {path}.")
    if path.stat().st_size > MAX_TOML_BYTES:
        raise InputError(f"{path.name} is larger than 1 MB, which is the limit.")
    decoded = decode(path.read_bytes())
    if decoded is None or decoded.text.startswith(("{\\rtf", "PK\x03")):
        raise InputError(f"{path.name} is not plain text; save it as plain text in UTF-8.")
    lines = re.split(r"\r\n?|\n", decoded.text)
    try:
        return convert(tomllib.loads("\n".join(lines)), shape, path.name)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(
            f"{path.name} cannot be read: {error}.{_usual_cause(lines, str(error))}"
        ) from None
    except InputError:
        raise
    except ValueError:
        raise InputError(f"{path.name} has a number with too many digits.") from None


def _usual_cause(lines: list[str], message: str) -> str:
    number = re.search(r"at line (\d+)", message)
    line = lines[int(number[1]) - 1] if number else lines[-1]
    return next((f" {advice}" for pattern, advice in _USUAL_CAUSES if re.search(pattern, line)), "")
