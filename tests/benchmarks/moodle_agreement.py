"""How often Moodle's marks are the grader's: `python -m tests.benchmarks.moodle_agreement`."""

from collections import Counter
from random import Random

from grader import Policy, mark
from question_bank.quiz_file import built_in_quiz
from quizgen.assignment import FORMAT, Assignment
from quizgen.exports import moodle
from tests.benchmarks import students
from tests.benchmarks.blunders import MISTAKES, work_with_mistake
from tests.benchmarks.populations import as_exercise, generated_sheets
from tests.quizgen.exports.cloze import read_questions

HONEST_A_SHEET = 10


def compare(data, count, seed):
    """By kind of answer, how often Moodle gives the same marks as the grader, fewer, or more."""
    sheets, rng = generated_sheets(data, count, seed), Random(seed)
    assignment = Assignment(FORMAT, seed, built_in_quiz("basics"), tuple(sheets))
    questions = read_questions(*moodle.export(assignment, Policy()).files)
    tally = {}
    for sheet in sheets:
        exercise = as_exercise(sheet)
        for kinds, answers in _scripts(exercise, rng):
            typed = {a.label: students.as_text(answers[a.label], a.places) for a in exercise.asks}
            ours = mark(sheet, typed).parts
            theirs = questions[sheet.code].shares(typed.values())
            for (label, part), share in zip(ours.items(), theirs, strict=True):
                if label in kinds:
                    side = (
                        "same" if share == part.score else "fewer" if share < part.score else "more"
                    )
                    tally.setdefault(kinds[label], Counter())[side] += 1
    return tally


def _scripts(exercise, rng):
    """Each student's answers, with the kind of each answer that is to be counted."""
    for habits in rng.sample(students.LISTED_HABITS, HONEST_A_SHEET):
        answers = students.work(exercise, habits)
        yield dict.fromkeys(answers, "Honest"), answers
    for mistake in MISTAKES:
        try:
            answers, right = work_with_mistake(
                exercise, rng.choice(students.LISTED_HABITS), mistake, rng
            )
        except ArithmeticError:
            continue
        changed = [label for label in answers if answers[label] != right[label]]
        if mistake == "early-rounding":
            yield dict.fromkeys(changed, "Rounded too early"), answers
        elif changed:
            later = dict.fromkeys(changed[1:], "Later parts after a mistake")
            yield {changed[0]: "The part where a mistake is made"} | later, answers
    right, exact = students.work(exercise, students.Habits()), students.exact_values(exercise)
    for ask in exercise.asks * 4:
        if (miss := students.near_miss(exact[ask.label], ask.places, rng)) is not None:
            yield {ask.label: "2–20% off, after right answers"}, right | {ask.label: miss}


if __name__ == "__main__":
    print("| Data | Answers | Count | Same marks | Fewer | More |\n|---|---|--:|--:|--:|--:|")
    for data in ("tidy", "realistic"):
        for kind, sides in compare(data, 200, "agreement").items():
            shares = (f"{sides[s] / sides.total():.1%}" for s in ("same", "fewer", "more"))
            print(f"| {data} | {kind} | {sides.total():,} | {' | '.join(shares)} |")
