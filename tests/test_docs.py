"""The manual's examples run as they are written."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from question_bank.kinds import kind_names

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
# Their commands need no files but those in examples/.
SELF_CONTAINED = ["README.md", "docs/marking.md", "docs/worksheets.md", "docs/quizzes.md"]


def examples(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.M | re.S)


@pytest.mark.parametrize("page", SELF_CONTAINED)
def test_commands_succeed(quizgen, page):
    shutil.copytree(ROOT / "examples", "examples", ignore=shutil.ignore_patterns("results"))
    commands = re.findall(
        r"^\$ (?:\.venv/bin/)?quizgen (.*)", "".join(examples(page, "console")), re.M
    )
    assert commands
    for command in commands:
        result = quizgen(*shlex.split(command))
        assert result.status == 0, (command, result.err)


@pytest.mark.parametrize("text", examples("docs/quizzes.md", "toml"), ids=["built in", "own"])
def test_quiz_files_make_sheets(quizgen, text):
    Path("quiz.toml").write_text(text, encoding="utf-8")
    made = quizgen("worksheet", "quiz.toml", "--format", "none", "--json")
    assert len(made.json["sheets"][0]["problems"]) == 2


def test_the_python_example_holds(capsys):
    exec(*examples("docs/scripting.md", "python"), {})
    assert "follows correctly" in capsys.readouterr().out


def test_a_kind_is_one_new_file_and_a_scenario_only_toml(tmp_path):
    bank = shutil.copytree(ROOT / "question_bank", tmp_path / "question_bank")
    (bank / "kinds/mean_point.py").write_text(*examples("docs/extending.md", "python"), "utf-8")
    (bank / "content/scenarios/kites.toml").write_text(
        *examples("docs/extending.md", "toml"), "utf-8"
    )
    (tmp_path / "q.toml").write_text(
        'title = "T"\n[[questions]]\nkind = "mean-point"\nscenario = "kites"\n'
    )
    command = [sys.executable, "-m", "quizgen", "worksheet", "q.toml", "--format", "html"]
    subprocess.run(command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(ROOT)}, check=True)
    key = (tmp_path / "q/keys/solutions.html").read_text("utf-8")
    assert all(words in key for words in ("Wind and kites", "mean of x", "On the line"))


def test_every_kind_is_in_the_table_of_parts():
    listed = re.findall(
        r"^\| `([a-z-]+)` \| `", (ROOT / "docs/quizzes.md").read_text("utf-8"), re.M
    )
    assert set(kind_names()) <= set(listed)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for link, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        linked = page.parent / link if link else page
        assert linked.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
