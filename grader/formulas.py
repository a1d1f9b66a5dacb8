"""Marking a spreadsheet formula by what it finds, so that any equivalent one is right too."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from gmpy2 import mpq

from grader.formula_values import FormulaMistakeError, Spreadsheet
from grader.reading import Unreadable, is_blank
from grader.reading.spreadsheet import Call, FormulaError, Node, Number, Range, read_formula
from grader.report import SAYS_CORRECT, Finding, Ground
from question_bank.formulas.arithmetic import Rows
from question_bank.formulas.evaluation import Evaluation
from question_bank.formulas.givens import Givens
from question_bank.formulas.targets import target
from question_bank.sheet import FormulaPart

# A formula is tried on rising and on falling data that the student has not seen, where no
# copied number and no coincidence can pass.
_TRIALS = tuple(
    Givens(tuple(map(mpq, x)), tuple(map(mpq, y)))
    for x, y in (
        ((103, 211, 389, 577, 743), (1009, 1531, 1289, 2203, 2711)),
        ((47, 139, 173, 331, 457, 601), (3571, 2903, 3163, 1987, 2141, 1117)),
    )
)
_ROOT_ERROR = mpq(1, 10**40)
_CONFUSIONS = {
    ("slope", "intercept"): "slope-intercept-swapped",
    ("intercept", "slope"): "slope-intercept-swapped",
    ("slope", "r"): "r-for-slope",
    ("r_squared", "r"): "r-for-r-squared",
    ("r", "r_squared"): "r-squared-for-r",
}
_NAMES = {"slope": "the slope", "intercept": "the intercept", "r": "r", "r_squared": "R²"}


def examine(part: FormulaPart, typed: str) -> Finding:
    correction = f"One right formula is {part.key}. {part.explanation}"
    if is_blank(typed):
        return Finding(Ground.BLANK, "No answer was given.", correction)
    try:
        values = _values(read_formula(typed), part)
    except (FormulaError, Unreadable) as why:
        return Finding(Ground.UNREADABLE, str(why), correction)
    except FormulaMistakeError as fault:
        return Finding(Ground.WRONG_FORMULA, fault.comment, correction, fault.mistake)
    except ArithmeticError:
        return Finding(Ground.WRONG_FORMULA, "Check the arithmetic in that formula.", correction)
    if _agree(values, _true_values(part.finds)):
        return Finding(Ground.RIGHT_FORMULA, SAYS_CORRECT)
    mistake, comment = _diagnosis(values, part)
    return Finding(Ground.WRONG_FORMULA, comment, correction, mistake)


def _values(formula: Node, part: FormulaPart) -> Rows:
    leaves = list(_leaves(formula))
    if len(leaves) <= 2 and all(isinstance(leaf, Number) for leaf in leaves):
        raise FormulaError("Please type the formula itself, not the number that it gives.")
    values = tuple(Spreadsheet(part, trial.x, trial.y).value(formula) for trial in _TRIALS)
    is_prediction = target(part.finds).at is not None
    if is_prediction and len(leaves) > 1 and not any(isinstance(leaf, Range) for leaf in leaves):
        raise FormulaMistakeError(
            "rounded-label",
            "A trend line's label is rounded, and numbers copied from it do not follow the data "
            "when it changes. Work from the data's own cells.",
        )
    return values


def _leaves(node: Node) -> Iterator[Node]:
    if isinstance(node, Call):
        for argument in node.arguments:
            yield from _leaves(argument)
    else:
        yield node


@lru_cache(maxsize=256)
def _true_values(name: str) -> Rows:
    return tuple(Evaluation(trial).exact(target(name))[0] for trial in _TRIALS)


def _agree(values: Iterable[mpq], others: Iterable[mpq]) -> bool:
    return all(abs(one - other) < _ROOT_ERROR for one, other in zip(values, others, strict=True))


def _diagnosis(values: Rows, part: FormulaPart) -> tuple[str | None, str]:
    for name, words in _NAMES.items():
        if _agree(values, _true_values(name)):
            comment = f"That formula finds {words}, which is not what this part asks for."
            return _CONFUSIONS.get((part.finds, name)), comment
    if _agree(map(abs, values), map(abs, _true_values(part.finds))):
        return "sign-lost", "That formula has the right size, but it can have the wrong sign."
    at = target(part.finds).at
    if at is not None and _agree(values, (slope * at for slope in _true_values("slope"))):
        return "intercept-dropped", "That formula multiplies x by the slope, and stops too soon."
    return None, "That formula does not find what this part asks for."
