"""One variant as a QTI 2.1 item."""

import zlib
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple
from xml.etree import ElementTree

from grader.anticipation import Box
from question_bank.blocks import Block
from question_bank.policy import Policy
from question_bank.quiz import Quiz
from question_bank.sheet import ChoicePart, Sheet
from quizgen.exports import variants
from quizgen.exports.fragments import fragment_printer
from quizgen.exports.packages import xml_file
from quizgen.exports.plain_formulas import with_plain_formulas
from quizgen.exports.png_plots import Plots
from quizgen.exports.qti21.expressions import constant, setting, xml_text
from quizgen.exports.qti21.processing import Processing
from quizgen.exports.qti21.slots import Slot
from quizgen.exports.variants import Answering
from quizgen.gaps import Gap, option_texts
from quizgen.printing.document import Heading, Item, Task

NAMESPACE = "http://www.imsglobal.org/xsd/imsqti_v2p1"
_TYPES = {"number": "float", "choice": "identifier", "formula": "string", "words": "string"}
_WIDTHS = {"number": 12, "formula": 40}  # in characters

# QTI has only part of XHTML, and no styles.
_NOT_IN_QTI = ("style", "tabindex", "border", "cellpadding")
_AS_DIV = ("section", "figure")
_TABLE_ORDER = ("thead", "tfoot", "tbody")


class Variant(NamedTuple):
    deflated: bytes  # the item's file, which is some 200 kB of XML for five parts
    plots: Plots


def variant(quiz: Quiz, policy: Policy, sheet: Sheet) -> Variant:
    pieces = list(variants.stem(quiz, sheet, policy))
    answering = [piece for piece in pieces if isinstance(piece, Answering)]
    processing = Processing(sheet, answering, policy)
    plots = Plots()
    printed = fragment_printer(plots.tag)
    body = "\n".join(
        "".join(_interactions(p, processing)) if isinstance(p, Answering) else _xhtml(p, printed)
        for p in pieces
    )
    solution = "\n".join(_xhtml(item, printed) for item in variants.solution(quiz, sheet))
    responses = (
        _response(Slot(each.part.label, index), gap, box)
        for each in answering
        for index, (gap, box) in enumerate(each.gaps)
    )
    outcomes = (
        outcome("SCORE", "float", 0),
        outcome("MAXSCORE", "float", variants.total_marks(sheet, policy)),
        *(outcome(name, "float", 0) for name in processing.numbers),
        *(outcome(slot.named("FEEDBACK"), "identifier") for slot in processing.feedback),
        outcome("SOLUTION", "identifier"),
    )
    xml = (
        f'<assessmentItem xmlns="{NAMESPACE}" identifier="sheet_{sheet.code}" '
        f'title="Sheet {sheet.code}" adaptive="false" timeDependent="false">\n'
        f"{''.join(responses)}{''.join(outcomes)}<itemBody>\n{body}\n"
        '<feedbackBlock outcomeIdentifier="SOLUTION" identifier="working" showHide="show">'
        f"<h3>Worked solution</h3>\n{solution}\n</feedbackBlock></itemBody>\n"
        f"<responseProcessing>\n{processing.rules}{setting('SOLUTION', constant('working'))}\n"
        "</responseProcessing>\n</assessmentItem>"
    )
    return Variant(zlib.compress(xml_file(xml), level=1), plots)


def outcome(name: str, kind: str, start: float | None = None) -> str:
    default = "" if start is None else f"<defaultValue><value>{start:.12g}</value></defaultValue>"
    return (
        f'<outcomeDeclaration identifier="{name}" cardinality="single" baseType="{kind}">'
        f"{default}</outcomeDeclaration>\n"
    )


def _response(slot: Slot, gap: Gap, box: Box) -> str:
    key = slot.option(box.key) if gap.takes == "choice" else box.key
    return (
        f'<responseDeclaration identifier="{slot.named("RESPONSE")}" cardinality="single" '
        f'baseType="{_TYPES[gap.takes]}"><correctResponse><value>{xml_text(key)}</value>'
        "</correctResponse></responseDeclaration>\n"
    )


def _interactions(answering: Answering, processing: Processing) -> Iterator[str]:
    part = answering.part
    for index, (gap, _) in enumerate(answering.gaps):
        slot = Slot(part.label, index)
        bound = f'responseIdentifier="{slot.named("RESPONSE")}"'
        feedback = "".join(
            f'<feedbackInline outcomeIdentifier="{slot.named("FEEDBACK")}" identifier="{name}" '
            f'showHide="show"><em>{xml_text(meaning.feedback)}</em></feedbackInline>'
            for meaning, name in processing.feedback[slot].items()
        )
        if isinstance(part, ChoicePart):
            options = "".join(
                f'<simpleChoice identifier="{slot.option(letter)}">{xml_text(text)}</simpleChoice>'
                for letter, text in option_texts(part).items()
            )
            yield (
                f'<choiceInteraction {bound} shuffle="false" maxChoices="1">{options}'
                f"</choiceInteraction><p>{feedback}</p>"
            )
        elif gap.takes == "words":
            yield f'<extendedTextInteraction {bound} expectedLines="4"/><p>{feedback}</p>'
        else:
            box = f'<textEntryInteraction {bound} expectedLength="{_WIDTHS[gap.takes]}"/>'
            yield f"<p>{xml_text(gap.before)} {box} {xml_text(gap.after)} {feedback}</p>"


def _xhtml(item: Item, printed: Callable[[Item], str]) -> str:
    """Without styles, a label would stand on a line of its own, so these two are set here."""
    if isinstance(item, Heading):
        return f"<h4>{xml_text(item.text)} ({xml_text(item.aside)})</h4>"
    if isinstance(item, Task):
        prompt = f"<p><b>{item.label}</b> {xml_text(item.text)} {xml_text(item.aside)}</p>"
        return prompt + _as_qti(printed(with_plain_formulas(block)) for block in item.blocks)
    return _as_qti([printed(with_plain_formulas(item) if isinstance(item, Block) else item)])


def _as_qti(fragments: Iterable[str]) -> str:
    root = ElementTree.fromstring(f"<div>{''.join(fragments)}</div>")
    for element in root.iter():
        for name in _NOT_IN_QTI:
            element.attrib.pop(name, None)
        if element.tag in _AS_DIV:
            element.tag = "div"
        elif element.tag == "table":
            element[:] = sorted(element, key=lambda rows: _TABLE_ORDER.index(rows.tag))
    return "".join(ElementTree.tostring(child, "unicode") for child in root)
