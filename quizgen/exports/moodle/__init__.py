"""Moodle XML: one cloze question for each variant, in a category to draw from at random."""

import re
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from html import escape
from math import lcm

from question_bank.policy import Policy
from question_bank.quiz import Quiz
from question_bank.sheet import EquationPart, FormulaPart, LinePart, ListPart, Sheet, WrittenPart
from quizgen.assignment import Assignment
from quizgen.exports import Export, variants
from quizgen.exports.fragments import PIXELS_A_UNIT, fragment_printer
from quizgen.exports.limit_notes import limit_notes
from quizgen.exports.moodle.gaps import cloze_gap, unfiltered
from quizgen.exports.variants import Answering
from quizgen.gaps import gaps_of
from quizgen.parallel import map_on_all_cores
from quizgen.printing.charts.pictures import Picture
from quizgen.printing.document import Item
from quizgen.printing.templating import printable

UPLOAD_LIMIT = 2_000_000  # bytes; a little under PHP's default
_MOST_WEIGHT = 90_000  # Moodle's column for a question's mark has five digits before the point
_TEXT = re.compile(r">[^<]+")
_END = b"</quiz>\n"
_LIMITS: dict[type, str] = {
    ListPart: "Moodle has no box for a list, so each value has a box and a share of the marks.",
    EquationPart: "Moodle cannot read an equation, so the slope and the intercept each have a box "
    "and half the marks.",
    LinePart: "Moodle cannot read a line, so its height at each end has a box and half the marks.",
    FormulaPart: "Moodle compares formulas as text, so it accepts the usual ones, and not all that "
    "are equivalent.",
    WrittenPart: "Moodle cannot mark a written answer, so it takes one line and gives 0 until you "
    "mark it.",
}


def export(assignment: Assignment, policy: Policy) -> Export:
    quiz, sheets = assignment.quiz, assignment.sheets
    questions = map_on_all_cores(partial(_question, quiz, policy), sheets)
    # The first code tells apart two assignments of one quiz, and stays as sheets are added.
    category = f"{_plain_name(quiz.title)} {sheets[0].code}"
    files = tuple(_files(category, questions))
    return Export(".xml", files, tuple(_notes(category, files, sheets, policy)))


def _plain_name(title: str) -> str:
    """Moodle removes tags from a name, and a slash would start another category."""
    return " ".join(printable(title).translate(str.maketrans("/<>", "∕＜＞")).split())


def _files(category: str, questions: Sequence[bytes]) -> Iterator[bytes]:
    start = (
        '<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n<question type="category"><category>'
        f"<text>top/quizgen/{escape(category)}</text></category></question>\n"
    ).encode()
    batch: list[bytes] = []
    size = len(start + _END)
    for question in questions:
        if batch and size + len(question) > UPLOAD_LIMIT:
            yield b"".join((start, *batch, _END))
            batch, size = [], len(start + _END)
        batch.append(question)
        size += len(question)
    yield b"".join((start, *batch, _END))


def _question(quiz: Quiz, policy: Policy, sheet: Sheet) -> bytes:
    weights = _weights(sheet, policy)
    return (
        '<question type="cloze">\n'
        f"<name><text>{escape(_plain_name(quiz.title))} {sheet.code}</text></name>\n"
        f"<idnumber>{sheet.code}</idnumber>\n"
        + _field("questiontext", variants.stem(quiz, sheet, policy), weights)
        + _field("generalfeedback", variants.solution(quiz, sheet), weights)
        + "<penalty>0</penalty>\n</question>\n"
    ).encode()


def _field(name: str, items: Iterable[Item | Answering], weights: dict[str, int]) -> str:
    files: list[str] = []

    def image(picture: Picture) -> str:
        file_name = f"plot{len(files) + 1}.svg"
        content = b64encode(picture.svg.encode()).decode()
        files.append(f'<file name="{file_name}" path="/" encoding="base64">{content}</file>')
        return (
            f'<img src="@@PLUGINFILE@@/{file_name}" alt="{unfiltered(escape(picture.alt))}" '
            f'width="{picture.width * PIXELS_A_UNIT:.0f}" style="max-width:100%"/>'
        )

    printed = fragment_printer(image)
    html = "".join(
        _gaps(item, weights[item.part.label])
        if isinstance(item, Answering)
        else _TEXT.sub(lambda text: unfiltered(text[0]), printed(item))
        for item in items
    )
    # Moodle's themes take the rules out of a plain table, and print feedback in pale brown.
    html = html.replace("<table ", '<table class="table table-bordered table-sm w-auto" ')
    text = f'<div class="text-body">{html}</div>'.replace("]]>", "]]&gt;")
    return f'<{name} format="html"><text><![CDATA[{text}]]></text>{"".join(files)}</{name}>\n'


def _gaps(answering: Answering, weight: int) -> str:
    def plain(text: str) -> str:
        return unfiltered(escape(printable(text), quote=False))

    return "".join(
        f'<div style="margin-left:2em">{plain(gap.before)} '
        f"{cloze_gap(answering.part, gap, box, weight)} {plain(gap.after)}</div>"
        for gap, box in answering.gaps
    )


def _weights(sheet: Sheet, policy: Policy) -> dict[str, int]:
    """By label, the weight of each of a part's gaps. Moodle takes only whole numbers."""
    shares = {
        part.label: Fraction(str(policy.marks_for(part.label, part.marks))) / len(gaps_of(part))
        for part in sheet.parts
    }
    scale = Fraction(lcm(*(share.denominator for share in shares.values())))
    if total := variants.total_marks(sheet, policy):
        scale = min(scale, Fraction(_MOST_WEIGHT / total))
    return {label: max(round(share * scale), share > 0) for label, share in shares.items()}


def _notes(
    category: str, files: Sequence[bytes], sheets: Sequence[Sheet], policy: Policy
) -> Iterator[str]:
    which = "it" if len(files) == 1 else "each file (they are split to fit 2 MB)"
    yield (
        f"Import {which} as “Moodle XML format”. Add one random question from the category "
        f"“{category}” to a quiz, and set its mark to {variants.total_marks(sheets[0], policy):g}."
    )
    if any(len(file) > UPLOAD_LIMIT for file in files):
        yield "One variant alone is over 2 MB, so Moodle's upload limit may have to be raised."
    yield from variants.notes_on_drawing(sheets)
    yield from limit_notes(sheets, _LIMITS)
    if any(
        weight != policy.marks_for(part.label, part.marks) / len(gaps_of(part))
        for part, weight in zip(sheets[0].parts, _weights(sheets[0], policy).values(), strict=True)
    ):
        yield "Moodle's boxes carry whole marks, so theirs are scaled up, in the same proportions."
    yield (
        "Moodle marks each box alone, so it gives follow-through only after the usual mistakes. "
        "For full marking, download the responses with “question text” ticked and run "
        "quizgen grade."
    )
