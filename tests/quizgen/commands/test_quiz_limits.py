"""Each limit on a quiz file from both sides, and files that once crashed or hung the reader."""

import pytest

from question_bank.errors import InputError
from question_bank.quiz_file import QuizFile, Settings, full_quiz
from quizgen.files.toml import read_toml
from quizgen.quiz_source import find_quiz

QUESTION = '[[questions]]\nkind = "fit-line"\n'
OWN = f'scenario = "own"\n{QUESTION}[scenarios.own]\n'
VALUES = "x.values = [1, 2, 4]\ny.values = [2, 3, 7]\n"


@pytest.fixture
def saved(tmp_path):
    def save(text):
        path = tmp_path / "quiz.toml"
        path.write_bytes((text if text.startswith("title") else f'title = "T"\n{text}').encode())
        return path

    return save


def data(x, y=None, more=""):
    return f"{OWN}x.values = {list(x)}\ny.values = {list(y or x)}\n{more}"


def trend(x="[1, 14]", y="[10, 90]", slope="[2, 4]", r="[0.8, 0.95]"):
    return (
        f'{OWN}x = {{ name = "light", range = {x} }}\ny = {{ name = "height", range = {y} }}\n'
        f"trend = {{ slope = {slope}, intercept = [20, 32], r = {r} }}\n"
    )


def many_scenarios(count):
    names = [f"s{number}" for number in range(count)]
    tables = "".join(f"[scenarios.{name}]\n{VALUES}" for name in names)
    return f"scenario = {names[:50]}\n{QUESTION}{tables}"


LIMITS = {
    "size": (lambda n: f'title = "T"\n{QUESTION}#'.ljust(n), 2**20, 1, "1 MB"),
    "questions": (lambda n: QUESTION * n, 50, 1, "1 to 50"),
    "parts": (lambda n: f"{QUESTION}parts = {list(map(str, range(n)))}", 26, 1, "0 to 26"),
    "scenario list": (lambda n: f"scenario = {['wifi'] * n}\n{QUESTION}", 50, 1, "0 to 50"),
    "own scenarios": (many_scenarios, 50, 1, "at most 50"),
    "most points": (lambda n: f"points = {n}\n{QUESTION}", 20, 1, "4 to 20"),
    "fewest points": (lambda n: f"points = {n}\n{QUESTION}", 4, -1, "4 to 20"),
    "most places": (lambda n: f"places = {n}\n{QUESTION}", 20, 1, "0 to 20"),
    "fewest places": (lambda n: f"places = {n}\n{QUESTION}", 0, -1, "0 to 20"),
    "most figures": (lambda n: f"figures = {n}\n{QUESTION}", 15, 1, "2 to 15"),
    "fewest figures": (lambda n: f"figures = {n}\n{QUESTION}", 2, -1, "2 to 15"),
    "marks": (lambda n: f"{QUESTION}marks.slope = {n}", 1000, 1, "0 to 1,000"),
    "most attempts": (lambda n: f"online.attempts = {n}\n{QUESTION}", 100, 1, "1 to 100"),
    "fewest attempts": (lambda n: f"online.attempts = {n}\n{QUESTION}", 1, -1, "1 to 100"),
    "title": (lambda n: f'title = "{"a" * n}"\n{QUESTION}', 80, 1, "1 to 80"),
    "instructions": (lambda n: f'instructions = "{"a" * n}"\n{QUESTION}', 2000, 1, "to 2,000"),
    "units": (lambda n: f'{OWN}{VALUES}x.units = "{"a" * n}"', 80, 1, "0 to 80"),
    "scale": (lambda n: f'{OWN}{VALUES}x.plain_units = "g"\nx.scale = {n}', 10**12, 1, "1 to 1,0"),
    "fixed points": (lambda n: data(range(n), more="fixed = true"), 50, 1, "at most 50"),
    "digits": (lambda n: data([0, 1, n]), 10**18 - 1, 1, "more than 18 digits"),
    "decimals": (lambda n: data([0, 1, f"1e-{n}"]), 17, 1, "more than 18 digits"),
    "shared digits": (lambda n: data([n - 1, n]), 10**10, 1, "first 10 digits"),
}


@pytest.mark.parametrize(("quiz", "limit", "step", "words"), LIMITS.values(), ids=LIMITS)
def test_limit(saved, quiz, limit, step, words):
    def read(number):
        return full_quiz(read_toml(saved(quiz(number)), QuizFile), "quiz.toml")

    assert read(limit).questions
    with pytest.raises(InputError, match=words):
        read(limit + step)


@pytest.mark.parametrize(("count", "is_fixed"), [(20, True), (21, False)])
def test_longer_data_is_sampled(saved, count, is_fixed):
    quiz = full_quiz(read_toml(saved(data(range(count))), QuizFile), "quiz.toml")
    assert quiz.questions[0].scenarios[0].is_fixed is is_fixed


REFUSALS = {
    "range in no steps": (trend(x="[0.1, 0.9]"), "x's `range` is too short for its `step` of 1"),
    "huge range": (trend(x="[1, 1e19]"), "more than 18 digits"),
    "narrow range": (trend(x=f"[{10**17}, {10**17 + 14}]"), "first 10 digits"),
    "nan": (trend(x="[1, nan]"), "not a number"),
    "inf": (trend(slope="[2, inf]"), "not a number"),
    "flat": (trend(slope="[1e-40, 2e-40]"), "would not change"),
    "years": (trend(x="[2001, 2014]"), "never passes through"),
    "long decimals": (data([0.1 + 0.2, 150, 900]), "round them"),
    "nested brackets": ("a = " + "[" * 5000, "nested too deeply"),
    "dotted key": ("a" + ".a" * 5000 + " = 1", "nested too deeply"),
    "long number": ("points = " + "9" * 5000, "too many digits"),
    "long line": ("a " + "=" * 500_000, "line 2"),
    "a key like a place": ('["at line 99"]\n["at line 99"]', "line 3"),
}


@pytest.mark.parametrize(("text", "words"), REFUSALS.values(), ids=REFUSALS)
def test_refusal(saved, text, words):
    with pytest.raises(InputError, match=rf"quiz\.toml.*{words}"):
        find_quiz(str(saved(text)), Settings())
