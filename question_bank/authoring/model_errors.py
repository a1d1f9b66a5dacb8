"""Choices about judging models by their errors. Each brings its own figures."""

from typing import NamedTuple

from gmpy2 import mpq

from question_bank.authoring.brief import Brief
from question_bank.authoring.draft import Choice
from question_bank.authoring.even_choice import even_choice, right_option, wrong_option
from question_bank.authoring.points import to_figures, value_from
from question_bank.authoring.wording import number
from question_bank.keys import Wording
from question_bank.numbers import fixed, places_for_figures, rounded, typeset
from question_bank.sheet import Option


class ErrorScale(NamedTuple):
    """Simulated errors, about as large as the scenario's own residuals."""

    brief: Brief
    scatter: mpq

    @property
    def places(self) -> int:
        return max(0, places_for_figures(self.scatter, 3 if self.scatter >= 10 else 2))

    def times(self, ends: tuple[float, float], size: mpq | None = None) -> mpq:
        return rounded((size or self.scatter) * mpq(self.brief.rng.uniform(*ends)), self.places)

    def written(self, value: mpq) -> str:
        return typeset(fixed(value, self.places))


def sample_sizes(brief: Brief, scale: ErrorScale) -> Choice:
    """The better model has the larger SSE, because it was tried on more points."""
    rng, cases = brief.rng, brief.scenario.cases
    better, worse = rng.sample(("Model 4", "Model 5"), 2)
    few = rng.choice((10, 12, 15, 20))
    tests = {
        name: {"n": mpq(count), "sse": to_figures(count * error**2, 3)}
        for name, count, error in (
            (better, few * rng.randint(4, 5), scale.times((0.9, 1.1))),
            (worse, few, scale.times((1.35, 1.55))),
        )
    }
    told, averages = [], []
    for name, test in sorted(tests.items()):
        told.append(f"{name} has an SSE of {number(test['sse'])} on {test['n']} test {cases}")
        averages.append(f"{number(to_figures(value_from(test, 'mse'), 3))} for {name}")
    because = (
        "SSE grows with the number of points, so divide by it. The mean squared error is about "
        f"{' and '.join(averages)}."
    )
    wrong = [
        wrong_option(
            "sse-across-sizes",
            worse,
            f"{worse} has the smaller errors",
            feedback=f"Its SSE is smaller, but it adds up the errors of far fewer {cases}.",
        ),
        wrong_option(
            "sizes-not-comparable",
            "No way to tell",
            "These figures cannot be used to tell",
            feedback=f"The totals can be put on the same footing, using the numbers of {cases}.",
        ),
    ]
    prompt = f"{', and '.join(told)}. Which has the smaller errors, point for point?"
    return even_choice(
        brief,
        "sample_sizes",
        Wording("SSE on samples of different sizes", prompt),
        right_option(f"{better} has the smaller errors", better, because=because),
        wrong,
        rubric=(f"Chooses {better}.", "Compares MSE or RMSE, not SSE."),
        written_prompt=f"{prompt} Give a reason.",
    )


def large_errors(brief: Brief, scale: ErrorScale) -> Choice:
    """One model is steady. The other is usually nearer, but now and then far out."""
    steady, erratic = brief.rng.sample(("Model 6", "Model 7"), 2)
    errors = {
        steady: (scale.times((1.15, 1.25)), scale.times((0.98, 1.05))),
        erratic: (scale.times((1.5, 1.7)), scale.times((0.7, 0.85))),
    }
    told = "; ".join(
        f"{name} has RMSE {scale.written(rmse)} and MAE {scale.written(mae)}"
        for name, (rmse, mae) in sorted(errors.items())
    )
    if brief.rng.random() < 0.5:
        right, other, measure, misconception = steady, erratic, "RMSE", "mae-for-large-errors"
        aim = "one large error costs far more than several small ones"
        because = "RMSE gives large errors extra weight"
        feedback = "It has the lower MAE, but MAE gives a large error no extra weight."
    else:
        right, other, measure, misconception = erratic, steady, "MAE", "rmse-for-even-costs"
        aim = "each error costs in proportion to its size"
        because = "MAE counts each error at its own size"
        feedback = "It has the lower RMSE, but RMSE gives large errors extra weight."
    prompt = f"On one test set, {told}. Which is better if {aim}?"
    return Choice(
        "large_errors",
        Wording("RMSE or MAE", prompt),
        Option(right, f"{because}, and {right} has the lower {measure}."),
        [Option(other, feedback, misconception)],
        rubric=(f"Chooses {right}.", f"Says that {because}."),
        written_prompt=f"{prompt} Give a reason.",
        is_sorted=True,
    )


def cross_validation(brief: Brief) -> Choice:
    cases, y, folds = brief.scenario.cases, brief.scenario.y, brief.rng.choice((4, 5, 10))
    right = right_option(
        f"To estimate how well a model will predict the {y.name} for {cases} that it has not seen.",
        "To estimate a model's error on new data.",
        "To judge a model without relying on one lucky or unlucky split.",
        "To see how a model does on new data.",
        because="Each point is predicted once by a model that was not fitted to it. The average "
        "of those errors estimates the error on new data, and depends less on any one split.",
    )
    wrong = [
        wrong_option(
            "validation-lowers-training-error",
            "To lower a model's training error.",
            f"To see how well a model will predict the {y.name} for {cases} that it has seen.",
            feedback="Each error is measured on a group that was left out of the fit.",
        ),
        wrong_option(
            "validation-adds-data",
            "To give a model new data to learn from.",
            f"To make the sample {folds} times as large, without measuring any more {cases}.",
            feedback=f"The same {cases} are used again, so there is no more data than before.",
        ),
        wrong_option(
            "validation-removes-outliers",
            "To find the outliers and delete them.",
            f"To find the group of {cases} that a model predicts worst, and drop it from the data.",
            feedback="No group is thrown away. Each is left out only for its own turn.",
        ),
        wrong_option(
            "validation-picks-best-split",
            "To find the split with the lowest error.",
            "To estimate a model's error from the one split on which it does best.",
            feedback="Keeping only the best split would flatter the model.",
        ),
    ]
    prompt = (
        f"In {folds}-fold cross-validation, the {cases} are split into {folds} groups, and each "
        "group in turn is left out of the fit. What is this for?"
    )
    return even_choice(
        brief,
        "cross_validation",
        Wording("cross-validation", prompt),
        right,
        wrong,
        rubric=("Says that it estimates the error on data that the model was not fitted to.",),
    )
