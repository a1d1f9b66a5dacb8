"""Quiz files, read and drawn as `quizgen worksheet` does."""

import json
from decimal import Decimal

from grader import mark
from question_bank.kinds import kind_names
from question_bank.quiz_file import Settings
from question_bank.scenario import scenario_names
from quizgen import assignment, issuing
from quizgen.quiz_source import find_quiz
from tests.fuzz.mutation import ODD_NUMBERS, encoded, number, sometimes_mutated

_DATA = "Time (hours),Score\n" + "".join(f"{x},{3 * x + x * x % 11}\n" for x in range(30))
_PARTS = ("slope", "intercept", "prediction", "residuals", "equation", "r", "s", "meaning")
_SETTINGS = {
    "level": ("easy", "hard"),
    "data": ("tidy", "realistic"),
    "scaffold": ("formulas", "full"),
    "notation": ("mx+c", "b0+b1x"),
    "written": (True,),
    "points": (4, 5, 20),
    "places": (0, 1, 20),
    "figures": (2, 15),
}
_POWERS = (-90, -15, -9, -3, -1, 4, 9, 15, 90)
_WRONG_TYPES = ("[]", "{}", '""', "true", "2026-01-05", "[[1]]", "0x" + "f" * 5000, *ODD_NUMBERS)


class _Raw(str):
    """Written into the TOML as it stands."""


def make(rng):
    is_own = rng.random() < 0.8
    quiz = {
        "title": _words(rng, "Lines"),
        "scenario": "own" if is_own else rng.sample(sorted(scenario_names()), rng.randrange(3)),
        "questions": [_question(rng) for _ in range(rng.choice((1, 1, 2)))],
        "scenarios": {"own": _scenario(rng)} if is_own else {},
    }
    if rng.random() < 0.1:
        quiz["marking"] = {"absolute_tolerance": _Raw(number(rng, 0.5)), "mse_divisor": "n-2"}
    text = "".join(f"{key} = {_toml(rng, value)}\n" for key, value in quiz.items())
    encoding = rng.choice(["utf-8"] * 8 + ["utf-16", "cp1252"])
    return encoded(sometimes_mutated(rng, text, 0.2, 900_000), encoding)


def draw(content, folder):
    (folder / "data.csv").write_text(_DATA, encoding="utf-8")
    (folder / "quiz.toml").write_bytes(content)
    quiz = find_quiz(str(folder / "quiz.toml"), Settings())
    drawn = issuing.with_sheets(issuing.start(quiz, "fuzz"), (), 1)
    assignment.save(drawn, folder)
    (sheet,) = assignment.load(folder).sheets
    report = mark(sheet, {part.label: part.key for part in sheet.parts})
    assert report.score == report.out_of, "the keys do not earn full marks"


def _question(rng):
    question = {name: rng.choice(_SETTINGS[name]) for name in _SETTINGS if rng.random() < 0.12}
    if rng.random() < 0.15:
        parts = rng.sample(_PARTS, rng.randint(1, 4))
        marks = {parts[0]: _Raw(number(rng))}
        return question | {"kind": "fit-line", "parts": parts, "marks": marks}
    return question | {"kind": rng.choice(kind_names())}


def _scenario(rng):
    x, y = ({"name": _words(rng, name), "units": _words(rng, "hours")} for name in ("age", "mass"))
    if rng.random() < 0.1:
        y |= {"scale": _Raw(rng.choice(("1000", *ODD_NUMBERS))), "plain_units": "dollars"}
    scenario = {"story": _words(rng, "We took {n}."), "case": _words(rng, "seed"), "x": x, "y": y}
    x_size, y_size = (Decimal(10) ** rng.choice((0,) * 12 + _POWERS) for _ in "xy")
    start = rng.choice((0, 0, 0, -7, 2000, 10**9, 10**18))
    match rng.choice(("trend", "trend", "values", "values", "file")):
        case "trend":
            x["range"] = [(start + end) * x_size for end in (1, rng.choice((2, 14, 14, 10**6)))]
            y["range"] = [(3 * start + end) * y_size for end in (-50, rng.choice((90, 10**7)))]
            if rng.random() < 0.7:
                x["step"], y["step"] = x_size, y_size / rng.choice((1, 1, 10, 10**9))
            scenario["trend"] = {
                "slope": [2 * y_size / x_size, 4 * y_size / x_size],
                "intercept": [20 * y_size, 32 * y_size],
                "r": rng.choice([[0.8, 0.95]] * 4 + [[1e-99, 1e-98], [0.999999, 0.9999999]]),
            }
        case "values":
            rows = range(rng.choice((2, 3, 4, 6, 6, 21, 50)))
            slope, noise, kinds_of_x = (rng.choice((0, 1, 3, 3, 99)) for _ in range(3))
            x["values"] = [(start + row % (kinds_of_x + 2)) * x_size for row in rows]
            y["values"] = [(slope * row + rng.randint(0, noise)) * y_size for row in rows]
        case _:
            scenario["file"] = _words(rng, "data.csv")
    if not scenario.get("trend") and rng.random() < 0.3:
        scenario["fixed"] = rng.random() < 0.5
    return scenario


def _words(rng, usual):
    return sometimes_mutated(rng, usual, 0.06, rng.choice((70, 100_000)))


def _toml(rng, value):
    if rng.random() < 0.008:
        return rng.choice(_WRONG_TYPES)
    match value:
        case dict():
            return "{" + ", ".join(f"{k} = {_toml(rng, v)}" for k, v in value.items()) + "}"
        case list():
            return "[" + ", ".join(_toml(rng, item) for item in value) + "]"
        case _Raw() | Decimal():
            return str(value)
    return json.dumps(value, ensure_ascii=False)
