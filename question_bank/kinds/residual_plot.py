"""Read a residual plot: no pattern, a curve, a fan, an outlier, or too few points to tell."""

from msgspec.structs import replace

from question_bank.authoring import plotting
from question_bank.authoring.brief import Brief
from question_bank.authoring.cases import Case, case_choice, rivals_of
from question_bank.authoring.displays import story
from question_bank.authoring.draft import Choice, Draft
from question_bank.authoring.even_choice import WRONG_OPTIONS
from question_bank.authoring.points import Points
from question_bank.authoring.suitability import has_scatter
from question_bank.blocks import Beside, Block, Paragraph
from question_bank.keys import Wording
from question_bank.numbers import fixed
from question_bank.sampling.patterns import LEAST_POINTS, draw_pattern
from question_bank.sampling.shapes import MOST_THAT_ARE_FEW, Pattern, pattern_of
from question_bank.scenario import Scenario
from question_bank.sheet import Option

OUTCOME = "residuals"
NUDGES = {
    "pattern": "Scan from left to right, watching the middle of the points and their spread.",
    "conclusion": "Say what the plot shows. Could one number such as R² have told you that?",
}

_USUAL_COUNT, _FEW_COUNT = 24, 4
# Below this, a student could fairly answer that there are too few points.
_PLENTY = 15
_EVIDENCE = "Points to what the residuals do from left to right."

_SEEN = {
    Pattern.NONE: Case(
        "No pattern: an even scatter about zero.",
        "The residuals lie on both sides of zero, in a band of much the same width all along.",
        "pattern-missed",
        "To say that, you need plenty of points, all in a level band of even width about zero.",
        ("Says that there is no pattern.", _EVIDENCE),
    ),
    Pattern.CURVE: Case(
        "A curve: the residuals form an arch or a U.",
        "The residuals have one sign at both ends and the other sign in the middle.",
        "sees-curve",
        "A curve takes a long run of points on one side of zero, then the other, then back.",
        ("Says that the residuals follow a curve.", _EVIDENCE),
    ),
    Pattern.FAN: Case(
        "A fan: the spread is wider at one end.",
        "The residuals are close to zero at one end, and far from it on both sides at the other.",
        "sees-fan",
        "In a fan, many points spread out steadily on both sides of zero. Compare the two ends.",
        ("Says that the spread changes along the plot.", _EVIDENCE),
    ),
    Pattern.OUTLIER: Case(
        "An outlier: one residual dwarfs all others.",
        "One residual is well over twice the size of any other.",
        "sees-outlier",
        "Some residual is always the largest. An outlier is several times the size of the next.",
        ("Says that there is an outlier.", "Picks out the residual that is far from zero."),
    ),
    Pattern.FEW: Case(
        "Nothing yet: there are too few points.",
        "So few points can make almost any shape by chance, so the plot shows little.",
        "enough-points-missed",
        "There are enough points here for a pattern to show, if there is one.",
        ("Says that no pattern can be judged.", "Gives the small number of points as the reason."),
    ),
}
_NOT_BY_R_SQUARED = "Relies on the plot, and not on R² alone."
_CONCLUDED = {
    Pattern.NONE: Case(
        "The plot gives no reason to doubt the line.",
        "With no pattern left in the residuals, a straight line is a reasonable model.",
        "pattern-missed",
        "A plot supports a line only if plenty of residuals scatter evenly about zero.",
        ("Says that a line is reasonable.", _NOT_BY_R_SQUARED),
    ),
    Pattern.CURVE: Case(
        "A curve would describe the data better.",
        "The line misses in a regular way, so it has the wrong shape, however high R² is.",
        "sees-curve",
        "That needs a clear bend, followed by many of the residuals.",
        ("Says that a line has the wrong shape.", _NOT_BY_R_SQUARED),
    ),
    Pattern.FAN: Case(
        "Predictions are less precise at one end.",
        "The typical miss changes along the line, which a single R² cannot show.",
        "sees-fan",
        "That needs many residuals whose spread changes steadily from one end to the other.",
        ("Says that the size of the errors depends on x.", _NOT_BY_R_SQUARED),
    ),
    Pattern.OUTLIER: Case(
        "One unusual point needs to be checked.",
        "The line fits every point but one. Find out why that one differs before deciding more.",
        "sees-outlier",
        "That needs one residual that is several times the size of any other.",
        ("Says to check the unusual point, not simply to delete it.", _NOT_BY_R_SQUARED),
    ),
    Pattern.FEW: Case(
        "More data is needed to judge the line at all.",
        "A line can pass near a handful of points by chance, so neither R² nor the plot says much.",
        "enough-points-missed",
        "More data always helps, but there is enough here to judge by.",
        ("Says that more data is needed.", _NOT_BY_R_SQUARED),
    ),
}
_BY_R_SQUARED = (
    "R² alone shows that a line is right.",
    "R² alone proves that the line is suitable.",
    "With this R², a line must be the right model.",
    "With this R², a line is right whatever the plot shows.",
)


def suits(scenario: Scenario) -> bool:
    """Simulated data, or fixed data whose residuals have a clear pattern."""
    if scenario.is_fixed:
        points = Points.from_pool(scenario.pool)
        return has_scatter(scenario) and pattern_of(points.x, points.y) is not None
    return scenario.trend is not None


def draw(brief: Brief) -> Draft:
    scenario, rng = brief.scenario, brief.rng
    pattern, points = _pattern_and_points(brief)
    is_doubtful = MOST_THAT_ARE_FEW < len(points.x) < _PLENTY
    offered = [each for each in _SEEN if not (is_doubtful and each is Pattern.FEW)]
    rivals = rivals_of(rng, pattern, offered)
    seen = case_choice(
        "pattern",
        Wording("pattern in the residuals", "What does the residual plot show?"),
        _SEEN[pattern],
        [_against(pattern, _SEEN[rival]) for rival in rivals],
        written_prompt="Describe what the residual plot shows.",
    )
    return Draft(
        blocks=(
            story(scenario, len(points.x)),
            Paragraph(f"A least-squares line was fitted to predict the {scenario.y.name}."),
            _plots(brief, points),
        ),
        parts=(seen, _conclusion(brief, points, pattern, rivals)),
    )


def _pattern_and_points(brief: Brief) -> tuple[Pattern, Points]:
    if brief.scenario.is_fixed:
        points = brief.points()
        pattern = pattern_of(points.x, points.y)
        assert pattern is not None
        return pattern, points
    asked = brief.question.points
    count = asked or _USUAL_COUNT
    plainest = [Pattern.NONE, Pattern.CURVE, Pattern.OUTLIER, Pattern.FAN]
    patterns = [each for each in plainest if count >= LEAST_POINTS[each]]
    if not patterns or (not asked and brief.question.level != "easy"):
        patterns.append(Pattern.FEW)
    pattern = brief.rng.choice(patterns)
    if pattern is Pattern.FEW:
        count = asked or _FEW_COUNT
    return pattern, Points(*draw_pattern(brief.rng, brief.scenario, pattern, count))


def _plots(brief: Brief, points: Points) -> Block:
    scenario = brief.scenario
    if brief.question.level == "hard":
        return plotting.against_fitted(scenario, points)
    residuals = plotting.against_x(scenario, points)
    if brief.question.level == "medium":
        return residuals
    line = plotting.plot_line(points.line)
    data = replace(plotting.cloud_plot(scenario, points), lines=(line,), caption="Data and line")
    return Beside((data, replace(residuals, caption="Residual plot")))


def _against(pattern: Pattern, rival: Case) -> Case:
    if pattern is not Pattern.FEW:
        return rival
    feedback = "Could chance alone have made this shape? Think how much evidence the plot holds."
    return rival._replace(misconception="pattern-from-few-points", feedback=feedback)


def _conclusion(brief: Brief, points: Points, pattern: Pattern, rivals: list[Pattern]) -> Choice:
    stated = f"For this line, R² is {fixed(points.value('r_squared'), brief.places('r_squared'))}."
    by_r_squared = Option(
        brief.rng.choice(_BY_R_SQUARED),
        "R² measures how near the points are to the line, not whether a line is the right shape.",
        "high-r-squared-means-linear",
    )
    return case_choice(
        "conclusion",
        Wording("judgement of the line", f"{stated} What should you conclude?"),
        _CONCLUDED[pattern],
        [_against(pattern, _CONCLUDED[rival]) for rival in rivals[: WRONG_OPTIONS - 1]],
        by_r_squared,
        written_prompt=f"{stated} Is a straight line a good model here? Explain.",
    )
