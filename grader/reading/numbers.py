"""A single number, with whatever name, working, currency and unit come with it."""

import re

from gmpy2 import mpq

from grader.reading.numerals import VALUE, VALUE_FLAGS, Readings, value_of
from grader.reading.text import LETTER, answer_text, is_balanced
from grader.reading.units import HEDGE, check_unit
from grader.reading.unreadable import Code, Unreadable

_PLAIN = re.compile(r"-?[0-9]{1,25}(?:\.[0-9]{1,25})?")
_NUMBER = re.compile(
    rf"""
    (?:(?P<name>{LETTER}[^:=]*?)(?:\ is\ |\ equals\ |(?<!\d):|:(?!\d)))?\s?
    (?:(?:about|around|roughly|approximately|approx\.?|ca?\.)\ )?
    [\s(]*+ (?P<sign>[-+]|minus\ |negative\ )? [\s(]*+
    (?P<money>[a-z]{{0,2}}\$|usd|eur|gbp|aud|cad|nzd|chf|inr|jpy|cny|rs\.?|kr\.?)?
    [\s(]*+ (?(sign)|(?P<late_sign>[-+])?) \ ?
    {VALUE}
    """,
    VALUE_FLAGS,
)
_NAME = re.compile(rf"{LETTER}+(?:[_^]?\d)?")
_NUMBER_THEN_WORD = re.compile(rf"(?<![\w^])[\d.]*\d[)%.]?[\s,;]+\(?{LETTER}")
_LINKING_WORD = re.compile(r"\b(?:when|where|if|at|for|so|with|given|but|not)\b", re.IGNORECASE)
_ARITHMETIC = re.compile(r"√|sqrt|\d\)? ?[-+*/^] ?[-(]*\.?\d|^[-+ (]{2,}\.?\d", re.IGNORECASE)


def _is_an_answer_itself(step: str, *, first: bool) -> bool:
    """Whether text before an equals sign ends one statement and starts another, as `1.3, b`."""
    if HEDGE.search(step):
        return True
    found = _NUMBER_THEN_WORD.search(step)
    if not found or not _NAME.match(re.split(r"[\s,;]", step)[-1].lstrip("(")):
        return False
    is_a_name = first and _NAME.match(step)  # prediction at 4.5 hours = …
    return not is_a_name or bool(_LINKING_WORD.search(step, found.start()))


def _last_step(text: str) -> str:
    steps = [step.strip() for step in text.split("=")]
    if len(steps) == 2 and _NAME.fullmatch(steps[1]) and not _NAME.match(steps[0]):
        return steps[0]  # 0.9 = b
    for index, step in enumerate(steps[:-1]):
        if _is_an_answer_itself(step, first=index == 0):
            raise Unreadable(Code.TWO_ANSWERS)
        if step.endswith(("<", ">", "!", "/")):
            raise Unreadable(Code.NOT_A_NUMBER)
    return steps[-1]


def read_tidy_number(text: str, unit: str, *, share: bool = False) -> Readings:
    """The readings of text that has been tidied already."""
    if not share and _PLAIN.fullmatch(text):
        return (mpq(text),)
    text = _last_step(text)
    found = _NUMBER.match(text)
    if not found or not is_balanced(text):
        raise Unreadable(Code.UNFINISHED if _ARITHMETIC.search(text) else Code.NOT_A_NUMBER)
    if _is_an_answer_itself(found["name"] or "", first=False):
        raise Unreadable(Code.TWO_ANSWERS)
    sign = found["sign"] or found["late_sign"] or "+"
    readings = value_of(found, negative=sign != "+")
    words = text[found.end() :]
    per_cent = bool(words) and check_unit(words, unit, share=share, money=bool(found["money"]))
    if share and per_cent:
        return tuple(reading / 100 for reading in readings)
    if share and any(2 <= reading <= 100 for reading in readings):
        raise Unreadable(Code.MAYBE_PER_CENT)
    return readings


def read_number(text: str, *, unit: str = "", share: bool = False) -> tuple[mpq, ...]:
    """Every reading of one number, the likeliest first: `1,234` gives 1234 and 1.234.

    `unit` is the part's unit in words. With `share`, as for R², `81%` is 0.81.
    """
    if _PLAIN.fullmatch(text):
        value = mpq(text)
        if not share or value < 2:
            return (value,)
    return read_tidy_number(answer_text(text), unit, share=share)
