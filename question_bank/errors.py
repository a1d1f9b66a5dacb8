"""The one exception for input that cannot be used."""

from collections.abc import Iterable
from difflib import get_close_matches

from question_bank.words import one_line


class InputError(ValueError):
    """Input that cannot be used. The message is a plain sentence with the cause and the place."""


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence, with a leading space, that offers the nearest known word or lists them all."""
    words = list(known)
    if close := get_close_matches(word.lower(), words, n=1):
        return f" Did you mean “{close[0]}”?"
    return f" Choose from: {', '.join(words)}."


def quoted(text: object, longest: int = 40) -> str:
    """A user's text as it is shown in a message: on one line, cut short and in quotes."""
    shown = one_line(str(text)[: longest + 1])
    return f"“{shown[:longest]}…”" if len(shown) > longest else f"“{shown}”"
