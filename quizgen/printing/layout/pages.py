"""Laying items out on paper, so that PDF and Word agree on what fits and what stays together."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple, TypeAlias, assert_never

from msgspec import Struct

from question_bank.blocks import Beside, Block, Equation, Paragraph, Plot, Table
from quizgen.printing.charts.pictures import Picture, picture
from quizgen.printing.document import AnswerBox, Bars, Document, Grid, Heading, Item, Layout, Task
from quizgen.printing.layout import folding
from quizgen.printing.layout.widths import Span, shared_out, text_span, text_width, widest

# In points.
_PAPER = {"a4": (595.3, 841.9), "letter": (612.0, 792.0)}
SIDE_MARGIN, TOP_MARGIN, BOTTOM_MARGIN = 51, 42, 51

# In ems.
LABEL_WIDTH = 2.2
_GUTTER = 1.0
_BETWEEN_EQUATIONS = 2.0  # as well as the gutter, where there is room
_LINE_OF_WORKING = 1.25
_BOX_AND_CAPTION = 3.4

_SMALLEST_PICTURE = 0.85  # of its usual size, or its numbers cannot be read
_LONGEST_STORY = 7  # items, with its heading


class Page(NamedTuple):
    width: float  # in points
    height: float
    type_size: float
    is_compact: bool
    is_large: bool
    starts_new_leaf: bool  # each booklet, when printed on both sides
    formula_scale: float = 1  # how much larger than the text equations may turn out

    @property
    def room(self) -> float:
        """The length of a line, in ems."""
        return (self.width - 2 * SIDE_MARGIN) / self.type_size

    @property
    def title_size(self) -> float:
        return min(1.5 * self.type_size, 22)

    @property
    def small_scale(self) -> float:
        """The size of notes and hints, which large print leaves as large as the rest."""
        return 1 if self.is_large else 0.85

    @property
    def picture_scale(self) -> float:
        """Ems to each unit of a drawing."""
        return 0.09 if self.is_large else 0.076 if self.is_compact else 0.069


class Options(Struct, frozen=True):
    texts: tuple[str, ...]


class Boxes(Struct, frozen=True):
    box: AnswerBox
    rows: list[int]  # how many boxes are in each
    width: float
    above: float  # room for working


class Lines(Struct, frozen=True):
    """Ruled lines to write on."""

    count: int
    caption: str


class FittedPicture(Struct, frozen=True):
    picture: Picture
    width: float

    @property
    def height(self) -> float:
        return self.width * self.picture.height / self.picture.width


class Row(Struct, frozen=True):
    widths: list[float]
    cells: list[list["Piece"]]
    is_equations: bool  # so it reads as a line, from the left


# A Task stands for its label and prompt alone: the rest of it follows as pieces of their own.
Piece: TypeAlias = (
    Heading
    | Paragraph
    | Task
    | Options
    | Boxes
    | Lines
    | FittedPicture
    | folding.FittedTable
    | folding.FittedGrid
    | folding.FittedEquation
    | Row
)


class Placed(NamedTuple):
    piece: Piece
    indent: float
    stays_with_next: bool


def page_of(document: Document, layout: Layout) -> Page:
    width, height = _PAPER[layout.paper][:: -1 if document.is_landscape else 1]
    is_large = layout.large_print and not document.is_compact
    type_size = 18 if is_large else 9 if document.is_compact else 11
    starts_new_leaf = document.is_handed_out and not layout.single_sided
    return Page(width, height, type_size, document.is_compact, is_large, starts_new_leaf)


def placed(items: Sequence[Item], page: Page) -> Iterator[Placed]:
    """A heading and its story stay with what follows, and a table or plot with its note."""
    story_left = 0
    for item, following in zip(items, (*items[1:], None), strict=False):
        if isinstance(item, Heading):
            story_left = _LONGEST_STORY
        elif isinstance(item, Paragraph) or _is_equations(item):
            story_left -= 1
        else:
            story_left = 0
        if isinstance(item, Task):
            yield from _task(item, page)
            continue
        has_note = isinstance(following, Paragraph) and following.small
        stays = (story_left > 0 or has_note) and not isinstance(following, Heading | None)
        indent = LABEL_WIDTH if _is_equations(item) else 0
        *earlier, last = _pieces(item, page.room - indent, page)
        yield from (Placed(piece, indent, isinstance(piece, Row)) for piece in earlier)
        yield Placed(last, indent, stays)


def _is_equations(item: Item) -> bool:
    blocks = item.blocks if isinstance(item, Beside) else (item,)
    return all(isinstance(block, Equation) for block in blocks)


def _task(task: Task, page: Page) -> Iterator[Placed]:
    """A part that is answered on the page stays whole; worked steps may run over."""
    room = page.room - LABEL_WIDTH
    pieces = [piece for block in task.blocks for piece in _pieces(block, room, page)]
    if task.options:
        pieces.append(Options(task.options))
    if box := task.box:
        pieces.append(_boxes(box, room) if box.count else Lines(box.working_lines, box.caption))
    yield Placed(task, LABEL_WIDTH, bool(pieces))
    for number, piece in enumerate(pieces, 1):
        yield Placed(piece, LABEL_WIDTH, box is not None and number < len(pieces))


def _boxes(box: AnswerBox, room: float) -> Boxes:
    room -= text_width(box.before) + _GUTTER
    width = min(18 if box.is_wide else 4.4 if box.count > 1 or box.is_narrow else 9, room)
    across = ceil(box.count / ceil(box.count / (room // width)))
    rows = [min(across, box.count - start) for start in range(0, box.count, across)]
    return Boxes(box, rows, width, max(box.working_lines * _LINE_OF_WORKING - _BOX_AND_CAPTION, 0))


def _pieces(item: Heading | Grid | Bars | Block, room: float, page: Page) -> list[Piece]:
    match item:
        case Heading() | Paragraph():
            return [item]
        case Equation():
            return [folding.fitted_equation(item, room / page.formula_scale)]
        case Table():
            return list(folding.fitted_tables(item, room))
        case Grid():
            return [folding.fitted_grid(item, room)]
        case Plot() | Bars():
            drawn = picture(item)
            return [FittedPicture(drawn, min(drawn.width * page.picture_scale, room))]
        case Beside():
            return _rows(item, room, page)
    assert_never(item)


def _rows(beside: Beside, room: float, page: Page) -> list[Piece]:
    """All side by side if they fit, or else in two rows, or else one under another."""
    blocks, is_equations = beside.blocks, _is_equations(beside)
    spans = [_span(block, page) for block in blocks]
    for across in range(len(blocks), 1, -1):
        columns = [widest(spans[start::across], _GUTTER) for start in range(across)]
        is_even = across in (len(blocks), ceil(len(blocks) / 2), 2)
        if is_even and sum(column.least for column in columns) <= room:
            widths = shared_out(columns, room)
            spare = min((room - sum(widths)) / across, _BETWEEN_EQUATIONS if is_equations else room)
            widths = [width + spare for width in widths]
            cells = [
                _pieces(block, widths[index % across] - _GUTTER, page)
                for index, block in enumerate(blocks)
            ]
            cells += [[]] * (-len(cells) % across)
            starts = range(0, len(cells), across)
            return [Row(widths, cells[at : at + across], is_equations) for at in starts]
    return [piece for block in blocks for piece in _pieces(block, room, page)]


def _span(block: Block, page: Page) -> Span:
    match block:
        case Paragraph(text):
            return Span(min(text_span(text).most, 12), text_span(text).most)
        case Equation():
            width = folding.equation_width(block) * page.formula_scale
            return Span(width, width)
        case Table():
            return Span(*map(sum, zip(*folding.table_spans(block), strict=True)))
        case Plot():
            width = picture(block).width * page.picture_scale
            return Span(width * _SMALLEST_PICTURE, width)
        case Beside(blocks):
            return widest(_span(inner, page) for inner in blocks)
    assert_never(block)
