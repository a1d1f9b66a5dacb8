"""The usual words for asking about a quantity, in a scenario's terms."""

from gmpy2 import mpq

from question_bank.authoring.brief import Brief
from question_bank.formulas.arithmetic import Rows
from question_bank.formulas.compiled import LINE, QUANTITIES
from question_bank.formulas.givens import Givens
from question_bank.formulas.graph import Bounds
from question_bank.formulas.lines import symbol
from question_bank.formulas.targets import EQUATION, Target, target
from question_bank.formulas.text import formula_text
from question_bank.keys import Wording
from question_bank.numbers import shortest, typeset
from question_bank.scenario import Scenario, Variable

_DEFINITIONS = {"n": "SSE/n", "n-1": "SSE/(n − 1)", "n-2": "SSE/(n − 2)"}


def usual_wording(name: str, givens: Givens, brief: Brief) -> Wording:
    notation, scenario = brief.question.notation, brief.scenario
    line = f"the least-squares line ŷ = {formula_text(notation.general_line())}"
    if name == EQUATION:
        return Wording("equation of the line", f"Find the equation of {line}.")
    wanted = target(name)
    quantity = QUANTITIES[wanted.quantity]
    if quantity.per_row:
        return _about_points(wanted, givens, brief)
    letter, title = formula_text(symbol(quantity.name, notation)), quantity.title
    if quantity.name in LINE:
        prompt = f"Find the {title}, {letter}, of {line if name == 'slope' else 'the line'}."
    elif quantity.name == "r_squared":
        prompt = "Find R², the coefficient of determination."
    elif quantity.name == "mse":
        prompt = f"Find the {title}, MSE = {_DEFINITIONS[givens.mse_divisor]}."
    else:
        prompt = f"Find {title}." if letter == title else f"Find the {title}, {letter}."
    is_level = quantity.bounds is not Bounds.NOT_NEGATIVE  # a spread is a difference
    if wanted.held_out:
        prompt = prompt.removesuffix(".") + ", on the test data."
    return Wording(wanted.title, prompt, scenario.unit_of(quantity.dimensions, is_level))


def number(value: mpq) -> str:
    return typeset(shortest(value))


def difference_units(variable: Variable) -> str:
    return variable.change_units or variable.units


def data_covers(xs: Rows) -> str:
    return f"The data covers x from {number(min(xs))} to {number(max(xs))}"


def claims_too_much(scenario: Scenario) -> str:
    return f"That claims too much. Real {scenario.cases} scatter around the line."


def exchanges_x_and_y(scenario: Scenario) -> str:
    x, y = scenario.x, scenario.y
    return f"That exchanges x and y. The line predicts the {y.name} from the {x.name}."


def spoken(variable: Variable, value: mpq) -> str:
    """An amount as people say it: "250 dollars", not "2.5 hundred dollars"."""
    return variable.plain_amount(value) if variable.scale > 1 else variable.amount(value)


def spoken_change(variable: Variable, value: mpq) -> str:
    return variable.plain_amount(value) if variable.scale > 1 else variable.change(value)


def change_wording(brief: Brief, topic: str, x_move: str) -> Wording:
    """Asking for the change in the prediction. `x_move` completes "when the age …"."""
    x, y = brief.scenario.x, brief.scenario.y
    in_units = f", and answer in {y.units}" if y.scale > 1 else ""
    prompt = (
        f"By how much does the predicted {y.name} change when the {x.name} {x_move}? "
        f"Give a fall as a negative number{in_units}."
    )
    return Wording(topic, prompt, difference_units(y))


def row_note(givens: Givens, wanted: Target) -> str:
    """Which row is meant, where several have the same x."""
    xs, _ = givens.rows(wanted)
    return f" (row {wanted.row})" if wanted.row and xs.count(xs[wanted.row - 1]) > 1 else ""


def _about_points(wanted: Target, givens: Givens, brief: Brief) -> Wording:
    x, y = brief.scenario.x, brief.scenario.y
    is_residual = wanted.quantity == "residuals"
    unit = difference_units(y) if is_residual else y.units
    if wanted.is_list:
        asked = "residual" if is_residual else f"predicted {y.name}"
        which = "test point" if wanted.held_out else brief.scenario.case
        return Wording(wanted.title, f"Find the {asked} for each {which}, in table order.", unit)
    at = x.amount(givens.points(wanted)["point_x"][0])
    if is_residual:
        which = f"the {brief.scenario.case} whose {x.name} is {at}{row_note(givens, wanted)}"
        return Wording(f"residual at {at}", f"Find the residual for {which}.", unit)
    return Wording(f"prediction at {at}", f"Predict the {y.name} when the {x.name} is {at}.", unit)
