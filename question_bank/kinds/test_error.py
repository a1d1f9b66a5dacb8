"""Fit a line on training data, and find its error on held-out points."""

from gmpy2 import mpq

from question_bank.authoring.brief import Brief
from question_bank.authoring.displays import data_table, scatter_plot, story
from question_bank.authoring.draft import Ask, Draft
from question_bank.authoring.points import Points
from question_bank.authoring.studies import as_measured, is_believable
from question_bank.blocks import Beside, Paragraph
from question_bank.sampling.data import unused_x
from question_bank.sampling.rules import Rule, require
from question_bank.scenario import Scenario

_TRAINING = 5
# With fewer, dividing by n − 2 could not be told from not dividing at all.
_HELD_OUT = (4, 4, 5)
_USUAL = ("slope", "intercept", "test_residuals", "test_mse")
_OTHERS = ("equation", "test_fitted", "test_sse", "test_rmse", "test_mae", "mse", "rmse")


def suits(scenario: Scenario) -> bool:
    """Simulated data, or a pool to sample, so that some points can be held out."""
    return not scenario.is_fixed


def draw(brief: Brief) -> Draft:
    scenario, count = brief.scenario, brief.by_level(*_HELD_OUT)
    training, held_out = _simulated(brief, count) if scenario.trend else _sampled(brief, count)
    return Draft(
        blocks=(
            story(scenario, len(training.x) + count),
            Paragraph(f"Fit the line to these {len(training.x)} training points only."),
            Beside((data_table(scenario, training), scatter_plot(scenario, training, held_out))),
            Paragraph(f"These {count} points, drawn as open circles, are held out to test it."),
            data_table(scenario, held_out),
        ),
        parts=[Ask(name, name) for name in _USUAL + _OTHERS],
        usual=_USUAL,
        points=training,
        held_out=held_out,
    )


def _simulated(brief: Brief, count: int) -> tuple[Points, Points]:
    y, training = brief.scenario.y, brief.points(_TRAINING)
    test_x = unused_x(brief.rng, brief.scenario.x, training.x, count)
    scatter = float(training.value("s"))
    noisy = (training.value(f"prediction@{x}") + mpq(brief.rng.gauss(0, scatter)) for x in test_x)
    test_y = tuple(as_measured(y, value) for value in noisy)
    require(all(is_believable(y, value) for value in test_y), Rule.PLAUSIBLE)
    return training, Points(test_x, test_y)


def _sampled(brief: Brief, count: int) -> tuple[Points, Points]:
    """Real points, of which those held out lie between the ends of the training data."""
    total = brief.point_count(_TRAINING) + count
    points = brief.counted_points(total)
    held = sorted(brief.rng.sample(range(1, total - 1), count))
    return points.without(*held), points.only(held)
