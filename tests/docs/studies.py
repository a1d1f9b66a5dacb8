"""The manual's `python -m tests.…` commands, which take minutes at the size that it gives."""

import argparse
import runpy
import sys
from contextlib import suppress
from unittest.mock import patch

from tests.docs.pages import ROOT

# test_studies.py runs each with these arguments.
SMALLEST = {
    "tests.benchmarks.fairness": "--sheets 1",
    "tests.benchmarks.load": "--students 4",
    "tests.benchmarks.speed": "--group targets --runs 1 --usual --only=--help",
    "tests.fuzz": "--seconds 0",
}
# These take no arguments, so it runs them on one sheet.
OF_FIXED_SIZE = ("tests.benchmarks.moodle_agreement", "tests.benchmarks.package_agreement")
# With the reason.
ONLY_PARSED = {
    "tests.benchmarks.lti_load": "At any size, it waits a minute for a killed worker's scores",
    "tests.install": "It needs a package index; .ci/run runs it",
}


class _ParsedError(Exception):
    pass


def _file_of(module):
    path = ROOT.joinpath(*module.split("."))
    return path / "__main__.py" if path.is_dir() else path.with_suffix(".py")


def run_as_main(module, arguments):
    with patch.object(sys, "argv", [module, *arguments]):
        runpy.run_path(str(_file_of(module)), run_name="__main__")


def parse_arguments(module, arguments):
    """Run the module as far as its own parser, which exits if it refuses them."""
    assert module in (*SMALLEST, *OF_FIXED_SIZE, *ONLY_PARSED), f"Add {module} to {__file__}."
    if "parse_args(" not in _file_of(module).read_text("utf-8"):
        assert not arguments, f"{module} takes no arguments."
        return
    parse = argparse.ArgumentParser.parse_args

    def parse_and_stop(parser, *given):
        parse(parser, *given)
        raise _ParsedError

    with (
        patch.object(argparse.ArgumentParser, "parse_args", parse_and_stop),
        suppress(_ParsedError),
    ):
        run_as_main(module, arguments)
