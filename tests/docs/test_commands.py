"""Every command in the manual runs, in its page's order, and prints what the page shows."""

import pytest

from tests.docs.command_line import SUBCOMMANDS
from tests.docs.elsewhere import NOT_RUN, RUN_ELSEWHERE
from tests.docs.pages import PAGES, Command, commands, text_of
from tests.docs.reader import MissingError, is_listed

COMMANDS_ON = {page: list(commands(text_of(page), SUBCOMMANDS)) for page in PAGES}
STEPS = {step for found in COMMANDS_ON.values() for each in found for step in each.steps}


@pytest.mark.parametrize("page", [page for page in PAGES if COMMANDS_ON[page]])
def test_a_page_can_be_followed(reader, page):
    lacking = set()
    for command in COMMANDS_ON[page]:
        try:
            reader.follow(command)
        except MissingError as missing:
            lacking.add(str(missing))
    if lacking:
        pytest.skip(f"The other commands ran, but some need {' and '.join(sorted(lacking))}.")


@pytest.mark.parametrize("pattern", [*RUN_ELSEWHERE, *NOT_RUN])
def test_each_exception_is_still_needed(pattern):
    assert any(is_listed(step, [pattern]) for step in STEPS)


@pytest.mark.parametrize(
    ("runner", "files"),
    [(".ci/run", [".ci/run"]), ("tests/install", ["README.md", "docs/install.md"])],
)
def test_what_is_left_to_another_runner_is_in_the_files_that_it_runs(runner, files):
    left = [pattern for pattern, named in RUN_ELSEWHERE.items() if named == runner]
    run = "".join(map(text_of, files))
    assert [step for step in STEPS if is_listed(step, left) and step not in run] == []


@pytest.mark.parametrize(
    ("markdown", "found"),
    [
        ("```console\n$ a \\\n  b\nout\n$ c\n```", [Command("a b", "out"), Command("c")]),
        ("1. Go:\n\n   ```sh\n   a &&\n     b\n   ```", [Command("a && b")]),
        ("```fish\na\n```", [Command("a")]),
        ("```\nquizgen list\n```", [Command("quizgen list")]),
        ("| a |\n| - |\n| `tar -x` |", [Command("tar -x", is_inline=True)]),
        ("Run `quizgen\nlist`.", [Command("quizgen list", is_inline=True)]),
        ("`grade --policy`, `quizgen.db` and `b = -1`\n\n```\n1a = 0.9\n```", []),
    ],
)
def test_commands_are_found_wherever_they_stand(markdown, found):
    assert list(commands(markdown, SUBCOMMANDS)) == found


@pytest.mark.parametrize(
    "command",
    [
        pytest.param(Command("make sheets"), id="unknown program"),
        pytest.param(Command("quizgen grade nowhere"), id="refused"),
        pytest.param(Command("quizgen marks", is_inline=True), id="no such command"),
        pytest.param(Command("quizgen list --all", is_inline=True), id="no such option"),
        pytest.param(Command("python -m tests.benchmarks.fairness --all"), id="a study's option"),
        pytest.param(Command("quizgen check --x 1,2,3 --y 2,4,6 slope=2", "… 0 of 1"), id="output"),
    ],
)
def test_an_untrue_page_fails(reader, command):
    with pytest.raises((AssertionError, SystemExit)):
        reader.follow(command)
