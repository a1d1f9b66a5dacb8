"""What a spreadsheet formula gives for some data, with its statistics taken from the graph."""

from dataclasses import dataclass

from gmpy2 import mpq, sign

from grader.reading.spreadsheet import Call, Cell, FormulaError, Node, Number, Omitted, Range
from question_bank.formulas.arithmetic import Rows
from question_bank.formulas.evaluation import Evaluation
from question_bank.formulas.givens import Givens
from question_bank.formulas.targets import Target
from question_bank.numbers import HALF, square_root
from question_bank.sheet import FormulaPart

# The quantity that each function finds, and the order of its arguments.
_STATISTICS = {
    "SLOPE": ("slope", ("y", "x")),
    "INTERCEPT": ("intercept", ("y", "x")),
    "RSQ": ("r_squared", ("y", "x")),
    "CORREL": ("r", ("y", "x")),
    "PEARSON": ("r", ("y", "x")),
    "FORECAST": ("fitted", ("at", "y", "x")),
    "FORECAST.LINEAR": ("fitted", ("at", "y", "x")),
    "TREND": ("fitted", ("y", "x", "at")),
    "STEYX": ("s", ("y", "x")),
    "SUMPRODUCT": ("sum_xy", ("y", "x")),
    "COUNT": ("n", ("x",)),
    "SUM": ("sum_x", ("x",)),
    "SUMSQ": ("sum_x2", ("x",)),
    "DEVSQ": ("sxx", ("x",)),
    "AVERAGE": ("mean_x", ("x",)),
    "STDEV": ("sd_x", ("x",)),
    "STDEV.S": ("sd_x", ("x",)),
}
# Each of these divides a centred sum by the number of points, less 0 or 1.
_MEAN_PRODUCTS = {
    **dict.fromkeys(("VAR", "VAR.S"), ("sxx", ("x",), 1)),
    **dict.fromkeys(("VARP", "VAR.P"), ("sxx", ("x",), 0)),
    "COVARIANCE.S": ("sxy", ("y", "x"), 1),
    **dict.fromkeys(("COVAR", "COVARIANCE.P"), ("sxy", ("y", "x"), 0)),
}
# By row and column. The other cells hold standard errors, F and degrees of freedom.
_LINEST_CELLS = {
    (1, 1): "slope",
    (1, 2): "intercept",
    (3, 1): "r_squared",
    (3, 2): "s",
    (5, 1): "ssr",
    (5, 2): "sse",
}
_SYMMETRIC = ("r", "r_squared", "sum_xy", "sxy")
_HIGHEST_POWER = 4
_MOST_BITS = 20_000


class FormulaMistakeError(Exception):
    """A formula that can be read, but has a fault that shows before it has a value."""

    def __init__(self, mistake: str, comment: str) -> None:
        self.mistake, self.comment = mistake, comment


def _wrong_arguments(name: str) -> FormulaMistakeError:
    advice = f"Check what goes inside {name}( ): how many things it takes, and in what order."
    return FormulaMistakeError("wrong-arguments", advice)


@dataclass(frozen=True)
class Spreadsheet:
    """A part's sheet, with any data standing in its two columns."""

    part: FormulaPart
    x: Rows
    y: Rows

    def value(self, node: Node) -> mpq:
        match node:
            case Number(value):
                return value
            case Cell(name) if name in self.part.cells:
                return mpq(self.part.cells[name])
            case Cell(name):
                raise FormulaMistakeError("wrong-cell", f"Cell {name} is not the one you need.")
            case Omitted():
                return mpq(0)
            case Call(name) if name in _STATISTICS:
                return self._statistic(node, *_STATISTICS[name])
            case Call(name) if name in _MEAN_PRODUCTS:
                quantity, order, less = _MEAN_PRODUCTS[name]
                return self._statistic(node, quantity, order) / (len(self.x) - less)
            case Call("STDEVP" | "STDEV.P", arguments):
                return square_root(self.value(Call("VAR.P", arguments)))
            case Call("LINEST", arguments):
                return self._linest(arguments)
            case Call("INDEX", (Call("LINEST", arguments), *position)) if 0 < len(position) <= 2:
                return self._linest(arguments, *(int(self.value(each)) for each in position))
            case Call("INDEX"):
                raise FormulaError("INDEX can be marked only as INDEX(LINEST(…), row, column).")
            case Call(name, arguments):
                return self._arithmetic(name, arguments)
        raise FormulaMistakeError("wrong-arguments", "A range stands where one number is needed.")

    def _arithmetic(self, name: str, arguments: tuple[Node, ...]) -> mpq:
        if name[0].isalpha() and name not in ("POWER", "SQRT", "ABS", "SIGN"):
            raise FormulaError(
                f"{name} cannot be marked here. Check its spelling, or use a simpler function."
            )
        match name, [self.value(argument) for argument in arguments]:
            case "+", [left, right]:
                return left + right
            case "-", [left, right]:
                return left - right
            case "*", [left, right]:
                return left * right
            case "/", [left, right]:
                return left / right
            case "^" | "POWER", [base, power]:
                return _raised(base, power)
            case "SQRT", [square]:
                return square_root(square)
            case "ABS", [number]:
                return abs(number)
            case "SIGN", [number]:
                return mpq(sign(number))
        raise _wrong_arguments(name)

    def _linest(self, arguments: tuple[Node, ...], row: int = 0, column: int | None = None) -> mpq:
        """A cell of LINEST's table. Where several are chosen, a spreadsheet shows the first."""
        if not 2 <= len(arguments) <= 4:
            raise _wrong_arguments("LINEST")
        has_intercept, has_statistics, *_ = (*arguments[2:], Omitted(), Omitted())
        if has_intercept != Omitted() and not self.value(has_intercept):
            raise FormulaMistakeError(
                "wrong-arguments", "FALSE in LINEST's third place forces the line through (0, 0)."
            )
        is_one_row = not self.value(has_statistics)
        if is_one_row and column is None:
            row, column = 1, row
        quantity = _LINEST_CELLS.get((row or 1, column or 1))
        if quantity is None or (is_one_row and row > 1):
            raise FormulaMistakeError(
                "wrong-arguments",
                "Check which cell INDEX picks. LINEST's first row has the slope and the intercept, "
                "and its other rows need TRUE in its fourth place.",
            )
        return self._statistic(Call("LINEST", arguments[:2]), quantity, ("y", "x"))

    def _statistic(self, call: Call, quantity: str, order: tuple[str, ...]) -> mpq:
        given = dict(zip(order, call.arguments, strict=False))
        ranges = [node for role in "xy" if isinstance(node := given.get(role), Range)]
        if len(call.arguments) != len(order) or len(ranges) != len(order) - order.count("at"):
            raise _wrong_arguments(call.name)
        columns = [self._column(each) for each in ranges]
        if len({(each.top, each.bottom) for each in ranges}) > 1:
            raise FormulaMistakeError("wrong-range", "The two ranges must cover the same rows.")
        if columns == [self.y, self.x] and quantity not in _SYMMETRIC:
            raise FormulaMistakeError(
                "ranges-swapped",
                f"The ranges are in the wrong order, so {call.name} fits a line that predicts x.",
            )
        at = self.value(given["at"]) if "at" in given else None
        return Evaluation(Givens(columns[0], columns[-1])).exact(Target(quantity, at=at))[0]

    def _column(self, cells: Range) -> Rows:
        """A range may take in headings and empty cells, which a spreadsheet skips."""
        part = self.part
        columns = {(part.x_column,) * 2: self.x, (part.y_column,) * 2: self.y}
        if cells.columns not in columns:
            raise FormulaMistakeError("wrong-range", "Each range must be one column of the data.")
        first, last = part.rows
        if cells.top > first or (cells.bottom is not None and cells.bottom < last):
            raise FormulaMistakeError("wrong-range", "A range leaves out some rows of the data.")
        return columns[cells.columns]


def _raised(base: mpq, power: mpq) -> mpq:
    if power == HALF:
        return square_root(base)
    bits = base.numerator.bit_length() + base.denominator.bit_length()
    if power.denominator != 1 or abs(power) > _HIGHEST_POWER or bits > _MOST_BITS:
        raise ArithmeticError("a power that no regression formula has")
    return base ** int(power)
