"""The example assignment was saved in format 1, so every later quizgen must mark it alike."""

import shutil
from pathlib import Path

EXAMPLES = Path(__file__).parents[1] / "examples"


def test_the_example_class_is_marked_from_its_saved_assignment(quizgen):
    Path("saved").mkdir()
    shutil.copy(EXAMPLES / "assignment/assignment.json", "saved")
    result = quizgen("grade", "saved", EXAMPLES / "answers.csv", "--json")
    marked = {
        sheet["student"]["name"]: (
            sheet["score"],
            [p["mistake"] for p in sheet["parts"] if p["mistake"]],
        )
        for sheet in result.json["sheets"]
    }
    assert (result.status, len(marked), len(result.json["missing"])) == (0, 11, 1)
    assert marked["Ben Okafor"] == (4, ["two-point-line"])
    assert marked["Carmen Díaz"] == (4, ["residual-reversed"])
    assert marked["Farah Haddad"] == (4, ["intercept-sign"])
    assert marked["Keiko Sato"] == (5, [])
