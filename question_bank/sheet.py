"""A sheet as it was printed: everything that marking needs, with numbers as exact text."""

from typing import Self, TypeAlias

from msgspec import Struct

from question_bank.blocks import Block
from question_bank.notation import Notation
from question_bank.student import Student
from question_bank.words import counted


class Expected(Struct, frozen=True):
    """One quantity that a part asks for. A list has one entry in each tuple for each row."""

    name: str
    places: int
    exact: tuple[str, ...]
    accepted: tuple[tuple[str, ...], ...]  # what honest rounding reaches


class _Part(Struct, frozen=True, kw_only=True):
    label: str
    quantity: str | None  # None unless it is a quantity of the problem's x and y
    places: int | None
    marks: int | float
    key: str  # typing this earns full marks
    name: str  # what a quiz file calls it
    topic: str  # "residual at 4 hours"
    prompt: str
    blocks: tuple[Block, ...] = ()  # shown under the prompt


class CalculatedPart(_Part, frozen=True, kw_only=True):
    expected: tuple[Expected, ...]
    unit: str = ""
    figures: int | None = None  # where significant figures were asked for; a list gets places
    is_precision_set: bool = True

    @property
    def precision_words(self) -> str:
        if self.figures:
            return f"{self.figures} significant figures"
        if self.places is None or self.places <= 0:
            return (
                f"the nearest {10**-self.places:,}" if self.places else "the nearest whole number"
            )
        return counted(self.places, "decimal place")


class NumberPart(CalculatedPart, frozen=True, tag="number"):
    pass


class ListPart(CalculatedPart, frozen=True, tag="list"):
    pass


class EquationPart(CalculatedPart, frozen=True, tag="equation"):
    """Expects a slope and then an intercept."""


class Option(Struct, frozen=True, omit_defaults=True):
    text: str
    feedback: str
    misconception: str | None = None  # a stable id; the right option has none


class ChoicePart(_Part, frozen=True, kw_only=True, tag="choice"):
    options: tuple[Option, ...]  # lettered from A; the key is a letter

    @property
    def lettered(self) -> dict[str, Option]:
        return {chr(ord("A") + index): option for index, option in enumerate(self.options)}


class WrittenPart(_Part, frozen=True, kw_only=True, tag="written"):
    """Answered in the student's own words and marked by the teacher. The key is a model answer."""

    rubric: tuple[str, ...]  # what a full answer does, a point at a time


class LinePart(_Part, frozen=True, kw_only=True, tag="line"):
    """A line by eye. Two straight lines are furthest apart at an end, so only the ends count."""

    ends: tuple[str, str]  # the least and greatest x
    heights: tuple[str, str]  # of the least-squares line at the ends
    tolerance: str  # how far from those a line may pass for full marks
    outer_tolerance: str  # and for the marks of an imprecise answer


class FormulaPart(_Part, frozen=True, kw_only=True, tag="formula"):
    """A spreadsheet formula for a pictured sheet."""

    finds: str  # a quantity's name, such as "slope" or "prediction@4.5"
    x_column: str
    y_column: str
    rows: tuple[int, int]  # the first and last that hold data
    cells: dict[str, str] = {}  # any other cell that holds a number
    explanation: str

    @property
    def ranges(self) -> tuple[str, ...]:
        """Of x and of y, such as A2:A9."""
        first, last = self.rows
        return tuple(f"{column}{first}:{column}{last}" for column in (self.x_column, self.y_column))


Part: TypeAlias = (
    NumberPart | ListPart | EquationPart | ChoicePart | WrittenPart | LinePart | FormulaPart
)


class Facts(Struct, frozen=True, kw_only=True):
    """The numbers that a student works from."""

    x: tuple[str, ...] | None = None
    y: tuple[str, ...] | None = None
    given: dict[str, str] = {}
    test_x: tuple[str, ...] = ()
    test_y: tuple[str, ...] = ()


class Problem(Facts, frozen=True, kw_only=True):
    kind: str
    title: str = ""
    x_name: str = "x"
    notation: Notation = Notation.A_BX
    mse_divisor: str = "n"
    line_places: int | None = None  # how the line is written where no part asks for it
    blocks: tuple[Block, ...] = ()
    parts: tuple[Part, ...]


class Sheet(Struct, frozen=True):
    code: str
    student: Student | None
    problems: tuple[Problem, ...]

    @classmethod
    def unissued(cls, *problems: Problem) -> Self:
        """With no code and no student, for marking problems that were never printed."""
        return cls("", None, problems)

    @property
    def parts(self) -> list[Part]:
        return [part for problem in self.problems for part in problem.parts]

    @property
    def marks(self) -> float:
        return sum(part.marks for part in self.parts)
