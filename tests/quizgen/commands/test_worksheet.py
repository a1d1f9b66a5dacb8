import os
import subprocess
import sys
from pathlib import Path

import pypdfium2
import pytest

ROSTER = "name,email,id\nAda Byron,ada@example.org,1\nBen Okafor,ben@example.org,2\n"


@pytest.fixture
def make(quizgen):
    def run(roster, *options):
        Path("roster.csv").write_text(roster, encoding="utf-8")
        return quizgen(
            "worksheet",
            "--roster",
            "roster.csv",
            "--out",
            "a",
            "--format",
            "none",
            "--json",
            *options,
        )

    return run


def pages(path):
    return [
        page.get_textpage().get_text_range()
        for page in pypdfium2.PdfDocument(Path(path).read_bytes())
    ]


def test_one_command_prints_sheets_on_their_own_leaves_and_keys_apart(quizgen):
    Path("roster.csv").write_text(ROSTER, encoding="utf-8")
    sheets = quizgen(
        "worksheet", "--roster", "roster.csv", "--copies", "1", "--out", "a", "--json"
    ).json["sheets"]
    printed, solutions = pages("a/sheets/sheets.pdf"), pages("a/keys/solutions.pdf")
    assert [s["student"] and s["student"]["name"] for s in sheets] == [
        "Ada Byron",
        "Ben Okafor",
        None,
    ]
    assert "Ben Okafor" in printed[2]
    for sheet, front, solution in zip(sheets, printed[::2], solutions, strict=True):
        r_squared = sheet["problems"][0]["parts"][4]["key"]
        assert sheet["code"] in front
        assert "1e" in front
        assert r_squared not in front
        assert r_squared in solution
        assert r_squared in pages("a/keys/grid.pdf")[0]


def test_the_same_seed_gives_the_same_file_in_every_process(tmp_path):
    def made(hash_seed):
        folder = tmp_path / hash_seed
        command = [
            sys.executable,
            "-m",
            "quizgen",
            "worksheet",
            "review",
            "--copies",
            "2",
            "--seed",
            "7",
        ]
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        subprocess.run([*command, "--format", "none", "--out", folder], check=True, env=environment)
        return (folder / "assignment.json").read_bytes()

    assert made("1") == made("2")


def test_without_a_seed_two_assignments_differ(quizgen):
    first, second = (
        quizgen("worksheet", "--format", "none", "--out", out, "--json").json for out in "ab"
    )
    assert len(first["seed"]) == 32
    assert first["sheets"] != second["sheets"]


def test_running_again_keeps_every_sheet_and_adds_the_new(make):
    before = make(ROSTER, "--copies", "2").json["sheets"]
    after = make(
        "name,email,id\nCai Li,cai@example.org,3\nAda Byron,ada@example.org,1\n", "--copies", "2"
    )
    assert after.json["sheets"][:4] == before
    assert [sheet["student"]["name"] for sheet in after.json["sheets"][4:]] == ["Cai Li"]


def test_a_sheet_depends_on_its_student_and_not_on_the_roster_s_order(make, tmp_path):
    together = make(ROSTER, "--seed", "s").json["sheets"][1]
    (tmp_path / "a/assignment.json").unlink()
    assert make("name,email,id\nBen Okafor,ben@example.org,2\n", "--seed", "s").json["sheets"] == [
        together
    ]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        pytest.param("name,id\nAda Biron,1\n", "name,id\nAda Byron,1\n", id="a corrected name"),
        pytest.param(
            "name,email\nAda Byron,a@example.org\n",
            "name,email,id\nAda Byron,A@example.org,1\n",
            id="an id added",
        ),
        pytest.param("name\nAda Byron\n", "name,id\nAda Byron,1\n", id="an id added to a name"),
    ],
)
def test_better_details_keep_the_student_s_sheet(make, first, second):
    (before,) = make(first).json["sheets"]
    (after,) = make(second).json["sheets"]
    assert (after["code"], after["problems"]) == (before["code"], before["problems"])
    assert (after["student"]["name"], after["student"]["id"]) == ("Ada Byron", "1")


def test_a_namesake_with_another_id_is_a_new_student(make):
    make("name,id\nAda Byron,1\n")
    assert len(make("name,id\nAda Byron,2\n").json["sheets"]) == 2


@pytest.mark.parametrize(
    ("change", "cause"),
    [(("--seed", "other"), "another seed"), (("--realistic",), "`data`"), (("exam",), "`title`")],
)
def test_a_run_that_would_change_a_sheet_is_refused(make, change, cause):
    make(ROSTER, "--seed", "first")
    saved = Path("a/assignment.json").read_bytes()
    result = make(ROSTER + "Cai Li,cai@example.org,3\n", *change)
    assert (result.status, Path("a/assignment.json").read_bytes()) == (2, saved)
    assert cause in result.err


def test_keys_are_not_overwritten_when_their_assignment_file_is_gone(make):
    Path("a/keys").mkdir(parents=True)
    assert "no assignment.json" in make(ROSTER).err


@pytest.mark.parametrize(
    ("content", "cause"), [('{"format": 1, "se', "damaged"), ('{"format": 2}', "newer quizgen")]
)
def test_a_file_that_cannot_be_read_is_left_alone(make, content, cause):
    Path("a").mkdir()
    Path("a/assignment.json").write_text(content, encoding="utf-8")
    assert cause in make(ROSTER).err
    assert Path("a/assignment.json").read_text(encoding="utf-8") == content


def test_too_many_sheets_are_refused_before_any_are_drawn(make):
    result = make(ROSTER, "--copies", "9999")
    assert (result.status, Path("a").exists()) == (2, False)
    assert "10,000" in result.err


def test_a_setting_that_the_saved_quiz_has_already_changes_nothing(make):
    first = make(ROSTER, "sampler", "--level", "easy").json
    assert make(ROSTER, "--level", "easy").json == first


def test_the_limit_on_sheets_counts_those_that_are_there(quizgen, monkeypatch):
    monkeypatch.setattr("quizgen.issuing.MAX_SHEETS", 3)
    assert quizgen("worksheet", "--copies", 3, "--format", "none").status == 0
    assert "limit is 3" in quizgen("worksheet", "--copies", 4, "--format", "none").err


def test_more_points_than_leave_room_for_an_outlier(quizgen):
    question = 'kind = "influence"\nscenario = "revision"\npoints = 20'
    Path("q.toml").write_text(f'title = "T"\n[[questions]]\n{question}\n', encoding="utf-8")
    result = quizgen("worksheet", "q.toml", "--format", "none", "--seed", "1")
    assert result.status == 0 or "enough different values" in result.err
