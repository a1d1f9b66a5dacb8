"""A gap in the syntax of Moodle's cloze questions."""

import re
from collections.abc import Iterator
from functools import lru_cache
from html import escape

from grader.anticipation import Box, Meaning, Span
from question_bank.sheet import ChoicePart, Part
from quizgen.exports.text_spellings import text_spellings
from quizgen.gaps import Gap, option_texts
from quizgen.printing.templating import printable

# Moodle's filters make a picture of (n), (y) or :-), and a formula of what follows \( or $$.
_FILTERED = re.compile(r"\((?=[a-z ]+\))|(?<=[-:])[()]|(?<=[:;8BP^])-|\\|\$(?=\$)|@(?=@)|\{")
# In a text answer * matches anything, and Moodle drops a backslash from before } or #.
_ESCAPED = re.compile(r"\*|\\(?=[}#])")
_SYNTAX = re.compile(r"[&{}#~\\]")


def unfiltered(html: str) -> str:
    """The text between tags, with entities for whatever Moodle would take for its own markup."""
    return _FILTERED.sub(_entity, html)


def cloze_gap(part: Part, gap: Gap, box: Box, weight: int) -> str:
    if isinstance(part, ChoicePart):
        meanings = dict(box.foreseen)
        options = option_texts(part).items()
        kind = "MULTICHOICE_V"
        answers = [_alternative(_shown(text), meanings[letter]) for letter, text in options]
    else:
        kind = "NUMERICAL" if gap.takes == "number" else "SHORTANSWER"
        listed = _numbers(box) if gap.takes == "number" else _texts(box, gap)
        answers = [*listed, _alternative("*", box.otherwise)]
    return f"{{{weight}:{kind}:{'~'.join(answers)}}}"


def _numbers(box: Box) -> Iterator[str]:
    # Moodle shows the first answer as the right one.
    yield _alternative(f"{box.key}:0", box.foreseen[0].meaning)
    for span, meaning in box.foreseen:
        assert isinstance(span, Span)
        low, high, places = span
        yield _alternative(f"{_half(high + low, places)}:{_half(high - low, places)}", meaning)


@lru_cache(maxsize=1024)
def _half(units: int, places: int) -> str:
    """Half of so many units in the last place, as a decimal."""
    units, places = 5 * units, places + 1
    if places <= 0:
        return str(units * 10**-places)
    digits = str(abs(units)).zfill(places + 1)
    return "-" * (units < 0) + f"{digits[:-places]}.{digits[-places:]}".rstrip("0").rstrip(".")


def _texts(box: Box, gap: Gap) -> Iterator[str]:
    for text, meaning in box.foreseen:
        assert isinstance(text, str)
        for spelling in dict.fromkeys(text_spellings(text, gap)):
            yield _alternative(_in_gap(_ESCAPED.sub(r"\\\g<0>", spelling)), meaning)


def _alternative(answer: str, meaning: Meaning) -> str:
    credit, feedback = _credit_and_feedback(meaning)
    return f"{credit}{answer}#{feedback}"


@lru_cache(maxsize=1024)
def _credit_and_feedback(meaning: Meaning) -> tuple[str, str]:
    percent = f"{meaning.share * 100:.5f}".rstrip("0").rstrip(".")
    return "=" if meaning.share == 1 else f"%{percent}%", _shown(meaning.feedback)


def _shown(text: str) -> str:
    """Moodle decodes a gap's text once, and then takes it for HTML."""
    return _in_gap(unfiltered(escape(text, quote=False)))


def _in_gap(text: str) -> str:
    # A # with & before it does not end an answer, so these entities are safe.
    return _SYNTAX.sub(_entity, printable(text).replace("\n", " ")).replace("<", "&lt;")


def _entity(found: re.Match[str]) -> str:
    return f"&#{ord(found[0])};"
