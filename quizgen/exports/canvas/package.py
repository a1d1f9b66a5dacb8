"""The files of a Canvas quiz, and what the teacher is told about it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from html import escape
from itertools import count

from question_bank.policy import Policy
from question_bank.quiz import Quiz
from question_bank.sheet import (
    ChoicePart,
    EquationPart,
    FormulaPart,
    LinePart,
    ListPart,
    Sheet,
    WrittenPart,
)
from quizgen.assignment import Assignment
from quizgen.exports import Export, variants
from quizgen.exports.canvas.blanks import Blank
from quizgen.exports.canvas.stems import Variant, linked_file, variant
from quizgen.exports.limit_notes import limit_notes
from quizgen.exports.packages import manifest, resource, xml_file
from quizgen.files.zips import zipped
from quizgen.gaps import gaps_of
from quizgen.parallel import map_on_all_cores
from quizgen.printing.document import Booklet, Document, Layout
from quizgen.printing.printers import PRINTERS
from quizgen.printing.templating import printable

_SETTINGS_TYPE = "associatedcontent/imscc_xmlv1p1/learning-application-resource"


def package(assignment: Assignment, policy: Policy, pngs: Mapping[str, bytes]) -> Export:
    quiz, sheets = assignment.quiz, assignment.sheets
    made = map_on_all_cores(partial(variant, quiz, policy), sheets)
    attached = {name: pngs[name] for each in made for name in each.plots}
    attached |= {linked_file(each.code): _questions(quiz, each) for each in made if each.linked}
    # Canvas updates a quiz that it has imported before under the same name.
    name = f"quizgen_{sheets[0].code}"
    title = escape(" ".join(printable(quiz.title).split()))
    points = f"{variants.total_marks(sheets[0], policy):g}"
    questions, settings = f"{name}/{name}.xml", f"{name}/assessment_meta.xml"
    resources = (
        resource(name, "imsqti_xmlv1p2", [questions], needs=[f"{name}_settings"]),
        resource(f"{name}_settings", _SETTINGS_TYPE, [settings]),
        *(resource(f"file_{n}", "webcontent", [file]) for n, file in enumerate(attached, 1)),
    )
    files = manifest(f"{name}_package", resources) | attached
    files[questions] = xml_file(_assessment(name, title, points, made))
    files[settings] = xml_file(_settings(name, title, points))
    return Export(".zip", (zipped(files),), tuple(_notes(sheets, made, policy)))


def _questions(quiz: Quiz, made: Variant) -> bytes:
    booklet = Booklet(quiz.title, made.linked, code=made.code)
    return PRINTERS["pdf"](Document(quiz.title, (booklet,)), Layout())()


def _settings(name: str, title: str, points: str) -> str:
    """Classmates can draw the same variant, so results stay hidden until the teacher says."""
    return (
        f'<quiz xmlns="http://canvas.instructure.com/xsd/cccv1p0" identifier="{name}">'
        f"<title>{title}</title><description/><shuffle_answers>false</shuffle_answers>"
        "<scoring_policy>keep_latest</scoring_policy><hide_results>always</hide_results>"
        f"<quiz_type>assignment</quiz_type><points_possible>{points}</points_possible>"
        "<show_correct_answers>false</show_correct_answers><allowed_attempts>1</allowed_attempts>"
        "<available>false</available></quiz>"
    )


def _assessment(name: str, title: str, points: str, made: Sequence[Variant]) -> str:
    return (
        '<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">\n'
        f'<assessment ident="{name}" title="{title}">{_metadata(cc_maxattempts="1")}\n'
        f'<section ident="root_section"><section ident="{name}_variants" title="Variants">'
        "<selection_ordering><selection><selection_number>1</selection_number>"
        f"<selection_extension><points_per_item>{points}</points_per_item></selection_extension>"
        "</selection></selection_ordering>\n"
        + "".join(_item(each, points) for each in made)
        + "</section></section></assessment></questestinterop>"
    )


def _metadata(**fields: str) -> str:
    listed = "".join(
        f"<qtimetadatafield><fieldlabel>{label}</fieldlabel><fieldentry>{entry}</fieldentry>"
        "</qtimetadatafield>"
        for label, entry in fields.items()
    )
    return f"<qtimetadata>{listed}</qtimetadata>"


def _item(made: Variant, points: str) -> str:
    blanks = [blank for each in made.blanks.values() for blank in each]
    numbers = count(1)
    idents = [[next(numbers) for _ in blank.spellings] for blank in blanks]
    scoring = "".join(
        f'<respcondition><conditionvar><varequal respident="response_{blank.name}">{key}'
        f'</varequal></conditionvar><setvar varname="SCORE" action="Add">{100 / len(blanks):.2f}'
        "</setvar></respcondition>"
        for blank, (key, *_) in zip(blanks, idents, strict=True)
    )
    shown = feedback = ""
    if made.feedback:
        shown = (
            '<respcondition continue="Yes"><conditionvar><other/></conditionvar>'
            '<displayfeedback feedbacktype="Response" linkrefid="general_fb"/></respcondition>'
        )
        material = _material(made.feedback, "html")
        feedback = (
            f'<itemfeedback ident="general_fb"><flow_mat>{material}</flow_mat></itemfeedback>'
        )
    metadata = _metadata(question_type="fill_in_multiple_blanks_question", points_possible=points)
    return (
        f'<item ident="sheet_{made.code}" title="Sheet {made.code}">'
        f"<itemmetadata>{metadata}</itemmetadata>\n"
        f"<presentation>{_material(made.stem, 'html')}\n"
        f"{''.join(map(_response, blanks, idents))}</presentation>\n<resprocessing><outcomes>"
        '<decvar varname="SCORE" vartype="Decimal" minvalue="0" maxvalue="100"/></outcomes>'
        f"{shown}{scoring}</resprocessing>\n{feedback}</item>\n"
    )


def _response(blank: Blank, idents: list[int]) -> str:
    labels = "".join(
        f'<response_label ident="{ident}">{_material(printable(text), "plain")}</response_label>'
        for ident, text in zip(idents, blank.spellings, strict=True)
    )
    return (
        f'<response_lid ident="response_{blank.name}">{_material(blank.name, "plain")}'
        f"<render_choice>{labels}</render_choice></response_lid>\n"
    )


def _material(text: str, kind: str) -> str:
    return f'<material><mattext texttype="text/{kind}">{escape(text, False)}</mattext></material>'


def _notes(sheets: Sequence[Sheet], made: Sequence[Variant], policy: Policy) -> Iterator[str]:
    yield (
        "In Canvas, import it as a “QTI .zip file”, then publish the quiz. Students see no "
        "answers or working until you let them see their responses."
    )
    yield from variants.notes_on_drawing(sheets)
    if any(each.linked for each in made):
        yield (
            "The questions are too long for Canvas's limit, so each variant links to them as a "
            "PDF and shows only its blanks."
        )
    if not all(each.feedback for each in made):
        yield "The worked solution is too long for Canvas's feedback, so it is left out."
    yield from limit_notes(sheets, _LIMITS)
    blanks = (pair for each in made for pair in each.blanks.items())
    if wide := {label: 0 for label, own in blanks if any(b.is_cut_short for b in own)}:
        yield (
            f"{', '.join(wide)}: too many numbers are right to list them all, so Canvas accepts "
            "those near the key, and only rounder ones further out."
        )
    yield from _notes_on_marks(sheets, policy)
    yield (
        "Canvas compares answers as text, with no follow-through or part marks. For full marking, "
        "download the quiz's Student Analysis report and run quizgen grade."
    )


def _notes_on_marks(sheets: Sequence[Sheet], policy: Policy) -> Iterator[str]:
    if void := variants.labels_of(sheets, lambda p: not policy.marks_for(p.label, p.marks)):
        yield f"{void}: Canvas cannot give a blank no marks, so it counts there like any other."
    parts = sheets[0].parts
    if len({policy.marks_for(p.label, p.marks) / len(gaps_of(p)) for p in parts}) > 1:
        yield "Canvas weighs every blank the same, so its score does not follow the parts' marks."


_LIMITS: dict[type, str] = {
    ChoicePart: "Canvas cannot put a choice among blanks, so students type its letter.",
    ListPart: "Canvas has no blank for a list, so each value has its own.",
    EquationPart: "Canvas cannot read an equation, so the slope and intercept each have a blank.",
    LinePart: "Canvas cannot read a line, so its height at each end has a blank.",
    FormulaPart: "Canvas accepts the usual formulas, and no other that is equivalent.",
    WrittenPart: "Canvas cannot mark a written answer, so it takes one line and gives it 0.",
}
