"""Feeds made-up and damaged input to the readers, and saves an input for each kind of fault.

A fault is any exception but InputError, or an input that takes too much time or memory.
"""

import argparse
import sys
import tempfile
import time
from collections import Counter
from itertools import count
from pathlib import Path
from random import Random

from tests.fuzz.targets import TARGETS
from tests.fuzz.worker import ACCEPTED, REFUSED, Worker

_EXAMPLES_KEPT = 3


def fuzz(name, options, folder):
    """The number of inputs with a fault."""
    worker = Worker(TARGETS[name], folder, options.most_seconds, options.most_mb)
    outcomes, end = Counter(), time.monotonic() + options.seconds
    for number in count():
        content = TARGETS[name].make(Random(f"{options.seed} {number}"))
        outcome = worker.outcome(content)
        outcomes[outcome] += 1
        if outcome not in (ACCEPTED, REFUSED) and outcomes[outcome] <= _EXAMPLES_KEPT:
            options.out.mkdir(parents=True, exist_ok=True)
            path = options.out / f"{name}-{options.seed}-{number}"
            path.write_bytes(content)
            print(f"  {outcome}: {path}", flush=True)
        if time.monotonic() > end:
            break
    worker.stop()
    faults = outcomes.total() - outcomes[ACCEPTED] - outcomes[REFUSED]
    print(f"{name}: {outcomes.total():,} inputs, {outcomes[REFUSED]:,} refused, {faults} faults")
    return faults


def main():
    parser = argparse.ArgumentParser("python -m tests.fuzz", description=__doc__)
    parser.add_argument("target", nargs="?", choices=TARGETS, help="by default, each in turn")
    parser.add_argument("--seconds", type=float, default=30, help="for each target")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--most-seconds", type=float, default=5, help="of CPU time for one input")
    parser.add_argument("--most-mb", type=int, default=500, help="of memory for the process")
    parser.add_argument("--out", type=Path, default=Path(tempfile.gettempdir(), "quizgen-fuzz"))
    parser.add_argument("--again", type=Path, help="try one saved input, and show its traceback")
    options = parser.parse_args()
    if options.again and not options.target:
        parser.error("--again needs a target")
    with tempfile.TemporaryDirectory() as folder:
        if options.again:
            is_accepted = TARGETS[options.target].accepts(options.again.read_bytes(), Path(folder))
            print(ACCEPTED if is_accepted else REFUSED)
            return 0
        names = [options.target] if options.target else TARGETS
        return int(sum(fuzz(name, options, Path(folder)) for name in names) > 0)


if __name__ == "__main__":
    sys.exit(main())
