"""Simulated students, marked by the exported file and by the grader."""

import pytest

from tests.benchmarks.moodle_agreement import compare


@pytest.fixture(scope="module", params=["tidy", "realistic"])
def tally(request):
    return compare(request.param, 15, "tests")


def share(sides, side):
    return sides[side] / sides.total()


def test_honest_work_is_accepted(tally):
    assert share(tally["Honest"], "same") > 0.99


def test_a_mistake_earns_nothing_more_where_it_is_made(tally):
    assert set(tally["The part where a mistake is made"]) == {"same"}


def test_most_follow_through_is_given_and_none_is_invented(tally):
    later = tally["Later parts after a mistake"]
    assert share(later, "same") > 0.8
    assert not later["more"]


def test_a_near_miss_is_seldom_taken_for_follow_through(tally):
    assert share(tally["2–20% off, after right answers"], "same") > 0.97
