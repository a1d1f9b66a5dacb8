"""How near a line by eye must come to the least-squares line, in words."""

from gmpy2 import mpq

from question_bank.numbers import shortest, typeset
from question_bank.sheet import LinePart


def bands(part: LinePart, tolerance: str) -> str:
    """ "between 41 and 49 at x = 2, and between 76 and 84 at x = 10" """
    leeway = mpq(tolerance)
    return ", and ".join(
        f"between {_written(height - leeway)} and {_written(height + leeway)} at x = {typeset(x)}"
        for x, height in zip(part.ends, map(mpq, part.heights), strict=True)
    )


def how_to_judge(part: LinePart) -> str:
    return (
        "Lay a ruler along the student's line. For full marks it passes "
        f"{bands(part, part.tolerance)}. It is nearly right if it passes "
        f"{bands(part, part.outer_tolerance)}."
    )


def _written(value: mpq) -> str:
    return typeset(shortest(value))
