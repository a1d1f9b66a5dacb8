"""Find R² as 1 − SSE/SST or as r², and say what it means.

`from_r` gives the student r, and `sst` the data and SSE. Otherwise they get SSE and SST.
"""

from question_bank.authoring.brief import Brief
from question_bank.authoring.displays import data_table, stated_values, story, variables
from question_bank.authoring.draft import Ask, Choice, Draft
from question_bank.authoring.even_choice import even_choice, right_option, wrong_option
from question_bank.authoring.points import to_figures
from question_bank.authoring.scaffolding import with_blank_columns
from question_bank.authoring.suitability import has_residuals_to_list
from question_bank.blocks import Block, Paragraph
from question_bank.errors import InputError
from question_bank.formulas.outcomes import DEFAULT_PLACES, RATIO_PLACES
from question_bank.keys import Wording
from question_bank.numbers import rounded

OUTCOME = "judge"
NUDGES = {
    "meaning": "R² = 1 − SSE/SST. What do SSE and SST each measure?",
    "conclusion": "Start from what R² measures. Does the option claim more than that?",
}

suits = has_residuals_to_list

_SUM_FIGURES = 4
# In per cent. The meaning is asked of a value unlike the answer, which it would give away.
_MIDDLING, _LOW, _HIGH = range(55, 90), range(12, 30), range(93, 99)
_UNLIKE = 5


def draw(brief: Brief) -> Draft:
    scenario, points = brief.scenario, brief.points(usual_count=5)
    usual = brief.by_level(
        ("from_r", "meaning"),
        ("r_squared", "meaning", "conclusion"),
        ("sst", "r_squared", "meaning", "conclusion"),
    )
    asked, own = brief.asked(usual), 100 * points.value("r_squared")
    given = {name: to_figures(points.value(name), _SUM_FIGURES) for name in ("sse", "sst")}
    shown: Block = variables(scenario)
    if "sst" in asked:
        if "from_r" in asked:
            raise InputError("r-squared gives r or the data, so ask for from_r on its own.")
        del given["sst"]
        shown = data_table(scenario, points)
        if brief.question.scaffold == "full":
            shown = with_blank_columns(shown, ("y²",))
    elif "from_r" in asked:
        is_tidy = scenario.trend and brief.question.data == "tidy"
        given = {"r": rounded(points.value("r"), DEFAULT_PLACES if is_tidy else RATIO_PLACES)}
    return Draft(
        blocks=(
            story(scenario, len(points.x)),
            shown,
            Paragraph("Fitting the least-squares line gives:"),
            *stated_values(brief, given),
        ),
        parts=(
            Ask("sst", "sst"),
            Ask("r_squared", "r_squared"),
            Ask("from_r", "r_squared"),
            _meaning(brief, brief.rng.choice([n for n in _MIDDLING if abs(n - own) >= _UNLIKE])),
            _conclusion(brief),
        ),
        usual=usual,
        points=points if "sst" in asked else None,
        given=given,
    )


def _meaning(brief: Brief, share: int) -> Choice:
    scenario = brief.scenario
    x, y, cases = scenario.x, scenario.y, scenario.cases

    def explained(share: int) -> tuple[str, ...]:
        return (
            f"Using the {x.name}, the line accounts for {share}% of the variation in the {y.name}.",
            f"The line accounts for {share}% of the variation in the {y.name}.",
            f"The line explains {share}% of the variation in y.",
        )

    wrong = [
        wrong_option(
            "share-of-points",
            f"The line passes through {share}% of the points.",
            f"The line gives exactly the right {y.name} for {share}% of the {cases} in the sample.",
            feedback="R² does not count points. It can be high when no point is on the line.",
        ),
        wrong_option(
            "unexplained-share",
            *explained(100 - share),
            feedback=f"{100 - share}% is SSE/SST, the part that is left in the residuals.",
        ),
        wrong_option(
            "share-of-value",
            f"The line accounts for {share}% of each value of y.",
            f"On average, the predicted {y.name} is {share}% of the observed {y.name}.",
            feedback=f"R² is about how the {y.name} differs between {cases}, not about its size.",
        ),
    ]
    if not scenario.is_causal:
        causes = wrong_option(
            "causation",
            f"Changes in x cause {share}% of the variation in y.",
            f"Changes in the {x.name} cause {share}% of the variation in the {y.name}.",
            feedback=f"R² measures fit. Something else may drive both the {x.name} and the "
            f"{y.name}.",
        )
        wrong.append(causes)
    because = (
        f"R² = 1 − SSE/SST. SST measures how the {y.name} varies about its mean, and "
        f"{100 - share}% of it is left in the residuals, so the line accounts for {share}%."
    )
    prompt = f"Suppose that a second sample of {cases} gave R² = 0.{share}. What would that mean?"
    return even_choice(
        brief,
        "meaning",
        Wording("meaning of R²", prompt),
        right_option(*explained(share), because=because),
        wrong,
        rubric=(
            f"Gives {share}% as a share of the variation in the {y.name}.",
            f"Says that the line, or the {x.name}, accounts for it.",
        ),
    )


def _conclusion(brief: Brief) -> Choice:
    scenario, is_low = brief.scenario, brief.rng.random() < 0.5
    x, y, share = scenario.x, scenario.y, brief.rng.choice(_LOW if is_low else _HIGH)
    loose = (
        "The points scatter widely about the line, though its trend may still be of use.",
        "The fit is loose, but the trend may be useful.",
        "The line fits loosely.",
    )
    close = (
        "The points lie close to the line, though a curve may still suit them better.",
        "The fit is close, but the pattern may be curved.",
        "The line fits closely.",
    )
    reversed_scale = wrong_option(
        "scale-reversed",
        *(close if is_low else loose),
        feedback="Work out how much of SST is left in the residuals, at this R².",
    )
    steepness = wrong_option(
        "fit-for-steepness",
        f"The line is {'nearly flat' if is_low else 'steep'}.",
        f"The {y.name} must change {'very little' if is_low else 'a lot'} for each unit of x.",
        feedback="The slope says how steep a line is. Lines of any steepness can have this R².",
    )
    if is_low:
        because = (
            "Most of the variation is left in the residuals, so single predictions are rough. "
            f"In a large study, the trend with the {x.name} can still be real and matter."
        )
        wrong = [
            wrong_option(
                "low-r-squared-useless",
                "The line is useless.",
                f"The line is of no use, and says nothing at all about the {y.name}.",
                feedback=f"A line can leave a lot unexplained and still show how the {y.name} "
                "changes on average.",
            ),
            wrong_option(
                "low-r-squared-unrelated",
                "x and y are unrelated.",
                f"There is no relationship of any kind between the {x.name} and the {y.name}.",
                feedback="R² is not 0 here, and even an R² of 0 would not rule out a curve.",
            ),
        ]
    else:
        because = (
            "Little of the variation is left in the residuals. R² alone does not show that the "
            "pattern is straight, or why it arises."
        )
        wrong = [
            wrong_option(
                "high-r-squared-linear",
                "The pattern is straight.",
                "The points cannot lie on a curve, so a straight line must be the right model.",
                feedback="A gentle curve can give a high R². Only a plot shows the shape.",
            )
        ]
        if not scenario.is_causal:
            causes = wrong_option(
                "causation",
                "x causes y.",
                f"A change in the {x.name} must cause a change in the {y.name}.",
                feedback="No value of R² shows a cause. Something else may drive both.",
            )
            wrong.append(causes)
    prompt = (
        f"Suppose that a large study of other {scenario.cases} gave R² = 0.{share}. "
        "What could you conclude from that alone?"
    )
    return even_choice(
        brief,
        "conclusion",
        Wording("what R² shows", prompt),
        right_option(*(loose if is_low else close), because=because),
        [*wrong, reversed_scale, steepness],
        rubric=(
            f"Says that the line fits {'loosely' if is_low else 'closely'}.",
            "Does not call the line useless, or the variables unrelated."
            if is_low
            else "Does not take R² as proof of a cause, or of a straight pattern.",
        ),
    )
