"""A variant's text and worked solution, as HTML within Canvas's limits."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from html import escape
from string import ascii_uppercase
from typing import NamedTuple

from msgspec.structs import replace

from question_bank.blocks import Block, Paragraph, Plot, flattened
from question_bank.errors import InputError
from question_bank.keys import outcomes_of, worked_parts
from question_bank.policy import Policy
from question_bank.quiz import Quiz
from question_bank.sheet import CalculatedPart, ChoicePart, Sheet
from quizgen.exports import variants
from quizgen.exports.canvas.blanks import Blank, blanks_of
from quizgen.exports.fragments import fragment_printer
from quizgen.exports.plain_formulas import with_plain_formulas
from quizgen.exports.png_plots import Plots
from quizgen.exports.variants import Answering
from quizgen.printing.document import Heading, Item, Task
from quizgen.printing.templating import printable

STEM_LIMIT = 16_384  # characters, after Canvas has rewritten the HTML
FEEDBACK_LIMIT = 5_120  # above this a question imports, but cannot be saved from the editor
_ROOM_FOR_A_LINK = 150  # Canvas makes each longer
_ROOM_FOR_A_RULE = 2  # and puts spaces into styles

_TEXT = re.compile(r'>[^<]+|alt="[^"]*"')
# Canvas takes [name] for a blank and {{name}} for its value, and \( or $$ starts a formula.
_MARKUP = re.compile(r"(?<=\[)|(?<=\{)(?=\{)|(?<=\\)(?=\()|(?<=\$)(?=\$)")
_HOW_TO_TYPE = {
    CalculatedPart: "Give exactly the decimal places asked for.",
    ChoicePart: "For a choice, type its letter.",
}


class Variant(NamedTuple):
    code: str
    stem: str
    blanks: dict[str, tuple[Blank, ...]]  # by label
    feedback: str  # the working, unless it is too long
    plots: Plots
    linked: tuple[Item, ...]  # the questions, where the stem has room only for their blanks


def linked_file(code: str) -> str:
    return f"sheets/{code}.pdf"


def variant(quiz: Quiz, policy: Policy, sheet: Sheet) -> Variant:
    pieces = list(variants.stem(quiz, sheet, policy, only_correct=True))
    blanks = {p.part.label: tuple(blanks_of(p)) for p in pieces if isinstance(p, Answering)}
    items = tuple(_as_canvas_asks(pieces, sheet))
    plots = Plots()
    printed = _printer(plots)
    # A download's heading is the stem less its tags, so a line end must keep the code apart.
    stem = "\n".join(_stem(items, blanks, printed))
    linked: tuple[Item, ...] = ()
    if _length(stem) > STEM_LIMIT:
        linked, stem = items[1:], "\n".join(_short_stem(items, blanks, sheet, printed))
        plots.clear()
    if _length(stem) > STEM_LIMIT:
        raise InputError(
            f"A sheet has {sum(map(len, blanks.values())):,} blanks, which is more than one "
            f"Canvas question can hold in {STEM_LIMIT:,} characters; "
            "split the quiz into shorter ones."
        )
    working = "\n".join(_working(sheet, printed))
    feedback = working if _length(working) <= FEEDBACK_LIMIT else ""
    return Variant(sheet.code, stem, blanks, feedback, plots, linked)


def _length(html: str) -> int:
    links = html.count(' src="') + html.count(' href="')
    rules = html.count(";") + html.count(":")
    return len(html) + links * _ROOM_FOR_A_LINK + rules * _ROOM_FOR_A_RULE


def _as_canvas_asks(pieces: Iterable[Item | Answering], sheet: Sheet) -> Iterator[Item]:
    """Choices are typed, since blanks cannot be mixed with dropdowns. Blanks all weigh the same."""
    parts = {part.label: part for part in sheet.parts}
    advice = _how_to_type(sheet)
    for piece in pieces:
        if isinstance(piece, Heading) and advice:
            yield Paragraph(advice)
            advice = ""
        if isinstance(piece, Task) and isinstance(part := parts[piece.label], ChoicePart):
            piece = replace(piece, options=tuple(option.text for option in part.options))
        if isinstance(piece, Heading | Task):
            piece = replace(piece, aside="")
        if not isinstance(piece, Answering):
            yield piece


def _how_to_type(sheet: Sheet) -> str:
    return " ".join(
        words
        for shape, words in _HOW_TO_TYPE.items()
        if any(isinstance(part, shape) for part in sheet.parts)
    )


def _printer(plots: Plots) -> Callable[[Item], str]:
    printed = fragment_printer(plots.tag)

    def inertly(item: Item) -> str:
        item = with_plain_formulas(item) if isinstance(item, Block) else item
        if isinstance(item, Paragraph) and not item.small:
            return f"<p>{_plain(item.text)}</p>"  # most items are, and the template is slower
        return _TEXT.sub(lambda text: _inert(text[0]), printed(item))

    return inertly


def _inert(html: str) -> str:
    return _MARKUP.sub("\N{WORD JOINER}", html)


def _plain(text: str) -> str:
    return _inert(escape(printable(text), quote=False)).replace("\n", "<br/>")


def _stem(
    items: Sequence[Item], blanks: dict[str, tuple[Blank, ...]], printed: Callable[[Item], str]
) -> Iterator[str]:
    for item in items:
        if isinstance(item, Heading):
            yield f"<h4>{_plain(item.text)}</h4>"
        elif isinstance(item, Task):
            yield f"<p><b>{item.label}</b> {_plain(item.text)}</p>"
            yield from map(printed, item.blocks)
            lettered = zip(ascii_uppercase, item.options, strict=False)
            if options := "<br/>".join(f"{letter}. {_plain(text)}" for letter, text in lettered):
                yield f"<p>{options}</p>"
            yield f"<p>{_blanks(blanks[item.label])}</p>"
        else:
            yield printed(item)


def _short_stem(
    items: Sequence[Item],
    blanks: dict[str, tuple[Blank, ...]],
    sheet: Sheet,
    printed: Callable[[Item], str],
) -> Iterator[str]:
    yield printed(items[0])
    yield (
        f'<p><a href="{linked_file(sheet.code)}" target="_blank">Open your questions (PDF)</a>, '
        f"and answer them here. {_how_to_type(sheet)}</p>"
    )
    for item in items:
        if isinstance(item, Heading):
            yield f"<h4>{_plain(item.text)}</h4>"
        elif isinstance(item, Task):
            yield f"<p><b>{item.label}</b> {_blanks(blanks[item.label])}</p>"


def _blanks(blanks: Iterable[Blank]) -> str:
    return "<br/>".join(
        f"{_plain(blank.gap.before)} [{blank.name}] {_plain(blank.gap.after)}".strip()
        for blank in blanks
    )


def _working(sheet: Sheet, printed: Callable[[Item], str]) -> Iterator[str]:
    for problem in sheet.problems:
        for part, blocks in zip(
            problem.parts, worked_parts(problem, outcomes_of(problem)), strict=True
        ):
            yield f"<p><b>{part.label}</b> {_plain(part.key)}</p>"
            yield from (printed(b) for b in flattened(blocks) if not isinstance(b, Plot))
