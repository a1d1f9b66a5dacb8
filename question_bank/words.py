"""Small turns of phrase, and making people's text safe to show."""

from collections.abc import Sequence


def capitalised(words: str) -> str:
    """Unlike `str.capitalize`, this leaves SSE as it is."""
    return words[0].upper() + words[1:]


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def first_of(shown: Sequence[str], total: int, comma: str = ", ", before_and: str = " ") -> str:
    """The start of a longer list: "a, b and 3 more"."""
    more = total - len(shown)
    return comma.join(shown) + (f"{before_and}and {more:,} more" if more > 0 else "")


def one_line(text: str) -> str:
    """A space for whatever cannot be printed, so that text cannot move the cursor."""
    return "".join(c if c.isprintable() else " " for c in text)


def visible(text: str) -> str:
    """Text with no control character, and with a plain space for any other white space."""
    return "".join(c if c.isprintable() else " " if c.isspace() else "" for c in text)
