import shutil
import subprocess

import pytest
from docx.enum.section import WD_SECTION
from msgspec.structs import replace

from question_bank.blocks import Equation, Paragraph, Table
from question_bank.formulas import tree
from quizgen.printing.document import AnswerBox, Booklet, Document, Heading, Task
from tests.quizgen.printing.printed import PLOT, page_with, pdf_pages, printed, word

RESIDUAL = tree.Brackets(tree.Sum((tree.Symbol("y"), tree.Negative(tree.Symbol("ŷ")))))
RMSE = Equation(
    (
        tree.Symbol("RMSE"),
        tree.Root(tree.Ratio(tree.Total(tree.Square(RESIDUAL)), tree.Symbol("n"))),
        tree.Number("12345.6"),
    ),
    "=≈",
)


def opened(document, **layout):
    return word(printed(document, "docx", **layout))


def test_headings_have_words_own_styles():
    paragraphs = opened(page_with(Heading("1. Typing"))).paragraphs
    styles = {paragraph.text: paragraph.style.name for paragraph in paragraphs}
    assert (styles["Title"], styles["1. Typing"]) == ("Heading 1", "Heading 2")


def test_an_equation_is_office_math():
    body = opened(page_with(RMSE)).element
    assert body.xpath("//m:oMath/m:rad/m:e/m:f/m:num/m:sSup/m:e/m:d/m:e/m:acc//m:t/text()") == ["y"]
    assert "".join(body.xpath("//m:t/text()")) == "RMSE=Σy−y2n≈12,345.6"


def test_a_plot_is_a_png_with_alt_text():
    file = opened(page_with(*[replace(PLOT, alt=f"Plot <{number}>") for number in range(2)]))
    assert file.element.xpath("//wp:docPr/@descr") == ["Plot <0>", "Plot <1>"]
    links = file.element.xpath("//a:blip/@r:embed")
    assert [file.part.related_parts[link].blob[1:4] for link in links] == [b"PNG", b"PNG"]


def test_a_table_to_fill_in_is_ruled_with_room_to_write():
    [table] = opened(page_with(Table(("x", "xy"), (("1", ""),)))).tables
    assert [[cell.text for cell in row.cells] for row in table.rows] == [["x", "xy"], ["1", ""]]
    assert table._tbl.xpath(".//w:insideV") and table.rows[1].height.mm > 7


def test_a_written_answer_has_its_lines():
    task = Task("1a", "Explain.", box=AnswerBox(count=0, working_lines=5))
    assert [len(table.rows) for table in opened(page_with(task)).tables] == [5]


@pytest.mark.parametrize(
    ("single_sided", "start"), [(False, WD_SECTION.ODD_PAGE), (True, WD_SECTION.NEW_PAGE)]
)
def test_each_handout_is_a_section_with_its_own_footer(single_sided, start):
    booklets = (Booklet("T", (), "Ann", code="AAAA"), Booklet("T", (), "Bo", code="BBBB"))
    file = opened(Document("T", booklets, is_handed_out=True), single_sided=single_sided)
    sections = [
        (section.start_type, section.footer.paragraphs[0].text) for section in file.sections
    ]
    assert sections == [(start, "Ann\tAAAA"), (start, "Bo\tBBBB")]


def test_large_print_is_18_point():
    styles = opened(page_with(), large_print=True).styles.element
    assert styles.xpath("w:docDefaults//w:sz/@w:val") == ["36"]  # in half points


def test_hebrew_is_marked_as_right_to_left():
    runs = opened(page_with(Paragraph("Name: שרה כהן."))).paragraphs[-1].runs
    assert [run.text for run in runs if run.font.rtl] == ["שרה כהן"]


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_libreoffice_shows_the_equations(tmp_path):
    long_sum = tree.Sum(tuple(tree.Number(f"{number}.125") for number in range(100, 120)))
    folded = Equation((tree.Symbol("b", "1"), long_sum, tree.Size(tree.Symbol("x̄"))), "==")
    (tmp_path / "key.docx").write_bytes(printed(page_with(RMSE, folded), "docx"))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", "--headless", profile, "--convert-to", "pdf", "key.docx"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    [page] = pdf_pages((tmp_path / "key.pdf").read_bytes())
    assert "RMSE" in page and "119.125" in page
    assert "¿" not in page  # its mark for a formula that it cannot read
