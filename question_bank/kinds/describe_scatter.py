"""Name the variables, give direction, form and strength, and match r to a plot."""

from functools import partial

from question_bank.authoring.brief import Brief
from question_bank.authoring.correlations import compare_r, match_r
from question_bank.authoring.displays import story
from question_bank.authoring.draft import Choice, Draft, Later
from question_bank.authoring.even_choice import (
    even_choice,
    right_option,
    with_reasons,
    wrong_option,
)
from question_bank.authoring.plotting import cloud_plot
from question_bank.authoring.points import Points
from question_bank.keys import Wording
from question_bank.sampling.patterns import LEAST_POINTS, draw_cloud
from question_bank.sampling.rules import Rule, require
from question_bank.sampling.shapes import Cloud, cloud_of
from question_bank.scenario import Scenario, Span

OUTCOME = "find"
NUDGES = {
    "variables": "Which of the things measured would you use to predict the other?",
    "direction": "Read the plot from left to right. What happens to the heights of the points?",
    "form": "Imagine one smooth stroke through the points. What shape would it have?",
    "strength": "If you knew x, how closely could you guess y?",
    "match_r": "Take the sign of r first, and then its size. What does each say about a plot?",
    "compare_r": "A correlation has a sign and a size. Which of the two is about strength?",
}

_USUAL_COUNT = 24
_DESCRIPTION = ("variables", "direction", "form", "strength")


def suits(scenario: Scenario) -> bool:
    """A trend that is clearly strong or clearly weak."""
    if not scenario.is_fixed:
        return True
    points = Points.from_pool(scenario.pool)
    return cloud_of(points.x, points.y) is not None


def draw(brief: Brief) -> Draft:
    scenario, points = brief.scenario, _points(brief)
    cloud = cloud_of(points.x, points.y)
    require(cloud, Rule.PATTERN)
    rises = points.value("slope") > 0
    return Draft(
        blocks=(story(scenario, len(points.x)), cloud_plot(scenario, points)),
        parts=(
            _variables(brief),
            _direction(brief, rises),
            _form(brief, cloud is Cloud.CURVED),
            _strength(brief, cloud is not Cloud.WEAK, rises),
            Later("match_r", partial(match_r, brief)),
            compare_r(brief),
        ),
        usual=brief.by_level(_DESCRIPTION, (*_DESCRIPTION, "match_r"), ()),
        points=points,
    )


def _points(brief: Brief) -> Points:
    scenario, count = brief.scenario, brief.question.points or _USUAL_COUNT
    if scenario.is_fixed:
        return brief.points()
    if scenario.trend is None:
        rows = brief.rng.sample(scenario.pool, min(2 * count, len(scenario.pool)))
        if scenario.is_own_data:
            return Points.from_pool(sorted(rows[:count]))
        return _plain_sample(rows[:count], rows[count:])
    cloud = brief.rng.choice([each for each in Cloud if count >= LEAST_POINTS[each]])
    return Points(*draw_cloud(brief.rng, scenario, cloud, count))


def _plain_sample(sample: list[Span], spare: list[Span]) -> Points:
    """Real points, of which the furthest from their line is exchanged until the trend is plain."""
    while True:
        sample.sort()
        points = Points.from_pool(sample)
        # A sample may not pass for weak when the data that it comes from is not.
        if cloud_of(points.x, points.y) not in (None, Cloud.WEAK):
            return points
        require(spare and len(set(points.x)) > 1, Rule.PATTERN)
        sizes = list(map(abs, points.values("residuals")))
        sample[sizes.index(max(sizes))] = spare.pop()


def _variables(brief: Brief) -> Choice:
    x, y, case = brief.scenario.x.name, brief.scenario.y.name, brief.scenario.case

    def said(explanatory: str, response: str) -> tuple[str, ...]:
        return (
            f"The {explanatory} is the explanatory variable, and the {response} is the response.",
            f"The {explanatory} is explanatory; the {response} is the response.",
            f"The explanatory variable is the {explanatory}, and the response variable is "
            f"the {response}.",
        )

    because = f"The {x} is used to predict the {y}, so it goes on the horizontal axis."
    right = right_option(*said(x, y), because=because)
    which_axis = "Which axis holds the variable that is used to predict?"
    wrong = [wrong_option("x-y-swapped", *said(y, x), feedback=which_axis)]
    either = brief.rng.choice((x, y))
    # Where each point is a year, the year really is a variable.
    if case not in f"{x} {y}".split():
        feedback = f"Each point is one {case}. The variables are the things that were measured."
        wrong.append(wrong_option("case-for-variable", *said(case, either), feedback=feedback))
    prompt = "Which is the explanatory variable, and which is the response?"
    rubric = (f"Gives the {x} as explanatory.", f"Gives the {y} as the response.")
    return even_choice(
        brief, "variables", Wording("roles of the variables", prompt), right, wrong, rubric=rubric
    )


def _direction(brief: Brief, rises: bool) -> Choice:
    x, y = brief.scenario.x.name, brief.scenario.y.name

    def said(word: str, moves: str) -> tuple[str, ...]:
        return (
            f"{word}: as the {x} rises, the {y} tends to {moves}.",
            f"{word}: the {y} tends to {moves}.",
            f"{word}: further to the right, the {y} tends to {moves}.",
        )

    up, down = ("Positive", "rise"), ("Negative", "fall")
    true, false = (up, down) if rises else (down, up)
    heights = "higher" if rises else "lower"
    because = f"The points on the right are mostly {heights} than those on the left."
    look = "Compare the heights of the points on the left with those on the right."
    return even_choice(
        brief,
        "direction",
        Wording("direction", "What is the direction of the association?"),
        right_option(*said(*true), because=because),
        (
            wrong_option(
                "direction-reversed", *said(*false), feedback="Read the plot from left to right."
            ),
            wrong_option("trend-missed", *said("Neither", "stay level"), feedback=look),
        ),
        rubric=(f"Says that it is {true[0].lower()}.", "Says what that means for these variables."),
    )


def _form(brief: Brief, is_curved: bool) -> Choice:
    linear = (
        "Linear: the points scatter about a straight line.",
        "Linear: the trend is straight.",
        "Linear: the trend keeps much the same slope from end to end.",
    )
    curved = (
        "Curved: the points follow a trend that bends.",
        "Curved: the trend has a bend.",
        "Curved: the trend is steep at one end and level at the other.",
    )
    clusters = wrong_option(
        "sees-clusters",
        "Clustered: the points fall into separate groups.",
        "Clustered: there are two groups.",
        "Clustered: the points form groups with wide gaps between them.",
        feedback="Clusters are tight groups with wide empty spaces between them.",
    )
    if is_curved:
        right = right_option(*curved, because="It is steep at one end and level at the other.")
        feedback = "Hold a ruler to the points. Are its misses scattered, or do they come in runs?"
        rival = wrong_option("curve-missed", *linear, feedback=feedback)
    else:
        right = right_option(*linear, because="A straight line follows the points all the way.")
        feedback = "Scatter is not a curve. In a curve the trend itself changes its slope."
        rival = wrong_option("sees-curve", *curved, feedback=feedback)
    return even_choice(
        brief,
        "form",
        Wording("form", "What is the form of the association?"),
        right,
        (rival, clusters),
        rubric=(f"Says that it is {'curved' if is_curved else 'linear'}.",),
    )


def _strength(brief: Brief, is_strong: bool, rises: bool) -> Choice:
    strong = with_reasons(
        "Strong",
        "the points keep close to the trend",
        "the scatter is small",
        "there is only a little scatter about the trend",
    )
    weak = with_reasons(
        "Weak",
        "the points stray far from the trend",
        "the scatter is large",
        "there is a great deal of scatter about the trend",
    )
    by_slope, slope, by_sign, sign = (
        ("Weak", "shallow", "Strong", "positive")
        if rises and is_strong
        else ("Strong", "steep", "Weak", "positive" if rises else "negative")
    )
    wrong = (
        wrong_option(
            "steep-means-strong",
            *with_reasons(
                by_slope,
                f"the trend is {slope}",
                f"the trend has a {slope} slope",
                f"a line through the points would have a {slope} slope",
            ),
            feedback="Steepness depends on the units and the axes, so it cannot measure strength.",
        ),
        wrong_option(
            "direction-for-strength" if rises else "negative-means-weak",
            *with_reasons(
                by_sign,
                f"the trend is {sign}",
                f"the association is {sign}",
                f"the correlation between the variables is {sign}",
            ),
            feedback="The sign gives only the direction. Either direction can be strong or weak.",
        ),
        wrong_option(
            "scatter-misjudged",
            *(weak if is_strong else strong),
            feedback="Compare the scatter with how far the trend moves from one end to the other.",
        ),
    )
    how_well = "well" if is_strong else "only roughly"
    because = f"Strength is how closely the points follow the trend: here x predicts y {how_well}."
    return even_choice(
        brief,
        "strength",
        Wording("strength", "How strong is the association, and why?"),
        right_option(*(strong if is_strong else weak), because=because),
        wrong,
        rubric=(
            f"Says that it is {'strong' if is_strong else 'weak or moderate'}.",
            "Argues from the scatter, not from the steepness or the sign.",
        ),
    )
