"""File names made from people's words."""

import re
import sys
from unicodedata import category

_LONGEST_NAME = 40


def file_stem(*words: str) -> str:
    """Letters and digits alone, so that a person's name never chooses a path."""
    encoding = sys.getfilesystemencoding()  # under an ASCII locale, no file can be called Zoë
    nameable = (word.encode(encoding, "ignore").decode(encoding) for word in words)
    return "-".join(filter(None, map(_hyphenated, nameable)))


def _hyphenated(word: str) -> str:
    # Many scripts write their vowels as marks.
    kept = "".join(c if category(c)[0] in "LNM" else "-" for c in word)
    return re.sub("-+", "-", kept)[:_LONGEST_NAME].strip("-")
