"""What holds for every kind of question. QUIZGEN_SEEDS=200 gives the thorough run."""

import os
import re
from collections import defaultdict
from decimal import Decimal
from functools import cache
from math import sqrt

import pytest

from grader import mark
from question_bank.blocks import Paragraph, flattened
from question_bank.drawing import draw_problem, seeded, suits
from question_bank.keys import outcomes_of, worked_parts
from question_bank.kinds import kind_names
from question_bank.notation import Notation
from question_bank.quiz import Question
from question_bank.scenario import Scenario, Variable, built_in_scenario, scenario_names
from question_bank.sheet import ChoicePart, Sheet, WrittenPart

SEEDS = int(os.environ.get("QUIZGEN_SEEDS", "16"))
LEVELS = ("easy", "medium", "hard")
# How far above chance a blind guesser may score: this much, or what luck allows in a short run.
LITTLE_BETTER = 0.15
LUCKY_DEVIATIONS = 4.5
BROKEN_TEXT = re.compile(r"[{}]|  |\bNone\b(?! of)|mpq|\+ [−-]|[a-z]\.\.| [,.]( |$)|−0\.0+\b")
TEXTBOOK = Scenario(
    title="Textbook data",
    story="A teacher timed {n} students.",
    case="student",
    cases="students",
    x=Variable("study time", (Decimal(1), Decimal(6)), units="hours", unit="hour"),
    y=Variable("score", (Decimal(52), Decimal(85))),
    pool=tuple(
        (Decimal(x), Decimal(y)) for x, y in ((1, 52), (2, 65), (4, 66), (4, 75), (5, 73), (6, 85))
    ),
    is_fixed=True,
)

every_kind = pytest.mark.parametrize("kind", kind_names())
every_level = pytest.mark.parametrize("level", LEVELS)


@cache
def scenarios_for(kind, level):
    scenarios = [built_in_scenario(name) for name in scenario_names()]
    seeded(kind, level).shuffle(scenarios)
    return [scenario for scenario in scenarios if suits(Question(kind), scenario)]


@cache
def problems(kind, level):
    scenarios = scenarios_for(kind, level)
    return [
        draw_problem(
            Question(kind, scenarios=(scenarios[seed % len(scenarios)],), level=level),
            seeded(kind, level, seed),
        )
        for seed in range(SEEDS)
    ]


def choices(kind, level):
    return [part for p in problems(kind, level) for part in p.parts if isinstance(part, ChoicePart)]


def parts_short_of_full_marks(problem):
    keys = {part.label: part.key for part in problem.parts if not isinstance(part, WrittenPart)}
    report = mark(Sheet("CODE", None, (problem,)), keys)
    return [label for label in keys if report.parts[label].verdict != "correct"]


def blind_guesses(part):
    """For each way of guessing, its chance of being right on this part."""
    lengths = {letter: len(option.text) for letter, option in part.lettered.items()}
    guesses = {f"always {letter}": [letter] for letter in lengths}
    for name, extreme in (("longest", max), ("shortest", min)):
        guesses[name] = [a for a, size in lengths.items() if size == extreme(lengths.values())]
    return {name: (part.key in letters) / len(letters) for name, letters in guesses.items()}


@every_kind
@every_level
def test_key_earns_full_marks_and_has_working(kind, level):
    for problem in problems(kind, level):
        assert parts_short_of_full_marks(problem) == []
        assert all(worked_parts(problem, outcomes_of(problem)))


@every_kind
@every_level
def test_all_sheets_have_the_same_parts(kind, level):
    outlines = {
        tuple((part.label, part.name, part.marks, type(part)) for part in problem.parts)
        for problem in problems(kind, level)
    }
    assert len(outlines) == 1


@every_kind
@every_level
def test_one_option_is_right_and_no_two_read_alike(kind, level):
    for part in choices(kind, level):
        right = [letter for letter, option in part.lettered.items() if not option.misconception]
        assert right == [part.key]
        assert all(option.feedback for option in part.options)
        readings = {tuple(re.findall(r"−?\d+(?:\.\d+)?|\w+", o.text.lower())) for o in part.options}
        assert len(readings) == len(part.options) > 1


@every_kind
@every_level
def test_place_and_length_give_nothing_away(kind, level):
    by_name = defaultdict(list)
    for part in choices(kind, level):
        by_name[part.name].append(part)
    for name, parts in by_name.items():
        chance = sum(1 / len(part.options) for part in parts) / len(parts)
        luck = LUCKY_DEVIATIONS * sqrt(chance * (1 - chance) / len(parts))
        scores = defaultdict(float)
        for part in parts:
            for way, score in blind_guesses(part).items():
                scores[way] += score / len(parts)
        best = max(scores, key=scores.get)
        assert scores[best] <= chance + max(LITTLE_BETTER, luck), (name, best)


@every_kind
@every_level
def test_no_sentence_is_broken(kind, level):
    for problem in problems(kind, level):
        texts = [block.text for block in flattened(problem.blocks) if isinstance(block, Paragraph)]
        texts += [part.prompt for part in problem.parts]
        assert [text for text in texts if BROKEN_TEXT.search(text)] == []
    for part in choices(kind, level):
        texts = [text for option in part.options for text in (option.text, option.feedback)]
        assert [text for text in texts if BROKEN_TEXT.search(text)] == []


@every_kind
@every_level
def test_other_settings_earn_full_marks(kind, level):
    question = Question(
        kind,
        scenarios=(scenarios_for(kind, level)[-1],),
        level=level,
        data="realistic",
        scaffold="full",
        written=True,
        points=7,
        notation=list(Notation)[LEVELS.index(level) + 1],
    )
    assert parts_short_of_full_marks(draw_problem(question, seeded(kind, level))) == []


@pytest.mark.parametrize("kind", [k for k in kind_names() if suits(Question(k), TEXTBOOK)])
@every_level
def test_fixed_data_earns_full_marks(kind, level):
    problem = draw_problem(Question(kind, scenarios=(TEXTBOOK,), level=level), seeded(kind, level))
    assert parts_short_of_full_marks(problem) == []
