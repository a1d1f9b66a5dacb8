"""Everything that is built in, by name."""

from dataclasses import dataclass

from question_bank import content
from question_bank.formulas.compiled import MISTAKES
from question_bank.kinds import kind_names, kind_summary
from question_bank.words import capitalised


@dataclass(frozen=True)
class Entry:
    name: str
    summary: str


def catalogue() -> dict[str, list[Entry]]:
    return {
        "quizzes": _entries("quizzes", "summary"),
        "kinds": [Entry(name, kind_summary(name)) for name in kind_names()],
        "scenarios": _entries("scenarios", "title"),
        "data_sets": _entries("data", "title"),
        "mistakes": [Entry(m.id, capitalised(m.action)) for m in MISTAKES.values()],
    }


def _entries(folder: str, key: str) -> list[Entry]:
    return [Entry(name, content.read(folder, name)[key]) for name in content.names_in(folder)]
