"""Marking a choice, and the written answer that can take its place."""

import re

from grader.reading import is_blank
from grader.report import SAYS_CORRECT, YOU_CHOSE, Finding, Ground
from question_bank.sheet import ChoicePart, WrittenPart
from question_bank.student import comparable
from question_bank.words import visible

_LETTER = re.compile(r"(?:(?:option|answer)[ :=]*)?[(\[]?([a-z])(?:[.):\]]+ ?(.*))?")


def examine(part: ChoicePart, typed: str) -> Finding:
    right = part.lettered[part.key]
    correction = f"The answer is {part.key}. {right.feedback}"
    if is_blank(typed):
        return Finding(Ground.BLANK, "No answer was given.", correction)
    letter = _chosen(part, typed)
    if letter is None:
        advice = f"Give one letter, from A to {list(part.lettered)[-1]}."
        return Finding(Ground.UNREADABLE, advice, correction)
    if letter == part.key:
        return Finding(Ground.RIGHT_OPTION, SAYS_CORRECT, read_as=(letter,))
    option = part.lettered[letter]
    comment = f"{YOU_CHOSE} {letter}. {option.feedback}"
    return Finding(Ground.WRONG_OPTION, comment, correction, option.misconception, (letter,))


def examine_written(part: WrittenPart, typed: str) -> Finding:
    correction = f"A model answer: {part.key}"
    if is_blank(typed):
        return Finding(Ground.BLANK, "No answer was given.", correction)
    if _plain(typed) == _plain(part.key):
        return Finding(Ground.MODEL_ANSWER, SAYS_CORRECT)
    return Finding(Ground.OWN_WORDS, "Your teacher will mark this answer.", correction)


def _chosen(part: ChoicePart, typed: str) -> str | None:
    """The letter that was typed, or that of the option whose words were, as a form gives them."""
    text = _plain(visible(typed))
    match = _LETTER.fullmatch(text)
    options = {letter: _plain(option.text) for letter, option in part.lettered.items()}
    if (
        match
        and (letter := match[1].upper()) in options
        and match[2] in (None, "", options[letter])
    ):
        return letter
    return next((letter for letter, words in options.items() if words == text), None)


def _plain(text: str) -> str:
    return comparable(text).rstrip(".")
