from itertools import pairwise

import pytest
from gmpy2 import mpq

from grader import Policy, mark
from grader.anticipation import Span, anticipate, two_points
from grader.checking import problem_for
from question_bank.numbers import fixed
from question_bank.sheet import LinePart, NumberPart, Sheet
from tests.quizgen.exports.quizzes import awkward, drawn

# By hand: x̄ = 3.6, ȳ = 12, ŷ = 3 + 2.5x, and the first and last points have a slope of 3.
X, Y = [1, 2, 4, 5, 6], [4, 10, 14, 13, 19]
POLICIES = [
    Policy(),
    Policy(absolute_tolerance=0.05, imprecise=0.25),
    Policy(relative_tolerance=0.02, mse_divisor="n-2"),
]


def meaning_of(box, typed):
    spans = (each for each in box.foreseen if each.answer.ends[0] <= mpq(typed))
    return next((m for span, m in spans if mpq(typed) <= span.ends[1]), box.otherwise)


def boxes(*names, policy=POLICIES[0]):
    problem = problem_for(X, Y, names, dict.fromkeys(names, 2))
    return anticipate(problem, policy)


@pytest.mark.parametrize(
    ("label", "typed", "expected"),
    [
        ("slope", "2.50", ("correct", 1, None, None)),
        ("slope", "3", ("wrong", 0, "two-point-line", None)),
        ("slope", "2.6", ("wrong", 0, None, None)),
        ("intercept", "1.2", ("follow_through", 0.8, "two-point-line", "slope")),
        pytest.param("intercept", "1", ("wrong", 0, "two-point-line", None), id="made anew"),
        pytest.param("intercept", "21", ("wrong", 0, "intercept-sign", None), id="or a lost sign"),
        pytest.param("intercept", "21.01", ("wrong", 0, None, None), id="the same, rounded"),
        ("prediction@10", "31.2", ("follow_through", 0.8, "two-point-line", "slope")),
        ("prediction@10", "46", ("follow_through", 0.8, "intercept-sign", "intercept")),
        ("prediction@10", "25", ("wrong", 0, "intercept-dropped", None)),
    ],
)
def test_what_a_value_means(label, typed, expected):
    (box,) = boxes("slope", "intercept", "prediction@10", policy=Policy(follow_through=0.8))[label]
    meaning = meaning_of(box, typed)
    assert (meaning.verdict, meaning.share, meaning.mistake, meaning.follows) == expected


def test_a_mistake_in_a_step_that_was_not_asked_for_costs_the_first_part_that_shows_it():
    (box,) = boxes("prediction@10")["prediction@10"]
    assert meaning_of(box, "31.2")[:2] == ("wrong", 0)
    assert all(not meaning.follows for _, meaning in box.foreseen)


def test_an_equations_intercept_does_not_follow_from_its_own_slope():
    _, intercept = boxes("equation")["equation"]
    assert meaning_of(intercept, "1.2").share == 0
    _, intercept = boxes("slope", "equation")["equation"]
    assert meaning_of(intercept, "1.2").share == 1


def every_problem():
    return [
        p
        for each in (drawn("review", 1), drawn("exam", 1), awkward())
        for p in each.sheets[0].problems
    ]


@pytest.mark.parametrize("policy", POLICIES)
def test_both_ends_of_every_range_earn_what_the_grader_gives(policy):
    for problem in every_problem():
        found = anticipate(problem, policy)
        for part in (part for part in problem.parts if isinstance(part, NumberPart)):
            sheet, (box,) = Sheet.unissued(problem), found[part.label]
            for span, meaning in box.foreseen:
                for end in span.ends if meaning.share and not meaning.follows else ():
                    report = mark(sheet, {part.label: fixed(end, span.places)}, policy)
                    assert report.score == meaning.share * part.marks, (part.label, span)


@pytest.mark.parametrize("policy", POLICIES)
def test_nothing_that_the_grader_accepts_is_left_out(policy):
    for problem in every_problem():
        found = anticipate(problem, policy)
        for part in (part for part in problem.parts if isinstance(part, NumberPart)):
            sheet, (box,) = Sheet.unissued(problem), found[part.label]
            correct = [span for span, meaning in box.foreseen if meaning.verdict == "correct"]
            for low, high, places in correct:
                for outside in (low - 1, high + 1):
                    typed = fixed(Span(outside, outside, places).ends[0], places)
                    score = mark(sheet, {part.label: typed}, policy).score
                    meaning = meaning_of(box, typed)
                    assert meaning.follows or score == meaning.share * part.marks, typed


def test_no_two_ranges_overlap():
    for problem in every_problem():
        for box in (box for each in anticipate(problem, Policy()).values() for box in each):
            spans = sorted(answer for answer, _ in box.foreseen if isinstance(answer, Span))
            assert all(one.high < other.low for one, other in pairwise(spans))
            assert box.foreseen[0].meaning.verdict == "correct"


def test_a_line_by_eye_is_as_good_as_its_worse_end():
    (sheet,) = drawn("review", 1).sheets
    problem, part = next((q, p) for q in sheet.problems for p in q.parts if isinstance(p, LinePart))
    left, right = anticipate(problem, Policy())[part.label]
    assert {meaning.share for _, meaning in right.foreseen} == {1, 0.5}
    for span, meaning in right.foreseen:
        for end in span.ends:
            typed = two_points(part, [left.key, fixed(end, span.places)])
            assert mark(sheet, {part.label: typed}).score == meaning.share * part.marks


def test_a_range_lists_its_values_at_the_asked_places():
    assert Span(-150, 99, 4).written() == ["-0.01", "0.00"]


def test_a_wide_tolerance_does_not_widen_follow_through():
    (box,) = boxes("slope", "intercept", policy=Policy(absolute_tolerance=0.2))["intercept"]
    assert [meaning_of(box, typed).share for typed in ("3.2", "1.2", "1.3")] == [1, 1, 0]
