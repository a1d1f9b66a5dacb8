"""A problem's plot with the student's line drawn against the least-squares line."""

from collections.abc import Iterator

from gmpy2 import mpq
from msgspec.structs import replace

from grader import Report, Verdict
from question_bank.blocks import Beside, Block, Paragraph, Plot, PlotLine, flattened
from question_bank.keys import outcomes_of
from question_bank.sheet import CalculatedPart, LinePart, Problem
from quizgen.printing.documents.keys import with_fitted_line

# The axes stretch to show the student's line, by up to this many times the spread of the data.
_MOST_STRETCH = 1


def with_own_line(problem: Problem, report: Report) -> Iterator[Block]:
    if not any(isinstance(block, Plot) for block in flattened(problem.blocks)):
        yield from problem.blocks
        return
    own, outcomes = _own_line(problem, report), outcomes_of(problem)
    remarks: list[str] = []
    for block in problem.blocks:
        yield _drawn(with_fitted_line(block, problem, outcomes), block, own, remarks)
    yield from (Paragraph(remark, small=True) for remark in remarks)


def _own_line(problem: Problem, report: Report) -> PlotLine | None:
    """The line that the answers give, unless it is the least-squares line itself."""
    values: dict[str, str] = {}
    is_different = False
    for part in problem.parts:
        marked = report.parts[part.label]
        names = [each.name for each in part.expected] if isinstance(part, CalculatedPart) else []
        names = ["slope", "intercept"] if isinstance(part, LinePart) else names
        if marked.finding.read_as and {"slope", "intercept"} & set(names):
            values |= zip(names, marked.finding.read_as, strict=True)
            is_different |= marked.verdict is not Verdict.CORRECT or isinstance(part, LinePart)
    if len(values) < 2 or not is_different:
        return None
    return PlotLine(values["slope"], values["intercept"], "Your line")


def _drawn(block: Block, printed: Block, own: PlotLine | None, remarks: list[str]) -> Block:
    if isinstance(block, Beside) and isinstance(printed, Beside):
        pairs = zip(block.blocks, printed.blocks, strict=True)
        return Beside(tuple(_drawn(inner, before, own, remarks) for inner, before in pairs))
    if not (isinstance(block, Plot) and isinstance(printed, Plot)) or block == printed:
        return block
    lines = (replace(block.lines[0], label="Least-squares line"),)
    alt = f"{printed.alt} The least-squares line is drawn."
    plot = replace(block, lines=lines, shows_residuals=False, alt=alt)
    if own is None:
        return plot
    xs, ys = list(map(mpq, block.x)), list(map(mpq, block.y))
    stretch = _MOST_STRETCH * (max(ys) - min(ys))
    low, high = min(ys) - stretch, max(ys) + stretch
    ends = {x: mpq(own.intercept) + mpq(own.slope) * x for x in (min(xs), max(xs))}
    if max(ends.values()) < low or min(ends.values()) > high:
        side = "below" if max(ends.values()) < low else "above"
        remarks.append(f"Your line passes too far {side} the points to be drawn on this plot.")
        return plot
    room = tuple((str(x), str(min(max(y, low), high))) for x, y in ends.items())
    alt += " Your line is dashed."
    return replace(plot, lines=(*lines, own), axes_hold=(*plot.axes_hold, *room), alt=alt)
