"""A QTI 2.1 package: a test that draws one item, and an item for each variant."""

import zlib
from collections import ChainMap, UserDict
from collections.abc import Iterator, Sequence
from functools import partial
from html import escape

from gmpy2 import mpq

from question_bank.numbers import last_place, read_exact
from question_bank.policy import Policy
from question_bank.sheet import (
    CalculatedPart,
    EquationPart,
    FormulaPart,
    LinePart,
    ListPart,
    Part,
    Sheet,
    WrittenPart,
)
from quizgen.assignment import Assignment
from quizgen.exports import Export, variants
from quizgen.exports.limit_notes import limit_notes
from quizgen.exports.packages import manifest, resource, xml_file
from quizgen.exports.png_plots import png_files
from quizgen.exports.qti21.expressions import setting
from quizgen.exports.qti21.items import NAMESPACE, outcome, variant
from quizgen.files.zips import zipped
from quizgen.parallel import map_on_all_cores
from quizgen.printing.templating import printable

_METADATA = (
    "<metadata><schema>QTIv2.1 Package</schema><schemaversion>1.0.0</schemaversion></metadata>"
)
_FLOAT_FIGURES = mpq(10**12)  # what is safely left of a float after a few steps of working


class _Inflating(UserDict[str, bytes]):
    """Gives one file at a time, since a thousand items would not fit in our memory together."""

    def __getitem__(self, name: str) -> bytes:
        return zlib.decompress(self.data[name])


def export(assignment: Assignment, policy: Policy) -> Export:
    quiz, sheets = assignment.quiz, assignment.sheets
    made = map_on_all_cores(partial(variant, quiz, policy), sheets)
    items = {f"sheet_{sheet.code}": each for sheet, each in zip(sheets, made, strict=True)}
    name = f"quizgen_{sheets[0].code}"
    resources = (
        resource(name, "imsqti_test_xmlv2p1", ["test.xml"], needs=items),
        *(resource(n, "imsqti_item_xmlv2p1", [f"{n}.xml", *v.plots]) for n, v in items.items()),
    )
    files = manifest(f"{name}_package", resources, _METADATA)
    files["test.xml"] = xml_file(_test(name, quiz.title, list(items)))
    files |= png_files({file: plot for each in made for file, plot in each.plots.items()})
    item_files = _Inflating({f"{item}.xml": each.deflated for item, each in items.items()})
    return Export(".zip", (zipped(ChainMap(item_files, files)),), tuple(_notes(sheets)))


def _test(name: str, title: str, items: Sequence[str]) -> str:
    listed = "".join(f'<assessmentItemRef identifier="{n}" href="{n}.xml"/>\n' for n in items)
    total = setting("SCORE", '<sum><testVariables variableIdentifier="SCORE"/></sum>')
    return (
        f'<assessmentTest xmlns="{NAMESPACE}" identifier="{name}" '
        f'title="{escape(" ".join(printable(title).split()))}">\n{outcome("SCORE", "float", 0)}'
        '<testPart identifier="part" navigationMode="nonlinear" submissionMode="individual">\n'
        '<itemSessionControl maxAttempts="1" showFeedback="true"/>\n'
        '<assessmentSection identifier="variants" title="Variants" visible="false">\n'
        f'<selection select="1"/>\n{listed}</assessmentSection>\n</testPart>\n'
        f"<outcomeProcessing>{total}</outcomeProcessing>\n</assessmentTest>"
    )


def _notes(sheets: Sequence[Sheet]) -> Iterator[str]:
    yield (
        "Import it as a QTI 2.1 package. Its test draws one variant, allows one attempt, and then "
        "shows feedback and the worked solution."
    )
    yield from variants.notes_on_drawing(sheets)
    yield from limit_notes(sheets, _LIMITS)
    if labels := variants.labels_of(sheets, _is_too_precise):
        yield f"{labels}: QTI's numbers hold too few digits to check the last ones asked for."
    yield (
        "Follow-through needs a platform that runs the package's own response processing. "
        "Canvas does not: use --to canvas."
    )


def _is_too_precise(part: Part) -> bool:
    return isinstance(part, CalculatedPart) and any(
        abs(read_exact(form)) > _FLOAT_FIGURES * last_place(each.places)
        for each in part.expected
        for form in each.exact
    )


_LIMITS: dict[type, str] = {
    ListPart: "QTI has no box for a list, so each value has its own. They are marked together.",
    EquationPart: "QTI cannot read an equation, so the slope and the intercept each have a box.",
    LinePart: "QTI cannot read a line, so its height at each end has a box.",
    FormulaPart: "QTI accepts the usual formulas, and no other that is equivalent.",
    WrittenPart: "QTI cannot mark a written answer, so it gives 0 until you mark it.",
}
