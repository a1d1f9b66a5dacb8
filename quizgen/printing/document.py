"""A document in no particular format. Sheets, keys and feedback are all built from these."""

from typing import Literal, TypeAlias

from msgspec import Struct

from question_bank.blocks import Block, Table

Paper: TypeAlias = Literal["a4", "letter"]


class _Item(Struct, frozen=True, tag=str.lower):
    pass


class Heading(_Item, frozen=True):
    text: str
    aside: str = ""  # at the end of the line: "5 marks"


class AnswerBox(Struct, frozen=True):
    before: str = ""  # "ŷ ="
    unit: str = ""
    hint: str = ""  # "2 decimal places"
    count: int = 1  # boxes in a row, for a list; 0 rules the room for working, to write on
    is_wide: bool = False
    is_narrow: bool = False  # for one letter
    working_lines: int = 0  # the room for working, with the box at its foot

    @property
    def caption(self) -> str:
        return " · ".join(filter(None, (self.unit, self.hint)))


class Task(_Item, frozen=True):
    """One labelled part, with a box to answer in or with its working."""

    label: str
    text: str
    aside: str = ""
    options: tuple[str, ...] = ()  # lettered from A
    blocks: tuple[Block, ...] = ()
    box: AnswerBox | None = None


class Cell(Struct, frozen=True):
    lead: str  # in bold
    lines: tuple[str, ...] = ()


class Grid(_Item, frozen=True):
    """A table of words that may run over several pages."""

    headings: tuple[str, ...]
    rows: tuple[tuple[Cell, ...], ...]


class Bars(_Item, frozen=True):
    """A bar chart of counts."""

    x_label: str
    y_label: str
    labels: tuple[str, ...]
    counts: tuple[int, ...]
    alt: str


Item: TypeAlias = Heading | Task | Grid | Bars | Block


class Booklet(Struct, frozen=True):
    """Pages that belong together, such as one student's sheet."""

    title: str
    items: tuple[Item, ...]
    name: str | None = None  # whose it is; "" leaves a line to write it on
    detail: str = ""  # beside the name: an id, a class, a score
    code: str = ""


class Document(Struct, frozen=True):
    title: str
    booklets: tuple[Booklet, ...]
    is_compact: bool = False  # smaller type, for the teacher
    is_landscape: bool = False
    is_handed_out: bool = False  # so no two booklets may share a leaf


class Layout(Struct, frozen=True):
    """The teacher's choices about paper, which change no content."""

    paper: Paper = "a4"
    single_sided: bool = False
    large_print: bool = False
    url: str = ""  # of the server that takes the answers


def kind_of(item: Struct) -> str:
    return type(item).__name__.lower()


def has_blanks(table: Table) -> bool:
    """Whether the student is to write in it. A gap among the totals alone is only a gap."""
    return any("" in row for row in table.rows)
