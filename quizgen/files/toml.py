"""Reading a teacher's TOML file."""

import re
import tomllib
from pathlib import Path
from typing import TypeVar

from question_bank.errors import InputError
from question_bank.validation import convert
from quizgen.files.text import decode, read_bytes

T = TypeVar("T")

MAX_TOML_MB = 1
# tomllib's memory grows with the square of the number of dots in a key.
_DEEP_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){30}""")
_USUAL_CAUSES = (
    (r"^\s*```", "Delete the lines that start with ```."),
    (r"^[^\"'#]*\xa0", "The line has a no-break space, from pasting; type its spaces again."),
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
    decoded = decode(read_bytes(path, MAX_TOML_MB))
    if decoded is None or decoded.text.startswith(("{\\rtf", "PK\x03")):
        raise InputError(f"{path.name} is not plain text; save it as plain text in UTF-8.")
    text = re.sub(r"\r\n?", "\n", decoded.text)
    too_deep = InputError(f"{path.name} has brackets or dotted names that are nested too deeply.")
    if _DEEP_KEY.search(text):
        raise too_deep
    try:
        return convert(tomllib.loads(text), shape, path.name)
    except tomllib.TOMLDecodeError as error:
        advice = _usual_cause(text, str(error))
        raise InputError(f"{path.name} cannot be read: {error}.{advice}") from None
    except RecursionError:
        raise too_deep from None
    except InputError:
        raise
    except ValueError:
        raise InputError(f"{path.name} has a number with too many digits.") from None


def _usual_cause(text: str, message: str) -> str:
    number = re.search(r"\(at line (\d+), column \d+\)$", message)
    line = text.split("\n")[int(number[1]) - 1 if number else -1][:500]
    return next((f" {advice}" for pattern, advice in _USUAL_CAUSES if re.search(pattern, line)), "")
