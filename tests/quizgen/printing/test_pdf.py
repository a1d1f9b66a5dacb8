import pypdfium2
import pytest
import typst
from msgspec.structs import replace

from question_bank import content
from question_bank.blocks import Beside, Equation, Paragraph, Table
from question_bank.errors import InputError
from question_bank.formulas.tree import Number, Ratio, Sum, Symbol
from question_bank.quiz_file import Settings, built_in_quiz
from question_bank.student import Student
from quizgen import issuing
from quizgen.printing.document import AnswerBox, Booklet, Document, Heading, Layout, Task
from quizgen.printing.documents.keys import solutions_document
from quizgen.printing.documents.sheets import sheets_document
from quizgen.printing.formats import fonts
from quizgen.printing.formats.typst_source import typst_source
from tests.quizgen.printing.printed import PLOT, page_with, pdf_pages, printed

LONG_SUM = Sum(tuple(Number(f"{number}.125") for number in range(100, 120)))
OWN_FONTS = typst.Fonts(include_system_fonts=False)


def basics(**settings):
    started = issuing.start(built_in_quiz("basics", Settings(**settings)), "printing")
    drawn = issuing.with_sheets(started, [Student("Ann Lee", id="12", section="7A")], 0)
    return drawn.quiz, drawn.sheets


@pytest.mark.parametrize("scenario", content.names_in("scenarios"))
def test_basics_and_its_key_each_fit_one_side(scenario):
    drawn = basics(scenario=scenario, data="realistic")
    for compose in (sheets_document, solutions_document):
        for paper in ("a4", "letter"):
            assert len(pdf_pages(printed(compose(*drawn), "pdf", paper=paper))) == 1


@pytest.mark.parametrize("compose", [sheets_document, solutions_document])
def test_typst_finds_nothing_against_the_accessibility_standard(compose):
    document = compose(*basics())
    source = typst_source(document, Layout()).encode()
    assert typst.compile(source, font_paths=OWN_FONTS, pdf_standards="ua-1")
    assert pypdfium2.PdfDocument(printed(document, "pdf")).is_tagged()


@pytest.mark.parametrize(("single_sided", "pages"), [(False, ["A", "", "B"]), (True, ["A", "B"])])
def test_handouts_share_no_leaf(single_sided, pages):
    document = Document("T", (Booklet("A", ()), Booklet("B", ())), is_handed_out=True)
    printed_pages = pdf_pages(printed(document, "pdf", single_sided=single_sided))
    assert [page.strip() for page in printed_pages] == pages


@pytest.mark.parametrize("large_print", [False, True])
@pytest.mark.parametrize(
    "item",
    [
        pytest.param(Heading("A long heading " * 12, "5 marks"), id="heading"),
        pytest.param(Paragraph("w" * 200), id="word"),
        pytest.param(Table(("Heading",) * 25, (("12345.678",) * 25,)), id="table"),
        pytest.param(Equation((Symbol("SSE"), LONG_SUM), "="), id="sum"),
        pytest.param(Equation((Symbol("b"), Ratio(LONG_SUM, Number("2"))), "="), id="fraction"),
        pytest.param(Beside((PLOT,) * 4), id="four plots"),
        pytest.param(Beside((Equation((Symbol("y"), LONG_SUM), "="),) * 4), id="four equations"),
        pytest.param(Task("1a", "List them.", box=AnswerBox(count=20)), id="boxes"),
        pytest.param(Task("1a", "Which?", blocks=(PLOT,) * 5, box=AnswerBox()), id="tall part"),
    ],
)
def test_nothing_runs_into_the_margins(item, large_print):
    document = Document("T", (Booklet("A long title " * 10, (item,)),))
    for page in pypdfium2.PdfDocument(printed(document, "pdf", large_print=large_print)):
        ink = page.render().to_pil().convert("L").point(lambda grey: 255 - grey)
        left, _, right, bottom = ink.getbbox()
        assert min(left, ink.width - right, ink.height - bottom) > 45


def test_a_table_that_is_cut_in_two_keeps_every_value():
    values = [f"{number}.5" for number in range(1000, 1025)]
    [page] = pdf_pages(printed(page_with(Table(("Day", *"c" * 25), (("x", *values),))), "pdf"))
    assert [word for word in page.split() if word in values] == values


@pytest.mark.parametrize("lines_before", range(34, 44))
def test_a_heading_and_its_story_stay_with_the_first_part(lines_before):
    problem = (
        Heading("Heading"),
        Paragraph("Story"),
        Equation((Symbol("y"), Number("2")), "="),
        Task("1a", "Prompt", box=AnswerBox(hint="Hint", working_lines=4)),
    )
    pages = pdf_pages(printed(page_with(*[Paragraph("filler")] * lines_before, *problem), "pdf"))
    assert all(words in pages[-1] for words in ("Heading", "Story", "Prompt", "Hint"))


def test_large_print_is_18_point_even_for_hints():
    document = page_with(Task("1a", "Prompt", box=AnswerBox(hint="Hint")))
    page = pypdfium2.PdfDocument(printed(document, "pdf", large_print=True))[0].get_textpage()
    starts = [page.get_text_range().index(word) for word in ("Prompt", "Hint")]
    assert [pypdfium2.raw.FPDFText_GetFontSize(page, start) for start in starts] == [18, 18]


def test_the_characters_that_we_never_check_are_in_typsts_own_fonts():
    assert fonts.can_print(fonts.BUILT_IN, OWN_FONTS)


@pytest.mark.parametrize("name", ["王小明", "김민준", "สมชาย", "محمد", "प्रिया", "שרה", "Hường"])
def test_names_in_any_script_have_no_empty_boxes(name):
    document = Document("T", (Booklet("T", (replace(PLOT, x_label=name),), name=name),))
    source = typst_source(document, Layout())
    try:
        found = fonts.fonts_for(source)
    except InputError:
        pytest.skip("this computer has no font for the script")
    # PDF/A forbids the empty box, and wants a date.
    dated = source.replace("date: none", "date: auto").encode()
    assert typst.compile(dated, font_paths=found, pdf_standards="a-2b")


@pytest.mark.parametrize("file_format", ["pdf", "docx"])
@pytest.mark.parametrize(
    ("label", "font"), [("é 王", "Noto Sans CJK"), ("สมชาย", "Noto Sans Thai")]
)
def test_a_missing_font_is_named(monkeypatch, file_format, label, font):
    monkeypatch.setattr(fonts, "_fonts", lambda on_this_computer: OWN_FONTS)
    with pytest.raises(InputError, match=font):
        printed(page_with(replace(PLOT, x_label=label)), file_format)
