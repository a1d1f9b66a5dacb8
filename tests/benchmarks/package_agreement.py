"""How often Canvas's and QTI's marks are the grader's.

Run it with `python -m tests.benchmarks.package_agreement`.
"""

from collections import Counter
from fractions import Fraction
from itertools import chain
from random import Random

from grader import Policy, mark
from question_bank.quiz_file import built_in_quiz
from quizgen.assignment import FORMAT, Assignment
from quizgen.exports import canvas, qti21
from tests.benchmarks import students
from tests.benchmarks.moodle_agreement import _scripts
from tests.benchmarks.populations import as_exercise, generated_sheets
from tests.quizgen.exports.players import canvas_questions, qti_items, unzipped

PLATFORMS = {"Canvas": (canvas, canvas_questions), "QTI 2.1": (qti21, qti_items)}
AFTER_A_SLIP = "Later parts after a slip of arithmetic"


def compare(platform, data, count, seed):
    """By kind of answer, how often a package gives the same marks as the grader, fewer, or more."""
    exporter, read = PLATFORMS[platform]
    sheets, rng = generated_sheets(data, count, seed), Random(seed)
    assignment = Assignment(FORMAT, seed, built_in_quiz("basics"), tuple(sheets))
    questions = read(unzipped(exporter.export(assignment, Policy())))
    tally = {}
    for sheet in sheets:
        exercise = as_exercise(sheet)
        for kinds, answers in chain(_scripts(exercise, rng), _slips(exercise, rng)):
            typed = {a.label: students.as_text(answers[a.label], a.places) for a in exercise.asks}
            ours = mark(sheet, typed).parts
            theirs = questions[sheet.code].shares(typed.values())
            for (label, part), share in zip(ours.items(), theirs, strict=True):
                side = "same" if share == part.score else "fewer" if share < part.score else "more"
                if label in kinds:
                    tally.setdefault(kinds[label], Counter())[side] += 1
    return tally


def _slips(exercise, rng):
    """Students who get a slope that no known mistake gives, and go on from it as written."""
    habits = [each for each in students.LISTED_HABITS if each.restart == "from every answer"]
    for _ in range(5):
        slope = students.exact_values(exercise)["1a"] * Fraction(rng.uniform(1.05, 1.4))
        slip = students.Blunder("slip", "slope", lambda _, slope=slope: slope)
        try:
            answers = students.work(exercise, rng.choice(habits), slip)
        except ArithmeticError:
            continue
        yield dict.fromkeys(list(answers)[1:], AFTER_A_SLIP), answers


if __name__ == "__main__":
    print("| Platform | Data | Answers | Count | Same marks | Fewer | More |")
    print("|---|---|---|--:|--:|--:|--:|")
    for platform in PLATFORMS:
        for data in ("tidy", "realistic"):
            for kind, sides in compare(platform, data, 50, "agreement").items():
                shares = (f"{sides[s] / sides.total():.1%}" for s in ("same", "fewer", "more"))
                print(
                    f"| {platform} | {data} | {kind} | {sides.total():,} | {' | '.join(shares)} |"
                )
