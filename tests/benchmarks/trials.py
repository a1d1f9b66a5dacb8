"""Sets the simulated students to work on sheets, and counts what their answers earn."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from enum import Enum
from fractions import Fraction
from random import Random

from grader import mark
from tests.benchmarks.blunders import EARLY_ROUNDING, MISTAKES, work_with_mistake
from tests.benchmarks.populations import as_exercise
from tests.benchmarks.students import (
    LISTED_HABITS,
    Habits,
    as_text,
    exact_values,
    guess,
    near_miss,
    work,
)

HONEST_STUDENTS_PER_SHEET = 10
MISTAKES_PER_SHEET = 12
GUESSES_PER_SHEET = 3
TOLERANCES = {
    "Within 0.01": lambda exact: Fraction(1, 100),
    "Within 0.1%": lambda exact: abs(exact) / 1000,
    "Within 1%": lambda exact: abs(exact) / 100,
    "Within 5%": lambda exact: abs(exact) / 20,
}


class Measure(Enum):
    HONEST = "Honest answers marked down, all five given"
    HONEST_ALONE = "Honest answers marked down, each given alone"
    UNLISTED = "Honest answers marked down, unlisted rounding"
    NEAR_MISS = "Answers 2–20% off given full marks"
    NAMED = "Mistakes named at the first part they change"
    MISTAKE_EARNS = "Mistakes that earn marks at that part"
    FOLLOWED = "Later parts that follow a mistake given full marks"
    GUESS = "Wrong guesses named as a mistake, among right answers"
    GUESS_ALONE = "Wrong guesses named as a mistake, given alone"
    KEY = "Printed keys marked down"
    ALIKE = "Sheets with another's data or answers"


MARKED_DOWN = (Measure.HONEST, Measure.HONEST_ALONE, Measure.UNLISTED)
GIVEN_MARKS = (Measure.NEAR_MISS, Measure.MISTAKE_EARNS, Measure.FOLLOWED)
WANTED = (Measure.NAMED, Measure.FOLLOWED)


@dataclass
class Tally:
    cases: int = 0
    hits: int = 0
    by_tolerance: Counter = field(default_factory=Counter)

    @property
    def rate(self):
        return self.hits / self.cases

    def add(self, is_hit):
        self.cases += 1
        self.hits += is_hit


@dataclass
class Results:
    tallies: dict = field(default_factory=lambda: defaultdict(Tally))
    named: dict = field(default_factory=lambda: defaultdict(Tally))  # by mistake
    unfair: list = field(default_factory=list)  # a line for each case that the grader got wrong


def study(sheets, seed):
    results = Results()
    for number, sheet in enumerate(sheets):
        Trial(sheet, results, Random(f"{seed} {number}")).run()
    data = Counter((sheet.problems[0].x, sheet.problems[0].y) for sheet in sheets)
    keys = Counter(tuple(part.key for part in sheet.parts) for sheet in sheets)
    for sheet in sheets:
        repeats = data[sheet.problems[0].x, sheet.problems[0].y]
        is_alike = repeats > 1 or keys[tuple(part.key for part in sheet.parts)] > 1
        results.tallies[Measure.ALIKE].add(is_alike)
    return results


class Trial:
    """Every kind of student, on one sheet."""

    def __init__(self, sheet, results, rng):
        self.sheet, self.results, self.rng = sheet, results, rng
        self.exercise = as_exercise(sheet)
        self.asks = {ask.label: ask for ask in self.exercise.asks}
        self.exact = exact_values(self.exercise)
        self.reports = {}  # many students hand in the same answers

    def run(self):
        self.printed_key()
        for habits in self.rng.sample(LISTED_HABITS, HONEST_STUDENTS_PER_SHEET):
            self.honest_student(habits)
        for mistake in self.rng.sample(MISTAKES, MISTAKES_PER_SHEET):
            self.mistaken_student(mistake)
        right = work(self.exercise, Habits())
        for ask in self.rng.sample(self.exercise.asks, GUESSES_PER_SHEET):
            self.guessing_student(ask, right)

    def printed_key(self):
        report = mark(self.sheet, {part.label: part.key for part in self.sheet.parts})
        self.results.tallies[Measure.KEY].add(report.score < report.out_of)

    def honest_student(self, habits):
        unlisted = replace(habits, rounds_table_cells=True, reuses_working=True)
        try:
            answers, unlisted_answers = work(self.exercise, habits), work(self.exercise, unlisted)
        except ArithmeticError:
            return  # Rounding left the student dividing by zero, with nothing to hand in.
        self.hand_in(Measure.HONEST, answers, habits)
        for label, value in answers.items():
            self.hand_in(Measure.HONEST_ALONE, {label: value}, habits)
        self.hand_in(Measure.UNLISTED, unlisted_answers, unlisted)

    def hand_in(self, measure, answers, habits):
        parts = self.marked(answers)
        for label in answers:
            self.count(measure, parts[label].score < 1, parts[label], answers, habits)

    def mistaken_student(self, mistake):
        habits = self.rng.choice(LISTED_HABITS)
        try:
            answers, honest = work_with_mistake(self.exercise, habits, mistake, self.rng)
        except ArithmeticError:
            return
        parts = self.marked(answers)
        if mistake == EARLY_ROUNDING:
            # Until it costs marks, there is nothing to tell it from honest rounding.
            changed = [label for label in answers if parts[label].score < 1][:1]
        else:
            changed = [label for label in answers if answers[label] != honest[label]]
        if not changed:
            return
        first, who = parts[changed[0]], (mistake, habits)
        self.results.named[mistake].add(first.mistake == mistake)
        self.count(Measure.NAMED, first.mistake == mistake, first, answers, who)
        if mistake != EARLY_ROUNDING:
            self.count(Measure.MISTAKE_EARNS, first.score > 0, first, answers, who)
        for label in changed[1:]:
            if self.asks[label].step != "r_squared" or 0 <= answers[label] <= 1:
                self.count(Measure.FOLLOWED, parts[label].score == 1, parts[label], answers, who)

    def guessing_student(self, ask, right):
        exact, label = self.exact[ask.label], ask.label
        if (near := near_miss(exact, ask.places, self.rng)) is not None:
            answers = right | {label: near}
            part = self.marked(answers)[label]
            self.count(Measure.NEAR_MISS, part.score == 1, part, answers, "near miss")
        guessed = {label: guess(exact, ask.places, self.rng)}
        for measure, answers in ((Measure.GUESS, right | guessed), (Measure.GUESS_ALONE, guessed)):
            part = self.marked(answers)[label]
            if part.score < 1:
                self.count(measure, part.mistake is not None, part, answers, "guess")

    def typed(self, answers):
        return {label: as_text(value, self.asks[label].places) for label, value in answers.items()}

    def marked(self, answers):
        key = tuple(answers.items())
        if key not in self.reports:
            self.reports[key] = mark(self.sheet, self.typed(answers))
        return self.reports[key].parts

    def count(self, measure, is_hit, part, answers, who):
        tally = self.results.tallies[measure]
        tally.add(is_hit)
        if measure in MARKED_DOWN + GIVEN_MARKS:
            exact = self.exact[part.label]
            for name, tolerance in TOLERANCES.items():
                is_within = abs(answers[part.label] - exact) <= tolerance(exact)
                tally.by_tolerance[name] += is_within == (measure in GIVEN_MARKS)
        if is_hit != (measure in WANTED):
            (problem,) = self.sheet.problems
            typed = {self.asks[label].quantity: text for label, text in self.typed(answers).items()}
            self.results.unfair.append(
                f"{measure.name} {self.asks[part.label].quantity} {part.verdict} {part.mistake}: "
                f"x={','.join(problem.x)} y={','.join(problem.y)} {typed} {who}"
            )
