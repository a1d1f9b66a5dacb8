import math
import random
import re
from fractions import Fraction
from itertools import pairwise

import pytest

from question_bank import solve
from question_bank.blocks import Equation, Paragraph, Table
from question_bank.formulas import tree
from question_bank.formulas.text import formula_text
from question_bank.notation import Notation


def blocks_of(fit, *arguments, **options):
    return [
        block for section in fit.worked_solution(*arguments, **options) for block in section.blocks
    ]


def lines_of(fit, *arguments, **options):
    return [b.text for b in blocks_of(fit, *arguments, **options) if isinstance(b, Equation)]


def by_hand(formula):
    """What a reader gets from the numbers as printed."""
    parts = [by_hand(child) for child in tree.children(formula)]
    if isinstance(formula, tree.Number):
        return Fraction(formula.text)
    return {
        tree.Sum: lambda: sum(parts),
        tree.Product: lambda: math.prod(parts),
        tree.Ratio: lambda: parts[0] / parts[1],
        tree.Negative: lambda: -parts[0],
        tree.Square: lambda: parts[0] ** 2,
        tree.Root: lambda: root(parts[0]),
        tree.Size: lambda: abs(parts[0]),
        tree.Brackets: lambda: parts[0],
    }[type(formula)]()


def root(value):
    scale = 10**60
    return Fraction(
        math.isqrt(value.numerator * value.denominator * scale**2), value.denominator * scale
    )


def test_the_classic_example_reads_as_a_textbook_prints_it():
    lines = lines_of(solve([1, 2, 3, 4, 5], [6, 4, 5, 3, 2]), ["prediction@4"])
    assert (
        "b = (nΣxy − ΣxΣy)/(nΣx² − (Σx)²) = (5(51) − 15(20))/(5(55) − 15²) = (−45)/50 = −0.90"
        in lines
    )
    assert "a = ȳ − b·x̄ = 4 − (−0.9)(3) = 6.70" in lines
    assert "ŷ = 6.7 − 0.9x" in lines
    assert "ŷ = a + bx = 6.7 − 0.9(4) = 3.10" in lines


def test_every_line_is_true_as_printed():
    rng, links = random.Random(2), 0
    for _ in range(150):
        count, scale = rng.randint(3, 9), Fraction(10) ** rng.randint(-4, 4)
        x = [Fraction(value, rng.choice((1, 10))) for value in rng.sample(range(-20, 60), count)]
        y = [rng.randint(-40, 90) * scale for _ in x]
        for line in blocks_of(solve(x, y), ["prediction@-2.5"]):
            if not isinstance(line, Equation):
                continue
            assert not re.search(r"[+−] −|(?<![\d.,])1x|−0\.?0*(?![\d.])", line.text), line.text
            for (left, right), relation in zip(pairwise(line.terms), line.relations, strict=True):
                if any(
                    isinstance(n, tree.Symbol) for term in (left, right) for n in tree.walk(term)
                ):
                    continue
                links += 1
                gap = abs(by_hand(left) - by_hand(right))
                places = len(formula_text(right).partition(".")[2])
                assert (gap == 0) == (relation == "="), line.text
                assert gap <= Fraction(51, 100) / 10**places, line.text
    assert links > 1500


@pytest.mark.parametrize(
    ("notation", "slope", "intercept", "expected"),
    [
        ("a+bx", "1", "-3", "−3 + x"),
        ("a+bx", "-1", "0", "−x"),
        ("mx+c", "2.5", "-3", "2.5x − 3"),
        ("ax+b", "-2", "4", "−2x + 4"),
        ("b0+b1x", "0", "4", "4"),
    ],
)
def test_a_line_is_written_as_people_write_it(notation, slope, intercept, expected):
    assert formula_text(Notation(notation).line(slope, intercept)) == expected


def test_the_working_uses_the_course_s_letters():
    lines = lines_of(solve([1, 2, 3, 4], [3, 5, 4, 8]), ["prediction@2"], notation=Notation.MX_C)
    assert "ŷ = mx + c = 1.4(2) + 1.5 = 4.30" in lines


def test_long_data_shows_twenty_rows_and_sums_them_all():
    blocks = blocks_of(solve(range(1, 101), [x * x for x in range(1, 101)]))
    tables = [block for block in blocks if isinstance(block, Table)]
    assert [len(table.rows) for table in tables] == [20, 20]
    assert tables[0].totals[0] == "Σ = 5050"
    assert any("all 100" in block.text for block in blocks if isinstance(block, Paragraph))


def test_the_printed_line_stays_with_data_whose_x_is_a_year():
    years, prices = [2015, 2016, 2017, 2018, 2020, 2021], [12.3, 13, 14.1, 13.9, 16, 17.1]
    (line,) = [text for text in lines_of(solve(years, prices)) if text.startswith("ŷ ≈")]
    intercept, slope = map(float, re.findall(r"-?[\d.]+", line.replace("−", "-")))
    assert intercept + slope * sum(years) / 6 == pytest.approx(sum(prices) / 6, abs=0.1)
