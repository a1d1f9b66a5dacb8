"""What holds in every format."""

import subprocess
import sys
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from question_bank.blocks import Paragraph, Table
from question_bank.kinds import kind_names
from question_bank.quiz_file import QuestionEntry, QuizFile, full_quiz
from quizgen import issuing
from quizgen.printing.charts.bars import bars_svg
from quizgen.printing.document import AnswerBox, Bars, Booklet, Cell, Document, Grid, Heading, Task
from quizgen.printing.documents.keys import grid_document, solutions_document
from quizgen.printing.documents.sheets import sheets_document
from tests.quizgen.printing.printed import FORMATS, PLOT, WebPage, page_with, printed, text_in

AWKWARD = 'pH < 7 & {dose} #1 ~ 5% $x$ _a_ *b* @c "q" \\'
PLACES = {
    "title": lambda text: Document(text, (Booklet(text, ()),)),
    "name": lambda text: Document("T", (Booklet("T", (), name=text, code="K7M2QX4D"),)),
    "detail": lambda text: Document("T", (Booklet("T", (), name="Ann", detail=text),)),
    "heading": lambda text: page_with(Heading(text)),
    "paragraph": lambda text: page_with(Paragraph(text)),
    "prompt": lambda text: page_with(Task("1a", text)),
    "option": lambda text: page_with(Task("1a", "Which?", options=(text,))),
    "unit": lambda text: page_with(Task("1a", "How much?", box=AnswerBox(unit=text))),
    "table": lambda text: page_with(Table((text,), (("1",),))),
    "grid": lambda text: page_with(Grid(("Who",), ((Cell(text),),))),
}


@pytest.mark.parametrize("file_format", FORMATS)
@pytest.mark.parametrize("place", PLACES)
def test_text_appears_as_typed(place, file_format):
    assert AWKWARD in text_in(printed(PLACES[place](AWKWARD), file_format), file_format)


@pytest.mark.parametrize("file_format", ["pdf", "html"])
def test_labels_of_drawings_appear_as_typed(file_format):
    bars = Bars(AWKWARD, "Students", ("0", "1"), (2, 3), AWKWARD)
    document = page_with(replace(PLOT, x_label=AWKWARD, alt=AWKWARD), bars)
    assert text_in(printed(document, file_format), file_format).count(AWKWARD) == 2


@pytest.mark.parametrize("file_format", FORMATS)
def test_control_characters_become_spaces(file_format):
    text = "one\x00two\x0bthree\x1bfour\ufffefive\ud800six"
    items = (Paragraph(text), replace(PLOT, x_label=text, alt=text))
    content = printed(Document(text, (Booklet(text, items, name=text),)), file_format)
    assert "one two three four five six" in text_in(content, file_format)


@pytest.fixture(scope="module")
def every_kind():
    questions = tuple(QuestionEntry(kind=kind) for kind in kind_names())
    quiz = full_quiz(QuizFile(title="Every kind", level="easy", questions=questions), "test")
    return issuing.with_sheets(issuing.start(quiz, "printing"), (), 1)


@pytest.mark.parametrize("file_format", FORMATS)
@pytest.mark.parametrize("compose", [sheets_document, solutions_document, grid_document])
def test_every_part_of_every_kind_is_printed(every_kind, compose, file_format):
    content = printed(compose(every_kind.quiz, every_kind.sheets), file_format)
    text = text_in(content, file_format)
    assert [part.label for part in every_kind.sheets[0].parts if part.label not in text] == []


def test_a_web_page_has_no_script_and_loads_nothing(every_kind):
    document = solutions_document(replace(every_kind.quiz, title="<script>"), every_kind.sheets)
    content = printed(document, "html")
    page = WebPage(content)
    assert {"math", "mfrac", "svg", "h1", "h2"} <= set(page.tags)
    assert not {"script", "link", "img", "iframe"} & set(page.tags)
    assert not [name for name, _ in page.attributes if name in ("src", "href") or name[:2] == "on"]
    assert b"url(" not in content and b"@import" not in content


@pytest.mark.parametrize(
    ("counts", "labels"),
    [
        pytest.param((0, 1), ["0", "1", "2", "3", "4", "5", "6", "a", "1", "b"], id="few"),
        pytest.param((0, 0), ["0", "1", "2", "3", "4", "5", "6", "a", "b"], id="none"),
    ],
)
def test_bars_count_in_whole_numbers_on_labelled_axes(counts, labels):
    drawing = ElementTree.fromstring(bars_svg(Bars("Score", "Students", ("a", "b"), counts, "Alt")))
    assert [text.text for text in drawing.findall("{*}text")] == [*labels, "Score", "Students"]


def test_a_web_page_is_printed_without_loading_typst():
    script = (
        "import sys; from quizgen.printing import document as d, printers as p; "
        "p.PRINTERS['html'](d.Document('T', ()), d.Layout())(); sys.exit('typst' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
