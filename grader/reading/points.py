"""A line given by two points on it, such as `(2, 45) (10, 80)` or `(2,5; 45) and (10; 80)`."""

import re

from grader.reading.equations import Line
from grader.reading.lists import read_list
from grader.reading.text import answer_text

# Each point may have a name, and words such as "through" and "and" may stand between them.
_TWO_POINTS = re.compile(r"[^()\d]*\(([^()]+)\)[^()\d]*\(([^()]+)\)")
_COORDINATE_NAME = re.compile(r"\b[xy] ?=", re.IGNORECASE)


def read_two_points(text: str) -> tuple[Line, ...] | None:
    """Every reading that is not a vertical line, or None if the text is not two points."""
    found = _TWO_POINTS.fullmatch(answer_text(text))
    pairs = [_COORDINATE_NAME.sub("", pair) for pair in found.groups()] if found else []
    if not pairs or not all(re.search(r"\d.*[,; ].*\d", pair) for pair in pairs):
        return None
    firsts, seconds = (read_list(pair, 2) for pair in pairs)
    return tuple(
        Line(slope := (y2 - y1) / (x2 - x1), y1 - slope * x1)
        for x1, y1 in firsts
        for x2, y2 in seconds
        if x1 != x2
    )
