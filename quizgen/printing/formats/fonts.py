"""Finding fonts for every character, since Typst prints an empty box for one that it lacks."""

import re
import unicodedata
from functools import cache

import typst

from question_bank.errors import InputError
from quizgen.printing.formats.typst_source import string

# Typst's own fonts have these, so most jobs need no trial.
BUILT_IN = "°±²³·×÷£€–—‘’“”…−≈≤≥√ŷȳΣ₀₁₂✗\N{NO-BREAK SPACE}\N{COMBINING MACRON}"
_UNUSUAL = re.compile(f"[^\x00-\x7f{BUILT_IN}]")
_NOTO_SCRIPTS = dict.fromkeys(("HIRAGANA", "KATAKANA", "HANGUL", "IDEOGRAPHIC", "CJK"), "CJK")


def fonts_for(text: str) -> typst.Fonts:
    characters = "".join(sorted(filter(_has_shape, set(_UNUSUAL.findall(text)))))
    # Searching the computer's fonts takes longer than a class's sheets do, so few jobs should.
    for on_this_computer in (False, True):
        if not characters or can_print(characters, _fonts(on_this_computer)):
            return _fonts(on_this_computer)
    missing = _first_missing(characters)
    script = unicodedata.name(missing, "").partition(" ")[0]
    is_script = unicodedata.category(missing)[0] in "LM"
    family = f"Noto Sans {_NOTO_SCRIPTS.get(script, script.title())}" if is_script else "Noto Emoji"
    raise InputError(
        f"No font on this computer has “{missing}” (U+{ord(missing):04X}), so it cannot be "
        f"printed. Install a font such as {family}, and run the same command again."
    )


def can_print(characters: str, fonts: typst.Fonts) -> bool:
    """Typst reports a missing character only if the PDF must be PDF/A."""
    try:
        source = f"#{string(' '.join(characters))}".encode()
        typst.compile(source, font_paths=fonts, pdf_standards="a-2b")
    except typst.TypstError:
        return False
    return True


def _has_shape(character: str) -> bool:
    return character.isprintable() and "VARIATION SELECTOR" not in unicodedata.name(character, "")


def _first_missing(characters: str) -> str:
    while half := len(characters) // 2:
        has_first_half = can_print(characters[:half], _fonts(True))
        characters = characters[half:] if has_first_half else characters[:half]
    return characters


@cache
def _fonts(on_this_computer: bool) -> typst.Fonts:
    """Typst knows where Windows, macOS and Linux keep the system's fonts and the user's own."""
    return typst.Fonts(include_system_fonts=on_this_computer)
