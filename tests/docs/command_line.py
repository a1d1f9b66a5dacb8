"""The commands and options that quizgen has."""

import typer

from quizgen import cli


def _named(command, name):
    yield name, command
    for word, child in getattr(command, "commands", {}).items():
        yield from _named(child, f"{name} {word}")


COMMANDS = dict(_named(typer.main.get_command(cli.app), "quizgen"))
SUBCOMMANDS = {word for name in COMMANDS for word in name.split()[1:]}


def options_of(name):
    spellings = (word for each in COMMANDS[name].params for word in each.opts + each.secondary_opts)
    return {"--help", *(word for word in spellings if word.startswith("--"))}


def command_name(words):
    """The longest command that the words start with."""
    return max((name for name in COMMANDS if name.split() == words[: len(name.split())]), key=len)
