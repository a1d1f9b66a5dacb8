"""An activity's settings and marking policy, to and from the teacher's form."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from grader.reading import Unreadable, read_number
from question_bank.errors import InputError, quoted
from question_bank.limits import MAX_MARKS
from question_bank.policy import Policy
from quizgen.web.lti.courses.catalogue import Choice, part_marks, read_choice
from quizgen.web.storage.assignments import Rules

# The form has shares as percentages.
SHARES = {
    "follow_through": "Right method, after an earlier slip (% of the marks)",
    "imprecise": "Rounded too coarsely (% of the marks)",
    "relative_tolerance": "Tolerance (% of the answer; empty for the usual rule)",
}


def as_form(rules: Rules) -> dict[str, str]:
    online = msgspec.structs.asdict(rules.quiz.online)
    shares = {name: getattr(rules.policy, name) for name in SHARES}
    marks = part_marks(replace(rules.quiz, marking=rules.policy))
    return (
        Choice(repeats=rules.repeats, **online).as_parameters()
        | {name: "" if share is None else f"{100 * share:g}" for name, share in shares.items()}
        | {f"marks_{label}": f"{worth:g}" for label, worth in marks.items()}
    )


def changed(rules: Rules, form: Mapping[str, str]) -> Rules:
    choice = read_choice(form)
    marks = {
        label: _number(form.get(f"marks_{label}", ""), f"The marks for {label}", MAX_MARKS)
        for label in part_marks(rules.quiz)
    }
    if not any(marks.values()):
        raise InputError("At least one part must carry marks, or there is no score to send.")
    shares = {name: _share(name, form.get(name, "")) for name in SHARES}
    policy = replace(rules.policy, marks=marks, void=(), **shares)
    return replace(choice.applied_to(rules), policy=policy)


def _share(name: str, typed: str) -> Any:
    if not typed:
        return getattr(Policy(), name)
    return _number(typed.removesuffix("%"), SHARES[name].partition(" (")[0], 100) / 100


def _number(typed: str, what: str, most: int) -> float:
    try:
        fitting = [value for value in read_number(typed) if 0 <= value <= most]
    except Unreadable:
        fitting = []
    if len(fitting) != 1:
        raise InputError(f"{what}: {quoted(typed)} is not a plain number from 0 to {most:,}.")
    return float(fitting[0])
