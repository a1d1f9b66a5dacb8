"""Working through one problem, a part at a time, as a tutor would. Every function is pure.

    work = begin(problem)
    work = answer(work, "0.9")  # or hint(work), or skip(work)
    view.problem_view(work)     # what may be shown

This is all that is needed for a problem from elsewhere, such as a student's own homework.
"""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from grader import PartReport, Policy, Verdict, mark
from grader.hints import RULING_OUT, Hint, hints, option_to_rule_out
from question_bank.limits import MAX_ANSWER_LENGTH
from question_bank.sheet import ChoicePart, Part, Problem, Sheet
from question_bank.words import visible

TRIES = 3
TRIES_AT_A_CHOICE = 2


class Ending(StrEnum):
    ALONE = "alone"  # right first time, with no hint
    HELPED = "helped"  # right after a hint or another try
    SHOWN = "shown"  # skipped, out of tries, or hinted to the end
    COMPARED = "compared"  # written, for the student to check against the model answer


class Try(Struct, frozen=True):
    typed: str
    verdict: Verdict
    comment: str  # never gives the answer, nor repeats the verdict
    mistake: str | None
    score: float


class PartWork(Struct, frozen=True, omit_defaults=True):
    tries: tuple[Try, ...] = ()
    hints: tuple[Hint, ...] = ()
    crossed_out: tuple[str, ...] = ()  # options that were tried or ruled out
    correction: str = ""  # of the last try; it holds the answer
    ending: Ending | None = None


class Work(Struct, frozen=True):
    problem: Problem
    policy: Policy
    parts: tuple[PartWork, ...]  # those that have ended, then the current one
    notice: str = ""  # why the last answer did not count as a try

    @property
    def is_finished(self) -> bool:
        return self.parts[-1].ending is not None

    @property
    def part(self) -> Part:
        """The part being asked or, once the problem is finished, its last."""
        return self.problem.parts[len(self.parts) - 1]


def begin(problem: Problem, policy: Policy | None = None) -> Work:
    return Work(problem, policy or Policy(), (PartWork(),))


def answer(work: Work, typed: str) -> Work:
    """Mark an answer to the current part. A blank, unreadable or repeated one costs no try."""
    if work.is_finished:
        return work
    if len(typed) > MAX_ANSWER_LENGTH:
        notice = f"That is too long to be an answer: the limit is {MAX_ANSWER_LENGTH:,} characters."
        return replace(work, notice=notice)
    typed = visible(typed).strip()
    part, so_far, report = work.part, work.parts[-1], _marked(work, typed)
    finding, verdict = report.finding, report.verdict
    if notice := _why_not_a_try(report, so_far):
        return replace(work, notice=notice)
    this_try = Try(typed, verdict, finding.beyond_verdict, finding.mistake, report.score)
    is_wrong_option = isinstance(part, ChoicePart) and not verdict.is_right
    now = replace(
        so_far,
        tries=(*so_far.tries, this_try),
        crossed_out=so_far.crossed_out + (finding.read_as if is_wrong_option else ()),
        correction=finding.correction,
    )
    ending = None
    if verdict.is_right:
        ending = Ending.HELPED if so_far.tries or so_far.hints else Ending.ALONE
    elif verdict is Verdict.UNMARKED:
        ending = Ending.COMPARED
    elif not tries_left(part, now):
        ending = Ending.SHOWN
    return _with_current(work, replace(now, ending=ending))


def hint(work: Work) -> Work:
    """One more step of help. The last step is the answer, which ends the part."""
    if work.is_finished:
        return work
    part, so_far = work.part, work.parts[-1]
    step, *later = hints_left(work)
    if not later:
        return skip(work)
    now = replace(so_far, hints=(*so_far.hints, step))
    if isinstance(part, ChoicePart) and step.title == RULING_OUT:
        letter = option_to_rule_out(part, so_far.crossed_out)
        now = replace(now, crossed_out=(*so_far.crossed_out, letter)) if letter else now
    return _with_current(work, now)


def skip(work: Work) -> Work:
    """Give up the current part. Its answer is shown, since the next part may need it."""
    if work.is_finished:
        return work
    return _with_current(work, replace(work.parts[-1], ending=Ending.SHOWN))


def hints_left(work: Work) -> list[Hint]:
    so_far = work.parts[-1]
    given = {step.title for step in so_far.hints}
    steps = hints(work.problem, work.part, so_far.crossed_out)
    return [step for step in steps if step.title not in given]


def tries_left(part: Part, so_far: PartWork) -> int:
    if not isinstance(part, ChoicePart):
        return TRIES - len(so_far.tries)
    # Picking the only option left would show nothing.
    open_options = len(part.options) - len(so_far.crossed_out)
    return min(TRIES_AT_A_CHOICE - len(so_far.tries), open_options - 1)


def _marked(work: Work, typed: str) -> PartReport:
    """A student who was shown an answer may go on from it, or from their own. Either is fair."""
    earlier = list(zip(work.problem.parts, work.parts[:-1], strict=False))
    own = {part.label: done.tries[-1].typed for part, done in earlier if done.tries}
    shown = {part.label: part.key for part, done in earlier if done.ending is Ending.SHOWN}
    sheet, label = Sheet.unissued(work.problem), work.part.label
    reports = (
        mark(sheet, answers | {label: typed}, work.policy).parts[label]
        for answers in ([own | shown, own] if shown else [own])
    )
    return min(reports, key=lambda report: (report.verdict.rank, report.mistake is None))


def _why_not_a_try(report: PartReport, so_far: PartWork) -> str:
    if report.verdict is Verdict.BLANK:
        return "Type an answer, or ask for a hint."
    if report.verdict is Verdict.UNREADABLE:
        return report.finding.comment
    if crossed := set(report.finding.read_as) & set(so_far.crossed_out):
        return f"{crossed.pop()} is already ruled out."
    if any(report.typed == earlier.typed for earlier in so_far.tries):
        return "You have tried that already."
    return ""


def _with_current(work: Work, now: PartWork) -> Work:
    parts = (*work.parts[:-1], now)
    if now.ending and len(parts) < len(work.problem.parts):
        parts += (PartWork(),)
    return replace(work, parts=parts, notice="")
