"""A Gradescope zip, unpacked and run as Gradescope would."""

import json
from functools import cache
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from msgspec.structs import replace

from grader import Policy
from question_bank.student import Student
from quizgen.exports import gradescope
from quizgen.exports.gradescope.marking import mark_submission
from tests.quizgen.exports.quizzes import drawn

ADA = Student("Ada Sample", "ada@example.org")
BEN = Student("Ben Sample", "ben@example.org")
CLEAN = "1a = -1.5\n1b = 7\n1c = 0.5, -0.5, -0.5, 0.5\n"


def for_class(made, *owners):
    owners = (*owners, *[None] * len(made.sheets))
    return replace(
        made, sheets=tuple(replace(s, student=o) for s, o in zip(made.sheets, owners, strict=False))
    )


class Autograder:
    def __init__(self, root, made, **policy):
        self.root, self.sheets = root, made.sheets
        self.export = gradescope.export(made, Policy(**policy))
        ZipFile(BytesIO(*self.export.files)).extractall(root / "source")
        (root / "submission").mkdir()

    def submit(self, content, name="answers.txt", users=(ADA,)):
        path = self.root / "submission" / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        listed = [{"id": 1, "name": user.name, "email": user.email} for user in users]
        (self.root / "submission_metadata.json").write_text(json.dumps({"users": listed}))
        mark_submission(self.root)
        return self.results()

    def results(self):
        return json.loads((self.root / "results/results.json").read_bytes())


@cache
def four_points():
    return for_class(drawn(Path(__file__).with_name("four_points.toml"), 3), ADA, BEN)


def seen(results):
    """All that a student can read before marks are published."""
    tests = (test for test in results["tests"] if test["visibility"] == "visible")
    return "\n".join((results["output"], *(f"{t['name']}\n{t['output']}" for t in tests)))
