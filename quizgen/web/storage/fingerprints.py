"""Recognising a sheet's numbers when they are typed somewhere else.

Only what the student is given, and its plain sums, go into a fingerprint. If an answer did, being
declined would confirm a guess at it. Part of the data, or data slightly changed, is not recognised:
it is worked through like anyone's, which tells no more than a calculator would.
"""

from collections.abc import Iterator, Mapping
from hashlib import blake2b
from itertools import product

from gmpy2 import mpq

from question_bank.blocks import Plot, flattened
from question_bank.formulas.compiled import LINE
from question_bank.formulas.evaluation import Evaluation
from question_bank.formulas.givens import Givens
from question_bank.keys import givens_of
from question_bank.sheet import Facts, Problem, Sheet

_SUMS = ("n", "sum_x", "sum_y", "sum_xy")
_STATED_TOGETHER = (LINE, ("r", "sd_x", "sd_y"))


def sheet_fingerprints(sheet: Sheet) -> set[str]:
    return {digest for problem in sheet.problems for digest in problem_fingerprints(problem)}


def problem_fingerprints(problem: Problem) -> set[str]:
    blocks = (*problem.blocks, *(block for part in problem.parts for block in part.blocks))
    plotted = {(b.x, b.y) for b in flattened(blocks) if isinstance(b, Plot)}
    others = (Facts(x=x, y=y) for x, y in plotted - {(problem.x, problem.y)})
    return {digest for facts in (problem, *others) for digest in fingerprints(givens_of(facts))}


def fingerprints(givens: Givens) -> set[str]:
    """The same for rows in any order, repeated or with x and y exchanged, and for their sums."""
    return {blake2b(each.encode(), digest_size=12).hexdigest() for each in _descriptions(givens)}


def _descriptions(givens: Givens) -> Iterator[str]:
    # A sheet's one table may hold both the points to fit and a point to leave out.
    together = (givens.x + givens.test_x, givens.y + givens.test_y)
    for xs, ys in {(givens.x, givens.y), (givens.test_x, givens.test_y), together}:
        if len(xs) > 1:
            yield min(_points(xs, ys), _points(ys, xs))
            evaluation = Evaluation(Givens(xs, ys))
            yield _values(_SUMS, [evaluation.value(name) for name in _SUMS])
    yield from _stated_sums(givens.stated)
    for names in _STATED_TOGETHER:
        if all(name in givens.stated for name in names):
            yield _values(names, [givens.stated[name] for name in names])


def _stated_sums(stated: Mapping[str, mpq]) -> Iterator[str]:
    """A column's mean stands for its sum."""
    if "n" not in stated or "sum_xy" not in stated:
        return
    n = stated["n"]
    totals = (
        [stated[name] * times for name, times in ((total, 1), (mean, n)) if name in stated]
        for total, mean in (("sum_x", "mean_x"), ("sum_y", "mean_y"))
    )
    for sum_x, sum_y in product(*totals):
        yield _values(_SUMS, [n, sum_x, sum_y, stated["sum_xy"]])


def _points(xs: tuple[mpq, ...], ys: tuple[mpq, ...]) -> str:
    return " ".join(f"{x},{y}" for x, y in sorted(set(zip(xs, ys, strict=True))))


def _values(names: tuple[str, ...], values: list[mpq]) -> str:
    # Sorted, because which number is the slope may be the very question.
    return " ".join((*names, *map(str, sorted(values))))
