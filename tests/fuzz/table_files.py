"""Rows of text as CSV, XLSX or ODS bytes, whole or damaged at any level."""

import csv
import io
import re
import zipfile
from xml.sax.saxutils import escape

from xlsxwriter.utility import xl_rowcol_to_cell

from tests.fuzz.mutation import encoded, mutated, sometimes_mutated

_NUMBER = re.compile(r"-?[0-9.]+(e-?[0-9]+)?|nan|-?inf")
_FAR_CELLS = ("XFD1048576", "XFD6000", "CQ1048576", "A1048576", "XFD9", "ZZZZZZ1", "A4294967296")
_REPEATS = (0, 2, 1000, 16_384, 1_048_576, 2**32)
_RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def table_file(rng, rows):
    if rng.random() < 0.6:
        return _separated(rng, rows)
    if rng.random() < 0.5:
        far = [rng.choice(_FAR_CELLS)] if rng.random() < 0.1 else []
        members = xlsx_members(rows, far, style=rng.choice((0, 0, 0, 1, 2)))
    else:
        repeats = rng.choices(_REPEATS, k=2) if rng.random() < 0.1 else (1, 1)
        members = ods_members(rows, *repeats)
    if rng.random() < 0.3:
        name = rng.choice([*members, *list(members)[-1:] * 4])
        members[name] = mutated(rng, members[name], rng.choice((1000, 5_000_000)))
    return sometimes_mutated(rng, zipped(members), 0.2)


def _separated(rng, rows):
    text = io.StringIO()
    ending, quoting = rng.choice(("\n", "\r\n", "\r")), rng.choice((0, 0, csv.QUOTE_ALL))
    writer = csv.writer(
        text, delimiter=rng.choice(",,;\t|"), lineterminator=ending, quoting=quoting
    )
    writer.writerows(rows)
    encoding = rng.choice(("utf-8", "utf-8", "utf-8-sig", "utf-16", "cp1252"))
    content = encoded(sometimes_mutated(rng, text.getvalue(), 0.4, 200_000), encoding)
    return sometimes_mutated(rng, content, 0.1)


def xlsx_members(rows, far_cells=(), style=0):
    """`style` shows numbers as they are (0), as dates (1) or as durations (2)."""

    def row(*cells):
        return "<row>" + "".join(cell(*each) for each in cells) + "</row>"

    def cell(name, text):
        if _NUMBER.fullmatch(text):
            return f'<c r="{name}" s="{style}"><v>{text}</v></c>'
        return f'<c r="{name}" t="inlineStr"><is><t>{escape(text)}</t></is></c>'

    body = "".join(
        row(*((xl_rowcol_to_cell(down, across), text) for across, text in enumerate(cells)))
        for down, cells in enumerate(rows)
    )
    body += "".join(row((name, "far")) for name in far_cells)
    relation = '<Relationships><Relationship Id="a" Type="{}/{}" Target="{}"/></Relationships>'
    return {
        "_rels/.rels": relation.format(_RELATIONS, "officeDocument", "xl/workbook.xml"),
        "xl/_rels/workbook.xml.rels": relation.format(_RELATIONS, "worksheet", "worksheets/a.xml"),
        "xl/workbook.xml": f'<workbook xmlns:r="{_RELATIONS}"><sheets>'
        '<sheet name="A" sheetId="1" r:id="a"/></sheets></workbook>',
        "xl/styles.xml": '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/>'
        '<xf numFmtId="46"/></cellXfs></styleSheet>',
        "xl/worksheets/a.xml": f"<worksheet><sheetData>{body}</sheetData></worksheet>",
    }


def ods_members(rows, down=1, across=1):
    """The last row is repeated `down` times, and its last cell `across` times."""

    def cell(text, times):
        value = f'"float" office:value="{text}"' if _NUMBER.fullmatch(text) else '"string"'
        return (
            f'<table:table-cell table:number-columns-repeated="{times}" office:value-type={value}>'
            f"<text:p>{escape(text)}</text:p></table:table-cell>"
        )

    def row(cells, down=1, across=1):
        body = "".join(cell(t, across if i == len(cells) else 1) for i, t in enumerate(cells, 1))
        return f'<table:table-row table:number-rows-repeated="{down}">{body}</table:table-row>'

    body = "".join(map(row, rows[:-1])) + row(rows[-1], down, across)
    return {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest:manifest/>",
        "content.xml": f'<table:table table:name="A">{body}</table:table>',
    }


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in members.items():
            archive.writestr(zipfile.ZipInfo(name), encoded(text), zipfile.ZIP_DEFLATED, 1)
    return content.getvalue()
