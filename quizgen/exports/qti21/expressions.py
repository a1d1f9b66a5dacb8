"""QTI's language of expressions and rules, and the formula printer for it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from html import escape
from typing import TypeAlias, assert_never

from gmpy2 import mpq

from question_bank.formulas import tree
from question_bank.formulas.tree import Formula
from quizgen.printing.templating import printable

# One expression, or one for each row.
Printed: TypeAlias = str | tuple[str, ...]
# A condition, and the rules that follow from it.
Branch: TypeAlias = tuple[str, str]


def xml_text(text: str) -> str:
    return escape(printable(text), quote=False)


def operation(name: str, *operands: str) -> str:
    return f"<{name}>{''.join(operands)}</{name}>"


def variable(name: str) -> str:
    return f'<variable identifier="{name}"/>'


def constant(text: str, kind: str = "identifier") -> str:
    return f'<baseValue baseType="{kind}">{xml_text(text)}</baseValue>'


def number(value: mpq | float) -> str:
    return f'<baseValue baseType="float">{repr(float(value)).removesuffix(".0")}</baseValue>'


def size(expression: str) -> str:
    return f'<mathOperator name="abs">{expression}</mathOperator>'


def _joined(name: str, operands: Iterable[str]) -> str:
    """Nothing, if there are no operands."""
    kept = [*dict.fromkeys(filter(None, operands))]
    return operation(name, *kept) if len(kept) > 1 else "".join(kept)


all_of: Callable[[Iterable[str]], str] = partial(_joined, "and")
any_of: Callable[[Iterable[str]], str] = partial(_joined, "or")


def compared(name: str, expression: str, value: mpq | float | None) -> str:
    """By "lt", "lte", "gte" or "gt". Not every player has `equal` with a tolerance."""
    return "" if value is None else operation(name, expression, number(value))


def between(expression: str, low: mpq | float | None, high: mpq | float | None) -> str:
    return all_of((compared("gte", expression, low), compared("lte", expression, high)))


def setting(name: str, expression: str) -> str:
    return f'<setOutcomeValue identifier="{name}">{expression}</setOutcomeValue>'


def first_of(branches: Iterable[Branch], otherwise: str) -> str:
    """A branch with no condition is left out."""
    kept = (branch for branch in branches if branch[0])
    tried = "".join(
        operation("responseElseIf" if index else "responseIf", *branch) + "\n"
        for index, branch in enumerate(kept)
    )
    last = operation("responseElse", otherwise)
    return operation("responseCondition", tried, last) + "\n" if tried else otherwise


def printed(formula: Formula, inputs: Mapping[str, Printed]) -> Printed:
    """A formula of the graph, with an expression in place of each symbol."""

    def each_row(build: Callable[..., str], *operands: Formula) -> Printed:
        parts = [printed(operand, inputs) for operand in operands]
        rows = max((len(part) for part in parts if isinstance(part, tuple)), default=0)
        if not rows:
            return build(*parts)
        return tuple(map(build, *(p if isinstance(p, tuple) else (p,) * rows for p in parts)))

    match formula:
        case tree.Number(text):
            return number(mpq(text))
        case tree.Symbol(name):
            return inputs[name]
        case tree.Sum((*start, last)):
            earlier = tree.Sum(tuple(start)) if len(start) > 1 else start[0]
            if isinstance(last, tree.Negative):
                return each_row(partial(operation, "subtract"), earlier, last.inner)
            return each_row(partial(operation, "sum"), earlier, last)
        case tree.Product(factors):
            return each_row(partial(operation, "product"), *factors)
        case tree.Ratio(top, bottom):
            return each_row(partial(operation, "divide"), top, bottom)
        case tree.Negative(inner):
            return each_row(partial(operation, "subtract", number(0)), inner)
        case tree.Square(inner):
            return each_row(lambda base: operation("power", base, number(2)), inner)
        case tree.Root(inner):
            return each_row(lambda base: operation("power", base, number(0.5)), inner)
        case tree.Size(inner):
            return each_row(size, inner)
        case tree.Total(inner):
            return operation("sum", *as_rows(printed(inner, inputs)))
        case tree.Brackets(inner):
            return printed(inner, inputs)
        case tree.Sum():
            raise AssertionError("a sum has terms")
    assert_never(formula)


def as_rows(value: Printed) -> Sequence[str]:
    return value if isinstance(value, tuple) else (value,)
