import pytest

from grader.checking import sheet_for
from quizgen.practice import tutor


@pytest.fixture(autouse=True)
def own_progress(progress_file):
    """Any test here may save progress."""


@pytest.fixture
def textbook():
    """ŷ = 1.3 + 0.9x, so the prediction at 4.5 is 5.35. The end points give a slope of 1."""
    asked = ["slope", "intercept", "prediction@4.5"]
    return tutor.begin(sheet_for([1, 2, 3, 4, 5], [2, 3, 5, 4, 6], asked, 2).problems[0])
