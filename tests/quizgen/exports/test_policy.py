from pathlib import Path

import pytest

from grader import Policy
from question_bank.quiz_file import Settings
from quizgen import issuing
from quizgen.exports import export
from quizgen.quiz_source import find_quiz


@pytest.mark.parametrize("platform", ["moodle", "canvas", "qti21"])
def test_a_platform_marks_mse_as_its_question_defines_it(tmp_path, platform):
    quiz = Path(tmp_path, "quiz.toml")
    quiz.write_text('title = "T"\n[[questions]]\nkind = "error-measures"\n', encoding="utf-8")
    made = issuing.with_sheets(issuing.start(find_quiz(str(quiz), Settings()), "mse"), (), 1)
    changed = export(made, Policy(mse_divisor="n-2"), platform)
    assert changed.files == export(made, Policy(), platform).files
    assert "not by your policy's n-2" in changed.notes[-1]
