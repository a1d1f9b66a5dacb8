"""Fit a line on training data, and find its error on held-out points."""

from gmpy2 import mpq

from question_bank.authoring.brief import Brief, Points
from question_bank.authoring.displays import data_table, scatter_plot, story
from question_bank.authoring.draft import Ask, Draft
from question_bank.blocks import Beside, Paragraph
from question_bank.numbers import rounded
from question_bank.sampling.data import grid, unused_x
from question_bank.sampling.rules import Rule, require

_HELD_OUT = 3
_USUAL = ("slope", "intercept", "test_residuals", "test_mse")
_OTHERS = ("equation", "test_fitted", "test_sse", "test_rmse", "test_mae", "mse", "rmse")


def draw(brief: Brief) -> Draft:
    scenario, training = brief.scenario, brief.points(usual_count=5)
    test_x = unused_x(brief.rng, scenario.x, training.x, _HELD_OUT)
    scatter, grain = float(training.value("s")), scenario.y.grain
    noisy = (training.value(f"prediction@{x}") + mpq(brief.rng.gauss(0, scatter)) for x in test_x)
    y_steps = [int(rounded(y / grain, 0)) for y in noisy]
    require(all(steps in grid(scenario.y) for steps in y_steps), Rule.PLAUSIBLE)
    held_out = Points(test_x, tuple(steps * grain for steps in y_steps))
    return Draft(
        blocks=(
            story(scenario, len(training.x) + _HELD_OUT),
            Paragraph(f"Fit the line to these {len(training.x)} training points only."),
            Beside((data_table(scenario, training), scatter_plot(scenario, training, held_out))),
            Paragraph(f"These {_HELD_OUT} points, drawn as open circles, are held out to test it."),
            data_table(scenario, held_out),
        ),
        parts=[Ask(name, name) for name in _USUAL + _OTHERS],
        usual=_USUAL,
        points=training,
        held_out=held_out,
    )
