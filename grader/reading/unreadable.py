"""Why an answer cannot be read, and what the student should type instead."""

from enum import StrEnum

from question_bank.numbers import MAX_DIGITS, MAX_EXPONENT

MAX_CHARACTERS = 200


class Code(StrEnum):
    """Stable names for the causes."""

    BLANK = "blank"
    NOT_A_NUMBER = "not-a-number"
    TWO_ANSWERS = "two-answers"
    TRAILING_X = "trailing-x"
    MULTIPLIER = "multiplier"
    UNEXPECTED_PER_CENT = "unexpected-per-cent"
    MAYBE_PER_CENT = "maybe-per-cent"
    SIGN_IN_WORDS = "sign-in-words"
    UNFINISHED = "unfinished"
    DIVISION_BY_ZERO = "division-by-zero"
    TOO_LONG = "too-long"
    TOO_MANY_DIGITS = "too-many-digits"
    HUGE_EXPONENT = "huge-exponent"
    LIST_LENGTH = "list-length"
    LIST_ORDER = "list-order"
    NOT_AN_EQUATION = "not-an-equation"
    NOT_LINEAR = "not-linear"


_MESSAGES = {
    Code.BLANK: "Nothing is here yet, so please type your answer.",
    Code.NOT_A_NUMBER: "Please type a number, such as 2.5, −0.75 or 3/4.",
    Code.TWO_ANSWERS: "This looks like more than one answer, so please type just the one you mean.",
    Code.TRAILING_X: "This part asks for a single number, so please type it without the x.",
    Code.MULTIPLIER: "Please type the number in the question's own units, without “{word}”.",
    Code.UNEXPECTED_PER_CENT: "This answer is not a percentage, so please type a plain number.",
    Code.MAYBE_PER_CENT: "If you meant per cent, add a % sign; if not, type a value from 0 to 1.",
    Code.SIGN_IN_WORDS: "Please leave out “{word}”, and use a minus sign if the value is negative.",
    Code.UNFINISHED: "Please finish the arithmetic and type the result.",
    Code.DIVISION_BY_ZERO: "This divides by zero, so please check the bottom of your fraction.",
    Code.TOO_LONG: f"Please type just the answer, in at most {MAX_CHARACTERS} characters a value.",
    Code.TOO_MANY_DIGITS: f"Please round your number to at most {MAX_DIGITS} digits.",
    Code.HUGE_EXPONENT: f"Please use a power of ten from −{MAX_EXPONENT} to {MAX_EXPONENT}.",
    Code.LIST_LENGTH: "Please type {wanted}, with semicolons between values (we counted {found}).",
    Code.LIST_ORDER: "Please type the values in the same order as the data.",
    Code.NOT_AN_EQUATION: "Please type the line in the form y = 2 + 3x, with your own numbers.",
    Code.NOT_LINEAR: "This is not a straight line, so please type it in the form y = 2 + 3x.",
}


class Unreadable(ValueError):
    """An answer that cannot be read. Its text is one sentence for the student."""

    def __init__(self, code: Code, *, position: int = 0, **details: object) -> None:
        super().__init__(code)
        self.code = code
        self.position = position  # In a list, counted from 1.
        self.details = details

    def __str__(self) -> str:
        message = _MESSAGES[self.code].format(**self.details)
        return f"Value {self.position}: {message}" if self.position else message
