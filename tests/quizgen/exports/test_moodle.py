import base64
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from grader import Policy, mark
from quizgen.exports import moodle
from quizgen.gaps import joined_answers
from tests.quizgen.exports.cloze import plain, read_questions
from tests.quizgen.exports.quizzes import AWKWARD_WORDS, BUILT_IN, awkward, drawn


def exported(assignment, **policy):
    made = moodle.export(assignment, Policy(**policy))
    return list(read_questions(*made.files).values()), " ".join(made.notes)


@pytest.mark.parametrize("quiz", BUILT_IN)
def test_every_built_in_quiz_exports_and_its_right_answers_earn_full_marks(quiz):
    assignment = drawn(quiz)
    questions, _ = exported(assignment)
    for sheet, question in zip(assignment.sheets, questions, strict=True):
        assert plain(question.text).strip().startswith(f"Sheet code: {sheet.code}")
        typed = [gap.right_answer for gap in question.gaps]
        report = mark(sheet, joined_answers(sheet, typed))
        assert (question.fraction(typed), report.score) == (1, sheet.marks)
        assert all(f"<b>{part.label}</b>" in question.solution for part in sheet.parts)


def test_each_field_carries_the_plots_that_it_shows():
    questions, _ = exported(drawn("review"))
    for name in ("questiontext", "generalfeedback"):
        field = questions[0].element.find(name)
        shown = re.findall(r'src="@@PLUGINFILE@@/([^"]+)" alt="[^"]+"', field.findtext("text"))
        files = {file.get("name"): base64.b64decode(file.text) for file in field.findall("file")}
        assert shown == list(files) != []
        assert all(ElementTree.fromstring(svg).tag.endswith("svg") for svg in files.values())


def test_a_teachers_words_stay_words():
    (question,), _ = exported(awkward())
    assert awkward().quiz.instructions in plain(question.text)
    assert AWKWARD_WORDS in plain(question.solution)
    options = next(gap for gap in question.gaps if gap.kind == "MULTICHOICE_V").alternatives
    assert any(AWKWARD_WORDS in plain(option.answer) for option in options)
    html = " ".join((question.text, question.solution, *(option.answer for option in options)))
    assert not re.search(r"<script|<i>|\(y\)|\(n\)|:-\)|\\\(|\$\$|\{", html)


@pytest.mark.parametrize(
    ("gap", "right", "wrong"),
    [
        pytest.param(0, ["0.00004", "4e-5"], ["0", "0.00005", "-0.00004", "0.0004"], id="tiny"),
        pytest.param(1, ["0", "-0.00", "0.004"], ["0.01", "-0.01"], id="zero"),
        pytest.param(-2, ["-2", "-2.00", "-2.009"], ["2", "-2.01", "-1.99", "-2,0"], id="negative"),
    ],
)
def test_awkward_keys(gap, right, wrong):
    (question,), _ = exported(awkward())
    shares = [question.gaps[gap].match(typed).share for typed in (*right, *wrong)]
    assert shares == [1] * len(right) + [0] * len(wrong)


def test_the_student_is_told_how_to_type():
    questions, _ = exported(drawn("basics"))
    assert all(words in plain(questions[0].text) for words in ("decimal point", "commas"))


def test_marks_keep_their_proportions_as_whole_weights():
    (question,), notes = exported(awkward(), void=("1d",))
    weights = [gap.weight for gap in question.gaps]
    # 1.5 marks, 1, an equation's 1 over two boxes, a void part, and a list's 1 over five.
    assert weights[:10] == [15, 10, 5, 5, 0, 2, 2, 2, 2, 2]
    assert "scaled" in notes


def test_marks_too_fine_for_moodle_are_kept_within_its_limit():
    questions, _ = exported(drawn("basics"), marks={"1a": 1000, "1b": 0.3333333})
    weights = [gap.weight for gap in questions[0].gaps]
    assert sum(weights) < 100_000
    assert weights[1] / weights[2] == pytest.approx(1 / 3, rel=0.02)


def test_each_part_that_moodle_cannot_express_is_named():
    _, notes = exported(awkward())
    assert all(f"{label}: Moodle" in notes for label in ("1c", "1e", "3a"))
    _, notes = exported(drawn("review"))
    assert re.search(r"\b2a: Moodle cannot read a line.* 6a, 6b.*: Moodle compares formulas", notes)


def test_formulas_are_matched_as_they_are_usually_typed():
    questions, _ = exported(drawn("review"))
    gap = next(gap for gap in questions[0].gaps if gap.kind == "SHORTANSWER")
    y, x = re.fullmatch(r"=SLOPE\((.*), (.*)\)", gap.right_answer).groups()
    typed = (f"=slope({y},{x})", f"=SLOPE({y}; {x})", f"=SLOPE({x}, {y})", f"=RSQ({y}, {x})")
    assert [gap.match(text).share for text in typed] == [1, 1, 0, 0]


def test_a_large_export_is_split_and_loses_nothing(quizgen, monkeypatch):
    monkeypatch.setattr(moodle, "UPLOAD_LIMIT", 100_000)
    made = quizgen("worksheet", "--copies", 6, "--seed", 1, "--format", "none", "--json").json
    result = quizgen("export", "basics", "--to", "moodle", "--out", "week3.xml")
    paths = sorted(Path().glob("week3*.xml"))
    files = [path.read_bytes() for path in paths]
    assert len(files) > 1
    assert all(str(path) in result.out for path in paths)
    assert max(map(len, files)) <= 100_000
    assert set(read_questions(*files)) == {sheet["code"] for sheet in made["sheets"]}
    assert len({ElementTree.fromstring(file).findtext(".//category/text") for file in files}) == 1

    monkeypatch.setattr(moodle, "UPLOAD_LIMIT", 2_000_000)
    again = quizgen("export", "basics", "--to", "moodle", "--out", "week3.xml")
    assert "week3-2.xml is not part of this export" in again.out


def test_no_name_from_the_roster_is_exported(quizgen):
    Path("class.csv").write_text("name,email\nZed Placeholder,zed@example.org\n", encoding="utf-8")
    quizgen("worksheet", "--roster", "class.csv", "--format", "none")
    assert "at random" in quizgen("export", "basics", "--to", "Moodle").out
    assert not re.search("Placeholder|zed@", Path("basics/exports/moodle.xml").read_text("utf-8"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nowhere", "--to", "moodle"], "not an assignment"),
        (["basics", "--to", "noodle"], "moodle"),
        (["basics", "--to", "moodle", "--out", "basics/assignment.json"], "another name"),
    ],
)
def test_unusable_input_is_refused(quizgen, arguments, cause):
    quizgen("worksheet", "--format", "none")
    before = Path("basics/assignment.json").read_bytes()
    result = quizgen("export", *arguments)
    assert (result.status, cause in result.err) == (2, True)
    assert Path("basics/assignment.json").read_bytes() == before
