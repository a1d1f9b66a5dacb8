import re
from pathlib import Path

import pytest

QUESTION = '[[questions]]\nkind = "fit-line"\n'
TEXTBOOK = "[scenarios.book]\nx.values = [1, 2, 3, 4, 5]\ny.values = [2, 3, 5, 4, 6]\n"


@pytest.fixture
def make(quizgen):
    def run(text, *options, encoding="utf-8"):
        Path("quiz.toml").write_bytes(text.encode(encoding))
        return quizgen(
            "worksheet", "quiz.toml", "--format", "none", "--json", "--seed", "1", *options
        )

    return run


def first_problem(result):
    assert result.status == 0, result.err
    return result.json["sheets"][0]["problems"][0]


def test_the_starter_works_as_written_and_with_its_scenarios_switched_on(quizgen, make):
    assert quizgen("new").status == 0
    assert "already" in quizgen("new").err
    starter = Path("my-quiz.toml").read_text(encoding="utf-8")
    assert [part["marks"] for part in first_problem(make(starter))["parts"]] == [2, 1, 1, 1, 1]
    rows = "".join(f"{150 + i},{148 + i + i * 7 % 9}\n" for i in range(40))
    Path("measurements.csv").write_text("Height (cm),Arm span (cm)\n" + rows, encoding="utf-8")
    head, _, scenarios = starter.replace(".xlsx", ".csv").partition("# [scenarios.")
    scenarios = re.sub(r"^# (?=\[|\w+ = )", "", "[scenarios." + scenarios, flags=re.MULTILINE)
    uses = "".join(
        f'{QUESTION}scenario = "{name}"\n' for name in ("seedlings", "our-class", "textbook")
    )
    problems = make(head + scenarios + uses, "--out", "all").json["sheets"][0]["problems"]
    assert [p["title"] for p in problems[2:]] == [
        "Light and seedlings",
        "Arm span against height",
        "Score against study time",
    ]


def test_fixed_data_is_used_as_it_is_and_its_faults_are_named(make):
    result = make(f'title = "T"\nscenario = "book"\n{QUESTION}{TEXTBOOK}', "--copies", "3")
    assert {tuple(sheet["problems"][0]["y"]) for sheet in result.json["sheets"]} == {
        ("2", "3", "5", "4", "6")
    }
    assert [part["key"] for part in first_problem(result)["parts"][:2]] == ["0.90", "1.30"]
    assert "r-for-slope at slope" in result.err


def test_each_sheet_samples_a_data_file_that_is_beside_the_quiz(quizgen):
    Path("unit").mkdir()
    points = {(str(x), str(3 * x + x * x % 11)) for x in range(1, 41)}
    Path("unit/data.csv").write_text(
        "x,y\n" + "".join(f"{x},{y}\n" for x, y in sorted(points)), encoding="utf-8"
    )
    Path("unit/q.toml").write_text(
        f'title = "T"\nscenario = "mine"\n{QUESTION}[scenarios.mine]\nfile = "data.csv"\n',
        encoding="utf-8",
    )
    sheets = quizgen(
        "worksheet", "unit/q.toml", "--copies", "4", "--format", "none", "--json"
    ).json["sheets"]
    samples = {
        frozenset(zip(s["problems"][0]["x"], s["problems"][0]["y"], strict=True)) for s in sheets
    }
    assert len(samples) == 4
    assert all(len(sample) == 6 and sample <= points for sample in samples)


@pytest.mark.parametrize(
    ("setting", "keys"),
    [
        ("places = 4", ["5.2857", "53.6667"]),
        ("figures = 3", ["5.29", "53.7"]),
        ("places = 0", ["5", "54"]),
    ],
)
def test_precision_is_places_or_significant_figures(make, setting, keys):
    lesson = (
        "[scenarios.book]\nx.values = [1, 2, 3, 4, 5, 6]\ny.values = [58, 65, 70, 75, 80, 85]\n"
    )
    problem = first_problem(make(f'title = "T"\nscenario = "book"\n{setting}\n{QUESTION}{lesson}'))
    assert [part["key"] for part in problem["parts"][:2]] == keys


def test_a_coarse_precision_still_gives_sheets(make):
    problem = first_problem(make(f'title = "T"\nplaces = 1\nscenario = "revision"\n{QUESTION}'))
    assert re.fullmatch(r"\d\.\d", problem["parts"][0]["key"])


def test_a_question_s_settings_beat_the_quiz_s_and_options_beat_both(make):
    text = f'title = "T"\nlevel = "easy"\nnotation = "mx+c"\n{QUESTION}{QUESTION}level = "hard"\n'
    problems = make(text).json["sheets"][0]["problems"]
    assert [len(problem["x"]) for problem in problems] == [5, 8]
    assert "ŷ = mx + c" in problems[0]["parts"][0]["prompt"]
    assert [bool(problem["parts"][0]["blocks"]) for problem in problems] == [True, False]
    overridden = make(text, "--level", "medium", "--out", "other").json["sheets"][0]["problems"]
    assert [len(problem["x"]) for problem in overridden] == [6, 6]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_quiz_saved_on_windows_reads_the_same(make, encoding):
    result = make(f'title = "Café régression"\n{QUESTION}'.replace("\n", "\r\n"), encoding=encoding)
    assert result.json["quiz"]["title"] == "Café régression"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f'titel = "T"\n{QUESTION}', ["Did you mean “title”"]),
        (QUESTION, ["`title` is missing"]),
        (f'title = "T"\nlevel = "hrad"\n{QUESTION}', ["`level`", "Did you mean “hard”"]),
        (
            f'title = "T"\n{QUESTION}{QUESTION}places = 30',
            ["`questions` number 2, `places`", "0 to 20"],
        ),
        (f'title = "T"\n{QUESTION}places = 2\nfigures = 3', ["not both"]),
        ('title = "T"\n[[questions]]\nkind = "fit-lien"', ["`kind`", "Did you mean “fit-line”"]),
        (f'title = "T"\n{QUESTION}parts = ["slop"]', ["number 1", "Did you mean “slope”"]),
        (f'title = "T"\n{QUESTION}marks = {{ slope = "two" }}', ["`marks`, `slope`", "a number"]),
        (f'title = "T"\n{QUESTION}scenario = "penguin"', ["Did you mean “penguins”"]),
        (f'title = "T"\n{QUESTION}{TEXTBOOK}', ["no question uses `book`"]),
        (
            f'title = "T"\n{QUESTION}[scenarios.b]\nx.values = [1, 2]\ny.values = [1]',
            ["`b`", "y has 1 value"],
        ),
        (f'title = "T"\n{QUESTION}[scenarios.b]\nfile = "gone.csv"', ["`b`", "gone.csv"]),
        (f'```toml\ntitle = "T"\n{QUESTION}```', ["line 1", "Delete the lines"]),
        (f'title =\xa0"T"\n{QUESTION}', ["line 1", "no-break space"]),
        (f'title = "T"\nplaces = "3"\n{QUESTION}', ["`places`", "without quotation marks"]),
        (f"title = “T”\n{QUESTION}", ["line 1", "straight quotation marks"]),
        (
            f'title = "T"\n[marking]\nimprecise = 2\n{QUESTION}',
            ["`marking`, `imprecise`", "0 to 1"],
        ),
    ],
)
def test_an_error_names_the_file_the_key_and_what_is_allowed(make, text, words):
    result = make(text)
    assert (result.status, Path("quiz").exists()) == (2, False)
    assert all(expected in result.err for expected in ["quiz.toml", *words]), result.err
