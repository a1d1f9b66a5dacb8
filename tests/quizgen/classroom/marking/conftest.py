"""A small class whose keys were worked out by hand: slope (1a), intercept (1b) and R² (1c)."""

from pathlib import Path

import pytest
import xlsxwriter
from msgspec.structs import replace

from grader.checking import problem_for
from question_bank.blocks import Plot
from question_bank.quiz import Question, Quiz
from question_bank.sheet import Sheet, WrittenPart
from question_bank.student import Student
from quizgen import assignment

SHEETS = {
    # 0.9, 1.3, 0.81
    "AAAAAAAA": ("12345", (2, 3, 5, 4, 6), Student("Ada Sample", "ada@example.org", "007", "7A")),
    # 1.4, 1.5, 0.7
    "CCCCCCCJ": ("1234", (3, 5, 4, 8), Student("José Núñez", "jose@example.org", "1002", "7A")),
    # 2.5, -0.5, 0.698
    "DDDDDDDQ": ("1234", (2, 3, 10, 8), Student("Zoë O'Test", "zoe@example.org", "1003", "7B")),
    # -2.1, 12.3, 0.959
    "FFFFFFFX": ("12345", (10, 8, 7, 3, 2), None),
    # 3.1, 3.7, 0.98
    "HHHHHHH6": ("12345", (7, 9, 14, 16, 19), None),
}


def _sheet(code, x, y, student, more_parts):
    problem = problem_for(list(x), y, ["slope", "intercept", "r_squared"])
    parts = [
        replace(part, label=f"1{letter}", is_precision_set=True, prompt="Find it.")
        for letter, part in zip("abc", problem.parts, strict=True)
    ]
    plot = Plot("x", "y", problem.x, problem.y, "A scatter plot.")
    problem = replace(problem, kind="fit-line", blocks=(plot,), parts=(*parts, *more_parts))
    return Sheet(code, student, (problem,))


class Classroom:
    def __init__(self, quizgen):
        self.quizgen = quizgen
        self.set_up()

    def set_up(self, more_parts=(), students=None, **quiz_settings):
        sheets = tuple(
            _sheet(code, x, y, (students or {}).get(code, student), more_parts)
            for code, (x, y, student) in SHEETS.items()
        )
        quiz = Quiz("Lines", (Question("fit-line"),), **quiz_settings)
        assignment.save(assignment.Assignment(assignment.FORMAT, "seed", quiz, sheets), Path("hw"))

    def add_written_part(self):
        words = {"name": "meaning", "topic": "meaning", "prompt": "Explain.", "key": "It rises."}
        part = WrittenPart(label="1d", quantity=None, places=None, marks=2, rubric=("a",), **words)
        self.set_up([part])

    def write(self, name, *lines):
        Path(name).write_text("\n".join(lines) + "\n", encoding="utf-8")
        return name

    def workbook(self, name, *rows):
        with xlsxwriter.Workbook(name, {"default_date_format": "d-mmm"}) as workbook:
            tab = workbook.add_worksheet()
            for index, row in enumerate(rows):
                tab.write_row(index, 0, row)
        return name

    def run(self, *arguments):
        return self.quizgen("grade", "hw", *arguments)

    def again(self, *arguments):
        result = self.run(*arguments, "--json")
        assert result.status != 2, result.err
        return Outcome(result)

    def grade(self, *lines, name="r.csv", options=()):
        return self.again(self.write(name, *lines), *options)


class Outcome:
    def __init__(self, result):
        self.status, self.json = result.status, result.json
        self.sheets, self.missing = self.json["sheets"], self.json["missing"]
        self.unmatched = {row["row"]: row for row in self.json["unmatched"]}
        self.queries = {row["row"]: row["reason"] for row in self.json["queries"]}
        self.notes = " ".join(self.json["notes"])
        self.scores = [(_first_name(sheet["student"]), sheet["score"]) for sheet in self.sheets]


def _first_name(student):
    return student and (student["name"] or student["email"] or student["id"]).split()[0]


@pytest.fixture
def room(quizgen):
    return Classroom(quizgen)
