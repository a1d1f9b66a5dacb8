"""Fill in ŷ and y − ŷ for every point, and see that the residuals add up to zero."""

from question_bank.authoring.brief import Brief
from question_bank.authoring.displays import COLUMN_HEADINGS, story_with_line, worked_table
from question_bank.authoring.draft import Ask, Choice, Draft
from question_bank.authoring.even_choice import even_choice, right_option, wrong_option
from question_bank.authoring.points import Points
from question_bank.authoring.scaffolding import with_blank_columns
from question_bank.authoring.studies import worked_points
from question_bank.authoring.suitability import has_residuals_to_list
from question_bank.authoring.wording import number
from question_bank.keys import Wording
from question_bank.numbers import rounded

OUTCOME = "residuals"
NUDGES = {
    "sum": "Add them up with their signs. Would other data have given a different total?",
}

suits = has_residuals_to_list


def draw(brief: Brief) -> Draft:
    points = worked_points(brief, usual_count=5, is_fine=True)
    table = worked_table(brief, points)
    if brief.question.scaffold == "full":
        table = with_blank_columns(table, tuple(COLUMN_HEADINGS.values()), has_totals=False)
    return Draft(
        blocks=(*story_with_line(brief, points), table),
        parts=(Ask("fitted", "fitted"), Ask("residuals", "residuals"), _sum(brief, points)),
        usual=brief.by_level((), (), ("residuals", "sum")),
        points=points,
        given=points.line._asdict(),
    )


def _sum(brief: Brief, points: Points) -> Choice:
    y, cases, places = brief.scenario.y, brief.scenario.cases, brief.places("residuals")
    residuals = points.values("residuals")
    above = number(rounded(sum(each for each in residuals if each > 0), places))
    below = number(rounded(sum(each for each in residuals if each < 0), places))
    sizes = number(rounded(sum(map(abs, residuals)), places))
    right = right_option(
        "0, as for every least-squares line: the misses above and below it cancel.",
        "0, so the misses above and below the line balance.",
        "0, so the line is right on average.",
        "0, which is true of any least-squares line, however well or badly it fits the points.",
        because=f"The positive residuals add up to {above} and the negative ones to {below}. They "
        "cancel for every least-squares line, so their sum says nothing about how well it fits.",
    )
    wrong = [
        wrong_option(
            "zero-sum-perfect-fit",
            "0, so the line is a perfect fit.",
            f"0, so the least-squares line predicts the {y.name} with no error at all.",
            feedback=f"Look at the residuals one at a time. Is the line exact for all the {cases}?",
        ),
        wrong_option(
            "through-every-point",
            "0, so the line passes through every point.",
            "0, as for every least-squares line: it passes through each one of the points.",
            feedback="A point is on the line only if its own residual is 0.",
        ),
        wrong_option(
            "zero-sum-linear",
            "0, so a straight line is the right model.",
            "0, which is true of a least-squares line only if the pattern is really straight.",
            feedback="A line fitted to points on a curve would give the same total.",
        ),
        wrong_option(
            "signs-dropped",
            f"{sizes}, so the line is wrong on average.",
            f"{sizes}, as the misses above and below the line build up with each point.",
            feedback="That adds the sizes of the residuals. Keep their signs.",
        ),
    ]
    prompt = "Apart from rounding, what do the residuals add up to, and what does that show?"
    return even_choice(
        brief,
        "sum",
        Wording("sum of the residuals", prompt),
        right,
        wrong,
        rubric=(
            "Gives a total of 0, or nearly 0.",
            "Says that this holds for any least-squares line, or that it does not show a good fit.",
        ),
    )
