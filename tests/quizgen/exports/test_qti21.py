from random import Random

import pytest

from grader import Policy, mark
from quizgen.exports import qti21
from quizgen.gaps import joined_answers
from tests.quizgen.exports.players import parsed, qti_items, unzipped
from tests.quizgen.exports.quizzes import AWKWARD_WORDS, awkward, drawn

# By hand: x̄ = 3, ȳ = 4, ŷ = 1.3 + 0.9x, SST = 10 and Sxy = 9.
TEXTBOOK = """
title = "Textbook"
[[questions]]
kind = "fit-line"
scenario = "five"
parts = {}
[scenarios.five]
x = {{ name = "x", values = [1, 2, 3, 4, 5] }}
y = {{ name = "y", values = [2, 3, 5, 4, 6] }}
"""


def item_of(assignment, **policy):
    return next(iter(qti_items(unzipped(qti21.export(assignment, Policy(**policy)))).values()))


@pytest.mark.parametrize(
    ("parts", "typed", "scores", "policy"),
    [
        pytest.param("slope intercept", "0.73 1.81", [0, 1], {}, id="a slip followed"),
        pytest.param("slope intercept", "0.73 1.82", [0, 0], {}, id="one unit off"),
        pytest.param("slope intercept", "0.9 1.81", [1, 0], {}, id="nothing to follow"),
        pytest.param("slope intercept", "0.9 -1.7", [1, 0], {}, id="a mistake not made"),
        pytest.param("slope intercept", "_ 4", [0, 0], {}, id="a blank is not 0"),
        pytest.param("slope intercept", "0 4", [0, 0], {}, id="a flat line"),
        pytest.param("slope intercept", "0.08 3.76", [0, 0], {}, id="trivial"),
        pytest.param("slope intercept", "0.1 3.7", [0, 1], {}, id="small but not trivial"),
        pytest.param("intercept slope", "1.81 0.73", [1, 0], {}, id="asked in another order"),
        pytest.param("slope intercept", "0.73 1.81", [0, 0.25], {"follow_through": 0.25}),
        pytest.param("slope intercept", "0.73 1.86", [0, 1], {"absolute_tolerance": 0.05}),
        pytest.param("slope intercept", "0.73 1.87", [0, 0], {"absolute_tolerance": 0.05}),
        pytest.param("slope intercept", "0.73 1.9", [0, 1], {"relative_tolerance": 0.05}),
        pytest.param("slope intercept", "0.9 1.3", [2, 0], {"marks": {"1a": 2}, "void": ("1b",)}),
        pytest.param("mean_x slope intercept", "3.3 0.9 1.03", [0, 1, 1], {}, id="from a mean"),
        pytest.param("sxx sxy slope", "12 9 0.75", [0, 1, 1], {}, id="from Sxx"),
        pytest.param("sse mse rmse", "2.6 0.52 0.72", [0, 1, 1], {}, id="through a root"),
        pytest.param("sse mse", "2.7 0.9", [0, 1], {"mse_divisor": "n-2"}, id="n − 2"),
        pytest.param("sse r_squared", "2.6 0.74", [0, 1], {}, id="R² from SSE"),
        pytest.param("sse r_squared", "13 -0.3", [0, 0], {}, id="an impossible R²"),
        pytest.param("slope r_squared", "0.73 0.657", [0, 1], {}, id="by SSR/SST"),
        pytest.param("slope equation", "0.73 0.73 1.81", [0, 1], {}, id="copied into a line"),
        pytest.param("equation", "0.73 1.81", [0], {}, id="the worse half of a line"),
        pytest.param("residuals mae", "-0.2 -0.1 1 -0.9 0.7 0.58", [0, 1], {}, id="from a list"),
        pytest.param("residuals mae", "-0.2 -0.1 1 -0.9 _ 0.44", [0, 0], {}, id="a short list"),
        pytest.param("residuals sse", "0 0 0 0 0 0", [0, 0], {}, id="all zero"),
        pytest.param("r", "0.90", [1], {}, id="alone"),
        pytest.param("sd_x", "1.6", [0.5], {}, id="rounded too much"),
    ],
)
def test_scores_are_the_graders(tmp_path, parts, typed, scores, policy):
    (tmp_path / "q.toml").write_text(TEXTBOOK.format(parts.split()), "utf-8")
    made = drawn(tmp_path / "q.toml", 1)
    typed = [text.strip("_") for text in typed.split()]
    report = mark(made.sheets[0], joined_answers(made.sheets[0], typed), Policy(**policy))
    assert item_of(made, **policy).shares(typed) == scores
    assert [part.score for part in report.parts.values()] == scores


def test_every_kind_of_part_is_marked_as_the_grader_does_when_some_answers_are_off():
    made, rng = drawn("review", 1), Random(1)
    item, (sheet,) = item_of(made), made.sheets

    def changed(key):
        if key[0].isalpha():
            return rng.choice("AB")
        return "" if key[0] == "=" else f"{float(key) * rng.uniform(0.7, 1.3):.2f}"

    for _ in range(10):
        typed = [changed(key) if rng.random() < 0.3 else key for key in item.right_answers]
        report = mark(sheet, joined_answers(sheet, typed))
        assert item.scores(typed) == {label: part.score for label, part in report.parts.items()}


def test_each_box_gets_one_comment(tmp_path):
    (tmp_path / "q.toml").write_text(TEXTBOOK.format(["slope", "intercept", "sse", "sst"]), "utf-8")
    comments = item_of(drawn(tmp_path / "q.toml", 1)).feedback(["1.11", "0.67", "", "10"])
    words = ("upside down", "Right method", "No answer", "Correct")
    assert all(word in comment for word, comment in zip(words, comments, strict=True))


@pytest.mark.parametrize(
    ("box", "label", "right", "wrong"),
    [
        pytest.param(0, "1a", ["0.00004", "4e-5"], ["0", "0.00005", "-0.00004"], id="tiny"),
        pytest.param(1, "1b", ["0", "-0.00", "0.004"], ["0.01", "-0.01", ""], id="zero"),
        pytest.param(-2, "4a", ["-2", "-2.009"], ["2", "-2.01", "-1.99"], id="negative"),
    ],
)
def test_awkward_keys(box, label, right, wrong):
    item = item_of(awkward())
    for text in right + wrong:
        typed = list(item.right_answers)
        typed[box] = text
        assert bool(item.scores(typed)[label]) == (text in right), text


def test_a_teachers_words_stay_words():
    files = unzipped(qti21.export(awkward(), Policy()))
    (item,) = qti_items(files).values()
    assert item.text.strip().startswith(f"Sheet code: {awkward().sheets[0].code}")
    assert awkward().quiz.instructions in item.text
    assert any(AWKWARD_WORDS in each.text for each in item.element.iter("simpleChoice"))
    assert parsed(files["test.xml"]).get("title") == awkward().quiz.title


def test_the_test_draws_one_of_the_items():
    files = unzipped(qti21.export(drawn("basics"), Policy()))
    section = parsed(files["test.xml"]).find(".//assessmentSection")
    assert section.find("selection").get("select") == "1"
    listed = [each.get("href") for each in section.iter("assessmentItemRef")]
    assert listed == [f"sheet_{sheet.code}.xml" for sheet in drawn("basics").sheets]


@pytest.mark.parametrize(("places", "is_named"), [(12, False), (13, True)])
def test_more_digits_than_a_float_holds_are_named(tmp_path, places, is_named):
    (tmp_path / "q.toml").write_text(f"places = {places}" + TEXTBOOK.format(["slope"]), "utf-8")
    notes = qti21.export(drawn(tmp_path / "q.toml", 1), Policy()).notes
    assert any(note.startswith("1a: QTI's numbers hold too few") for note in notes) == is_named


def test_no_option_has_the_identifier_of_another_or_of_a_variable():
    tags = ("simpleChoice", "responseDeclaration", "outcomeDeclaration")
    names = [
        e.get("identifier") for e in item_of(drawn("interpreting")).element.iter() if e.tag in tags
    ]
    assert len(names) == len(set(names))


@pytest.mark.parametrize(
    "policy",
    [
        {},
        {"absolute_tolerance": 0},
        {"absolute_tolerance": 0.03},
        {"relative_tolerance": 0.02},
        {"absolute_tolerance": 0.05, "relative_tolerance": 0.01},
    ],
    ids=str,
)
def test_follow_through_has_the_graders_edges(tmp_path, policy):
    (tmp_path / "q.toml").write_text(TEXTBOOK.format(["slope", "intercept"]), "utf-8")
    made = drawn(tmp_path / "q.toml", 1)
    item, earned = item_of(made, **policy), set()
    for thousandths in range(1750, 1871, 2):  # round 4 − 3(0.73) = 1.81
        typed = ["0.73", str(thousandths / 1000)]
        report = mark(made.sheets[0], joined_answers(made.sheets[0], typed), Policy(**policy))
        assert item.shares(typed) == [0, report.score], typed
        earned.add(report.score)
    assert earned == {0, 1}
