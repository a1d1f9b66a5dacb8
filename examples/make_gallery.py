"""Make docs/gallery.md and its pictures. Run it after installing the `dev` extra."""

from collections.abc import Iterator
from pathlib import Path

import pypdfium2
from msgspec.structs import replace
from PIL import Image, ImageOps

from question_bank.kinds import kind_names, kind_summary
from question_bank.quiz import Quiz
from question_bank.quiz_file import QuestionEntry, QuizFile, built_in_quiz, full_quiz
from question_bank.sheet import Sheet
from quizgen import assignment
from quizgen.printing.document import Document, Layout
from quizgen.printing.documents.keys import solutions_document
from quizgen.printing.documents.sheets import sheets_document
from quizgen.printing.layout.pages import BOTTOM_MARGIN
from quizgen.printing.printers import PRINTERS

DOCS = Path(__file__).parents[1] / "docs"
PIXELS_A_POINT = 1.6
BORDER = 16  # pixels
INTRODUCTION = """\
# Gallery

A sheet, its key and every kind of question, as `quizgen worksheet` prints them. Each student gets
different numbers. To make this page again, run `python examples/make_gallery.py`.
"""


def one_sheet(quiz: Quiz, seed: str) -> tuple[Quiz, tuple[Sheet, ...]]:
    drawn = assignment.with_sheets(assignment.start(quiz, seed), roster=(), copies=1)
    return drawn.quiz, drawn.sheets


def exhibits() -> Iterator[tuple[str, str, str, Document]]:
    """The file name, heading, description and document of each picture."""
    basics = one_sheet(built_in_quiz("basics"), "gallery")
    yield "sheet", "A sheet", "One student's copy of the `basics` quiz", sheets_document(*basics)
    yield "key", "Its key", "The teacher's worked solution", solutions_document(*basics)
    for kind in kind_names():
        written = QuizFile(title=kind, questions=(QuestionEntry(kind=kind),))
        document = sheets_document(*one_sheet(full_quiz(written, kind), kind))
        unnamed = replace(document.booklets[0], name=None, code="")
        yield kind, f"`{kind}`", kind_summary(kind), replace(document, booklets=(unnamed,))


def picture_of(document: Document) -> Image.Image:
    """Its pages, cropped to their content and joined, in 16 greys to keep the file small."""
    pages = []
    for page in pypdfium2.PdfDocument(PRINTERS["pdf"](document, Layout())()):
        without_footer = (0, BOTTOM_MARGIN - 4, 0, 0)
        image = page.render(PIXELS_A_POINT, crop=without_footer).to_pil().convert("L")
        _, top, _, bottom = ImageOps.invert(image).getbbox()
        pages.append(image.crop((0, top, image.width, bottom)))
    joined = Image.new("L", (pages[0].width, sum(page.height + BORDER for page in pages)), "white")
    top = 0
    for page in pages:
        joined.paste(page, (0, top))
        top += page.height + BORDER
    content = joined.crop(ImageOps.invert(joined).getbbox())
    return ImageOps.expand(content, BORDER, "white").point(lambda v: v // 16 * 17).quantize(16)


def make_gallery(docs: Path) -> None:
    (docs / "gallery").mkdir(parents=True, exist_ok=True)
    sections = [INTRODUCTION]
    for name, heading, description, document in exhibits():
        picture_of(document).save(docs / "gallery" / f"{name}.png", optimize=True)
        sections.append(f"## {heading}\n\n{description}.\n\n![{description}](gallery/{name}.png)\n")
    (docs / "gallery.md").write_text("\n".join(sections), encoding="utf-8")


if __name__ == "__main__":
    make_gallery(DOCS)
