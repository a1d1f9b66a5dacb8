"""Times whole commands against their targets: `python -m tests.benchmarks.speed`.

Every run of a job uses a new seed and is followed by the yardstick, so that neither tuned inputs
nor a busy moment can flatter it.
"""

import argparse
import compileall
import csv
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

QUIZGEN = (sys.executable, "-m", "quizgen")
YARDSTICK = (sys.executable, "-c", "import sympy, typer, jinja2")
DATA = ("--x", "2,4,5,7,9,12", "--y", "10,19,28,24,35,38")
MOST_TIMES_LONGER = 11
MOST_MEGABYTES = 500


class Job(NamedTuple):
    name: str
    target: float  # in yardsticks
    arguments: Callable[[Path, int], tuple | list]  # from an empty folder and a size; or several
    size: int = 0  # 0 where the job has none
    peer_job: str = ""


def worksheet(*options):
    return lambda folder, size: ("worksheet", "--copies", size, "--out", folder / "a", *options)


def export_to(platform):
    def commands(folder, size):
        made = worksheet("--format", "none")(folder, size)
        return [made, ("export", folder / "a", "--to", platform)]

    return commands


def solve_file(folder, size):
    xs = (round(random.uniform(0, 500), 2) for _ in range(size))
    rows = "".join(f"{x},{round(3 + 0.7 * x + random.gauss(0, 40), 2)}\n" for x in xs)
    (folder / "data.csv").write_text("x,y\n" + rows)
    return "solve", folder / "data.csv", "--json"


def grade_class(folder, size):
    """A class in which every third student makes a mistake."""
    timed((*QUIZGEN, *worksheet("--format", "none")(folder, size)))
    sheets = json.loads((folder / "a/assignment.json").read_bytes())["sheets"]
    with (folder / "answers.csv").open("w", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["sheet", "email", "1a", "1b", "1c", "1d", "1e"])
        for number, sheet in enumerate(sheets):
            (problem,) = sheet["problems"]
            keys = [part["key"] for part in problem["parts"]]
            answers = keys if number % 3 else mistaken(problem, keys)
            rows.writerow([sheet["code"], f"student{number}@example.org", *answers])
    return "grade", folder / "a", folder / "answers.csv", "--json"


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


JOBS = (
    Job("30 sheets and 30 keys, PDF", 2.5, worksheet(), 30, "sheets"),
    Job("30 sheets and 30 keys, Word", 3.8, worksheet("--format", "docx"), 30, "docx"),
    Job("100 variants for Moodle", 3.7, export_to("moodle"), 100, "moodle"),
    Job("100 variants for Canvas", 3.7, export_to("canvas"), 100, "canvas"),
    Job("`--help`", 0.5, lambda *_: ("--help",)),
    Job("`list`", 0.5, lambda *_: ("list",)),
    Job("`solve`", 1.5, lambda *_: ("solve", *DATA, "--at", "10")),
    Job(
        "`check`", 1.5, lambda *_: ("check", *DATA, "slope=2.8", "intercept=7.47", "r_squared=0.9")
    ),
    Job("`solve --json` on 100,000 points", 5, solve_file, 100_000),
    Job("Marking 1,000 sheets to JSON", 6, grade_class, 1000),
)
# Each is run at a tenth of this size too.
LARGE_JOBS = (
    Job("300 sheets and keys, PDF", 0, worksheet(), 300),
    Job("300 sheets and keys, Word", 0, worksheet("--format", "docx"), 300),
    Job("1,000 variants for Moodle", 0, export_to("moodle"), 1000),
    Job("1,000 variants for Canvas", 0, export_to("canvas"), 1000),
    Job("`solve --json` on 100,000 points", 0, solve_file, 100_000),
    Job("Marking 10,000 sheets to JSON", 0, grade_class, 10_000),
)


def timed(command):
    """Wall seconds, and peak megabytes where the system tells."""
    started = time.perf_counter()
    process = subprocess.Popen([*map(str, command)], stdout=subprocess.DEVNULL)
    megabytes = 0
    if hasattr(os, "wait4"):
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        megabytes = usage.ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024)
    if process.wait() > 1:
        sys.exit(f"{command} failed")
    return time.perf_counter() - started, megabytes


def run_job(job, size):
    with tempfile.TemporaryDirectory() as folder:
        arguments = job.arguments(Path(folder), size)
        commands = arguments if isinstance(arguments, list) else [arguments]
        seconds, megabytes = zip(*(timed((*QUIZGEN, *each)) for each in commands), strict=True)
        return sum(seconds), max(megabytes)


def peer_seconds(job, script):
    with tempfile.TemporaryDirectory() as folder:
        return timed(("Rscript", script, job.peer_job, folder))[0]


def usual_sizes(jobs, runs, peer_script):
    print(
        "| Job | Seconds | Y | Target | Times as fast as R/exams |\n| --- | --: | --: | --: | --: |"
    )
    for job in jobs:
        pairs = [(run_job(job, job.size)[0], timed(YARDSTICK)[0]) for _ in range(runs)]
        seconds, yardstick = map(statistics.median, zip(*pairs, strict=True))
        lead = ""
        if peer_script and job.peer_job:
            peer = statistics.median(peer_seconds(job, peer_script) for _ in range(3))
            lead = f"{peer / seconds:.1f}"
        print(f"| {job.name} | {seconds:.2f} | {seconds / yardstick:.2f} | {job.target} | {lead} |")
        yield seconds / yardstick <= job.target


def large_sizes(jobs):
    print(
        "\n| Job | Seconds | Times as long as a tenth of it | Peak MB |\n| --- | --: | --: | --: |"
    )
    for job in jobs:
        tenth = statistics.median(run_job(job, job.size // 10)[0] for _ in range(3))
        seconds, megabytes = run_job(job, job.size)
        print(f"| {job.name} | {seconds:.1f} | {seconds / tenth:.1f} | {megabytes:.0f} |")
        yield seconds / tenth <= MOST_TIMES_LONGER and megabytes < MOST_MEGABYTES


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--only", default="", help="only the jobs with this in their name")
    parser.add_argument("--large", action="store_true", help="also at ten times the size")
    parser.add_argument("--peer", help="an R script that takes a job's name and a folder")
    options = parser.parse_args()
    # An installed package has its bytecode, as the yardstick's do; a checkout may not.
    for package in ("question_bank", "grader", "quizgen"):
        compileall.compile_dir(Path(find_spec(package).origin).parent, quiet=1)
    met = [
        *usual_sizes([job for job in JOBS if options.only in job.name], options.runs, options.peer)
    ]
    if options.large:
        met += large_sizes([job for job in LARGE_JOBS if options.only in job.name])
    sys.exit(0 if all(met) else "A target was missed.")


if __name__ == "__main__":
    main()
