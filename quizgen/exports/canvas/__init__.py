"""A Canvas quiz in QTI 1.2: one question of many blanks for each variant, of which one is drawn.

Canvas has no question with several numbers, and its groups draw independently, so only this shape
keeps a sheet's parts together.
"""

from concurrent.futures import ThreadPoolExecutor

from question_bank.policy import Policy
from quizgen.assignment import Assignment
from quizgen.exports import Export
from quizgen.exports.png_plots import plots_on, png_files


def export(assignment: Assignment, policy: Policy) -> Export:
    # Typst draws the plots on one core while the other loads the grader, which takes as long.
    with ThreadPoolExecutor(1) as thread:
        drawing = thread.submit(png_files, plots_on(assignment.sheets))
        from quizgen.exports.canvas.package import package

    return package(assignment, policy, drawing.result())
