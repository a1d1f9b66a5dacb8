import csv
from pathlib import Path

import pytest

from grader import Policy, check, hints
from grader.checking import problem_for

CLASSIC = [1, 2, 3, 4, 5], [2, 3, 5, 4, 6]
LESSON = [1, 2, 3, 4, 5, 6], [58, 65, 70, 75, 80, 85]
# n 6, Σx 39, Σy 154, Σx² 319, Σxy 1175, Σy² 4490; ŷ = 8.3995 + 2.6565x; SSE 75.104, SST 537.333.
SPREAD = [2, 4, 5, 7, 9, 12], [10, 19, 28, 24, 35, 38]

with Path(__file__).with_name("marking_cases.csv").open(encoding="utf-8") as file:
    CASES = list(csv.DictReader(file))


def last(data, answers, *arguments, **options):
    return list(check(*data, answers, *arguments, **options).parts.values())[-1]


@pytest.mark.parametrize("case", CASES, ids=[case["why"] for case in CASES])
def test_marking_cases(case):
    answers = dict(item.split("=", 1) for item in case["answers"].split(" | "))
    places = int(case["places"]) if case["places"] else None
    part = last((case["x"].split(), case["y"].split()), answers, places)
    assert part.verdict == case["verdict"]
    assert part.mistake == (case["mistake"] or part.mistake)


@pytest.mark.parametrize(
    "answers",
    [
        {"slope": "5.286", "intercept": "53.666"},
        {"slope": "5.29", "intercept": "53.67", "prediction@4.5": "77.48", "r_squared": "0.996"},
        {"residuals": "-0.96, 0.75, 0.46, 0.17, -0.12, -0.41"},
    ],
)
def test_a_lesson_that_carries_rounded_values_is_correct(answers):
    assert {part.verdict for part in check(*LESSON, answers).parts.values()} == {"correct"}


@pytest.mark.parametrize(
    ("name", "value", "mistake"),
    [
        ("slope", (38 - 10) / (12 - 2), "two-point-line"),
        ("slope", 1044 / (6 * 4490 - 154**2), "x-y-swapped"),
        ("slope", 393 / 1044, "slope-inverted"),
        ("slope", 8.3995, "slope-intercept-swapped"),
        ("intercept", 1044 / 393, "slope-intercept-swapped"),
        ("slope", 1044 / (393 * 3224) ** 0.5, "r-for-slope"),
        ("slope", 1044 / (6 * 319 - 319), "square-of-sum"),
        ("sum_x2", 39**2, "square-of-sum"),
        ("slope", (6 * 1175 - 1175) / 393, "product-of-sums"),
        ("slope", (1175 - 39 * 154) / (319 - 39**2), "n-dropped"),
        ("slope", 1175 / 319, "not-centred"),
        ("intercept", 154 / 6 + 1044 / 393 * 6.5, "intercept-sign"),
        ("intercept", 154 - 1044 / 393 * 39, "sums-for-means"),
        ("intercept", 6.5 - 1044 / 393 * 154 / 6, "means-swapped"),
        ("prediction@10", 10440 / 393, "intercept-dropped"),
        ("fitted_3", 28, "observed-for-predicted"),
        ("residual_3", 8.3995 + 2.6565 * 5 - 28, "residual-reversed"),
        ("residual_3", 28 - 154 / 6, "residual-from-mean"),
        ("residual_3", 24 - 8.3995 - 2.6565 * 7, "wrong-row"),
        ("r_squared", (1 - 75.104 / 537.333) ** 0.5, "r-for-r-squared"),
        ("r", 1 - 75.104 / 537.333, "r-squared-for-r"),
        ("r_squared", (1 - 75.104 / 537.333) ** 2, "squared-twice"),
        ("r_squared", 75.104 / 537.333, "unexplained-share"),
        ("r_squared", 1 - 75.104 / 537.333 * 5 / 4, "adjusted-r-squared"),
        ("sse", 3.7125 + 0.0254 + 6.3181 + 2.9949 + 2.6921 + 2.2774, "not-squared"),
        ("mse", 75.104 / 4, "divisor-n-2"),
        ("mse", 75.104 / 5, "divisor-n-1"),
        ("rmse", 75.104 / 6, "root-forgotten"),
        ("sst", 537.333 / 5, "variance-for-sst"),
        ("slope", -1044 / 393, "sign-lost"),
        ("slope", 10440 / 393, "decimal-slip"),
        pytest.param(
            "prediction@10", 154 / 6 + 2.8 * (10 - 6.5), "two-point-line", id="carried on"
        ),
    ],
)
def test_each_mistake_is_named_from_the_final_answer_alone(name, value, mistake):
    part = last(SPREAD, {name: f"{value:.{3 if name in ('r', 'r_squared') else 2}f}"})
    assert (part.verdict, part.mistake, part.score) == ("wrong", mistake, 0)


def test_a_mistake_is_not_named_when_an_earlier_answer_rules_it_out():
    part = last(SPREAD, {"slope": "2.66", "intercept": "8.40", "prediction@10": "35.47"})
    assert (part.verdict, part.mistake) == ("wrong", None)


def test_a_second_mistake_is_named_on_the_student_s_own_line():
    part = last(SPREAD, {"slope": "3", "intercept": "6.17", "residual_3": "-6.83"})
    assert (part.verdict, part.mistake) == ("wrong", "residual-reversed")


def test_follow_through_does_not_depend_on_the_order_of_the_answers():
    report = check(*CLASSIC, {"intercept": "1", "slope": "1"}, places=2)
    assert (report.score, report.out_of, report.parts["intercept"].verdict) == (
        1,
        2,
        "follow_through",
    )


def test_follow_through_takes_its_sign_from_the_student_s_line():
    assert last(SPREAD, {"slope": "5", "intercept": "-6.83"}).verdict == "follow_through"


def test_follow_through_runs_from_residuals_to_rmse():
    answers = {"residuals": "1, -2, 3, -2, 2, -1.5", "sse": "24.25", "mse": "4.04", "rmse": "2.01"}
    verdicts = [part.verdict for part in check(*SPREAD, answers).parts.values()]
    assert verdicts == ["wrong", "follow_through", "follow_through", "follow_through"]


def test_residuals_that_are_all_zero_earn_no_follow_through():
    assert check(*SPREAD, {"residuals": "0 0 0 0 0 0", "sse": "0", "r_squared": "1"}).score == 0


def test_an_unreadable_answer_costs_no_other_part():
    report = check(*CLASSIC, {"slope": "about one", "intercept": "1.3"})
    assert [part.verdict for part in report.parts.values()] == ["unreadable", "correct"]


@pytest.mark.parametrize(("y", "typed"), [([0, 1234], "1,234"), ([0, "1.234"], "1,234")])
def test_a_number_with_two_readings_gets_the_kinder(y, typed):
    assert last(([0, 1], y), {"slope": typed}, 3).verdict == "correct"


def test_the_default_precision_grows_for_a_small_key():
    data = [0, 10000, 20000], [1, "1.4", 2]
    assert [last(data, {"slope": typed}).verdict for typed in ("0.00005", "0.00")] == [
        "correct",
        "wrong",
    ]


@pytest.mark.parametrize(
    ("policy", "typed", "score"),
    [
        (Policy(absolute_tolerance=0.05), "-0.95", 1),
        (Policy(absolute_tolerance=0.05), "-0.951", 0),
        (Policy(relative_tolerance=0.1), "-0.81", 1),
        (Policy(relative_tolerance=0.1), "-0.80", 0),
    ],
)
def test_a_teacher_s_tolerance_is_inclusive_and_right_for_a_negative_key(policy, typed, score):
    assert last(([1, 2, 3, 4, 5], [6, 4, 5, 3, 2]), {"slope": typed}, policy=policy).score == score


def test_a_policy_sets_the_divisor_and_the_partial_marks():
    assert last(CLASSIC, {"mse": "0.63"}, policy=Policy(mse_divisor="n-2")).verdict == "correct"
    policy = Policy(follow_through=0.25, imprecise=0.75)
    assert check(*SPREAD, {"slope": "2.7", "intercept": "8.12"}, 2, policy=policy).score == 1


def test_feedback_uses_the_student_s_number_and_explains_the_sign():
    feedback = last(CLASSIC, {"residual_4": "0.9"}).feedback
    assert all(words in feedback for words in ("You wrote 0.9", "4 − 4.9", "below the line"))


def test_only_the_last_hint_gives_the_answer():
    problem = problem_for(*SPREAD, ["intercept"])
    steps = [
        " ".join(getattr(b, "text", "") for b in hint.blocks)
        for hint in hints(problem, problem.parts[0])
    ]
    assert ["8.40" in step for step in steps] == [False, False, False, True]


@pytest.mark.parametrize(
    ("data", "answers", "places", "cause"),
    [
        (([1, 2, 3], [4, 4, 4]), {"r_squared": "1"}, None, "undefined"),
        (CLASSIC, {"slope": float("nan")}, None, "NaN"),
        (CLASSIC, {"slope": "1"}, 21, "0 to 20"),
        (CLASSIC, {"gradient": "1"}, None, "not a quantity"),
    ],
)
def test_what_cannot_be_marked_is_refused(data, answers, places, cause):
    with pytest.raises(ValueError, match=cause):
        check(*data, answers, places)


def test_a_slope_does_not_follow_from_an_r_that_is_asked_after_it():
    assert check(*CLASSIC, {"slope": "0.7", "r": "0.7"}).score == 0
    assert last(CLASSIC, {"r": "0.7", "slope": "0.7"}).verdict == "follow_through"


def test_a_spreadsheet_s_noise_above_one_is_not_impossible():
    assert last(([1, 2, 3], [2, 4, 6]), {"r_squared": "1.0000000000000002"}).verdict == "correct"


@pytest.mark.parametrize(("data", "typed"), [(CLASSIC, "0.8"), (LESSON, "0.99")])
def test_a_key_that_is_cut_short_is_not_blamed_on_an_earlier_mistake(data, typed):
    assert last(data, {"r_squared": typed}).mistake in (None, "early-rounding")
