"""The teacher's keys: a worked solution for each sheet, and a grid of the whole class."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from question_bank.blocks import (
    Beside,
    Block,
    Equation,
    Paragraph,
    Plot,
    PlotLine,
    Table,
    flattened,
)
from question_bank.by_eye import bands
from question_bank.formulas.compiled import LINE
from question_bank.formulas.graph import Mistake
from question_bank.formulas.outcomes import Outcomes
from question_bank.formulas.targets import target
from question_bank.formulas.tree import Number
from question_bank.keys import accepted_values, commonest_wrong_values, outcomes_of, worked_parts
from question_bank.labels import every_part
from question_bank.numbers import typeset
from question_bank.quiz import Quiz
from question_bank.sheet import (
    CalculatedPart,
    ChoicePart,
    EquationPart,
    LinePart,
    ListPart,
    Part,
    Problem,
    Sheet,
    WrittenPart,
)
from quizgen.printing.document import Booklet, Cell, Document, Grid, Item, Task
from quizgen.printing.documents.sheets import booklet, marks_words, problem_heading

_PARTS_ACROSS = 6
_GRID_GUIDE = (
    "The key is in bold. “Also” lists what honest rounding reaches, which earns full marks too. "
    "Each ✗ is a common wrong answer; its letter is explained below. "
    "Give follow-through marks for a right method after a wrong answer."
)


def solutions_document(quiz: Quiz, sheets: Sequence[Sheet]) -> Document:
    title = f"Key: {quiz.title}"
    booklets = tuple(booklet(title, sheet, _solution(sheet), no_name=None) for sheet in sheets)
    return Document(title, booklets, is_compact=True)


def _solution(sheet: Sheet) -> Iterator[Item]:
    for problem in sheet.problems:
        outcomes = outcomes_of(problem)
        shown = [with_fitted_line(block, problem, outcomes) for block in problem.blocks]
        workings = worked_parts(problem, outcomes)
        _put_sums_beside_plot(shown, workings)
        yield problem_heading(problem)
        has_own_table = any(isinstance(block, Table) for working in workings for block in working)
        yield from (block for block in shown if not (has_own_table and _is_to_fill_in(block)))
        for part, working in zip(problem.parts, workings, strict=True):
            if isinstance(part, ChoicePart):
                working = (Paragraph(part.lettered[part.key].text), *working)
            # The working has the formulas, so those that scaffold a part are not repeated.
            own = (
                ()
                if isinstance(part, CalculatedPart) and _is_formulas(part.blocks)
                else part.blocks
            )
            printed = flattened(own)
            working = tuple(block for block in working if block not in printed)
            yield Task(part.label, part.prompt, _aside(part), blocks=(*own, *working))


def _is_to_fill_in(block: Block) -> bool:
    return isinstance(block, Table) and not any(row[-1] for row in block.rows)


def _is_formulas(blocks: tuple[Block, ...]) -> bool:
    lines = flattened(blocks)
    return all(
        isinstance(line, Equation) and not isinstance(line.terms[-1], Number) for line in lines
    )


def _aside(part: Part) -> str:
    if isinstance(part, WrittenPart):
        return f"Written: {marks_words(part.marks)}"
    also = _also_accepted(part) if isinstance(part, CalculatedPart) else ""
    return f"Answer: {_answer(part)}" + (f" (also {also})" if also else "")


def _put_sums_beside_plot(shown: list[Block], workings: list[tuple[Block, ...]]) -> None:
    """The table of sums repeats the data, so it takes the data's place and the key stays short."""
    for index, block in enumerate(shown):
        match block, workings[0]:
            case Beside((Table() as data, Plot() as plot)), (Table() as sums, *rest):
                if len(sums.rows) == len(data.rows):
                    shown[index], workings[0] = Beside((sums, plot)), tuple(rest)


def with_fitted_line(block: Block, problem: Problem, outcomes: Outcomes) -> Block:
    """A block with the line and residuals drawn on any plot of the problem's own data."""
    if isinstance(block, Beside):
        return Beside(tuple(with_fitted_line(inner, problem, outcomes) for inner in block.blocks))
    if not isinstance(block, Plot) or (block.x, block.y) != (problem.x, problem.y):
        return block
    line = PlotLine(*(str(outcomes.exact(target(name))[0]) for name in LINE))
    if any(isinstance(part, LinePart) for part in problem.parts):
        alt = "The points, with the least-squares line drawn through them."
        return replace(block, lines=(line,), is_blank=False, size="usual", alt=alt)
    if block.lines or not any(isinstance(part, CalculatedPart) for part in problem.parts):
        return block
    alt = f"{block.alt} The least-squares line is drawn, and each residual as a dotted line."
    return replace(block, lines=(line,), shows_residuals=True, alt=alt)


def _answer(part: Part) -> str:
    if isinstance(part, WrittenPart):
        return "Written: see the key"
    if isinstance(part, EquationPart | LinePart):
        return "ŷ" + part.key.removeprefix("y").replace("-", "−")
    return (
        ", ".join(map(typeset, part.key.split(", ")))
        if isinstance(part, CalculatedPart)
        else part.key
    )


def _also_accepted(part: Part) -> str:
    if isinstance(part, LinePart):
        return f"any line that passes {bands(part, part.tolerance)}"
    if not isinstance(part, CalculatedPart):
        return ""
    cells = [(each, values) for each in part.expected for values in accepted_values(each)]
    if isinstance(part, ListPart):
        spans = [" to ".join(map(typeset, dict.fromkeys((v[0], v[-1])))) for _, v in cells]
        return "; ".join(spans) if any(len(values) > 1 for _, values in cells) else ""
    if isinstance(part, EquationPart):
        return "; ".join(f"{e.name} {', '.join(map(typeset, v))}" for e, v in cells if len(v) > 1)
    return ", ".join(typeset(value) for value in cells[0][1] if value != part.key)


def grid_document(quiz: Quiz, sheets: Sequence[Sheet]) -> Document:
    letters: dict[Mistake, str] = {}
    parts = every_part(sheets)
    rows = []
    for sheet in sheets:
        own = dict(zip((p.label for p in sheet.parts), _grid_cells(sheet, letters), strict=True))
        rows.append((_owner(sheet), [own.get(part.label, Cell("")) for part in parts]))
    headings = [
        f"{part.label} {part.name.replace('_', ' ')}".replace("r squared", "R²") for part in parts
    ]
    items: list[Item] = [Paragraph(_GRID_GUIDE)]
    if letters:
        items.append(
            Paragraph("; ".join(f"({a}) {m.action}" for m, a in letters.items()) + ".", small=True)
        )
    for start in range(0, len(headings), _PARTS_ACROSS):
        across = slice(start, start + _PARTS_ACROSS)
        items.append(
            Grid(
                ("Sheet", *headings[across]),
                tuple((owner, *cells[across]) for owner, cells in rows),
            )
        )
    title = f"Answer grid: {quiz.title}"
    return Document(title, (Booklet(title, tuple(items)),), is_compact=True, is_landscape=True)


def _owner(sheet: Sheet) -> Cell:
    return Cell(sheet.student.display_name, (sheet.code,)) if sheet.student else Cell(sheet.code)


def _grid_cells(sheet: Sheet, letters: dict[Mistake, str]) -> Iterator[Cell]:
    for problem in sheet.problems:
        outcomes = outcomes_of(problem)
        for part in problem.parts:
            also = _also_accepted(part)
            lines = [f"also {also}"] if also else []
            wrong = (
                f"{typeset(value)}\N{NO-BREAK SPACE}({_letter(mistake, letters)})"
                for mistake, value in commonest_wrong_values(part, outcomes)
            )
            if listed := ", ".join(wrong):
                lines.append(f"✗ {listed}")
            yield Cell(_answer(part), tuple(lines))


def _letter(mistake: Mistake, letters: dict[Mistake, str]) -> str:
    laps, index = divmod(len(letters), 26)
    return letters.setdefault(mistake, chr(ord("a") + index) * (laps + 1))
