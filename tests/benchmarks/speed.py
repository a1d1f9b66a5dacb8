"""Times every command, format, export, kind and page: `python -m tests.benchmarks.speed`.

Every run has a new seed and new data, and is followed by the yardstick, so that neither tuned
inputs nor a busy moment can flatter it. Each job is then run at ten times its size.
"""

import argparse
import compileall
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path
from statistics import median

from tests.benchmarks.jobs import GROUPS
from tests.benchmarks.timing import QUIZGEN, YARDSTICK, timed

MOST_TIMES_LONGER = 11
MOST_MEGABYTES = 500


def run_job(job, size):
    """Seconds and peak megabytes."""
    with tempfile.TemporaryDirectory() as folder:
        commands = job.commands(Path(folder), size)
        runs = [timed((*QUIZGEN, *command), job.typed * size) for command in commands]
    seconds, megabytes = zip(*runs, strict=True)
    return sum(seconds), max(megabytes)


def peer_seconds(job, script):
    with tempfile.TemporaryDirectory() as folder:
        return timed(("Rscript", script, job.peer_job, folder))[0]


def yardstick():
    return timed(YARDSTICK)[0]


class Table:
    """Prints Markdown, with a figure that misses its target in bold."""

    misses = 0

    def start(self, *headings):
        print()
        self.row(*headings)
        self.row("---", *["--:"] * (len(headings) - 1))

    def row(self, *cells):
        print("|", " | ".join(cells), "|", flush=True)

    def figure(self, value, places, is_met=True):
        self.misses += not is_met
        return f"{value:,.{places}f}" if is_met else f"**{value:,.{places}f}**"

    def growth(self, times):
        return self.figure(times, 1, times <= MOST_TIMES_LONGER)


def time_job(job, table, options):
    # A machine's speed drifts, so each run is compared with what ran straight after it.
    ours, ratios, leads = [], [], []
    for _ in range(options.runs):
        ours.append(run_job(job, job.size))
        ratios.append(ours[-1][0] / yardstick())
        if options.peer and job.peer_job:
            leads.append(peer_seconds(job, options.peer) / ours[-1][0])
    seconds, megabytes = median(s for s, _ in ours), max(mb for _, mb in ours)
    ratio, lead, growth = median(ratios), "", ""
    if leads:
        lead = table.figure(median(leads), 1, median(leads) >= job.peer_target)
    if job.size and not options.usual:
        size = job.size // 10 if job.is_at_limit else job.size * 10
        other, other_megabytes = run_job(job, size)
        growth = table.growth(seconds / other if job.is_at_limit else other / seconds)
        megabytes = max(megabytes, other_megabytes)
    table.row(
        job.name,
        f"{seconds:.2f}",
        table.figure(ratio, 2, ratio <= (job.target or ratio)),
        str(job.target or ""),
        lead,
        growth,
        table.figure(megabytes, 0, megabytes < MOST_MEGABYTES),
    )


def time_pages(table, options):
    from tests.benchmarks import load, pages  # these need the `web` extra

    usual = pages.page_times(1)
    large = {} if options.usual else pages.page_times(10)
    unit = median(yardstick() for _ in range(options.runs))
    table.start("Page or action", "Milliseconds", "Y", "Tenfold")
    for name, seconds in usual.items():
        growth = table.growth(large[name] / seconds) if large else ""
        table.row(name, f"{1000 * seconds:.1f}", f"{seconds / unit:.3f}", growth)
    rate, wait = load.throughput()
    least, longest = load.LEAST_ANSWERS_A_SECOND, load.LONGEST_WAIT
    table.start("1,000 students hand in", "Measured", "Target")
    table.row("Answers a second", table.figure(rate, 0, rate >= least), str(least))
    table.row("95% wait, in Y", table.figure(wait / unit, 2, wait / unit <= longest), str(longest))


def main():
    groups = [*GROUPS, "pages"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--group", action="append", choices=groups, help="all if none is named")
    parser.add_argument("--only", default="", help="only the commands with this in their name")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--usual", action="store_true", help="leave out ten times the size")
    parser.add_argument("--peer", help="an R script that takes a job's name and a folder")
    options = parser.parse_args()
    # An installed package has its bytecode, as the yardstick's do; a checkout may not.
    for package in ("question_bank", "grader", "quizgen"):
        compileall.compile_dir(Path(find_spec(package).origin).parent, quiet=1)
    table = Table()
    for group in options.group or groups:
        if group == "pages" and not options.only:
            time_pages(table, options)
        if jobs := [job for job in GROUPS.get(group, ()) if options.only in job.name]:
            table.start(group.title(), "Seconds", "Y", "Target", "R/exams", "Tenfold", "MB")
        for job in jobs:
            time_job(job, table, options)
    sys.exit(f"Targets missed: {table.misses}" if table.misses else 0)


if __name__ == "__main__":
    main()
