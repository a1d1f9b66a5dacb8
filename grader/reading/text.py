"""Undoes what phones, calculators and pastes do to text, and peels off what is not the answer."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate

from grader.reading.unreadable import MAX_CHARACTERS, Code, Unreadable

LETTER = r"[^\W\d_]"
# Holds the halves of 5½ together where ordinary spaces separate values.
TIE = "\N{NO-BREAK SPACE}"

_ACCENT = "\N{COMBINING GRAVE ACCENT}"
_LOOKALIKES = {
    "": "\u034f\u115f\u1160\u3164\uffa0\ufffc" + "".join(map(chr, range(0xFE00, 0xFE10))),
    " ": "\u2800",
    "\n": "\t\n\v\f\r\x85\u2028\u2029",
    "-": "−˗⁃➖ー─",
    "+": "➕",
    "*": "×✕✖∗⋅∙•",
    "/": "÷⁄∕➗",
    "=": "≈≃≅≒~∼",
    ".": "٫。",
    ",": "،、",
    ";": "؛",
    "'": "‘’ʼ′´`٬",
    '"': "“”„«»",
    "(": "[{⟨【",
    ")": "]}⟩】",
    "%": "٪",
    "°": "º˚",
    "^": "ˆ",
    "e": "ᴇ⏨",
    " cents": "¢",
}
_PLAIN_FORM = {odd: plain for plain, group in _LOOKALIKES.items() for odd in group}
_RAISED = re.compile("[⁰¹²³⁴-⁹⁺⁻]+")
_REWRITES: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (rf"(?<={LETTER}){_ACCENT}+", ""),  # Over a digit it may mean "recurring", so it stays.
    (r"\^(\d++)/((?:_\d)+)", lambda raised: f"{TIE}{raised[1]}/{raised[2].replace('_', '')} "),
    (rf"(?<![\d+-]){TIE}", " "),
    (r"\s+", lambda gap: "\n" if "\n" in gap[0] else TIE if gap[0] == TIE else " "),
    (r"(?<=\d)·(?=\d)(?!10\^)", "."),
    (r"(?<=[\d)]) ?\*\* ?(?=[-(\d])", "^"),
    ("·", "*"),
]
_PRECISION_NOTE = re.compile(
    r",?(?: ?\(| )(?:(?:correct|rounded) )?(?:to )?(?:\d\d?|one|two|three|four) ?"
    r"(?:d\.? ?p|s\.? ?f|decimals?(?: places?)?|sig(?:nificant|\.)? ?(?:fig(?:ure)?|digit)s?)"
    r"\.?\)?$",
    re.IGNORECASE,
)


@lru_cache(maxsize=4096)
def _plain(character: str) -> str:
    if character in _PLAIN_FORM:
        return _PLAIN_FORM[character]
    kind, origin = unicodedata.category(character), unicodedata.decomposition(character)
    simpler = unicodedata.normalize("NFKD", character)
    if kind == "Nd":
        return str(unicodedata.decimal(character))
    if origin.startswith("<fraction>"):
        return TIE + simpler.replace("⁄", "/") + " "
    if origin.startswith(("<super>", "<sub>")):
        return ("^" if origin.startswith("<super>") else "_") + simpler
    if kind == "No":
        return "?"
    if simpler != character:
        return "".join(map(_plain, simpler))
    by_kind = {"Cf": "", "Cc": "", "Zs": " ", "Pd": "-", "Sc": "$", "Mn": _ACCENT, "Mc": _ACCENT}
    return by_kind.get(kind, character)


def is_blank(text: str) -> bool:
    """Whether the text holds only spaces and invisible characters."""
    return not any(_plain(character).strip() for character in text)


def tidy(text: str) -> str:
    """The text with ASCII digits and signs, no accents, and single spaces or line breaks."""
    # NFKC on the whole text would turn 5² into 52.
    text = _RAISED.sub(lambda power: "^" + unicodedata.normalize("NFKC", power[0]), text)
    text = "".join(map(_plain, text))
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    return text.strip()


def answer_text(text: str, values: int = 1) -> str:
    """Tidied text without quotes, closing punctuation or a note such as (2 d.p.)."""
    if len(text.strip()) > (MAX_CHARACTERS + len(", ")) * max(values, 1) - len(", "):
        raise Unreadable(Code.TOO_LONG)
    if is_blank(text):
        raise Unreadable(Code.BLANK)
    text = tidy(text).lstrip("\"' ").rstrip("\"'.,; \n")
    return unwrap(_PRECISION_NOTE.sub("", text))


def is_balanced(text: str) -> bool:
    """Whether every bracket has its partner."""
    depths = [0, *accumulate(1 if mark == "(" else -1 for mark in re.findall("[()]", text))]
    return min(depths) == depths[-1] == 0


def unwrap(text: str) -> str:
    """The text without a pair of brackets round the whole of it."""
    text = text.strip()
    wrapped = text.startswith("(") and text.endswith(")") and is_balanced(text[1:-1])
    return text[1:-1].strip() if wrapped else text
