from random import Random

import pytest

from question_bank.errors import InputError
from tests.fuzz.targets import TARGETS, Target


@pytest.mark.parametrize("name", TARGETS)
def test_a_short_run_meets_no_fault(name, tmp_path):
    target = TARGETS[name]
    inputs = (target.make(Random(f"test {number}")) for number in range(30))
    accepted = [content for content in inputs if target.accepts(content, tmp_path)]
    assert len(accepted) >= 3, "the inputs are too damaged to reach far"


def make_nothing(rng):
    return b""


def misbehave(content, folder):
    held = b"x" * (300 * 2**20 if content == b"swell" else 0)
    while content == b"spin" or held:
        pass
    if content:
        raise InputError("No.") if content == b"refuse" else KeyError(content)


@pytest.mark.parametrize(
    ("content", "most_seconds", "outcome"),
    [
        (b"refuse", 60, "refused"),
        (b"crash", 60, "KeyError at tests"),
        (b"spin", 0.2, "over 0.2 s"),
        (b"swell", 60, "over 250 MB"),
    ],
)
def test_the_worker_names_each_outcome_and_carries_on(tmp_path, content, most_seconds, outcome):
    pytest.importorskip("psutil")
    from tests.fuzz.worker import Worker

    worker = Worker(Target(make_nothing, misbehave), tmp_path, most_seconds, 250)
    try:
        assert worker.outcome(content).startswith(outcome)
        assert worker.outcome(b"") == "accepted"
    finally:
        worker.stop()
