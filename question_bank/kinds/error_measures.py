"""Find SSE, MSE, RMSE and MAE, give their units, and say which one an outlier moves most."""

from question_bank.authoring.brief import Brief
from question_bank.authoring.displays import COLUMN_HEADINGS, story_with_line, worked_table
from question_bank.authoring.draft import Ask, Choice, Draft
from question_bank.authoring.even_choice import even_choice, in_order, right_option, wrong_option
from question_bank.authoring.scaffolding import with_blank_columns
from question_bank.authoring.studies import worked_points
from question_bank.authoring.suitability import has_residuals_to_list
from question_bank.formulas.compiled import QUANTITIES
from question_bank.keys import Wording

OUTCOME = "judge"
NUDGES = {
    "units": "Start from the units of one residual, and follow them through the formula.",
    "outlier": "Try it: find each measure for residuals of 1, 1, 1, and then for 1, 1, 10.",
}

suits = has_residuals_to_list

_MEASURES = ("sse", "mse", "rmse", "mae")
_HOW_MADE = {
    "sse": "SSE adds up the squares of the residuals",
    "mse": "MSE averages the squares of the residuals",
    "rmse": "RMSE averages the squares of the residuals and then takes the square root",
    "mae": "MAE averages the sizes of the residuals",
}


def draw(brief: Brief) -> Draft:
    points = worked_points(brief, usual_count=5)
    usual = brief.by_level(_MEASURES, (*_MEASURES, "outlier"), ("rmse", "mae", "units", "outlier"))
    filled: tuple[str, ...] = brief.by_level(("fitted", "residuals"), ("fitted",), ())
    table = worked_table(brief, points, *filled)
    if brief.question.scaffold == "full":
        left = (heading for name, heading in COLUMN_HEADINGS.items() if name not in filled)
        table = with_blank_columns(table, (*left, "(y − ŷ)²", "|y − ŷ|"))
    hides_units = "units" in brief.asked(usual)
    return Draft(
        blocks=(*story_with_line(brief, points), table),
        parts=(
            *(Ask(name, name, _without_unit(name) if hides_units else None) for name in _MEASURES),
            _units(brief, brief.rng.choice(_MEASURES)),
            _outlier(brief),
        ),
        usual=usual,
        points=points,
        given=points.line._asdict(),
    )


def _without_unit(measure: str) -> Wording:
    title = QUANTITIES[measure].title
    return Wording(title, f"Find the {title}, {measure.upper()}.")


def _units(brief: Brief, measure: str) -> Choice:
    x, y, name = brief.scenario.x, brief.scenario.y, measure.upper()
    plain = (f"The same units as the {y.name}", "The units of y", "The same units as y")
    squared = (f"The square of the units of the {y.name}", "The units of y, squared")
    is_squared = QUANTITIES[measure].dimensions == (0, 2)
    wrong = [
        wrong_option(
            "units-not-squared" if is_squared else "root-forgotten-in-units",
            *(plain if is_squared else squared),
            feedback=f"Each residual is in the units of the {y.name}. Follow those units through "
            f"each step of {name}.",
        ),
        wrong_option(
            "units-rooted",
            f"The square root of the units of the {y.name}",
            "The root of the units of y",
            feedback="That would need the square root of a residual that had not been squared.",
        ),
    ]
    if x.units:
        wrong.append(
            wrong_option(
                "units-of-slope",
                f"The units of the {y.name} for each unit of x",
                "The units of y over those of x",
                feedback=f"Those are the units of the slope. {name} is made from the residuals.",
            )
        )
    if x.units != y.units:
        wrong.append(
            wrong_option(
                "units-of-x",
                f"The same units as the {x.name}",
                "The units of x",
                feedback=f"Residuals are measured up and down, not along the {x.name} axis.",
            )
        )
    if y.units:
        wrong.append(
            wrong_option(
                "no-units",
                "No units",
                "It is a pure number, with no units at all",
                feedback=f"r and R² have no units, because they are ratios. {name} is not.",
            )
        )
    because = f"Each residual is in the units of the {y.name}, and {_HOW_MADE[measure]}."
    return even_choice(
        brief,
        "units",
        Wording("units of an error measure", f"What are the units of {name} here?"),
        right_option(*(squared if is_squared else plain), because=because),
        wrong,
    )


def _outlier(brief: Brief) -> Choice:
    asks_more = brief.rng.random() < 0.5
    right, other = in_order(asks_more, "RMSE", "MAE")
    reason, other_reason = in_order(asks_more, "squares", "does not square")

    def said(measure: str, reason: str) -> tuple[str, ...]:
        return (
            f"{measure}, because it {reason} each residual before it takes the average.",
            f"{measure}, because it {reason} each of the residuals.",
            f"{measure}, as it {reason} the residuals.",
        )

    wrong = [
        wrong_option(
            "outlier-effect-reversed",
            *said(other, other_reason),
            feedback="Try residuals of 1, 1 and 1, and then of 1, 1 and 20, in each measure.",
        ),
        wrong_option(
            "measures-swapped",
            *said(other, reason),
            feedback="Check what the letters of RMSE and MAE stand for.",
        ),
        wrong_option(
            "root-undoes-squares",
            "Neither, as the root undoes the squares.",
            "Neither, because the square root in RMSE undoes the squaring of each residual.",
            feedback="The root is taken of the average, not of each square, so it does not give "
            "the sizes back.",
        ),
        wrong_option(
            "average-hides-outlier",
            "Neither, as each is an average.",
            "Neither, because one residual makes no difference to an average.",
            feedback=f"With so few {brief.scenario.cases}, one large value moves an average a lot.",
        ),
    ]
    prompt = (
        f"Suppose that one more {brief.scenario.case} lay very far from this line. Which of RMSE "
        f"and MAE would that change {'more' if asks_more else 'less'}?"
    )
    because = (
        "Squaring makes one large residual outweigh all the small ones, so RMSE rises more than "
        "MAE, which counts each residual at its own size."
    )
    return even_choice(
        brief,
        "outlier",
        Wording("effect of an outlier", prompt),
        right_option(*said(right, reason), because=because),
        wrong,
        rubric=(f"Names {right}.", "Says that squaring gives a large residual extra weight."),
        written_prompt=f"{prompt} Give a reason.",
    )
