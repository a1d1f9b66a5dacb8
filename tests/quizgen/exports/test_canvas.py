import csv
import re
from pathlib import Path

import pypdfium2
import pytest
from msgspec.structs import replace

from grader import Policy, mark
from question_bank.errors import InputError
from quizgen import assignment as saved
from quizgen.exports import canvas
from quizgen.gaps import gaps_of, joined_answers
from tests.quizgen.exports.players import canvas_questions, parsed, unzipped, visible
from tests.quizgen.exports.quizzes import AWKWARD_WORDS, BUILT_IN, awkward, drawn


def exported(assignment, **policy):
    made = canvas.export(assignment, Policy(**policy))
    return list(canvas_questions(unzipped(made)).values()), " ".join(made.notes)


def student_analysis(questions, *attempts):
    """Each attempt is a name, the index of the variant that was drawn, and what was typed."""
    headings = [cell for n, q in enumerate(questions, 71) for cell in (f"{n}: {q.heading}", "5.0")]
    rows = [["name", "id", "section", "section_id", "submitted", *headings, "n correct", "score"]]
    for number, (name, variant, typed) in enumerate(attempts, 901):
        cells = [""] * len(headings)
        cell = ",".join(text.replace(",", "\\,") for text in typed) * any(typed)
        cells[2 * variant : 2 * variant + 2] = cell, "0.0"
        rows.append([name, number, "A", 3, "2026-10-05 14:05:07 UTC", *cells, 0, "0.0"])
    with Path("report.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return "report.csv"


@pytest.mark.parametrize("quiz", BUILT_IN)
def test_a_stem_fits_and_has_its_code_and_each_blank_once_in_order(quiz):
    questions, _ = exported(drawn(quiz))
    for sheet, question in zip(drawn(quiz).sheets, questions, strict=True):
        assert len(question.stem) < 16_384
        assert len(question.feedback) < 5_120
        assert question.heading.split()[:3] == ["Sheet", "code:", sheet.code]
        assert re.findall(r"\[(\w+)\]", question.stem) == list(question.blanks)
        labels = [part.label for part in sheet.parts for _ in gaps_of(part)]
        assert [name.split("_")[1] for name in question.blanks] == labels


@pytest.mark.parametrize("quiz", ["basics", "review"])
def test_the_student_analysis_report_is_marked_in_full(quizgen, quiz):
    made = drawn(quiz)
    saved.save(made, Path("hw"))
    questions, _ = exported(made)
    first, second = (question.right_answers for question in questions)
    report = student_analysis(
        questions,
        ("Ada Sample", 1, second),
        ("Ben Sample", 0, ["", *first[1:]]),
        ("Cy Sample", 0, [""] * len(first)),
    )
    result = quizgen("grade", "hw", report, "--json")
    scores = {s["student"]["name"]: (s["code"], s["score"]) for s in result.json["sheets"]}
    (one, two), marks = (sheet.code for sheet in made.sheets), made.sheets[0].marks
    assert (result.status, result.json["notes"]) == (0, [])
    assert scores == {
        "Ada Sample": (two, marks),
        "Ben Sample": (one, marks - 1),
        "Cy Sample": (one, 0),
    }


def test_one_variant_is_drawn_for_all_the_marks():
    made = drawn("exam")
    files, name = unzipped(canvas.export(made, Policy())), f"quizgen_{made.sheets[0].code}"
    (group,) = parsed(files[f"{name}/{name}.xml"]).iterfind("assessment/section/*")
    assert (group.findtext(".//selection_number"), len(group.findall("item"))) == ("1", 2)
    assert float(group.findtext(".//points_per_item")) == made.sheets[0].marks
    assert parsed(files[f"{name}/assessment_meta.xml"]).findtext("quiz_type") == "assignment"


def test_a_teachers_words_stay_words():
    words = f"{awkward().quiz.instructions} [part_1a_1] {{{{x}}}}"
    (question,), _ = exported(replace(awkward(), quiz=replace(awkward().quiz, instructions=words)))
    assert words in visible(question.stem)
    assert visible(question.stem).count(AWKWARD_WORDS) > 3
    assert question.stem.count("[part_1a_1]") == 1
    assert not re.search(r"<script|<i>|\\\(|\$\$|\{\{", question.stem + question.feedback)


@pytest.mark.parametrize(
    ("blank", "right", "wrong"),
    [
        pytest.param(0, ["0.00004", ".00004", "0.0000400"], ["0", "-0.00004"], id="tiny"),
        pytest.param(1, ["0", "0.00", "-0.00", " 0.0 "], ["0.01", "-0.01", ""], id="zero"),
        pytest.param(-2, ["-2", "-2.0", "-2.00"], ["2", "-2.01", "-1.99"], id="negative"),
    ],
)
def test_awkward_keys(blank, right, wrong):
    (question,), _ = exported(awkward())
    for text in right + wrong:
        typed = list(question.right_answers)
        typed[blank] = text
        assert question.shares(typed)[blank] == (text in right), text


@pytest.mark.parametrize("policy", [{}, {"relative_tolerance": 0.2}], ids=["usual", "tolerant"])
@pytest.mark.parametrize("quiz", ["finding", "residuals"])
def test_every_listed_spelling_is_correct_for_the_grader(quiz, policy):
    made = drawn(quiz, 1, "realistic")
    (question,), _ = exported(made, **policy)
    for index, spellings in enumerate(question.blanks.values()):
        for text in spellings[:8] + spellings[-3:]:
            typed = list(question.right_answers)
            typed[index] = text
            report = mark(made.sheets[0], joined_answers(made.sheets[0], typed), Policy(**policy))
            assert report.score == report.out_of, text


def test_a_wide_tolerance_is_listed_in_coarser_steps_and_the_teacher_is_told():
    (question,), notes = exported(awkward(), absolute_tolerance=1.5)
    slopes = question.blanks["part_4a_1"]
    assert {"-2.25", "-3.5", "-1"} <= set(slopes)
    assert not {"-3.6", "-0.4"} & set(slopes)
    assert re.search(r"4a, 4b: too many numbers", notes)


def test_questions_that_are_too_long_go_in_a_pdf_with_no_keys():
    made = canvas.export(drawn("review"), Policy())
    sheet = drawn("review").sheets[0]
    pages = pypdfium2.PdfDocument(unzipped(made)[f"sheets/{sheet.code}.pdf"])
    text = " ".join(page.get_textpage().get_text_range() for page in pages)
    assert all(part.label in text for part in sheet.parts)
    assert sheet.code in text
    assert "Answer:" not in text
    assert any("PDF" in note for note in made.notes)


def test_more_blanks_than_a_question_can_hold_are_refused(tmp_path):
    question = '[[questions]]\nkind = "residual-table"\npoints = 12\n'
    (tmp_path / "q.toml").write_text('title = "Long"\n' + question * 30)
    with pytest.raises(InputError, match="split the quiz"):
        canvas.export(drawn(tmp_path / "q.toml", 1), Policy())


def test_marks_that_canvas_cannot_give_are_named():
    assert "weighs every blank" not in exported(drawn("basics"))[1]
    _, notes = exported(drawn("basics"), void=("1d",), marks={"1a": 2})
    assert "1d: Canvas cannot give a blank no marks" in notes
    assert "weighs every blank" in notes
