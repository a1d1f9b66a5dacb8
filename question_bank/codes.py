"""Sheet codes: eight characters that survive handwriting, a phone and a spreadsheet."""

from random import Random
from unicodedata import normalize

# No look-alikes, and no E, which a spreadsheet would read as an exponent. 23 is prime, so the
# check character catches any one wrong character and any two that change places.
ALPHABET = "ACDFHJKMNPQRTUWXY234679"
LENGTH = 8
_LETTERS = ALPHABET.rstrip("0123456789")


def draw_code(rng: Random) -> str:
    # A leading letter keeps a spreadsheet from taking the code for a number.
    body = rng.choice(_LETTERS) + "".join(rng.choices(ALPHABET, k=LENGTH - 2))
    return body + _check_character(body)


def tidy_code(typed: str) -> str:
    """A code as it was printed, whatever case, width, spaces and dashes it was typed with."""
    return "".join(filter(str.isalnum, normalize("NFKC", typed))).upper()


def is_valid_code(code: str) -> bool:
    in_alphabet = len(code) == LENGTH and all(character in ALPHABET for character in code)
    return in_alphabet and code[-1] == _check_character(code[:-1])


def _check_character(body: str) -> str:
    total = sum(weight * ALPHABET.index(character) for weight, character in enumerate(body, 1))
    return ALPHABET[total % len(ALPHABET)]
