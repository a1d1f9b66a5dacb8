"""The five learning outcomes, and which one a part practises."""

from enum import StrEnum

from question_bank.formulas.targets import target
from question_bank.kinds import kind
from question_bank.sheet import CalculatedPart, Part, Problem


class LearningOutcome(StrEnum):
    FIND = "find"
    INTERPRET = "interpret"
    PREDICT = "predict"
    RESIDUALS = "residuals"
    JUDGE = "judge"

    @property
    def title(self) -> str:  # type: ignore[override]
        return _TITLES[self]


_TITLES = {
    LearningOutcome.FIND: "Find a line of best fit",
    LearningOutcome.INTERPRET: "Interpret a line",
    LearningOutcome.PREDICT: "Predict with a line",
    LearningOutcome.RESIDUALS: "Analyse residuals",
    LearningOutcome.JUDGE: "Judge a model",
}
# Every other quantity is a step towards the line.
_BY_QUANTITY = {
    **dict.fromkeys(("fitted", "amount"), LearningOutcome.PREDICT),
    "residuals": LearningOutcome.RESIDUALS,
    **dict.fromkeys(
        ("sse", "ssr", "sst", "r", "r_squared", "mse", "rmse", "mae", "s"), LearningOutcome.JUDGE
    ),
}


def learning_outcome(problem: Problem, part: Part) -> LearningOutcome:
    """Its kind's OUTCOME or, in a kind that spans several, that of the quantity asked for."""
    if declared := getattr(kind(problem.kind), "OUTCOME", None):
        return LearningOutcome(declared)
    if isinstance(part, CalculatedPart):
        return _BY_QUANTITY.get(target(part.expected[0].name).quantity, LearningOutcome.FIND)
    return LearningOutcome.INTERPRET
