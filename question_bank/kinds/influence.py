"""Refit the line without one point, and say what changed and what to do."""

from gmpy2 import mpq
from msgspec.structs import replace

from question_bank.authoring.brief import Brief
from question_bank.authoring.cases import Case, case_choice
from question_bank.authoring.displays import data_table, scatter_plot, story
from question_bank.authoring.draft import Ask, Choice, Draft
from question_bank.authoring.plotting import plot_line
from question_bank.authoring.points import Points, to_figures
from question_bank.authoring.studies import as_measured, is_believable, some_values
from question_bank.authoring.suitability import has_residuals_to_list
from question_bank.authoring.wording import number
from question_bank.blocks import Beside, Paragraph
from question_bank.formulas.compiled import LINE
from question_bank.keys import Wording
from question_bank.numbers import fixed
from question_bank.sampling.data import grid
from question_bank.sampling.rules import BrokenRuleError, Rule, require
from question_bank.scenario import Scenario
from question_bank.sheet import Option

OUTCOME = "residuals"
NUDGES = {
    "change": "Picture the line with the marked point and without. Which way does it pull?",
    "action": "What is known about whether this point is true?",
}

_TRIES = 20
_STEEPENING_SHARE = 0.8
_LEAST_SLOPE_CHANGE, _LEAST_R_SQUARED_CHANGE = mpq(15, 100), mpq(3, 100)
_LENIENCE_FOR_FIXED_DATA = 3
_STANDS_OUT = 6  # how many times the RMSE a planted point is from the line through the others

_REPORT = "Says to report what was done."
_ACTIONS = {
    "nobody has yet checked this point against the original records": Case(
        "Find out whether it is an error before deciding anything.",
        "An unusual point may be an error or a real case, and only a check can tell which.",
        "checks-again",
        "Read again what is already known about the point.",
        ("Says to check the point first.", "Does not delete it just for being unusual."),
    ),
    "this point has been checked, and was measured and recorded correctly": Case(
        "Keep it, and report the line both with and without it.",
        "A real case is part of the evidence. Giving both lines shows how much rests on it.",
        "keeps-unchecked-or-faulty",
        "That suits a value that is known to be real. Is this one?",
        ("Keeps the point.", "Says to report its effect on the line."),
    ),
    "this point was copied wrongly, and the original record still exists": Case(
        "Put the true value in its place, and fit the line again.",
        "A copying error that can be put right should be, so that no data is lost.",
        "corrects-without-record",
        "That needs a known error, and a record of what the value should have been.",
        ("Corrects the value and fits again.", _REPORT),
    ),
    "this point is known to be a faulty measurement, and cannot be measured again": Case(
        "Leave it out as a known error, and say so in the report.",
        "A value that is known to be false, and cannot be put right, is left out openly.",
        "drops-usable-point",
        "That is the last resort, for a value that is known to be false and cannot be put right.",
        ("Leaves it out because it is known to be faulty.", _REPORT),
    ),
}
_DELETIONS = (
    "Delete it, since it is far from the other points.",
    "Delete it, since any point that moves the line is wrong.",
    "Delete it, since outliers should always be taken out of the data.",
)


def suits(scenario: Scenario) -> bool:
    """At most 20 points, of which one plainly changes the line."""
    if not scenario.is_fixed:
        return True
    if not has_residuals_to_list(scenario):
        return False
    points = Points.from_pool(scenario.pool)
    return len(set(points.x)) > 3 and _is_clear(
        scenario, points, points.without(_most_pull(points))
    )


def draw(brief: Brief) -> Draft:
    scenario = brief.scenario
    if scenario.trend:
        points, row = _planted(brief)
    else:
        points = brief.points()
        require(len(set(points.x)) > 3, Rule.ENOUGH_X)
        row = _most_pull(points)
    # The problem's own data is what is left, so the refit is marked like any other fit.
    kept, odd = points.without(row), points.only([row])
    require(_is_clear(scenario, points, kept), Rule.INFLUENCE)
    line = points.short_line()
    plot = scatter_plot(scenario, kept, odd)
    alt = f"{plot.alt} The line for all the points is drawn, and one point is an open circle."
    plot = replace(plot, lines=(plot_line(line, f"Fitted to all {len(points.x)} points"),), alt=alt)
    r_squared = fixed(points.value("r_squared"), brief.places("r_squared"))
    coordinates = f"{number(odd.x[0])},\N{NO-BREAK SPACE}{number(odd.y[0])}"
    told = (
        f"With all the points, the least-squares line is {brief.equation(line).text} and R² is "
        f"{r_squared}. The open circle marks the point ({coordinates})."
    )
    slope = "Leave out the marked point, and fit the line again. Find the new slope."
    return Draft(
        blocks=(
            story(scenario, len(points.x)),
            Beside((data_table(scenario, points), plot)),
            Paragraph(told),
        ),
        parts=(
            Ask("slope", "slope", Wording("new slope", slope, scenario.unit_of((-1, 1)))),
            Ask("intercept", "intercept", _refit("intercept", scenario.y.units)),
            Ask("r_squared", "r_squared", _refit("R²")),
            _change(brief, points, kept),
            _action(brief),
        ),
        usual=(*brief.by_level(("slope",), LINE, LINE), "change", "action"),
        points=kept,
        held_out=odd,
    )


def _refit(title: str, unit: str = "") -> Wording:
    return Wording(f"new {title}", f"Find the new {title}, without the marked point.", unit)


def _most_pull(points: Points) -> int:
    """The row whose removal changes the slope most."""
    slope = points.value("slope")
    return max(
        range(len(points.x)), key=lambda row: abs(points.without(row).value("slope") - slope)
    )


def _is_clear(scenario: Scenario, points: Points, kept: Points) -> bool:
    lenience = _LENIENCE_FOR_FIXED_DATA if scenario.is_fixed else 1
    before, after = points.value("slope"), kept.value("slope")
    return bool(
        before * after > 0  # so neither has all its y values equal, and R² is defined
        and lenience * abs(after - before) >= _LEAST_SLOPE_CHANGE * abs(after)
        and lenience * abs(kept.value("r_squared") - points.value("r_squared"))
        >= _LEAST_R_SQUARED_CHANGE
    )


def _planted(brief: Brief) -> tuple[Points, int]:
    """Simulated points with one more, far from their line and near an end, and its row."""
    rng, x, y = brief.rng, brief.scenario.x, brief.scenario.y
    count = brief.point_count(6)
    kept = brief.with_correlation("0.94", "0.985").counted_points(count - 1)
    middle, rmse = kept.value("mean_x"), kept.value("rmse")
    free = [at for at in some_values(brief, x, min(len(grid(x)), 2 * count)) if at not in kept.x]
    outer = sorted(free, key=lambda at: abs(at - middle))[-2:]
    require(outer, Rule.ENOUGH_X)
    # A point that steepens the line has less room in the range of y, so it is tried for first.
    aims_to_steepen = rng.random() < _STEEPENING_SHARE
    for attempt in range(_TRIES):
        at = rng.choice(outer)
        outwards = 1 if (at - middle) * kept.value("slope") > 0 else -1
        side = outwards if aims_to_steepen and attempt < _TRIES / 2 else -outwards
        gap = side * rng.uniform(_STANDS_OUT, 2 * _STANDS_OUT)
        height = as_measured(y, kept.value(f"prediction@{at}") + mpq(gap) * rmse)
        if not is_believable(y, height):
            continue
        xs, ys = zip(*sorted((*kept.pairs(), (at, height))), strict=True)
        if _is_clear(brief.scenario, points := Points(xs, ys), kept):
            return points, points.x.index(at)
    raise BrokenRuleError(Rule.INFLUENCE)


def _change(brief: Brief, points: Points, kept: Points) -> Choice:
    slopes = [each.value("slope") for each in (points, kept)]
    fits = [each.value("r_squared") for each in (points, kept)]
    is_steeper, is_closer = abs(slopes[1]) > abs(slopes[0]), fits[1] > fits[0]

    def said(steeper: bool, closer: bool) -> str:
        tilt, fit = "steeper" if steeper else "flatter", "rises" if closer else "falls"
        return f"The line becomes {tilt}, and R² {fit}."

    before, after = (number(to_figures(slope, 3)) for slope in slopes)
    because = (
        f"The slope goes from about {before} to {after}, and R² from about {fixed(fits[0], 2)} to "
        f"{fixed(fits[1], 2)}. A point near one end pulls that end of the line towards itself."
    )
    pull = "The marked point pulls its end of the line towards itself. Compare the slopes' sizes."
    fit = "Cover the marked point. How closely do the others follow a line of their own?"
    return Choice(
        "change",
        Wording("effect of the point", "What happens to the line without the marked point?"),
        Option(said(is_steeper, is_closer), because),
        (
            Option(said(not is_steeper, is_closer), pull, "pull-reversed"),
            Option(said(is_steeper, not is_closer), fit, "fit-reversed"),
            Option(said(not is_steeper, not is_closer), pull, "pull-reversed"),
        ),
        rubric=("Says which way the slope changes.", "Says which way R² changes."),
        written_prompt="What happens to the slope and to R² without the marked point?",
    )


def _action(brief: Brief) -> Choice:
    rng = brief.rng
    known = rng.choice(list(_ACTIONS))
    rivals = rng.sample([case for other, case in _ACTIONS.items() if other != known], 2)
    deletion = Option(
        rng.choice(_DELETIONS),
        "Being unusual is no reason to delete a point. What matters is whether it is true.",
        "delete-outliers-on-sight",
    )
    wording = Wording("what to do with the point", f"Suppose that {known}. What should be done?")
    return case_choice("action", wording, _ACTIONS[known], rivals, deletion)
