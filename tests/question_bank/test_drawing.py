from fractions import Fraction
from itertools import pairwise
from random import Random
from statistics import linear_regression

import pytest
from msgspec.structs import replace

from question_bank.codes import ALPHABET, draw_code, is_valid_code
from question_bank.drawing import Dealer, draw_problem, with_scenarios
from question_bank.errors import InputError
from question_bank.quiz import Question
from question_bank.quiz_file import built_in_quiz
from question_bank.scenario import built_in_scenario


def basics(seed, count, **settings):
    quiz = built_in_quiz("basics")
    quiz = with_scenarios(replace(quiz, questions=(replace(quiz.questions[0], **settings),)), seed)
    dealer = Dealer(quiz, seed)
    return [dealer.deal(str(number), None) for number in range(count)]


def test_basics_asks_the_five_parts_on_equally_hard_and_different_sheets():
    sheets = basics("one", 40)
    assert {
        tuple(p.quantity.split("@")[0].rstrip("0123456789") for p in s.parts) for s in sheets
    } == {("slope", "intercept", "prediction", "residual_", "r_squared")}
    assert len({(s.problems[0].title, len(s.problems[0].x)) for s in sheets}) == 1
    assert len({(s.problems[0].x, s.problems[0].y) for s in sheets}) == 40
    assert len({tuple(part.key for part in s.parts) for s in sheets}) == 40


@pytest.mark.parametrize("seed", range(8))
def test_tidy_data_ends_within_the_asked_places(seed):
    for sheet in basics(str(seed), 4):
        (problem,) = sheet.problems
        x, y = [*map(Fraction, problem.x)], [*map(Fraction, problem.y)]
        slope, intercept = (Fraction(part.key) for part in problem.parts[:2])
        residuals = [b - intercept - slope * a for a, b in zip(x, y, strict=True)]
        # The printed keys satisfy the normal equations exactly, so nothing was rounded.
        assert sum(residuals) == 0 == sum(e * a for e, a in zip(residuals, x, strict=True))
        assert all((e * 10 ** problem.parts[3].places).denominator == 1 for e in residuals)


@pytest.mark.parametrize("seed", range(8))
def test_realistic_keys_are_right_and_accept_nothing_far_off(seed):
    for sheet in basics(str(seed), 3, data="realistic"):
        (problem,) = sheet.problems
        line = linear_regression([*map(float, problem.x)], [*map(float, problem.y)])
        assert [float(part.key) for part in problem.parts[:2]] == pytest.approx(line, abs=0.00501)
        for part in problem.parts:
            key = float(part.key)
            assert all(
                abs(float(v) - key) <= 0.0201 * abs(key) for v in part.expected[0].accepted[0]
            )


def test_held_out_error_is_measured_on_the_held_out_points():
    question = Question("test-error", scenarios=(built_in_scenario("revision"),), data="realistic")
    problem = draw_problem(question, Random(3))
    slope, intercept = linear_regression([*map(float, problem.x)], [*map(float, problem.y)])
    pairs = zip(map(float, problem.test_x), map(float, problem.test_y), strict=True)
    errors = [y - intercept - slope * x for x, y in pairs]
    mse = problem.parts[-1]
    assert float(mse.key) == pytest.approx(sum(e * e for e in errors) / len(errors), abs=0.00501)
    assert (problem.parts[0].quantity, mse.quantity) == ("slope", None)


def test_held_out_points_of_real_data_are_real():
    penguins = built_in_scenario("penguins")
    problem = draw_problem(Question("test-error", scenarios=(penguins,)), Random(1))
    real = {(str(x), str(y)) for x, y in penguins.pool}
    assert real >= set(zip(problem.x + problem.test_x, problem.y + problem.test_y, strict=True))


def test_a_scenario_that_cannot_work_names_the_rule():
    revision = built_in_scenario("revision")
    cramped = replace(
        revision, y=replace(revision.y, range=(revision.y.range[0], revision.y.range[0] + 1))
    )
    with pytest.raises(InputError, match="must lie in its range"):
        draw_problem(Question("fit-line", scenarios=(cramped,), data="realistic"), Random(1))


def test_the_check_character_catches_one_slip_or_one_swap():
    rng = Random(4)
    for code in (draw_code(rng) for _ in range(50)):
        assert is_valid_code(code)
        slips = {code[:i] + other + code[i + 1 :] for i in range(8) for other in ALPHABET}
        swaps = {code[:i] + code[j] + code[i] + code[j + 1 :] for i, j in pairwise(range(8))}
        assert not any(map(is_valid_code, (slips | swaps) - {code}))


@pytest.mark.parametrize("kind", ["fit-line", "test-error", "residual-table"])
def test_twenty_points_fit_in_a_range_of_twelve_values(kind):
    question = Question(kind, scenarios=(built_in_scenario("revision"),), points=20)
    assert len(draw_problem(question, Random(1)).x) == 20
