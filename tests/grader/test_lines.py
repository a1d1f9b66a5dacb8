import pytest
from scipy.stats import linregress

from grader import mark
from question_bank.drawing import draw_problem, seeded
from question_bank.quiz import Question
from question_bank.scenario import built_in_scenario
from question_bank.sheet import LinePart, Problem, Sheet

# The least-squares line of these points is y = 30 + 5x.
X, Y = ("2", "4", "6", "8", "10"), ("46", "44", "60", "64", "86")
PART = LinePart(
    label="1a",
    quantity=None,
    places=None,
    marks=2,
    key="y = 30 + 5x",
    name="line",
    topic="line by eye",
    prompt="",
    ends=("2", "10"),
    heights=("40", "80"),
    tolerance="4",
    outer_tolerance="6",
)


def marked(problem, typed):
    label = problem.parts[-1].label
    return mark(Sheet("CODE", None, (problem,)), {label: typed}).parts[label]


@pytest.mark.parametrize(
    ("typed", "verdict", "mistake"),
    [
        ("y = 30 + 5x", "correct", None),
        ("ŷ = 5.5x + 27", "correct", None),
        ("34 + 5x", "correct", None),
        ("y = 30 + 5(hours)", "correct", None),
        ("(2, 42) (10, 79)", "correct", None),
        ("(10,79),(2,42)", "correct", None),
        ("through (0, 30) and (20, 130).", "correct", None),
        ("(2,5; 42,5) (10; 80)", "correct", None),
        ("A(x = 2, y = 40), B[10, 80]", "correct", None),
        ("(−2, 20) (10, 80)", "correct", None),
        ("y = 34.1 + 5x", "imprecise", "too-high"),
        ("y = 40 + 5x", "wrong", "too-high"),
        ("(2, 30) (10, 72)", "wrong", "too-low"),
        ("(2, 30) (10, 90)", "wrong", "too-steep"),
        ("(2, 45) (10, 75)", "imprecise", "too-shallow"),
        ("y = 60", "wrong", "too-shallow"),
        ("y = 90 - 5x", "wrong", "wrong-direction"),
        ("y = 5 + 30x", "wrong", "slope-intercept-swapped"),
        ("(40, 2) (80, 10)", "wrong", "coordinates-swapped"),
        ("(2, 46) (10, 86)", "imprecise", "two-point-line"),
        ("(2, 40) (2, 80)", "unreadable", None),
        ("(2, 40)", "unreadable", None),
        ("(2, 40) (6, 60) (10, 80)", "unreadable", None),
        ("y = x^2", "unreadable", None),
        (" ", "blank", None),
    ],
)
def test_line(typed, verdict, mistake):
    part = marked(Problem(kind="line-by-eye", x=X, y=Y, parts=(PART,)), typed)
    assert (part.verdict, part.mistake) == (verdict, mistake)
    assert part.score == {"correct": 2, "imprecise": 1}.get(verdict, 0)


@pytest.mark.parametrize("name", ["revision", "walk-test", "mountain-air", "penguins"])
@pytest.mark.parametrize("level", ["easy", "hard"])
def test_the_eye_is_right_and_a_lazy_line_is_not(name, level):
    question = Question("line-by-eye", scenarios=(built_in_scenario(name),), level=level)
    for seed in range(10):
        problem = draw_problem(question, seeded(seed))
        x, y = ([float(value) for value in column] for column in (problem.x, problem.y))
        fit = linregress(x, y)
        # People draw the long axis of the cloud, whose slope is that of the fit over r.
        for share, verdict in ((1, "correct"), (1 / abs(fit.rvalue), "correct"), (0, "wrong")):
            slope = fit.slope * share
            intercept = (sum(y) - slope * sum(x)) / len(x)
            assert marked(problem, f"y = {intercept:.5f} + {slope:.5f}x").verdict == verdict
        assert marked(problem, f"y = {fit.intercept:.5f} + {3 * fit.slope:.5f}x").score == 0
