"""Files to import into a learning platform.

Each platform is one package here, with `export(assignment, policy) -> Export`.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

if TYPE_CHECKING:
    from question_bank.policy import Policy
    from quizgen.assignment import Assignment

Platform: TypeAlias = Literal["moodle", "canvas", "qti21", "gradescope"]


class Export(NamedTuple):
    suffix: str  # ".xml"
    files: tuple[bytes, ...]  # several, if one would be too large to upload
    notes: tuple[str, ...]  # what to do next, and whatever the platform cannot express


def export(assignment: "Assignment", policy: "Policy", to: Platform) -> Export:
    from msgspec.structs import replace

    from question_bank.keys import uses_mse
    from quizgen.exports.variants import labels_of

    notes = []
    printed = assignment.quiz.marking.mse_divisor or "n"
    # These show the sheet's own question, so its key and working must go with that.
    if to != "gradescope" and policy.mse_divisor not in (None, printed):
        if labels := labels_of(assignment.sheets, uses_mse):
            notes.append(
                f"{labels}: the platform divides by {printed}, as the question says, and not by "
                f"your policy's {policy.mse_divisor}. quizgen grade keeps to the policy."
            )
        policy = replace(policy, mse_divisor=None)
    made: Export = import_module(f"{__name__}.{to}").export(assignment, policy)
    return made._replace(notes=(*made.notes, *notes))
