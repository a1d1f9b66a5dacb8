"""Fit the least-squares line to a table of data, and go on to any other quantity."""

from question_bank.authoring.brief import Brief
from question_bank.authoring.displays import data_table, scatter_plot, story
from question_bank.authoring.draft import Ask, Draft
from question_bank.authoring.scaffolding import with_blank_columns
from question_bank.authoring.studies import large_residual_row
from question_bank.blocks import Beside, Block
from question_bank.formulas.givens import GIVABLE
from question_bank.sampling.data import new_x_inside

_USUAL = ("slope", "intercept", "prediction", "residual", "r_squared")
_PLAIN_PARTS = tuple(
    Ask(name, name) for name in (*GIVABLE, "equation", "fitted", "residuals") if name != "n"
)


def draw(brief: Brief) -> Draft:
    scenario, points = brief.scenario, brief.points()
    new_x = new_x_inside(brief.rng, scenario.x, points.x)
    row = large_residual_row(brief, points)
    table, plot = data_table(scenario, points), scatter_plot(scenario, points)
    shown: tuple[Block, ...] = (Beside((table, plot)),)
    if brief.question.scaffold == "full":
        shown = (plot, with_blank_columns(table, ("x²", "xy", "y²")))
    return Draft(
        blocks=(story(scenario, len(points.x)), *shown),
        parts=(
            *_PLAIN_PARTS,
            Ask("prediction", f"prediction@{new_x}"),
            Ask("residual", f"residual_{row}"),
        ),
        usual=_USUAL,
        points=points,
    )
