"""The rules of answer entry: who may hand in, what costs an attempt, and what is shown when."""

from collections.abc import Mapping
from dataclasses import dataclass

from sqlalchemy.exc import IntegrityError

from grader import Report, Verdict
from question_bank.errors import InputError
from question_bank.limits import MAX_ANSWER_LENGTH
from quizgen.web.answering.marking import remembered_mark
from quizgen.web.storage import outbox
from quizgen.web.storage.database import Database
from quizgen.web.storage.works import Work, add_attempt, allow_attempts, find_work


class NotHandedInError(InputError):
    def __init__(self, reason: str, unreadable: Mapping[str, str] | None = None) -> None:
        super().__init__(reason)
        self.unreadable = unreadable or {}  # what to type instead, by label


@dataclass(frozen=True, slots=True)
class Standing:
    attempts_left: int
    is_open: bool
    shows_solutions: bool
    report: Report | None  # on the latest attempt, if the student may see it


def standing(work: Work) -> Standing:
    assignment, online = work.assignment, work.assignment.rules.quiz.online
    left = max(online.attempts + work.extra_attempts - len(work.attempts), 0)
    report = marked(work, latest_answers(work)) if work.attempts else None
    is_perfect = online.feedback and report is not None and 0 < report.out_of <= report.score
    is_finished = not left or is_perfect
    # Anyone can finish a shared sheet under a made-up name, so its solutions wait for release.
    is_earned = online.solutions == "after-last-attempt" and work.sheet.student is not None
    shows_solutions = assignment.is_released or (is_earned and is_finished)
    return Standing(
        attempts_left=left,
        is_open=not (is_finished or assignment.is_released),
        shows_solutions=shows_solutions,
        report=report if online.feedback or shows_solutions else None,
    )


def latest_answers(work: Work) -> Mapping[str, str]:
    return work.attempts[-1].answers if work.attempts else {}


def marked(work: Work, answers: Mapping[str, str]) -> Report:
    return remembered_mark(work.sheet, answers, work.assignment.rules.policy)


def hand_in(
    database: Database, work: Work, number: int | None, answers: Mapping[str, str], insists: bool
) -> None:
    """Store an attempt, given the number that its form showed. It is on disk when this returns."""
    if work.attempts and answers == latest_answers(work):
        return
    _refuse_out_of_turn(work, number)
    _refuse_unreadable(work, answers, insists)
    try:
        with database.writing() as connection:
            add_attempt(connection, work, answers)
            outbox.score_changed(connection, work.id)
    except IntegrityError:
        current = find_work(database, [work.assignment.id], work.code)
        if current is None or current.attempts == work.attempts:
            raise
        hand_in(database, current, number, answers, insists)


def allow_another(database: Database, work: Work) -> None:
    """One more than is left, even if the quiz now allows fewer than have been made."""
    beyond = len(work.attempts) - work.assignment.rules.quiz.online.attempts
    allow_attempts(database, work, max(work.extra_attempts, beyond) + 1)


def _refuse_out_of_turn(work: Work, number: int | None) -> None:
    if work.assignment.is_released:
        raise NotHandedInError("The solutions are out, so this sheet takes no more answers.")
    if not standing(work).is_open:
        raise NotHandedInError("This sheet is finished, and takes no more answers.")
    if number != len(work.attempts) + 1:
        raise NotHandedInError(
            "That page was out of date, as other answers have been handed in since. "
            "Check these, and hand them in again to use another attempt."
        )


def _refuse_unreadable(work: Work, answers: Mapping[str, str], insists: bool) -> None:
    if label := next((k for k, text in answers.items() if len(text) > MAX_ANSWER_LENGTH), None):
        raise NotHandedInError(f"The answer to {label} is over {MAX_ANSWER_LENGTH:,} characters.")
    parts = marked(work, answers).parts.values()
    if all(part.verdict is Verdict.BLANK for part in parts):
        raise NotHandedInError("There are no answers in the boxes yet.")
    unreadable = {p.label: p.finding.comment for p in parts if p.verdict is Verdict.UNREADABLE}
    if unreadable and not insists:
        raise NotHandedInError(
            f"{', '.join(unreadable)} could not be read. This has not cost you an attempt.",
            unreadable,
        )
