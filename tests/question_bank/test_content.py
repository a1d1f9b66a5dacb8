"""The built-in scenarios and real data sets."""

from collections import Counter
from decimal import Decimal
from itertools import product
from statistics import correlation

import pytest

from question_bank import content
from question_bank.blocks import Paragraph, flattened
from question_bank.drawing import draw_problem, seeded
from question_bank.quiz import Question
from question_bank.scenario import built_in_scenario

SIMULATED = content.names_in("scenarios")
REAL = content.names_in("data")
FIELDS = {
    "study and sport",
    "climate and environment",
    "engineering",
    "business",
    "medicine and nursing",
}
KINDS_WITH_POINTS = ("fit-line", "test-error")
KINDS_WITH_A_LINE = ("predict", "interpret-slope")
SETTINGS = (("easy", "tidy"), ("medium", "tidy"), ("hard", "realistic"))


def strays(variable, values):
    """The values that are out of range or off the step."""
    low, high = variable.range
    return [v for v in map(Decimal, values) if not low <= v <= high or v % variable.step]


def problems(kind, name):
    for level, data in SETTINGS:
        question = Question(kind, scenarios=(built_in_scenario(name),), level=level, data=data)
        yield draw_problem(question, seeded(name, kind, level))


def printed_text(problem):
    return " ".join(b.text for b in flattened(problem.blocks) if isinstance(b, Paragraph))


def test_each_field_has_rising_falling_and_weak_scenarios():
    scenarios = [built_in_scenario(name) for name in SIMULATED]
    counts = Counter(scenario.field for scenario in scenarios)
    assert set(counts) == FIELDS
    assert min(counts.values()) >= 6
    directions = {(s.field, s.trend.slope[0] > 0) for s in scenarios}
    assert directions == set(product(FIELDS, (True, False)))
    assert {s.field for s in scenarios if s.trend.r[0] < 0.6} == FIELDS


def test_there_are_six_real_data_sets_with_names_of_their_own():
    assert len(REAL) >= 6
    assert set(REAL).isdisjoint(SIMULATED)


@pytest.mark.parametrize("name", SIMULATED + REAL)
def test_story_is_short_and_x_has_room(name):
    scenario = built_in_scenario(name)
    low, high = scenario.x.range
    assert "{n}" in scenario.story
    assert len(scenario.story) <= 130
    assert (high - low) / scenario.x.step + 1 >= 12
    assert scenario.field in FIELDS


@pytest.mark.parametrize("name", SIMULATED)
def test_every_possible_line_stays_in_the_range_of_y(name):
    scenario = built_in_scenario(name)
    low, high = scenario.y.range
    for a, b, x in product(scenario.trend.intercept, scenario.trend.slope, scenario.x.range):
        assert low <= a + b * x <= high


@pytest.mark.parametrize("name", REAL)
def test_pool_is_in_range_and_has_a_clear_trend(name):
    scenario = built_in_scenario(name)
    x, y = zip(*scenario.pool, strict=True)
    assert 40 <= len(scenario.pool) <= 350
    assert strays(scenario.x, x) == strays(scenario.y, y) == []
    assert abs(correlation(list(map(float, x)), list(map(float, y)))) > 0.7
    assert scenario.credit.startswith("Data: ")


@pytest.mark.parametrize("kind", KINDS_WITH_POINTS)
@pytest.mark.parametrize("name", SIMULATED + REAL)
def test_drawn_points_are_in_range(name, kind):
    scenario = built_in_scenario(name)
    for problem in problems(kind, name):
        assert strays(scenario.x, problem.x + problem.test_x) == []
        assert strays(scenario.y, problem.y + problem.test_y) == []
        assert (scenario.credit or "simulated") in printed_text(problem)
        if scenario.pool:
            points = zip(map(Decimal, problem.x), map(Decimal, problem.y), strict=True)
            assert set(points) <= set(scenario.pool)


@pytest.mark.parametrize("kind", KINDS_WITH_A_LINE)
@pytest.mark.parametrize("name", SIMULATED + REAL)
def test_given_lines_name_their_source_and_predict_in_range(name, kind):
    scenario = built_in_scenario(name)
    low, high = scenario.y.range
    for problem in problems(kind, name):
        assert (scenario.credit or "simulated") in printed_text(problem)
        if kind == "predict":
            assert low <= Decimal(problem.parts[0].key) / scenario.y.scale <= high
