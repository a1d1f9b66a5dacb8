"""The keys of the kinds that are built on plots, worked out again from what the sheet shows."""

import re
from fractions import Fraction

import numpy as np
import pytest
from scipy.stats import linregress

from grader import mark
from question_bank.blocks import Plot, Table, flattened
from question_bank.drawing import draw_problem, seeded
from question_bank.quiz import Question
from question_bank.scenario import built_in_scenario
from question_bank.sheet import Sheet

pytestmark = pytest.mark.parametrize("name", ["revision", "running", "house-prices", "penguins"])


def problems(kind, name):
    for level in ("easy", "medium", "hard"):
        question = Question(kind, scenarios=(built_in_scenario(name),), level=level)
        for seed in range(3):
            problem = draw_problem(question, seeded(seed, level))
            yield problem, {part.name: part for part in problem.parts}


def first(shape, problem):
    return next(block for block in flattened(problem.blocks) if isinstance(block, shape))


def numbers(texts):
    return np.array([float(text.replace("−", "-")) for text in texts])


def right(part):
    return part.lettered[part.key].text


def test_influence(name):
    for problem, parts in problems("influence", name):
        x, y = map(numbers, zip(*first(Table, problem).rows, strict=True))
        kept = x != float(first(Plot, problem).test_x[0])
        before, after = linregress(x, y), linregress(x[kept], y[kept])
        assert float(parts["slope"].key) == pytest.approx(after.slope, abs=0.0051)
        said = right(parts["change"])
        assert ("steeper" in said) == (abs(after.slope) > abs(before.slope))
        assert ("rises" in said) == (after.rvalue**2 > before.rvalue**2)


def test_leaving_the_marked_point_in_is_named(name):
    for problem, parts in problems("influence", name):
        whole = linregress(*map(numbers, zip(*first(Table, problem).rows, strict=True)))
        slope = parts["slope"]
        typed = {slope.label: f"{whole.slope:.{slope.places}f}"}
        report = mark(Sheet("CODE", None, (problem,)), typed).parts[slope.label]
        assert (report.verdict, report.mistake) == ("wrong", "point-left-in")


def test_least_squares(name):
    for problem, parts in problems("least-squares", name):
        x, y = map(numbers, zip(*first(Table, problem).rows, strict=True))
        lines = first(Plot, problem).lines
        misses = [y - float(Fraction(a.intercept)) - float(Fraction(a.slope)) * x for a in lines]
        sses = [each @ each for each in misses]
        touches = [np.isclose(each, 0).sum() for each in misses]
        assert float(parts["sse"].key) == pytest.approx(sses[0], abs=0.0051)
        assert right(parts["better"]).startswith(f"Line {np.argmin(sses) + 1}")
        assert touches[np.argmax(sses)] > touches[np.argmin(sses)]


def test_describe_scatter(name):
    for problem, parts in problems("describe-scatter", name):
        plot = first(Plot, problem)
        r = linregress(numbers(plot.x), numbers(plot.y)).rvalue
        assert right(parts["direction"]).startswith("Positive" if r > 0 else "Negative")
        assert right(parts["strength"]).startswith("Strong" if abs(r) > 0.7 else "Weak")
        assert not re.search("positive|negative|strong|weak|curve|linear", plot.alt, re.IGNORECASE)
        if match := parts.get("match_r"):
            (asked,) = numbers(re.findall(r"r = (.*)\?", match.prompt))
            plots = flattened(match.blocks)
            gaps = [abs(linregress(numbers(p.x), numbers(p.y)).rvalue - asked) for p in plots]
            assert [option.text for option in match.options] == [p.caption for p in plots]
            assert right(match) == plots[np.argmin(gaps)].caption
            assert min(gaps) < 0.0051 and sorted(gaps)[1] > 0.15


def test_spreadsheet(name):
    for problem, parts in problems("spreadsheet", name):
        table = first(Table, problem)
        cells = {
            letter + row[0]: cell
            for row in table.rows
            for letter, cell in zip(table.headings, row, strict=True)
        }
        ranges = re.findall(r"([A-Z])(\d+):[A-Z](\d+)", parts["slope"].key)
        shown = [
            tuple(cells[f"{letter}{row}"] for row in range(int(top), int(bottom) + 1))
            for letter, top, bottom in ranges
        ]
        assert shown == [problem.y, problem.x]
