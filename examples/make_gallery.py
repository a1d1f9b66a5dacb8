"""Make docs/gallery.md, its pictures and the README's. It needs the `dev` extra."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2
from msgspec.structs import replace
from PIL import Image, ImageDraw, ImageOps

from question_bank.kinds import kind_names, kind_summary
from question_bank.quiz_file import QuestionEntry, QuizFile, full_quiz
from quizgen import issuing
from quizgen.printing.document import Layout
from quizgen.printing.documents.sheets import sheets_document
from quizgen.printing.layout.pages import BOTTOM_MARGIN
from quizgen.printing.printers import PRINTERS

EXAMPLES = Path(__file__).parent
SHOWN = "WFAU6M33"  # this sheet's answers have a named mistake, and follow through from it
PIXELS_A_POINT = 1.6
BORDER = 16  # pixels
INTRODUCTION = """\
# Gallery

A sheet, its key, its feedback and every kind of question, as quizgen prints them. Each student gets
different numbers. To make this page again, run `python examples/make_gallery.py`.
"""
EXAMPLE_PAGES = {
    "sheet": ("A sheet", "One student's copy of the `basics` quiz"),
    "key": ("Its key", "The teacher's worked solution"),
    "feedback": ("Its feedback", "The mistake is named, and the parts that follow from it count"),
    "report": ("The class report", "What the class found hard, and who made each mistake"),
}


def example_pdfs() -> dict[str, bytes]:
    """What the commands write for the example class."""
    with TemporaryDirectory() as folder:
        shutil.copy(EXAMPLES / "assignment/assignment.json", folder)
        for command in (
            ("worksheet", "--out", folder, "--only", SHOWN),
            ("grade", folder, EXAMPLES / "answers.csv"),
        ):
            quizgen = [sys.executable, "-m", "quizgen", *command]
            subprocess.run(quizgen, check=True, stdout=subprocess.DEVNULL)
        patterns = {
            "sheet": "sheets/each/*.pdf",
            "key": "keys/each/*.pdf",
            "feedback": f"results/feedback/*{SHOWN}.pdf",
            "report": "results/report.pdf",
        }
        return {name: next(Path(folder).glob(at)).read_bytes() for name, at in patterns.items()}


def question_pdf(kind: str) -> bytes:
    quiz = full_quiz(QuizFile(title=kind, questions=(QuestionEntry(kind=kind),)), kind)
    drawn = issuing.with_sheets(issuing.start(quiz, kind), roster=(), copies=1)
    document = sheets_document(drawn.quiz, drawn.sheets)
    unnamed = replace(document.booklets[0], name=None, code="")
    return PRINTERS["pdf"](replace(document, booklets=(unnamed,)), Layout())()


def exhibits(example: dict[str, bytes]) -> Iterator[tuple[str, str, str, bytes]]:
    """The file name, heading, description and PDF of each picture."""
    for name, (heading, description) in EXAMPLE_PAGES.items():
        yield name, heading, description, example[name]
    for kind in kind_names():
        yield kind, f"`{kind}`", kind_summary(kind), question_pdf(kind)


def rendered(page: pypdfium2.PdfPage, scale: float, bottom: float) -> Image.Image:
    """Without the lowest `bottom` points."""
    return page.render(scale, crop=(0, bottom, 0, 0)).to_pil().convert("L")


def trimmed(image: Image.Image, border: int) -> Image.Image:
    return ImageOps.expand(image.crop(ImageOps.invert(image).getbbox()), border, "white")


def joined_pages(pdf: bytes) -> Image.Image:
    pages = []
    for page in pypdfium2.PdfDocument(pdf):
        image = rendered(page, PIXELS_A_POINT, bottom=BOTTOM_MARGIN - 4)
        if content := ImageOps.invert(image).getbbox():
            _, top, _, bottom = content
            pages.append(image.crop((0, top, image.width, bottom)))
    joined = Image.new("L", (pages[0].width, sum(page.height + BORDER for page in pages)), "white")
    top = 0
    for page in pages:
        joined.paste(page, (0, top))
        top += page.height + BORDER
    return trimmed(joined, BORDER)


def top_of(pdf: bytes, above: str, scale: float) -> Image.Image:
    """The first page, down to the line that has the words `above`."""
    page = pypdfium2.PdfDocument(pdf)[0]
    text = page.get_textpage()
    first_letter, _ = text.search(above).get_next()
    *_, line_top = text.get_charbox(first_letter, loose=True)
    return trimmed(rendered(page, scale, bottom=line_top + 1), BORDER)


def sheet_and_feedback(example: dict[str, bytes]) -> Image.Image:
    """Twice the README's width, for sharp screens. The feedback has more to read, so more room."""
    sheet = top_of(example["sheet"], above="coefficient of determination", scale=1.4)
    feedback = top_of(example["feedback"], above="Predict the", scale=1.9)
    left = sheet.width + BORDER
    both = Image.new("L", (left + feedback.width, max(sheet.height, feedback.height)), "white")
    for image, at in ((sheet, 0), (feedback, left)):
        both.paste(image, (at, 0))
        frame = (at, 0, at + image.width - 1, both.height - 1)
        ImageDraw.Draw(both).rectangle(frame, outline="grey", width=2)
    return both


def save(image: Image.Image, path: Path) -> None:
    """In 16 greys, to keep the file small."""
    image.point(lambda grey: grey // 16 * 17).quantize(16).save(path, optimize=True)


def make_gallery(docs: Path) -> None:
    pictures = docs / "gallery"
    pictures.mkdir(parents=True, exist_ok=True)
    example = example_pdfs()
    save(sheet_and_feedback(example), pictures / "sheet-and-feedback.png")
    sections = [INTRODUCTION]
    for name, heading, description, pdf in exhibits(example):
        save(joined_pages(pdf), pictures / f"{name}.png")
        sections.append(f"## {heading}\n\n{description}.\n\n![{description}](gallery/{name}.png)\n")
    (docs / "gallery.md").write_text("\n".join(sections), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    make_gallery(EXAMPLES.parent / "docs")
