"""What students hand in to Gradescope."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import docx
import openpyxl
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from quizgen.printing.documents.sheets import sheets_document
from tests.quizgen.exports.autograder import ADA, CLEAN, Autograder, for_class, four_points, seen
from tests.quizgen.exports.quizzes import awkward, drawn
from tests.quizgen.printing.printed import printed


@pytest.fixture
def autograder(tmp_path):
    return Autograder(tmp_path, four_points())


def word_file(text):
    document, content = docx.Document(), BytesIO()
    for line in text.splitlines():
        document.add_paragraph(line[:1]).add_run(line[1:])
    document.save(content)
    return content.getvalue()


def word_xml(*paragraphs):
    """Each paragraph is the XML of its content, and the rest of the answers follow."""
    document, content = docx.Document(BytesIO(word_file(CLEAN.partition("\n")[2]))), BytesIO()
    for xml in paragraphs:
        document.paragraphs[0]._p.addprevious(parse_xml(f"<w:p {nsdecls('w', 'm')}>{xml}</w:p>"))
    document.save(content)
    return content.getvalue()


def run(text, style=""):
    return f"<w:r><w:rPr>{style}</w:rPr><w:t>{text}</w:t></w:r>"


def maths(name, **operands):
    inner = "".join(f"<m:{k}><m:r><m:t>{v}</m:t></m:r></m:{k}>" for k, v in operands.items())
    return f"<m:oMath><m:{name}>{inner}</m:{name}></m:oMath>"


def word_table(*rows):
    document, content = docx.Document(), BytesIO()
    for row, texts in zip(document.add_table(len(rows), len(rows[0])).rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    document.save(content)
    return content.getvalue()


def workbook(*rows):
    book, content = openpyxl.Workbook(), BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(content)
    return content.getvalue()


SAVED = {
    "answers.txt.txt": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "notepad.txt": CLEAN.replace("-", "−").encode("utf-16"),
    "western.txt": f"José Núñez\n\n{CLEAN}".replace("-", "–").encode("cp1252"),
    "folder/no suffix": CLEAN.replace("\n", "\r"),
    "labels.txt": "Q1A: -1.5\n1(b) 7\n1.c)\t0.5 -0.5 -0.5 0.5",
    "stops.txt": "1a. -1.5\n1 b) a = 7\n\n1c. 0,5; -0,5; -0,5; 0,5\n\nThank you",
    "bare.txt": "1a -1.5\n1b 7\n1c 0.5, -0.5, -0.5, 0.5",
    "dashes.txt": "1a - -1.5\n1b - 7\n1c - 0.5, -0.5, -0.5, 0.5",
    "names.txt": "Slope = -3/2\nintercept: 7\nresiduals = 0.5, -0.5, -0.5, 0.5",
    "below.txt": "1a =\n-1.5\n1b\n\n7\n1c:\n0.5\n-0.5\n-0.5\n0.5",
    "one line.txt": "1a=-1.5, 1b=7 1c=0.5, -0.5, -0.5, 0.5",
    "wide.txt": CLEAN.replace("1b = 7", "\u200b１ｂ\u00a0＝\u00a0７"),
    "twice.txt": CLEAN + "1a = -1.5\n1b =\n",
    "list.md": "# Answers\n- **1a** = -1.5\n- **1b:** 7\n* 1c = 0.5, -0.5, -0.5, 0.5",
    "textedit.rtf": "{\\rtf1\\ansi{\\fonttbl\\f0 Helvetica;}\n\\f0 "
    + CLEAN.replace("\n", "\\\n")
    + "}",
    "word.docx": word_file(CLEAN),
    "fraction.docx": word_xml(run("1a = -") + maths("f", num=3, den=2)),
    "power.docx": word_xml(run("1a = -15 × ") + maths("sSup", e=10, sup="−1")),
    "raised.docx": word_xml(run("1a = -15 × 10") + run("-1", '<w:vertAlign w:val="superscript"/>')),
    "crossed out.docx": word_xml(run("1a = ") + run("2", "<w:strike/>") + run("-1.5")),
    "symbol.docx": word_xml(run("1a = ") + '<w:r><w:sym w:char="F02D"/></w:r>' + run("1.5")),
    "down.docx": word_table(("1a", "-1.5"), ("1b", "7"), ("1c", "0.5\n-0.5\n-0.5\n0.5")),
    "across.docx": word_table(("1a", "1b", "1c"), ("-1.5", "7", "0.5, -0.5, -0.5, 0.5")),
    "signed.txt": CLEAN + "Ada Sample",
    "working.txt": CLEAN.replace("-1.5", "Sxy/Sxx\n= -7.5/5\n= -1.5"),
    "left blank.txt": CLEAN.replace("-1.5\n1b", "\nintercept") + "slope = -1.5",
    "lines.csv": CLEAN.replace(", ", "; ").replace(".", ","),
    "commas.csv": CLEAN.replace("-1.5", "-1,5"),
    "rows.csv": 'part,answer\n1a,"-1,5"\n1b,7\n1c,0.5,-0.5,-0.5,0.5\n',
    "columns.csv": '1a slope,1b,1c\n-1.5,7,"0.5, -0.5, -0.5, 0.5"\n',
    "book.xlsx": workbook(("1a", -1.5), ("1b", 7), ("1c", 0.5, -0.5, -0.5, 0.5)),
}


@pytest.mark.parametrize("name", SAVED)
def test_answers_as_people_save_them(autograder, name):
    autograder.submit(b"\0\5\26\7", "__MACOSX/._answers.txt")
    results = autograder.submit(SAVED[name], name)
    assert results["score"] == 3, seen(results)


@pytest.mark.parametrize(
    ("text", "score", "words"),
    [
        (CLEAN + "1b = 8", 2, "two answers"),
        (CLEAN.replace("1b =", "1b -"), 2, "minus sign"),
        (CLEAN.replace("1b", "1z"), 2, "“1z = 7”"),
        (CLEAN.replace("= 7", "= <b>7</b>"), 2, "<b>7</b>"),
        (CLEAN.replace("= 7", "= " + "7" * 100_000), 2, "1b could not be read"),
        ("", 0, "1c = "),
        ("-1.5\n7", 0, "No answers were found"),
        (b"%PDF-1.7\n1a = -1.5", 0, "plain text file"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), 0, "plain text file"),
    ],
    ids=lambda value: str(value)[-12:],
)
def test_a_fault_is_named_and_costs_no_other_part(autograder, text, score, words):
    results = autograder.submit(text)
    assert (results["score"], words in seen(results)) == (score, True), seen(results)
    assert results["output_format"] == results["test_output_format"] == "text"


def test_a_written_answer_runs_over_lines_and_a_formula_keeps_its_sign(tmp_path):
    made = for_class(drawn("review"), ADA)
    part = next(part for part in made.sheets[0].parts if part.key.startswith("="))
    assert Autograder(tmp_path / "a", made).submit(part.label + part.key)["score"] == 1
    autograder = Autograder(tmp_path / "b", for_class(awkward(), ADA))
    results = autograder.submit("3a: It falls.\n\nBy 2: each time.\n4a = -2")
    assert "Your answer: It falls.\nBy 2: each time.\n" in seen(results)
    assert results["score"] == 1
    assert any(note.startswith("3a") and "manual" in note for note in autograder.export.notes)


@pytest.mark.parametrize(
    "words", ["It falls\n2x as fast", "It falls\nSheet metal", "As in 1a: it falls"]
)
def test_a_written_answer_is_kept_whole(tmp_path, words):
    results = Autograder(tmp_path, for_class(awkward(), ADA)).submit(f"3a: {words}\n4a = -2")
    assert f"Your answer: {words}\n" in seen(results)
    assert results["score"] == 1


def test_the_words_of_the_sheet_itself_are_not_answers(tmp_path):
    made = for_class(drawn("review"), ADA)
    sheet = printed(sheets_document(made.quiz, made.sheets[:1]), "docx")
    autograder = Autograder(tmp_path, made)
    assert "No answers were found" in autograder.submit(sheet, "sheet.docx")["output"]
    first = made.sheets[0].parts[0]
    assert autograder.submit(f"{first.label} {first.prompt} {first.key}")["score"] == first.marks


@pytest.mark.parametrize(("count", "score", "words"), [(20, 3, ""), (21, 0, "the limit is 20")])
def test_the_limit_on_files(autograder, count, score, words):
    for number in range(count - 1):
        (autograder.root / "submission" / f"{number}.txt").touch()
    results = autograder.submit(CLEAN)
    assert (results["score"], words in results["output"]) == (score, True)


@pytest.mark.parametrize(("over", "score", "words"), [(0, 3, ""), (1, 0, "larger than 1 MB")])
def test_the_limit_on_a_files_size(autograder, over, score, words):
    results = autograder.submit(CLEAN.ljust(1_000_000 + over))
    assert (results["score"], words in results["output"]) == (score, True)


@pytest.mark.parametrize(("over", "score", "words"), [(0, 3, ""), (1, 0, "more than 5 MB")])
def test_the_limit_on_a_word_file_when_it_is_unpacked(autograder, over, score, words):
    xml, content = ZipFile(BytesIO(word_file(CLEAN))).read("word/document.xml"), BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", xml.ljust(5_000_000 + over))
    results = autograder.submit(content.getvalue(), "answers.docx")
    assert (results["score"], words in results["output"]) == (score, True)
