"""What a question or a solution is made of. Each output format has one printer for these."""

from typing import Literal, TypeAlias

from msgspec import Struct

from question_bank.formulas.text import formula_text
from question_bank.formulas.tree import Formula


class _Block(Struct, frozen=True, tag=str.lower, omit_defaults=True):
    pass


class Paragraph(_Block, frozen=True):
    text: str
    small: bool = False  # a source, or a remark on what is shown


class Equation(_Block, frozen=True):
    """Formulas joined by = where they are equal and by ≈ where one is rounded."""

    terms: tuple[Formula, ...]
    relations: str  # one sign between each pair of terms

    @property
    def text(self) -> str:
        first, *rest = map(formula_text, self.terms)
        return first + "".join(f" {a} {b}" for a, b in zip(self.relations, rest, strict=True))


class Table(_Block, frozen=True):
    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]  # an empty cell is for the student to fill
    totals: tuple[str, ...] = ()


class PlotLine(Struct, frozen=True, omit_defaults=True):
    slope: str
    intercept: str
    label: str = ""


class Plot(_Block, frozen=True):
    x_label: str
    y_label: str
    x: tuple[str, ...]
    y: tuple[str, ...]
    alt: str
    test_x: tuple[str, ...] = ()  # drawn as open markers
    test_y: tuple[str, ...] = ()
    lines: tuple[PlotLine, ...] = ()  # the first is solid, and any others are dashed
    shows_residuals: bool = False  # from the first line
    is_blank: bool = False  # the points set the axes, and are left for the student to plot
    has_zero_line: bool = False  # across the middle, as in a residual plot
    axes_hold: tuple[tuple[str, str], ...] = ()  # more (x, y) to make room for, so plots compare
    caption: str = ""
    # Three small plots fit side by side. A large one is on graph paper, to draw on.
    size: Literal["small", "usual", "large"] = "usual"


class Beside(_Block, frozen=True):
    """Blocks set side by side where there is room."""

    blocks: tuple["Block", ...]


Block: TypeAlias = Paragraph | Equation | Table | Plot | Beside


def flattened(blocks: tuple[Block, ...]) -> list[Block]:
    return [
        inner
        for block in blocks
        for inner in (flattened(block.blocks) if isinstance(block, Beside) else (block,))
    ]
