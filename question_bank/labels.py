"""Parts across a class's sheets. A follow-up sheet has only some, each under its first label."""

from collections.abc import Iterable, Sequence
from string import ascii_lowercase

from question_bank.errors import InputError, did_you_mean, quoted
from question_bank.policy import Policy
from question_bank.sheet import Part, Problem, Sheet


def question_number(problem: Problem) -> int:
    """The problem's place in the quiz, which need not be its place on the sheet."""
    return int(problem.parts[0].label.rstrip(ascii_lowercase))


def in_quiz_order(label: str) -> tuple[int, str]:
    """A key for sorting, which puts 2a before 10a."""
    return len(label), label


def parts_by_label(sheets: Iterable[Sheet]) -> dict[str, list[Part]]:
    """Each sheet's version of each part, in the order of the quiz."""
    parts: dict[str, list[Part]] = {}
    for sheet in sheets:
        for part in sheet.parts:
            parts.setdefault(part.label, []).append(part)
    return {label: parts[label] for label in sorted(parts, key=in_quiz_order)}


def every_part(sheets: Iterable[Sheet]) -> list[Part]:
    """One part for each label that any of the sheets has."""
    return [versions[0] for versions in parts_by_label(sheets).values()]


def check_labels(policy: Policy, sheets: Sequence[Sheet], source: str) -> None:
    """Refuses a policy that changes or voids a part that no sheet has."""
    for label in (*policy.marks, *policy.void):
        if label not in (labels := parts_by_label(sheets)):
            offer = did_you_mean(label, labels)
            raise InputError(f"{source}: there is no part {quoted(label)}.{offer}")
