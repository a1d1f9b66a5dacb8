"""Checks that the words after a number leave its value as it is."""

import re

from grader.reading.text import LETTER, tidy
from grader.reading.unreadable import Code, Unreadable

PER_CENT = "%"
_SPELLINGS = {
    PER_CENT: r"%|percent(?:ages?)?|pct|pp",
    "cents": r"cents?|pence|p",
    "12": r"dozens?",
    "100": r"hundreds?|100s?",
    "1000": r"thousands?|k|grand|1000s?|000s?|tsd|tausend|mil|mille",
    "100000": r"lakhs?|lacs?|100000s?",
    "1000000": r"million\w*|millones|m|mn|mln|mio|mill|1000000s?",
    "10000000": r"crores?|cr",
    "1000000000": r"billions?|b|bn|bil|milliard\w*|mrd",
    "1000000000000": r"trillions?|tn",
    "parts": r"tens|(?:ten|hundred|thousand|million)ths?|hal(?:f|ves)|thirds?|quarters",
}
_SCALES = {scale: re.compile(spellings) for scale, spellings in _SPELLINGS.items()}
_SHORT_FOR = {"m": r"\b(?:met(?:re|er)|minute|mile|month)", "k": "kelvin"}
FUNCTION = r"squared|cubed|sqrt|root|log\d*|ln|exp|sin|cos|tan|abs"
HEDGE = re.compile(r"\b(?:or|and|maybe|vs)(?![a-z])|±|\+/-", re.IGNORECASE)
_NUMBER_WORD = re.compile(r"\b(?:zero|one|two|three|four|five|six|seven|eight|nine|ten)\b")
_DIRECTION = re.compile(
    r"\b(?:neg|negative|minus|below|under|less|fewer|lower|down|loss|lost"
    r"|(?:decreas|declin|drop|fall|reduc)[a-z]*)\b"
)
_OPERATION = re.compile(
    rf"\W*(?:{FUNCTION}|pi|π|e\d*|recurring|repeating)\b"
    r"|\W*(?:times|plus|over|x) ?[\d(]|[ )]*(?:[-+*^!√]|[/:] ?[-(\d.]|/$|\([-+\d.]+\))"
)
_UNIT = re.compile(
    rf"""(?:
        {LETTER}++(?:\^-?\d|\^\(-?\d\)|_?[23])?(?!\d)(?:[-*_](?={LETTER}))?
      | [$)]\^\d | [\s$%°/().,']
    )*+""",
    re.VERBOSE,
)
_PER_AMOUNT = re.compile(
    rf"(?:(?<=\bper )|(?<=/)|(?<=/ ))\$?\d+(?= ?{LETTER})|(?<=\bper )\$\d+|\$1?000s"
)


def scale_of(word: str) -> str | None:
    """The multiplier that a lower-case word names, if any."""
    named = (scale for scale, spellings in _SCALES.items() if spellings.fullmatch(word))
    return next(named, word if any(map(str.isnumeric, word)) and word.isalpha() else None)


def _simplify(words: str) -> str:
    words = re.sub(r"(?<=\d)[, ](?=\d{3})", "", words.lower())
    words = re.sub(r"\b(?:for (?:each|every)|each|every)\b", "per", words)
    return re.sub(r"\bper[ -]?cent\b", "%", words).replace("per one ", "per ")


def _multipliers(words: str) -> dict[tuple[str, bool], str]:
    """Each multiplier's word, by its scale and whether it comes after "per"."""
    found = {}
    after_per = False
    words = re.sub(r"[_^]\(?-?\d|\bm(?:\^?[23]|(?=/[sh]))", " ", words)  # m² and m/s are metres.
    for word in re.findall(rf"(?<!{LETTER})\d+s?|{LETTER}+|[%/]", words):
        after_per = after_per or word in ("per", "/")
        scale = scale_of(word) or (word if word.isdigit() and word != "1" else None)
        if scale and not (after_per and word in _SHORT_FOR):
            found[scale, after_per] = word
    return found


def check_unit(typed: str, unit: str, *, share: bool, money: bool) -> bool:
    """Refuses words that may change the number before them; returns whether they say per cent."""
    words, unit = _simplify(typed), _simplify(tidy(unit))
    if not unit or words.strip(" ()") != unit.strip(" ()"):
        _check_wording(words, unit)
    if money:
        words = re.sub(r"^ ?mm\b", " million", words)
    own, used = _multipliers(unit), _multipliers(words)
    for (scale, after_per), word in used.items():
        own_word = own.get((scale, after_per))
        if own_word in _SHORT_FOR and own_word != word and "$" not in unit:
            own_word = None  # A unit of "m" is not millions, though "$m" is.
        is_own = own_word or (word in _SHORT_FOR and re.search(_SHORT_FOR[word], unit))
        # With no unit to go by, "5 m" and "5 litres per 100 km" are taken at face value.
        is_metres = word == "m" and typed.startswith(" m") and not money and "$" not in words
        if is_own or (not unit and (is_metres or (after_per and word.isdigit()))):
            continue
        if scale != PER_CENT:
            raise Unreadable(Code.MULTIPLIER, word=f"per {word}" if after_per else word)
        if not share:
            raise Unreadable(Code.UNEXPECTED_PER_CENT)
    return (PER_CENT, False) in used


def _check_wording(words: str, unit: str) -> None:
    if HEDGE.search(words):
        raise Unreadable(Code.TWO_ANSWERS)
    if re.search(r"^[\s*()]*(?:times )?x(?![a-z]| ?[\d(])|\d\W?x\)?$", words):
        raise Unreadable(Code.TRAILING_X)
    if _OPERATION.match(words):
        raise Unreadable(Code.UNFINISHED)
    own_words = set(re.findall(r"\w+", unit))
    # Whatever the part's own unit says is harmless: PM10, $1000s, weight loss.
    others = re.sub(
        r"\w+",
        lambda word: "unit" if word[0] in own_words and not word[0].isdigit() else word[0],
        _PER_AMOUNT.sub("", words),
    )
    if direction := _DIRECTION.search(others):
        raise Unreadable(Code.SIGN_IN_WORDS, word=direction[0])
    if _NUMBER_WORD.search(others):
        raise Unreadable(Code.TWO_ANSWERS)
    if not _UNIT.fullmatch(others) or re.match(r"o+\b", others):  # 1O is a slip for 10.
        second = re.search(r"[\s,;(][-+$]?\.?\d", others)
        raise Unreadable(Code.TWO_ANSWERS if second else Code.NOT_A_NUMBER)
