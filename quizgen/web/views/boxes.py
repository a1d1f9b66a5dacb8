"""The box that a part is answered in, on a sheet or in practice. It holds nothing of the key."""

from collections.abc import Sequence
from typing import NamedTuple

from grader.reading import Line
from quizgen.practice.view import OptionView, PartView
from quizgen.printing.document import Task
from quizgen.web.views.board import Board, drawn_line


class Box(NamedTuple):
    name: str  # of the form's field
    typed: str
    guide: str
    unit: str = ""
    options: Sequence[OptionView] = ()
    is_long: bool = False
    is_wide: bool = False
    board: Board | None = None

    @property
    def line(self) -> Line | None:
        return drawn_line(self.typed)


def box_for_task(task: Task, typed: str, board: Board | None) -> Box:
    """As on paper, but with one box for a list."""
    printed = task.box
    assert printed
    is_list = printed.count > 1
    guide = printed.hint
    if is_list:
        guide = f"{printed.count} numbers with spaces between, to {guide}"
    return Box(
        name=task.label,
        typed=typed,
        guide=f"an equation, to {guide}" if printed.before else guide,
        unit=printed.unit,
        options=[OptionView(chr(ord("A") + i), text, False) for i, text in enumerate(task.options)],
        is_long=not printed.count,
        is_wide=printed.is_wide or is_list,
        board=board,
    )


def box_for_practice(part: PartView, typed: str, board: Board | None) -> Box:
    is_long, is_wide = part.type == "written", part.type != "number"
    return Box("answer", typed, part.guide, part.unit, part.options, is_long, is_wide, board)
