import csv
import json
from fractions import Fraction

import pytest
from python_calamine import CalamineWorkbook

from quizgen import cli

NAMES = ["Ada Sample", "Bo Example", "Cy Placeholder", "Di Absent"]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "roster.csv").write_text("\n".join(["Name", *NAMES]), "utf-8")

    def command(line, status=0):
        assert cli.run(line.split()) == status
        printed = capsys.readouterr()
        return printed.out + printed.err

    return command


def sheets(folder):
    with open(f"{folder}/assignment.json", encoding="utf-8") as file:  # noqa: PTH123
        return json.load(file)["sheets"]


def parts(sheet):
    return {part["label"]: part for problem in sheet["problems"] for part in problem["parts"]}


def keys(sheet):
    return {label: part["key"] for label, part in parts(sheet).items()}


def hand_in(run, folder, rows, name="responses.csv", status=0):
    """Each row is a sheet, and how its answers differ from the key."""
    rows = [{"sheet": sheet["code"], **keys(sheet), **changes} for sheet, changes in rows]
    with open(name, "w", encoding="utf-8", newline="") as file:  # noqa: PTH123
        writer = csv.DictWriter(file, dict.fromkeys(key for row in rows for key in row))
        writer.writeheader()
        writer.writerows(rows)
    return json.loads(run(f"grade {folder} {name} --json", status))


def start(run, quiz="basics", who="--roster roster.csv"):
    run(f"worksheet {quiz} {who} --seed s --out first --format none")
    return sheets("first")


def follow(run, folder="first"):
    run(f"follow-up {folder} --format none")
    return sheets(f"{folder}-follow-up")


def opening(sheet):
    return sheet["problems"][0]["blocks"][0]["text"]


@pytest.mark.parametrize(
    ("quiz", "missed", "asked"),
    [
        ("basics", "1a", "1a"),
        ("basics", "1b", "1a 1b"),
        ("basics", "1c", "1a 1b 1c"),
        ("basics", "1d", "1a 1b 1d"),  # the prediction is at another x
        ("basics", "1e", "1a 1b 1e"),  # one residual is no step towards R²
        ("sampler", "1c", "1a 1b 1c"),
        ("sampler", "3a", "3a"),
        ("sampler", "2a 4c", "2a 4a 4b 4c"),
    ],
)
def test_it_asks_what_was_missed_and_what_that_needs(run, quiz, missed, asked):
    first, *_ = start(run, quiz)
    hand_in(run, "first", [(first, dict.fromkeys(missed.split(), ""))])
    (second,) = follow(run)
    assert list(parts(second)) == asked.split()
    assert all(part["name"] == parts(first)[label]["name"] for label, part in parts(second).items())


def test_advice_names_the_students_own_mistake_and_the_data_is_new(run):
    ada, bo, cy, _ = start(run)
    x, y = (list(map(Fraction, bo["problems"][0][axis])) for axis in "xy")
    ends = f"{float((y[-1] - y[0]) / (x[-1] - x[0])):.4f}"
    reversed_residual = str(-float(keys(cy)["1d"]))
    hand_in(run, "first", [(ada, {}), (bo, {"1a": ends}), (cy, {"1d": reversed_residual})])
    printed = run("follow-up first --format none")
    assert "(full marks): Ada Sample\n" in printed
    assert "(nothing handed in): Di Absent\n" in printed
    for_bo, for_cy = sheets("first-follow-up")
    assert "first and last points" in opening(for_bo)
    assert "observed − predicted" in opening(for_cy)
    for old, new in ((bo, for_bo), (cy, for_cy)):
        assert new["student"] == old["student"]
        assert new["problems"][0]["y"] != old["problems"][0]["y"]
        assert not any(key in opening(new) or key == keys(old)[p] for p, key in keys(new).items())


def test_a_formula_moves_on_from_a_part_that_is_skipped(run):
    first, *_ = start(run, "basics --scaffold formulas")
    hand_in(run, "first", [(first, {"1d": ""})])
    (second,) = follow(run)

    def formulas(sheet, labels):
        rows = (row for label in labels for row in parts(sheet)[label]["blocks"])
        return [formula for row in rows for formula in row["blocks"]]

    assert formulas(second, ["1d"]) == formulas(first, ["1c", "1d"])


def test_a_wrong_choice_is_offered_again(run):
    first, *_ = start(run, "sampler")
    letter, option = next(
        (letter, option)
        for letter, option in zip("ABCD", parts(first)["3a"]["options"], strict=True)
        if "misconception" in option
    )
    hand_in(run, "first", [(first, {"3a": letter})])
    (second,) = follow(run)
    assert option["feedback"] in opening(second)
    offered = [each.get("misconception") for each in parts(second)["3a"]["options"]]
    assert option["misconception"] in offered


def test_running_it_again_adds_late_students_and_changes_no_sheet(run):
    ada, bo, *_ = start(run)
    hand_in(run, "first", [(bo, {"1b": ""})])
    (before,) = follow(run)
    hand_in(run, "first", [(ada, {"1a": ""}), (bo, {"1c": ""})])
    after = follow(run)
    assert (after[0], after[1]["student"]) == (before, ada["student"])
    run("worksheet --out first-follow-up --format none")
    assert sheets("first-follow-up") == after


def test_marks_given_by_hand_count(run, tmp_path):
    ada, *_ = start(run)
    hand_in(run, "first", [(ada, {"1a": "", "mark 1a": "1"})])
    assert "nothing to follow up" in run("follow-up first")
    assert not (tmp_path / "first-follow-up").exists()


def test_a_sheet_with_no_name_is_followed_by_its_code(run):
    (first,) = start(run, who="--copies 1")
    hand_in(run, "first", [(first, {"1a": ""})])
    (second,) = follow(run)
    assert first["code"] in opening(second)


def test_refusals(run):
    ada, *_ = before = start(run)
    assert "grade first" in run("follow-up first", status=2)
    hand_in(run, "first", [(ada, {"1a": ""})])
    assert "another assignment" in run("follow-up first --out first", status=2)
    assert sheets("first") == before


@pytest.fixture
def differing(run):
    ada, bo, *_ = start(run, "sampler")
    hand_in(run, "first", [(ada, {"3a": ""}), (bo, {"2a": "", "4a": ""})])
    run("follow-up first --format html")
    return sheets("first-follow-up")


def test_the_workbook_has_every_part(differing):
    workbook = CalamineWorkbook.from_path("first-follow-up/answers.xlsx")
    headings = workbook.get_sheet_by_index(0, load_merged_cells=False).to_python()[0]
    assert [heading[:2] for heading in headings[2:5]] == ["2a", "3a", "4a"]


def test_grade_marks_sheets_that_differ_and_they_can_be_followed_up(run, differing):
    ada, bo = differing
    graded = hand_in(run, "first-follow-up", [(ada, {}), (bo, {"4a": ""})], "again.csv")
    assert [(each["score"], each["out_of"]) for each in graded["sheets"]] == [(1, 1), (1, 2)]
    (third,) = follow(run, "first-follow-up")
    assert list(parts(third)) == ["4a"]


def test_the_assignments_file_stands_for_its_folder(run):
    hand_in(run, "first", [(start(run)[0], {"1a": ""})])
    run("follow-up first/assignment.json --format none")
    assert len(sheets("first-follow-up")) == 1


def test_a_part_marked_on_paper_is_not_said_to_be_left_out(run):
    hand_in(run, "first", [(start(run)[0], {"1a": "", "mark 1a": "0.5"})])
    assert "you lost marks on 1a" in opening(follow(run)[0])
