import re
from pathlib import Path

import pytest

from question_bank.quiz_file import built_in_quiz
from question_bank.student import Student
from quizgen import issuing
from quizgen.printing.document import Layout
from quizgen.printing.folders import assignment as folder
from quizgen.printing.folders.assignment import print_assignment
from quizgen.printing.folders.splitting import section_suffixes
from quizgen.printing.folders.typesetting import print_documents
from tests.quizgen.printing.printed import FORMATS, page_with

ANN, BO = Student("Ann", id="1"), Student("Bo", id="2")


@pytest.fixture
def run(tmp_path):
    """Print a roster's sheets into one folder, again and again. Gives each id's sheet code."""
    started = issuing.start(built_in_quiz("basics"), "printing")

    def run(*roster, each=False, only=None, file_format="html"):
        drawn = issuing.with_sheets(started, roster, 0)
        sheets = {sheet.student.id: sheet for sheet in drawn.sheets}
        print_assignment(
            drawn.quiz, drawn.sheets, tmp_path, Layout(), each, [file_format], sheets.get(only)
        )
        return {student: sheet.code for student, sheet in sheets.items()}

    return run


def files_in(path):
    found = (file for file in path.rglob("[!.]*") if file.is_file())
    return {file.relative_to(path).as_posix(): file.read_bytes() for file in found}


def class_files(*suffixes, ending="html"):
    stems = ("sheets/sheets", "keys/solutions", "keys/grid")
    return {f"{stem}{suffix}.{ending}" for stem in stems for suffix in suffixes}


def test_a_document_is_written_in_each_format(tmp_path):
    written = print_documents([(tmp_path / "v1.2", page_with())], Layout(), FORMATS)
    starts = {path.name: path.read_bytes()[:2] for path in written}
    assert starts == {"v1.2.pdf": b"%P", "v1.2.html": b"<!", "v1.2.docx": b"PK"}


def test_sections_split_the_sheets_and_the_keys(run, tmp_path):
    codes = run(Student("Ann", id="1", section="7 A"), Student("Bo", id="2", section="../7B"))
    files = files_in(tmp_path)
    assert files.keys() == class_files("-7-A", "-7B")
    for name, content in files.items():
        assert [code.encode() in content for code in codes.values()] == ["-A" in name, "7B" in name]


def test_sections_that_clean_alike_get_different_names():
    suffixes = section_suffixes(["7 A", "7/a", "", "7 A", "7-A 2", "***", "?"])
    assert list(suffixes.values()) == ["-7-A", "-7-a_2", "", "-7-A-2", "-section", "-section_2"]


def test_a_class_that_just_fits_is_one_file(run, tmp_path, monkeypatch):
    monkeypatch.setattr(folder, "_USUAL_LIMITS", folder._USUAL_LIMITS._replace(sheets=20))
    run(ANN, BO)
    assert files_in(tmp_path / "sheets").keys() == {"sheets.html"}


def test_a_large_class_is_printed_in_parts(run, tmp_path, monkeypatch):
    monkeypatch.setattr(folder, "_USUAL_LIMITS", folder._USUAL_LIMITS._replace(sheets=19))
    codes = run(ANN, BO)
    files = files_in(tmp_path / "sheets")
    assert codes["1"].encode() in files["sheets.html"]
    assert codes["2"].encode() in files["sheets_part2.html"]


def test_one_sheet_is_printed_again_and_the_class_files_stay(run, tmp_path):
    run(ANN, BO)
    before = files_in(tmp_path)
    code = run(ANN, Student("Beau", id="2", section="7A"), only="2")["2"]
    after = files_in(tmp_path)
    assert before.items() <= after.items()
    assert after.keys() - before.keys() == {
        f"sheets/each/Beau-{code}.html",
        f"keys/each/Beau-{code}.html",
    }


@pytest.mark.parametrize("only", [None, "2"])
def test_a_corrected_name_leaves_no_old_file(run, tmp_path, only):
    run(ANN, BO, each=True)
    codes = run(ANN, Student("Beau", id="2"), each=True, only=only)
    names = files_in(tmp_path / "sheets/each").keys()
    assert names == {f"Ann-{codes['1']}.html", f"Beau-{codes['2']}.html"}


def test_a_new_section_leaves_no_old_file(run, tmp_path):
    run(ANN)
    run(Student("Ann", id="1", section="7A"))
    assert files_in(tmp_path).keys() == class_files("-7A")


def test_another_format_removes_nothing(run, tmp_path):
    run(ANN)
    run(ANN, file_format="docx")
    assert files_in(tmp_path).keys() == class_files("") | class_files("", ending="docx")


def test_files_that_are_not_ours_are_kept(run, tmp_path):
    run(ANN)
    (tmp_path / "sheets/sheets.html").write_text("edited by the teacher")
    (tmp_path / "sheets/sheets-old.html").write_text("saved by the teacher")
    run(Student("Ann", id="1", section="7A"))
    theirs = {"sheets/sheets.html", "sheets/sheets-old.html"}
    assert files_in(tmp_path).keys() == class_files("-7A") | theirs


def test_a_damaged_record_removes_nothing(run, tmp_path):
    run(ANN)
    (tmp_path / ".printed.json").write_bytes(b"\xff[")
    run(Student("Ann", id="1", section="7A"))
    assert files_in(tmp_path).keys() == class_files("", "-7A")


def test_an_edited_word_file_is_kept_and_named_each_time(quizgen):
    command, sheets = ("worksheet", "--format", "docx", "--out", "hw"), Path("hw/sheets")
    quizgen(*command)
    fresh = (sheets / "sheets.docx").read_bytes()
    for number in (1, 2):
        (sheets / "sheets.docx").write_bytes(b"edit %d" % number)
        assert f"kept as {sheets / f'sheets-edited-{number}.docx'}" in quizgen(*command).err
    assert files_in(sheets) == {
        "sheets.docx": fresh,
        "sheets-edited-1.docx": b"edit 1",
        "sheets-edited-2.docx": b"edit 2",
    }
    assert quizgen(*command, "--copies", 2).err == ""
    assert len(files_in(sheets)) == 3


def test_without_the_record_only_a_file_that_would_change_is_kept(run, tmp_path):
    run(ANN)
    (tmp_path / ".printed.json").unlink()
    (tmp_path / "keys/grid.html").write_bytes(b"edited")
    run(ANN)
    assert files_in(tmp_path).keys() == class_files("") | {"keys/grid-edited-1.html"}


def test_what_a_failed_run_printed_is_not_taken_for_an_edit(run, tmp_path):
    (blocked := tmp_path / "keys/grid.html").mkdir(parents=True)
    with pytest.raises(OSError):
        run(ANN)
    blocked.rmdir()
    run(ANN, BO)
    assert files_in(tmp_path).keys() == class_files("")


def test_a_name_that_changes_only_in_case_keeps_its_one_file(run, tmp_path):
    run(Student("ann", id="1"), each=True)
    run(ANN, each=True)
    (content,) = files_in(tmp_path / "sheets/each").values()
    assert b"Ann" in content


def test_every_name_is_legal_and_distinct_on_windows(run, tmp_path):
    words = ("CON", "nul", "NUL", "COM1.txt", "Al Jr.", "a ", 'a<>:"/\\|?*', "..", "i", "I")
    run(*(Student(word, id=str(n), section=word) for n, word in enumerate(words)), each=True)
    names = [name.upper() for name in files_in(tmp_path)]
    assert len(set(names)) == 4 * len(words)
    forbidden = re.compile(r'[<>:"\\|?*]|[. ](/|$)|/(CON|PRN|AUX|NUL|COM\d|LPT\d)\.')
    assert not any(map(forbidden.search, names))
