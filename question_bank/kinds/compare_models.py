"""Choose between models by their error on test data, and spot overfitting."""

from collections.abc import Sequence
from typing import NamedTuple

from gmpy2 import mpq

from question_bank.authoring.brief import Brief
from question_bank.authoring.draft import Choice, Draft
from question_bank.authoring.model_errors import (
    ErrorScale,
    cross_validation,
    large_errors,
    sample_sizes,
)
from question_bank.authoring.suitability import has_scatter
from question_bank.authoring.wording import difference_units
from question_bank.blocks import Paragraph, Table
from question_bank.keys import Wording
from question_bank.sheet import Option

OUTCOME = "judge"
NUDGES = {
    "best": "Which figures show how a model does on points that it has never seen?",
    "overfitting": "Compare each model's error on its training data with that on test data.",
    "sample_sizes": "A total grows with the number of points. How can you allow for that?",
    "large_errors": "One of the two measures squares each error. What does that do to a large one?",
    "cross_validation": "What could go wrong with just one split into training and test data?",
}

suits = has_scatter

# Training RMSE in units of the scenario's scatter, and test RMSE as a multiple of it.
_SOUND = ((0.95, 1.1), (1.04, 1.16))
_TOO_SIMPLE = ((1.5, 1.8), (1.0, 1.1))
_OVERFITTED = ((0.4, 0.6), (3.8, 5.0))
_CRUDE = ((2.2, 2.6), (1.0, 1.1))
_MAE_SHARE = (0.76, 0.84)  # of RMSE, for errors that are roughly normal
_OVERFIT_RATIO = 2


class Model(NamedTuple):
    name: str
    training_rmse: mpq
    test_rmse: mpq

    @property
    def overfits(self) -> bool:
        return bool(self.test_rmse > _OVERFIT_RATIO * self.training_rmse)


def best_model(models: Sequence[Model]) -> Model:
    return min(models, key=lambda model: model.test_rmse)


def draw(brief: Brief) -> Draft:
    scenario, scale = brief.scenario, ErrorScale(brief, brief.points().value("s"))
    y, models = scenario.y, _models(brief, scale)
    in_units = f", in {units}," if (units := difference_units(y)) else ""
    ending = f", to the scale of real data. {scenario.credit}" if scenario.credit else "."
    told = (
        f"Some models predict the {y.name} from the {scenario.x.name}. Each was fitted to the same "
        f"training set of {scenario.cases}, and then tried on the same test set. "
        f"The errors{in_units} are simulated{ending}"
    )
    return Draft(
        blocks=(Paragraph(told), _table(brief, scale, models)),
        parts=(
            _best(scale, models),
            _overfitting(scale, models),
            sample_sizes(brief, scale),
            large_errors(brief, scale),
            cross_validation(brief),
        ),
        usual=brief.by_level(
            ("best", "overfitting"),
            ("best", "overfitting", "sample_sizes", "cross_validation"),
            (),
        ),
    )


def _models(brief: Brief, scale: ErrorScale) -> list[Model]:
    """Usually one overfits. When none does, the lowest training error happens to win."""
    rng, count = brief.rng, brief.by_level(2, 3, 3)
    rivals = (_OVERFITTED, _TOO_SIMPLE) if rng.randint(0, count) else (_TOO_SIMPLE, _CRUDE)
    models = []
    for index, (training, test) in enumerate(rng.sample((_SOUND, *rivals)[:count], count), 1):
        error = scale.times(training)
        models.append(Model(f"Model {index}", error, scale.times(test, error)))
    return models


def _table(brief: Brief, scale: ErrorScale, models: Sequence[Model]) -> Table:
    headings = ("Model", "Training RMSE", "Test RMSE", "Training MAE", "Test MAE")
    shown = brief.by_level(3, 5, 5)
    rows = []
    for model in models:
        errors = [model.training_rmse, model.test_rmse]
        maes = [scale.times(_MAE_SHARE, error) for error in errors]
        rows.append((model.name, *map(scale.written, errors + maes))[:shown])
    return Table(headings[:shown], tuple(rows))


def _best(scale: ErrorScale, models: Sequence[Model]) -> Choice:
    best, cases = best_model(models), scale.brief.scenario.cases
    flattering = min(models, key=lambda model: model.training_rmse)
    because = (
        f"Only the test set shows how a model does on {cases} that it has not seen. "
        f"{best.name} has the lowest test RMSE, {scale.written(best.test_rmse)}."
    )
    flattered = (
        f"It has the lowest training error, but that is measured on the very {cases} that it "
        "was fitted to."
    )
    steady = "Its training and test errors are alike, but a model can be steady and still poor."
    wrong = [
        Option(model.name, flattered, "lowest-training-error")
        if model is flattering
        else Option(model.name, steady, "smallest-gap")
        for model in models
        if model is not best
    ]
    prompt = f"Which model would you use to predict for new {cases}?"
    return Choice(
        "best",
        Wording("choice of model", prompt),
        Option(best.name, because),
        wrong,
        rubric=(f"Chooses {best.name}.", "Gives its lower test error as the reason."),
        written_prompt=f"{prompt} Give a reason.",
        is_sorted=True,
    )


def _overfitting(scale: ErrorScale, models: Sequence[Model]) -> Choice:
    overfitted = next((model for model in models if model.overfits), None)
    none = "None of them"
    wrong = [
        Option(
            f"{model.name} only",
            "An error that is high, or low, on both sets is not overfitting. Compare each model's "
            "two errors with each other.",
            "error-for-overfitting",
        )
        for model in models
        if model is not overfitted
    ]
    if overfitted:
        training, test = map(scale.written, (overfitted.training_rmse, overfitted.test_rmse))
        right = Option(
            f"{overfitted.name} only",
            f"Its RMSE goes from {training} in training to {test} in the test: it has followed "
            "the noise in the training set.",
        )
        feedback = "Compare each model's test error with its own training error."
        wrong.append(Option(none, feedback, "overfitting-missed"))
    else:
        right = Option(none, "Each model does nearly as well in the test as it did in training.")
    wording = Wording("overfitting", "Which model, if any, shows clear signs of overfitting?")
    return Choice("overfitting", wording, right, wrong, is_sorted=True)
