"""The sheets that the fairness study is run on."""

from fractions import Fraction
from random import Random

from msgspec.structs import replace

from grader.checking import problem_for
from question_bank.drawing import Dealer, with_scenarios
from question_bank.quiz_file import built_in_quiz
from question_bank.sheet import Sheet
from tests.benchmarks.students import Ask, Exercise

CLASS_SIZE = 25


def generated_sheets(data, count, seed):
    """One assignment's `basics` sheets, with a scenario picked anew for each class."""
    basics = built_in_quiz("basics")
    basics = replace(basics, questions=tuple(replace(q, data=data) for q in basics.questions))
    sheets = []
    for first in range(0, count, CLASS_SIZE):
        dealer = Dealer(with_scenarios(basics, f"{seed} {first}"), seed, earlier=sheets)
        sheets += [dealer.deal(str(k), None) for k in range(first, min(first + CLASS_SIZE, count))]
    return sheets


def unscreened_sheets(count, seed):
    rng = Random(seed)
    return [unscreened_sheet(rng) for _ in range(count)]


def unscreened_sheet(rng):
    """A noisy line, taken as it comes, with the questions of `basics` at the default places."""
    x_scale, y_places = rng.choice((1, 1, 10)), rng.choice((0, 1))
    x = [k / x_scale for k in sorted(rng.sample(range(1, 15 * x_scale), rng.randint(5, 10)))]
    intercept, slope = rng.uniform(5, 80), rng.uniform(0.5, 6) * rng.choice((-1, 1))
    noise = abs(slope) * rng.uniform(0.5, 4)
    y = [round(intercept + slope * each + rng.gauss(0, noise), y_places) for each in x]
    at, row = rng.randint(2, 28) / 2, rng.randint(1, len(x))
    names = ["slope", "intercept", f"prediction@{at:g}", f"residual_{row}", "r_squared"]
    places = {part.label: part.places for part in problem_for(x, y, names).parts}
    return Sheet("", None, (problem_for(x, y, names, places),))


def as_exercise(sheet):
    """What a student sees of a sheet."""
    (problem,) = sheet.problems
    asks = tuple(Ask(part.label, part.quantity, part.places) for part in problem.parts)
    return Exercise(tuple(map(Fraction, problem.x)), tuple(map(Fraction, problem.y)), asks)
