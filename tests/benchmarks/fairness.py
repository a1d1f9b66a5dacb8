"""How fairly simulated students are marked: python -m tests.benchmarks.fairness"""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from tests.benchmarks.populations import generated_sheets, unscreened_sheets
from tests.benchmarks.trials import TOLERANCES, Measure, study

GENERATED = {
    "Generated sheets, tidy data": partial(generated_sheets, "tidy"),
    "Generated sheets, realistic data": partial(generated_sheets, "realistic"),
}
POPULATIONS = GENERATED | {"Unscreened data": unscreened_sheets}
TARGETS = {
    Measure.HONEST: lambda rate: rate == 0,
    Measure.HONEST_ALONE: lambda rate: rate == 0,
    Measure.NEAR_MISS: lambda rate: rate < 0.01,
    Measure.NAMED: lambda rate: rate >= 0.99,
    Measure.MISTAKE_EARNS: lambda rate: rate == 0,
    Measure.GUESS: lambda rate: rate < 0.03,
    Measure.GUESS_ALONE: lambda rate: rate < 0.03,
    Measure.KEY: lambda rate: rate == 0,
    Measure.ALIKE: lambda rate: rate == 0,
}


def run(population, sheets, seed):
    return study(POPULATIONS[population](sheets, seed), seed)


def missed_targets(results):
    return [each for each, is_met in TARGETS.items() if not is_met(results.tallies[each].rate)]


def share(hits, cases):
    """A percentage that is 0% or 100% only when it is exactly so."""
    if hits in (0, cases):
        return f"{hits / cases:.0%}"
    return f"{min(max(hits / cases, 0.0001), 0.9999):.2%}"


def table(results):
    rows = [
        ["Measure", "Cases", "quizgen", *TOLERANCES],
        ["---", *["---:"] * (len(TOLERANCES) + 2)],
    ]
    for measure in Measure:
        rows.append(row(measure.value, results.tallies[measure]))
        if measure is Measure.NAMED:
            mistake, tally = min(results.named.items(), key=lambda item: item[1].rate)
            rows.append(row(f"The least often named: `{mistake}`", tally))
    return "\n".join(f"| {' | '.join(cells)} |" for cells in rows)


def row(title, tally):
    fixed = [
        share(tally.by_tolerance[name], tally.cases) if tally.by_tolerance else "–"
        for name in TOLERANCES
    ]
    return [title, f"{tally.cases:,}", share(tally.hits, tally.cases), *fixed]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sheets", type=int, default=1000, help="sheets of each kind")
    parser.add_argument("--seed", default="fairness")
    parser.add_argument("--cases", action="store_true", help="list each unfairly marked answer")
    options = parser.parse_args()
    if options.sheets < 1:
        parser.error("--sheets must be 1 or more")
    with ProcessPoolExecutor(len(POPULATIONS)) as pool:
        studies = pool.map(partial(run, sheets=options.sheets, seed=options.seed), POPULATIONS)
    missed = []
    for population, results in zip(POPULATIONS, studies, strict=True):
        print(f"### {population}\n\n{table(results)}\n")
        if options.cases:
            print(*results.unfair, "", sep="\n")
        if population in GENERATED:
            missed += [f"Missed: {population}: {each.value}" for each in missed_targets(results)]
    sys.exit("\n".join(missed) or 0)


if __name__ == "__main__":
    main()
