"""Match the terms of regression to their meanings."""

import re
from typing import NamedTuple

from question_bank.authoring.brief import Brief
from question_bank.authoring.draft import Choice, Draft
from question_bank.authoring.even_choice import WRONG_OPTIONS
from question_bank.blocks import Paragraph
from question_bank.keys import Wording
from question_bank.sheet import Option
from question_bank.words import capitalised

OUTCOME = "interpret"


class Term(NamedTuple):
    name: str
    meaning: str
    example: str  # with the scenario's {x}, {y}, {case} and {cases}


# Each family holds terms that students take for one another.
FAMILIES = (
    (
        Term(
            "explanatory variable",
            "the variable that is used to predict",
            "the role of the {x} in this study",
        ),
        Term(
            "response variable",
            "the variable that is to be predicted",
            "the role of the {y} in this study",
        ),
        Term(
            "lurking variable",
            "a variable outside the study that affects both x and y",
            "something unrecorded that affects both the {x} and the {y}",
        ),
        Term(
            "observation",
            "one pair of x and y in the data",
            "the {x} and the {y} of one {case}, taken together",
        ),
    ),
    (
        Term(
            "slope",
            "the change in ŷ when x rises by 1",
            "how much the predicted {y} changes for each extra unit of the {x}",
        ),
        Term("intercept", "the value of ŷ when x is 0", "the predicted {y} when the {x} is 0"),
        Term(
            "correlation",
            "a number from −1 to 1 for the direction and strength of a linear pattern",
            "a number from −1 to 1 for how closely, and which way, the {y} follows the {x}",
        ),
        Term(
            "coefficient of determination",
            "the share of the variation in y that the line accounts for",
            "the share of the variation in the {y} that the line accounts for",
        ),
    ),
    (
        Term(
            "residual",
            "an observed value minus its predicted value",
            "how far the {y} of one {case} is above the line",
        ),
        Term(
            "fitted value",
            "the height of the line at the x of a point in the data",
            "the {y} that the line gives for one {case} in the data",
        ),
        Term(
            "observed value",
            "a value of y as it was measured",
            "the {y} that was recorded for one {case}",
        ),
        Term(
            "outlier",
            "a point that lies far from the pattern of the rest",
            "one {case} that lies far from the pattern of the other {cases}",
        ),
    ),
    (
        Term(
            "SSE",
            "the total of the squared residuals",
            "the total of the squared errors in predicting the {y}",
        ),
        Term(
            "SST",
            "the total of the squared distances of y from its mean",
            "the total of the squared distances of the {y} from its mean",
        ),
        Term(
            "RMSE",
            "the square root of the average squared residual",
            "a typical error in the {y}, in its own units, that gives large errors extra weight",
        ),
        Term(
            "MAE",
            "the average size of the residuals, ignoring their signs",
            "how far the predicted {y} is from the recorded one, on average, ignoring signs",
        ),
    ),
    (
        Term(
            "interpolation",
            "predicting at an x inside the range of the data",
            "predicting the {y} where the {x} is between the least and the greatest recorded",
        ),
        Term(
            "extrapolation",
            "predicting at an x outside the range of the data",
            "predicting the {y} where the {x} is greater than any that was recorded",
        ),
        Term(
            "least squares",
            "choosing the line that makes the total of the squared residuals smallest",
            "choosing the line with the smallest total of squared errors in the {y}",
        ),
        Term(
            "causation",
            "a change in x itself bringing about a change in y",
            "a change in the {x} itself bringing about a change in the {y}",
        ),
    ),
    (
        Term(
            "training set",
            "the points that a model is fitted to",
            "the {cases} that are used to fit the model",
        ),
        Term(
            "test set",
            "points that are kept back from the fit, to check its predictions",
            "the {cases} that are kept back, to check the predictions",
        ),
        Term(
            "overfitting",
            "following the noise in the data so closely that new predictions suffer",
            "matching the recorded {cases} very closely, yet predicting badly for new ones",
        ),
        Term(
            "cross-validation",
            "leaving out each part of the data in turn, and averaging the errors on those parts",
            "leaving out each group of {cases} in turn, and averaging the errors on those groups",
        ),
    ),
)
_PART_NAMES = tuple(f"term_{number}" for number in range(1, len(FAMILIES) + 1))
NUDGES = dict.fromkeys(
    _PART_NAMES, "Say what each term means in your own words, then compare with the description."
)


def draw(brief: Brief) -> Draft:
    scenario, rng = brief.scenario, brief.rng
    # No two parts share a family, or an option, so that one answer says nothing about another.
    if brief.question.level == "easy":
        columns = zip(*(rng.sample(family, len(family)) for family in FAMILIES), strict=True)
        terms = [term for column in columns for term in column]
        size = WRONG_OPTIONS + 1
        groups = [tuple(terms[start : start + size]) for start in range(0, len(terms), size)]
    else:
        groups = list(FAMILIES)
    rng.shuffle(groups)
    told = (
        f"A study of some {scenario.cases} fits a line to predict the {scenario.y.name} from the "
        f"{scenario.x.name}. Choose the term for each description."
    )
    return Draft(
        blocks=(Paragraph(told),),
        parts=[_match(brief, name, group) for name, group in zip(_PART_NAMES, groups, strict=True)],
        usual=_PART_NAMES[: brief.by_level(3, 4, 5)],
    )


def _match(brief: Brief, part_name: str, group: tuple[Term, ...]) -> Choice:
    scenario, term = brief.scenario, brief.rng.choice(group)
    described = brief.by_level(term.meaning, term.meaning, term.example).format(
        x=scenario.x.name, y=scenario.y.name, case=scenario.case, cases=scenario.cases
    )

    def option(each: Term, misconception: str | None) -> Option:
        name = capitalised(each.name)
        return Option(name, f"“{name}” means {each.meaning}.", misconception)

    wrong = [
        option(other, "confused-with-" + re.sub(r"\W", "-", other.name.lower()))
        for other in group
        if other is not term
    ]
    prompt = f"{capitalised(described)}."
    return Choice(part_name, Wording("term", prompt), option(term, None), wrong)
