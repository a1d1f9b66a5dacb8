"""The benchmarks and the fuzzer run to the end, at their smallest size."""

import subprocess
import sys

import pytest

from tests.benchmarks import populations
from tests.docs.pages import ROOT
from tests.docs.studies import OF_FIXED_SIZE, SMALLEST, run_as_main


@pytest.mark.parametrize("module", SMALLEST)
def test_a_study_gives_its_results(module):
    command = [sys.executable, "-X", "utf8", "-m", module, *SMALLEST[module].split()]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    # Status 1 is a missed target, which means nothing at this size or on a busy machine.
    assert done.returncode in (0, 1), done.stderr
    assert "Traceback" not in done.stderr
    assert any(map(str.isdigit, done.stdout)), done.stderr


@pytest.mark.parametrize("module", OF_FIXED_SIZE)
def test_an_agreement_study_gives_its_table(module, monkeypatch, capsys):
    generated = populations.generated_sheets
    with monkeypatch.context() as patched:
        patched.setattr(populations, "generated_sheets", lambda d, _, seed: generated(d, 1, seed))
        run_as_main(module, [])
    assert "| realistic | Honest |" in capsys.readouterr().out
