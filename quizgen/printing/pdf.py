"""Typesetting with Typst, as tagged PDF."""

import unicodedata
from functools import cache

import typst

from question_bank.errors import InputError
from quizgen.printing.document import Document, Layout
from quizgen.printing.typst_source import string, typst_source

_NOTO_SCRIPTS = {"CJK": "CJK", "HIRAGANA": "CJK", "KATAKANA": "CJK", "HANGUL": "CJK"}


def pdf(document: Document, layout: Layout) -> bytes:
    return typeset(typst_source(document, layout))


def typeset(source: str) -> bytes:
    """Compile Typst source. It lets go of Python's lock, so threads can typeset side by side."""
    unusual = sorted(c for c in set(source) if not c.isascii() and c.isprintable())
    return typst.compile(source.encode(errors="replace"), font_paths=_fonts_for("".join(unusual)))


def _fonts_for(characters: str) -> typst.Fonts:
    # Searching the computer's fonts takes longer than a class's sheets do, so few jobs should.
    for on_this_computer in (False, True):
        if _can_print(characters, _fonts(on_this_computer)):
            return _fonts(on_this_computer)
    missing = next(c for c in characters if not _can_print(c, _fonts(True)))
    script = unicodedata.name(missing, "").partition(" ")[0]
    family = (
        f"Noto Sans {_NOTO_SCRIPTS.get(script, script.title())}"
        if missing.isalpha()
        else "Noto Emoji"
    )
    raise InputError(
        f"No font on this computer has “{missing}” (U+{ord(missing):04X}), so the PDF cannot be "
        f"printed. Install a font such as {family}, and run the same command again."
    )


@cache
def _fonts(on_this_computer: bool) -> typst.Fonts:
    return typst.Fonts(include_system_fonts=on_this_computer)


def _can_print(characters: str, fonts: typst.Fonts) -> bool:
    """Typst prints an empty box for a character that it lacks, unless the PDF must be PDF/A."""
    try:
        source = f"#{string('a' + ' a'.join(characters))}".encode()
        typst.compile(source, font_paths=fonts, pdf_standards="a-2b")
    except typst.TypstError:
        return False
    return True
