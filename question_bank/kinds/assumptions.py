"""Name the assumption that is in doubt, or an omitted variable or a biased sample."""

from typing import NamedTuple

from gmpy2 import mpq
from msgspec.structs import replace

from question_bank.authoring import plotting
from question_bank.authoring.brief import Brief
from question_bank.authoring.cases import Case, case_choice, rivals_of
from question_bank.authoring.displays import story
from question_bank.authoring.draft import Choice, Draft
from question_bank.authoring.even_choice import even_choice, right_option, wrong_option
from question_bank.authoring.points import Points
from question_bank.blocks import Paragraph, Plot
from question_bank.errors import InputError
from question_bank.keys import Wording
from question_bank.sampling.patterns import LEAST_POINTS, draw_pattern
from question_bank.sampling.shapes import Pattern
from question_bank.scenario import Scenario

OUTCOME = "judge"
NUDGES = {
    "doubt": "Ask what the line takes for granted about its errors and its sample. Which of those "
    "does this study put at risk?",
    "effect": "Think of someone who uses the line to predict. Where would they be misled?",
    "normality": "Go through how the slope and intercept are calculated. What does that need?",
}

_USUAL_COUNT = 24


class _Doubt(NamedTuple):
    misconception: str  # for choosing this one when the doubt is another
    name: str
    evidence: str
    would_show: str
    effect: str
    reason: str

    @property
    def named(self) -> Case:
        rubric = (f"Names it. {self.name}", f"Gives the evidence. {self.evidence}")
        return Case(self.name, self.evidence, self.misconception, self.would_show, rubric)

    @property
    def followed(self) -> Case:
        feedback = f"That follows from a different problem. {self.would_show}"
        rubric = (f"Says what goes wrong. {self.effect}", "Links it to the evidence.")
        return Case(self.effect, self.reason, self.misconception, feedback, rubric)


# Where the plot has no pattern, the fault is in how the sample was chosen.
_DOUBTS = {
    Pattern.CURVE: _Doubt(
        "doubts-linearity",
        "Linearity: the trend may not be straight.",
        "The residuals have one sign at both ends and the other sign in the middle.",
        "A trend that is not straight shows as one bend in the residuals, plotted against x or ŷ.",
        "The line misses one way in the middle, the other way at the ends.",
        "A straight line cannot follow a bend, so its errors depend on x in a regular way.",
    ),
    Pattern.FAN: _Doubt(
        "doubts-constant-variance",
        "Constant variance: the spread may change.",
        "The residuals are close to zero at one end, and widely spread at the other.",
        "A changing variance shows as a fan, narrow at one end and wide at the other.",
        "Predictions are much more precise at one end than at the other.",
        "One figure such as the RMSE overstates the error at one end and understates the other.",
    ),
    Pattern.WAVES: _Doubt(
        "doubts-independence",
        "Independence: errors may be linked in time.",
        "In the order of recording, each residual is close to the one before it.",
        "Errors that are linked show as long runs, in a plot against the order of recording.",
        "Each record adds less that is new, since it echoes the one before.",
        "Linked errors repeat each other, so the line is less certain than the count suggests.",
    ),
    Pattern.SKEW: _Doubt(
        "doubts-normal-errors",
        "Normal errors: they may be badly skewed.",
        "The residuals pile up on one side and have a long tail on the other.",
        "Skewed errors show as a lopsided pile of residuals, with one long tail.",
        "Large misses are much more common one way than the other.",
        "With one long tail, a prediction give or take a fixed amount describes the errors badly.",
    ),
    Pattern.BANDS: _Doubt(
        "doubts-omitted-variable",
        "Omitted variable: a factor may be missing.",
        "One group lies above zero and the other below, so the group helps to predict y.",
        "An omitted variable shows when the residuals differ by something that the line ignores.",
        "The line predicts too high for one group and too low for another.",
        "The line runs between the two groups. A model that used the group would fit better.",
    ),
    Pattern.NONE: _Doubt(
        "doubts-sample",
        "Biased sample: the data may not be typical.",
        "The plot shows no fault, but the sample was not chosen at random.",
        "Bias comes from how a sample is chosen. Read again how this one was.",
        "The line may fit these cases well, but not the wider population.",
        "A line describes the cases that it was fitted to, and these may differ from the rest.",
    ),
}
# These could fairly be blamed too, so they are not offered: two bands are not normal, for one.
_ALSO_ARGUABLE = {
    Pattern.BANDS: (Pattern.SKEW, Pattern.WAVES),
    Pattern.CURVE: (Pattern.BANDS,),
    Pattern.WAVES: (Pattern.BANDS,),
}


def suits(scenario: Scenario) -> bool:
    """Simulated data, since a fault has to be built in."""
    return scenario.trend is not None


def draw(brief: Brief) -> Draft:
    scenario, rng = brief.scenario, brief.rng
    count = brief.question.points or _USUAL_COUNT
    asked = list(_DOUBTS)[: brief.by_level(4, 6, 6)]
    possible = [each for each in asked if count >= LEAST_POINTS[each]]
    if not possible:
        least = min(LEAST_POINTS[each] for each in asked)
        raise InputError(f"assumptions needs `points` of {least} or more, to show a pattern.")
    pattern = rng.choice(possible)
    points = Points(*draw_pattern(rng, scenario, pattern, count))
    offered = [each for each in asked if each not in _ALSO_ARGUABLE.get(pattern, ())]
    doubt, rivals = _DOUBTS[pattern], [_DOUBTS[each] for each in rivals_of(rng, pattern, offered)]
    return Draft(
        blocks=(story(scenario, count), _method(scenario, pattern), _plot(brief, pattern, points)),
        parts=(
            case_choice(
                "doubt",
                Wording("assumption in doubt", "What does this give you most reason to doubt?"),
                doubt.named,
                [rival.named for rival in rivals],
                written_prompt="What is most in doubt about this model? Give your evidence.",
            ),
            case_choice(
                "effect",
                Wording("effect on the line", "What does that mean for anyone using the line?"),
                doubt.followed,
                [rival.followed for rival in rivals],
            ),
            _normality(brief),
        ),
        usual=brief.by_level(("doubt",), ("doubt", "normality"), ("doubt", "effect", "normality")),
    )


def _method(scenario: Scenario, pattern: Pattern) -> Paragraph:
    cases = scenario.cases
    chosen = "because their figures were easiest to get" if pattern is Pattern.NONE else "at random"
    groups = f" The {cases} fall into two groups, drawn as filled and open circles."
    return Paragraph(
        f"The {cases} were chosen {chosen}. A least-squares line was fitted, to predict the "
        f"{scenario.y.name} for other {cases}.{groups * (pattern is Pattern.BANDS)}"
    )


def _plot(brief: Brief, pattern: Pattern, points: Points) -> Plot:
    scenario = brief.scenario
    if pattern is Pattern.SKEW:
        return plotting.dot_plot(scenario, points)
    if pattern is Pattern.WAVES:
        order = map(mpq, range(1, len(points.x) + 1))
        return plotting.residual_plot(scenario, points, "Order of recording", order)
    against = brief.by_level(plotting.against_x, plotting.against_x, plotting.against_fitted)
    plot = against(scenario, points)
    return _in_two_groups(plot) if pattern is Pattern.BANDS else plot


def _in_two_groups(plot: Plot) -> Plot:
    pairs = list(zip(plot.x, plot.y, strict=True))
    x, y = zip(*(pair for pair in pairs if mpq(pair[1]) > 0), strict=True)
    open_x, open_y = zip(*(pair for pair in pairs if mpq(pair[1]) <= 0), strict=True)
    listed = ", ".join(f"({a}, {b})" for a, b in zip(open_x, open_y, strict=True))
    alt = f"{plot.alt} The open circles are {listed}."
    return replace(plot, x=x, y=y, test_x=open_x, test_y=open_y, alt=alt)


def _normality(brief: Brief) -> Choice:
    prompt = "In another study the errors are far from normal. Can a least-squares line be fitted?"
    right = right_option(
        "Yes: the formulas for the line need no assumption about the errors.",
        "Yes: fitting needs no normality.",
        "Yes: normality plays no part in finding the line.",
        "Yes: finding the line is arithmetic that works for errors of any shape.",
        because="Least squares is a calculation that works whatever the errors are like. "
        "Normality matters for what comes afterwards, such as intervals and tests.",
    )
    wrong = (
        wrong_option(
            "normality-needed-to-fit",
            "No: the line needs normal errors.",
            "No: the errors must be normal for the line to be found.",
            "No: the formulas for the line work only when the errors are normal.",
            feedback="Look at the formulas for the slope and intercept. What do they use?",
        ),
        wrong_option(
            "variables-must-be-normal",
            "Yes, but only if x is normal.",
            "Yes, but only if the values of x and y are both normal.",
            "Yes, as long as the values of x follow a normal distribution instead.",
            feedback="No assumption of regression is about how the values of x are distributed.",
        ),
        wrong_option(
            "delete-until-normal",
            "No, unless some points are deleted.",
            "No, not until the largest residuals are deleted.",
            "No, not until enough points are deleted to make the errors look normal.",
            feedback="Deleting points to suit an assumption hides what the data shows.",
        ),
    )
    rubric = ("Says that it can.", "Says that normality matters only for intervals and tests.")
    return even_choice(
        brief,
        "normality",
        Wording("need for normal errors", prompt),
        right,
        wrong,
        rubric=rubric,
        written_prompt=f"{prompt} Explain.",
    )
