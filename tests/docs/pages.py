"""Finding the commands on a page of the manual."""

import re
from dataclasses import dataclass
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = ["README.md", *sorted(p.relative_to(ROOT).as_posix() for p in ROOT.glob("docs/**/*.md"))]

# A block in any other language is searched for commands, so that a new one cannot go unnoticed.
NOT_COMMANDS = {"csv", "json", "jsonc", "mermaid", "nginx", "python", "toml"}
PROGRAMS = re.compile(
    r"(\w+=\S+ )*(\S*[/\\])?"
    r"(quizgen|python3?|py|pipx?|uvx?|pytest|ruff|mypy|lint-imports|git|curl|sqlite3|pg_\w+)"
    r"(\.exe)?( |$)|\.ci/run$"
)
ANY_PROGRAM_WITH_AN_OPTION = re.compile(r"([a-z][\w.-]*) (\S+ )*--?[a-z]")
CONTINUED = re.compile(r"(?<=&&)\n\s*| [\\`^]\n\s*")


@dataclass(frozen=True)
class Command:
    text: str
    shown: str = ""  # the output that the page gives
    is_inline: bool = False

    @property
    def steps(self):
        return [step.strip() for step in self.text.partition(" # ")[0].split(" && ")]


def text_of(page):
    return (ROOT / page).read_text("utf-8")


def tokens(markdown):
    for token in MarkdownIt().enable("table").parse(markdown):
        yield from token.children or [token]


def blocks(page, language):
    return [t.content for t in tokens(text_of(page)) if t.type == "fence" and t.info == language]


def commands(markdown, subcommands):
    """In the page's order. Words that start with one of quizgen's subcommands only mention it."""
    for token in tokens(markdown):
        if token.type == "code_inline" and _is_command(token.content, subcommands):
            yield Command(token.content, is_inline=True)
        elif token.type in ("fence", "code_block") and token.info not in NOT_COMMANDS:
            yield from _in_block(CONTINUED.sub(" ", token.content), token.info)


def _is_command(code, subcommands):
    if PROGRAMS.match(code):
        return " " in code or code in ("quizgen", ".ci/run")
    other = ANY_PROGRAM_WITH_AN_OPTION.match(code)
    return bool(other) and other[1] not in subcommands


def _in_block(block, language):
    lines = [line.strip() for line in block.splitlines() if line.strip()]
    if block.startswith("$ "):
        for entry in re.split(r"^\$ ", block, flags=re.M)[1:]:
            text, _, shown = entry.partition("\n")
            yield Command(text, shown.strip())
    elif language not in ("", "text") or any(map(PROGRAMS.match, lines)):
        yield from (Command(line) for line in lines if not line.startswith("#"))


def agrees(shown, printed):
    """Whether a page shows what was printed, however it is wrapped. `…` stands for anything."""
    pieces = (re.escape(_plain(piece)) for piece in shown.split("…"))
    return bool(re.fullmatch(".*".join(pieces), _plain(printed)))


def _plain(text):
    return " ".join(text.replace("\\", "/").split())
