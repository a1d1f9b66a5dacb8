"""The forms in which quizgen reaches its users, made from the checkout as it stands."""

import shutil
import tomllib
from pathlib import Path

from tests.docs.pages import ROOT, text_of
from tests.install.programs import UV, run


def project_files():
    """All that git holds or would add."""
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    return [name for name in listed.split("\0") if (ROOT / name).is_file()]


def requirements(extra):
    project = tomllib.loads(text_of("pyproject.toml"))["project"]
    return project["dependencies"] + project["optional-dependencies"].get(extra, [])


def folder(home):
    if not (copy := home / "quizgen").exists():
        for name in project_files():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    return copy


def zip_file(home):
    return Path(shutil.make_archive(str(home / "quizgen"), "zip", home, folder(home).name))


def wheel(home):
    """uv builds the sdist, and the wheel from that."""
    run(UV, "build", "--out-dir", home / "dist", folder(home))
    (built,) = (home / "dist").glob("*.whl")
    return built


def git_url(home):
    repository = shutil.copytree(folder(home), home / "repository")
    settings = ("user.name=Test", "user.email=test@example.org", "commit.gpgsign=false")
    git = ("git", *(word for each in settings for word in ("-c", each)))
    for step in (["init"], ["add", "."], ["commit", "--message", "Add quizgen"]):
        run(*git, *step, cwd=repository)
    return f"git+{repository.as_uri()}"
