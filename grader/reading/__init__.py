"""Reads what a student typed into exact numbers, or says kindly why it cannot."""

from grader.reading.equations import Line, read_equation
from grader.reading.lists import read_list
from grader.reading.numbers import read_number
from grader.reading.text import is_blank
from grader.reading.unreadable import Unreadable

__all__ = ["Line", "Unreadable", "is_blank", "read_equation", "read_list", "read_number"]
