from collections import Counter
from fractions import Fraction

import pytest

from tests.benchmarks.blunders import MISTAKES
from tests.benchmarks.fairness import GENERATED, missed_targets, run, table
from tests.benchmarks.students import LISTED_HABITS, Ask, Exercise, Habits, as_text, work
from tests.benchmarks.trials import Measure, Results, Tally

REVISION = Exercise(
    x=tuple(map(Fraction, (1, 2, 3, 4, 5, 6))),
    y=tuple(map(Fraction, (58, 65, 70, 75, 80, 85))),
    asks=(Ask("a", "slope", 2), Ask("b", "intercept", 2), Ask("c", "prediction@4.5", 2)),
)


@pytest.fixture(scope="module", params=GENERATED)
def results(request):
    return run(request.param, sheets=15, seed="test")


@pytest.mark.parametrize(
    ("restart", "written"),
    [
        ("never", ["5.29", "53.67", "77.45"]),
        ("from the line", ["5.29", "53.67", "77.48"]),
        ("from every answer", ["5.29", "53.65", "77.46"]),
    ],
)
def test_students_round_as_a_person_does(restart, written):
    answers = work(REVISION, Habits(restart=restart))
    assert [as_text(value, 2) for value in answers.values()] == written


def test_every_method_gives_the_same_answers_unrounded():
    exercise = Exercise(REVISION.x, REVISION.y, (*REVISION.asks, Ask("d", "r_squared", 3)))
    exact = (h for h in LISTED_HABITS if h.extra_places is None and h.restart == "never")
    answers = {tuple(work(exercise, habits).values()) for habits in exact}
    assert answers == {tuple(map(Fraction, ("5.29", "53.67", "77.45", "0.996")))}


def test_marks_are_fair_on_generated_sheets(results):
    # One case moves a rate too far in so small a sample, so naming has looser limits below.
    naming = {Measure.NAMED, Measure.GUESS, Measure.GUESS_ALONE}
    assert set(missed_targets(results)) <= naming, results.unfair
    assert results.tallies[Measure.FOLLOWED].rate > 0.97


def test_mistakes_are_named_and_guesses_are_not(results):
    assert results.tallies[Measure.NAMED].rate > 0.97
    assert results.tallies[Measure.GUESS].rate < 0.1
    assert results.tallies[Measure.GUESS_ALONE].rate < 0.1
    assert len(results.named) > len(MISTAKES) * 0.8


def test_one_honest_answer_marked_down_misses_the_target_and_shows_in_the_table():
    tallies = {measure: Tally(cases=100_000) for measure in Measure}
    tallies[Measure.NAMED] = Tally(cases=100, hits=99)
    tallies[Measure.HONEST] = Tally(100_000, 1, Counter({"Within 1%": 12_400}))
    results = Results(tallies, named={"sign-lost": Tally(cases=4, hits=3)})
    assert missed_targets(results) == [Measure.HONEST]
    assert "all five given | 100,000 | 0.01% | 0% | 0% | 12.40% | 0% |" in table(results)
