"""A document as a Word file: a zip of XML parts, each from a template."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from markupsafe import Markup, escape

from quizgen.files.zips import zipped
from quizgen.printing.document import Document, Layout
from quizgen.printing.documents.qr import link_of
from quizgen.printing.formats.omml import omml
from quizgen.printing.formats.pdf import pngs
from quizgen.printing.layout import folding, pages
from quizgen.printing.templating import render

_PARTS = {
    "[Content_Types].xml": "content_types",
    "_rels/.rels": "package_links",
    "docProps/core.xml": "properties",
    "word/_rels/document.xml.rels": "document_links",
    "word/styles.xml": "styles",
    "word/numbering.xml": "numbering",
    "word/settings.xml": "settings",
}
_RIGHT_TO_LEFT_LETTERS = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_RIGHT_TO_LEFT = re.compile(f"([{_RIGHT_TO_LEFT_LETTERS}]+(?:[ -][{_RIGHT_TO_LEFT_LETTERS}]+)*)")
_LIBREOFFICE_FORMULA_SIZE = 12  # points, whatever the file asks for
_TEXT = '<w:t xml:space="preserve">'
_BREAK = f"</w:t><w:br/>{_TEXT}"


class WordFile(NamedTuple):
    """All but the drawing of the pictures and the packing, which a thread can do."""

    parts: dict[str, str]
    pictures: list[pages.FittedPicture]
    type_size: float

    def packed(self) -> bytes:
        drawn = enumerate(pngs(self.pictures, self.type_size), 1)
        media = {f"word/media/{number}.png": png for number, png in drawn}
        return zipped({name: xml.encode() for name, xml in self.parts.items()} | media)


def word_file(document: Document, layout: Layout) -> WordFile:
    page = pages.page_of(document, layout)
    page = page._replace(formula_scale=max(_LIBREOFFICE_FORMULA_SIZE / page.type_size, 1))
    pictures: list[pages.FittedPicture] = []
    lists: list[pages.Options] = []
    links = [link_of(booklet, document, layout, page.type_size) for booklet in document.booklets]

    def numbered(piece: pages.FittedPicture | pages.Options) -> int:
        """Pictures and lettered lists are kept in parts of their own, and cited by number."""
        if isinstance(piece, pages.Options):
            lists.append(piece)
            return len(lists)
        pictures.append(piece)
        return len(pictures)

    def part(template: str, **more: object) -> str:
        return render(
            f"word/{template}.xml.j2",
            document=document,
            page=page,
            pages=pages,
            folding=folding,
            pictures=pictures,
            lists=lists,
            links=links,
            runs=_runs,
            twips=lambda ems: round(ems * page.type_size * 20),
            **more,
        )

    body = part("document", numbered=numbered, omml=omml)
    parts = {name: part(template) for name, template in _PARTS.items()}
    parts["word/document.xml"] = body
    for number, booklet in enumerate(document.booklets, 1):
        parts[f"word/footer{number}.xml"] = part("footer", booklet=booklet, link=links[number - 1])
    return WordFile(parts, pictures, page.type_size)


def _runs(text: str, style: str = "", size: float = 0) -> Markup:
    """Text in a character style and at a size in points, where either is given."""
    properties = f'<w:rStyle w:val="{style}"/>' if style else ""
    if size:
        properties += f'<w:sz w:val="{int(size * 2)}"/><w:szCs w:val="{int(size * 2)}"/>'
    return Markup("".join(_by_direction(text, properties)))


def _by_direction(text: str, properties: str) -> Iterator[str]:
    """Word sets Arabic and Hebrew words in the right order only in runs that are marked so."""
    for index, stretch in enumerate(_RIGHT_TO_LEFT.split(text)):
        if stretch:
            direction = "<w:rtl/>" * (index % 2)
            shown = str(escape(stretch)).replace("\n", _BREAK)
            yield f"<w:r><w:rPr>{properties}{direction}</w:rPr>{_TEXT}{shown}</w:t></w:r>"
