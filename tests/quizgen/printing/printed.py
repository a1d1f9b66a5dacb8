"""Reading back what the printers make, with libraries that the printers do not use."""

import io
from html.parser import HTMLParser

import docx
import pypdfium2

from question_bank.blocks import Plot
from quizgen.printing.document import Booklet, Document, Layout
from quizgen.printing.printers import PRINTERS

FORMATS = ["pdf", "html", "docx"]
PLOT = Plot("Hours", "Score", ("1", "2", "3"), ("2", "5", "4"), "Three points that rise.")


def page_with(*items):
    return Document("Title", (Booklet("Title", items),))


def printed(document, file_format, **layout):
    return PRINTERS[file_format](document, Layout(**layout))()


def pdf_pages(content):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(content)]


def word(content):
    return docx.Document(io.BytesIO(content))


class WebPage(HTMLParser):
    def __init__(self, content):
        super().__init__()
        self.tags, self.attributes, self.text = [], [], ""
        self.feed(content.decode())

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes += attrs

    def handle_data(self, data):
        if self.tags and self.tags[-1] not in ("style", "title"):
            self.text += data


def text_in(content, file_format):
    if file_format == "pdf":
        return "\n".join(pdf_pages(content))
    if file_format == "html":
        return WebPage(content).text
    return "".join(word(content).element.xpath("//w:t/text()"))
