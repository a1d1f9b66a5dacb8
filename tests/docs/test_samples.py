"""The files and the Python that the manual shows work as they are written."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.docs.pages import ROOT, blocks


@pytest.mark.parametrize("text", blocks("docs/quizzes.md", "toml"), ids=["built in", "own"])
def test_quiz_files_make_sheets(quizgen, text):
    Path("quiz.toml").write_text(text, encoding="utf-8")
    made = quizgen("worksheet", "quiz.toml", "--format", "none", "--json")
    assert len(made.json["sheets"][0]["problems"]) == 2


def test_the_python_example_holds(capsys):
    exec(*blocks("docs/scripting.md", "python"), {})
    assert "follows correctly" in capsys.readouterr().out


def test_a_kind_is_one_new_file_and_a_scenario_only_toml(tmp_path):
    bank = shutil.copytree(ROOT / "question_bank", tmp_path / "question_bank")
    (bank / "kinds/mean_point.py").write_text(*blocks("docs/extending.md", "python"), "utf-8")
    (bank / "content/scenarios/kites.toml").write_text(
        *blocks("docs/extending.md", "toml"), "utf-8"
    )
    (tmp_path / "q.toml").write_text(
        'title = "T"\n[[questions]]\nkind = "mean-point"\nscenario = "kites"\n', "utf-8"
    )
    command = [sys.executable, "-m", "quizgen", "worksheet", "q.toml", "--format", "html"]
    subprocess.run(command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(ROOT)}, check=True)
    key = (tmp_path / "q/keys/solutions.html").read_text("utf-8")
    assert all(words in key for words in ("Wind and kites", "mean of x", "On the line"))


def test_the_files_for_marking_are_read(quizgen):
    shutil.copy(ROOT / "examples/assignment/assignment.json", ".")
    responses, overrides = blocks("docs/grading.md", "csv")
    Path("responses.csv").write_text(responses, "utf-8")
    Path("mine.csv").write_text(overrides, "utf-8")
    Path("policy.toml").write_text(*blocks("docs/grading.md", "toml"), "utf-8")
    files = (ROOT / "examples/answers.csv", "responses.csv", "--overrides", "mine.csv")
    result = quizgen("grade", ".", *files, "--policy", "policy.toml", "--json")
    scores = {sheet["student"]["name"]: sheet["score"] for sheet in result.json["sheets"]}
    # Farah has 2 for 1a, the teacher's half for 1b, half for following through in 1c, and 1e.
    assert (result.status, scores["Ada Byron"], scores["Farah Haddad"]) == (0, 5, 4)
