"""Data and classes for the speed benchmark, different on every run."""

import csv
import json
import random
import statistics

from tests.benchmarks.timing import QUIZGEN, timed


def write_table(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    return path


def points(count):
    slope, intercept = random.uniform(0.5, 4), random.uniform(5, 90)
    xs = [round(random.uniform(0, 500), 2) for _ in range(count)]
    return xs, [round(intercept + slope * x + random.gauss(0, 90), 2) for x in xs]


def points_file(folder, xs, ys):
    return write_table(folder / "data.csv", [("x", "y"), *zip(xs, ys, strict=True)])


def answers_with_mistakes(xs, ys):
    """An inverted slope, the intercept that follows from it, and an R² that nothing explains."""
    slope = round(1 / statistics.linear_regression(xs, ys).slope, 3)
    intercept = statistics.fmean(ys) - slope * statistics.fmean(xs)
    r_squared = statistics.correlation(xs, ys) ** 2 * 0.97
    return f"slope={slope}", f"intercept={intercept:.2f}", f"r_squared={r_squared:.3f}"


def _students(count):
    return [
        ("Student", f"Number{number}", f"student{number}@example.org") for number in range(count)
    ]


def gradebook_file(folder, count):
    """As Moodle writes it."""
    headings = ("First name", "Last name", "Email address", "Quiz: Regression (Real)")
    rows = [(*student, "-", 1) for student in _students(count)]
    return write_table(
        folder / "book.csv", [(*headings, "Last downloaded from this course"), *rows]
    )


def answered_class(folder, count, quiz="basics"):
    """An assignment's folder, and its answers, in which every third student makes mistakes."""
    roster = [("First name", "Last name", "Email"), *_students(count)]
    options = ("--roster", write_table(folder / "roster.csv", roster), "--format", "none")
    timed((*QUIZGEN, "worksheet", quiz, "--out", folder / "class", *options))
    sheets = json.loads((folder / "class/assignment.json").read_bytes())["sheets"]
    rows = [["sheet", *(part["label"] for part in _parts(sheets[0]))]]
    for number, sheet in enumerate(sheets):
        answers = [part["key"] for part in _parts(sheet)]
        if number % 3 == 0 and quiz == "basics":
            answers = mistaken(sheet["problems"][0], answers)
        elif number % 3 == 0:
            answers = [_astray(key) if random.random() < 0.4 else key for key in answers]
        rows.append([sheet["code"], *answers])
    return folder / "class", write_table(folder / "answers.csv", rows)


def _parts(sheet):
    return [part for problem in sheet["problems"] for part in problem["parts"]]


def _astray(key):
    try:
        return f"{float(key) * random.choice((-1, 10, random.uniform(0.6, 0.97))):.2f}"
    except ValueError:
        return "B" if len(key) == 1 else ""


def mistaken(problem, keys):
    """A two-point line carried through, a reversed residual, r for R², or one stray number."""
    x, y = [*map(float, problem["x"])], [*map(float, problem["y"])]
    answers = [*map(float, keys)]
    match random.randrange(4):
        case 0:
            at = float(problem["parts"][2]["quantity"].partition("@")[2])
            row = int(problem["parts"][3]["quantity"].partition("_")[2]) - 1
            slope = round((y[-1] - y[0]) / (x[-1] - x[0]), 2)
            intercept = round(statistics.fmean(y) - slope * statistics.fmean(x), 2)
            answers[:4] = (
                slope,
                intercept,
                intercept + slope * at,
                y[row] - intercept - slope * x[row],
            )
        case 1:
            answers[3] *= -1
        case 2:
            answers[4] **= 0.5
        case _:
            answers[random.randrange(5)] *= random.uniform(0.6, 0.95)
    return [f"{a:.{part['places']}f}" for a, part in zip(answers, problem["parts"], strict=True)]
