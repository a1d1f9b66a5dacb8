"""What Canvas's and QTI 2.1's packages have in common."""

import re
from functools import cache
from pathlib import Path

import pytest
from lxml import etree

from grader import Policy, mark
from quizgen.exports import Export, canvas, qti21
from quizgen.gaps import joined_answers
from tests.benchmarks.package_agreement import AFTER_A_SLIP, compare
from tests.quizgen.exports.players import canvas_questions, parsed, qti_items, unzipped
from tests.quizgen.exports.quizzes import BUILT_IN, awkward, drawn

SCHEMAS = Path(__file__).parents[4] / "shared/lms/schemas"
QUIZZES = [*BUILT_IN, "awkward"]
needs_schemas = pytest.mark.skipif(not SCHEMAS.is_dir(), reason="the IMS schemas are not here")
both = pytest.mark.parametrize("exporter", [canvas, qti21], ids=["canvas", "qti21"])


def assignment(quiz):
    return awkward() if quiz == "awkward" else drawn(quiz)


@cache
def package(exporter, quiz):
    return unzipped(exporter.export(assignment(quiz), Policy()))


@cache
def schema(name):
    return etree.XMLSchema(etree.parse(SCHEMAS / name))


@pytest.mark.parametrize("quiz", QUIZZES)
def test_the_listed_answers_earn_full_marks_there_and_from_the_grader(quiz):
    questions, items = canvas_questions(package(canvas, quiz)), qti_items(package(qti21, quiz))
    for sheet in assignment(quiz).sheets:
        question, item = questions[sheet.code], items[sheet.code]
        assert item.outcomes(item.right_answers)["SCORE"] == sheet.marks
        assert item.outcomes([""] * len(item.responses))["SCORE"] == 0
        for typed in (question.right_answers, item.right_answers):
            assert mark(sheet, joined_answers(sheet, typed)).score == sheet.marks


@both
@pytest.mark.parametrize("quiz", QUIZZES)
def test_the_manifest_lists_every_file_and_every_file_is_used(exporter, quiz):
    files = package(exporter, quiz)
    listed = {each.get("href") for each in parsed(files["imsmanifest.xml"]).iter("file")}
    assert listed == set(files) - {"imsmanifest.xml"}
    text = "".join(files[name].decode() for name in listed if name.endswith(".xml"))
    linked = set(re.findall(r'(?:src|href)="([^"]+\.(?:png|pdf))"', text))
    assert linked == {name for name in listed if not name.endswith(".xml")}
    assert all(files[name].startswith((b"\x89PNG", b"%PDF")) for name in linked)


@needs_schemas
@pytest.mark.parametrize("quiz", QUIZZES)
def test_packages_are_valid(quiz):
    for name, content in package(qti21, quiz).items():
        if name.endswith(".xml"):
            rules = "imscp_v1p1.xsd" if name == "imsmanifest.xml" else "qtiv2p1/imsqti_v2p1.xsd"
            schema(rules).assertValid(etree.fromstring(content))
    files, name = package(canvas, quiz), f"quizgen_{assignment(quiz).sheets[0].code}"
    schema("imscp_v1p1.xsd").assertValid(etree.fromstring(files["imsmanifest.xml"]))
    etree.DTD(SCHEMAS / "canvas-qti12.dtd").assertValid(
        etree.fromstring(files[f"{name}/{name}.xml"])
    )


@both
def test_exporting_again_gives_the_same_bytes(exporter):
    assert exporter.export(awkward(), Policy()) == exporter.export(awkward(), Policy())


@both
def test_each_part_that_is_reshaped_is_named(exporter):
    notes = exporter.export(awkward(), Policy()).notes
    for label, word in (("1c", "equation"), ("1e", "list"), ("3a", "written")):
        assert any(note.startswith(label) and word in note for note in notes)


@pytest.mark.parametrize("platform", ["canvas", "qti21", "gradescope"])
def test_the_command_writes_a_zip_and_only_gradescope_has_names(quizgen, platform):
    Path("class.csv").write_text("name,email\nAda Sample,ada@example.org\n", encoding="utf-8")
    quizgen("worksheet", "--roster", "class.csv", "--format", "none", "--out", "hw")
    assert quizgen("export", "hw", "--to", platform).status == 0
    made = Export(".zip", (Path(f"hw/exports/{platform}.zip").read_bytes(),), ())
    has_name = any(b"Ada Sample" in content for content in unzipped(made).values())
    assert has_name == (platform == "gradescope")


def share(sides, side):
    return sides[side] / sides.total()


@pytest.mark.parametrize("data", ["tidy", "realistic"])
def test_canvas_accepts_honest_work_and_never_gives_more_than_the_grader(data):
    tally = compare("Canvas", data, 5, "tests")
    assert share(tally["Honest"], "same") > 0.99
    assert not any(sides["more"] for sides in tally.values())


@pytest.mark.parametrize("data", ["tidy", "realistic"])
def test_qti_follows_mistakes_and_slips_through_as_the_grader_does(data):
    tally = compare("QTI 2.1", data, 4, "tests")
    assert share(tally["Honest"], "same") > 0.99
    assert set(tally["The part where a mistake is made"]) == {"same"}
    assert set(tally["2–20% off, after right answers"]) == {"same"}
    for kind in ("Later parts after a mistake", AFTER_A_SLIP):
        assert share(tally[kind], "same") > 0.9
        assert share(tally[kind], "more") < 0.01
