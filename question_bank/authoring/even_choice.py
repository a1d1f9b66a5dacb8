"""Choices in which the right option is no likelier than any other to be long or short."""

from collections.abc import Sequence
from typing import TypeAlias

from question_bank.authoring.brief import Brief
from question_bank.authoring.draft import Choice
from question_bank.keys import Wording
from question_bank.sheet import Option

# One option, in each of the ways that it can be put.
Phrasings: TypeAlias = tuple[Option, ...]

WRONG_OPTIONS = 3
_TRIES = 24


def right_option(*texts: str, because: str) -> Phrasings:
    """The first text serves as the model answer of a written part."""
    return tuple(Option(text, because) for text in texts)


def wrong_option(misconception: str, *texts: str, feedback: str) -> Phrasings:
    return tuple(Option(text, feedback, misconception) for text in texts)


def with_reasons(answer: str, *reasons: str) -> tuple[str, ...]:
    return tuple(f"{answer}, because {reason}." for reason in reasons)


def in_order(holds: bool, one: str, other: str) -> tuple[str, str]:
    """Two opposite words with the true one first, which is `one` if the condition holds."""
    return (one, other) if holds else (other, one)


def even_choice(
    brief: Brief,
    name: str,
    wording: Wording,
    right: Phrasings,
    wrong: Sequence[Phrasings],
    *,
    rubric: tuple[str, ...] = (),
    written_prompt: str = "",
) -> Choice:
    """The right option, the first wrong one and two more, with the right one's length at random."""
    rng, (first, *others) = brief.rng, wrong
    count = min(WRONG_OPTIONS, len(wrong))
    wanted_shorter = rng.randint(0, count)

    def miss(options: Sequence[Option]) -> int:
        length, *lengths = (len(option.text) for option in options)
        return abs(sum(other < length for other in lengths) - wanted_shorter)

    tried = []
    for _ in range(_TRIES):
        tried.append([rng.choice(each) for each in (right, first, *rng.sample(others, count - 1))])
        if not miss(tried[-1]):
            break
    chosen, *distractors = min(tried, key=miss)
    is_written = rubric and brief.question.written
    return Choice(
        name, wording, right[0] if is_written else chosen, distractors, rubric, written_prompt
    )
