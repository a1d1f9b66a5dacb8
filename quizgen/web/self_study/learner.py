"""One browser's practice: the session, kept in the database and away from served sheets."""

from functools import cache
from secrets import token_hex
from typing import TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from grader import mark
from question_bank.blocks import Block
from question_bank.errors import InputError
from question_bank.kinds import kind_summary
from question_bank.outcomes_taught import LearningOutcome
from question_bank.quiz import Quiz
from question_bank.quiz_file import built_in_quiz
from question_bank.sheet import Sheet
from quizgen.practice import session as practice
from quizgen.practice.problems import outcome_of
from quizgen.practice.progress import Progress
from quizgen.practice.session import Session
from quizgen.practice.tutor import Work
from quizgen.printing.documents.own_line import with_own_line
from quizgen.web.site import Site
from quizgen.web.storage import learners
from quizgen.web.storage.database import as_json
from quizgen.web.storage.fingerprints import problem_fingerprints

_MOST_REDRAWS = 10
_Shape = TypeVar("_Shape")


class _Lasting(Struct, frozen=True):
    progress: Progress


@cache
def _quiz() -> Quiz:
    return built_in_quiz(practice.PRACTICE_QUIZ)


@cache
def kinds_by_outcome() -> dict[LearningOutcome, dict[str, str]]:
    """Each kind's summary, by its name."""
    kinds: dict[LearningOutcome, dict[str, str]] = {outcome: {} for outcome in LearningOutcome}
    for question in {question.kind: question for question in _quiz().questions}.values():
        kinds[outcome_of(question)][question.kind] = kind_summary(question.kind)
    return kinds


def with_lines_drawn(finished: Work) -> tuple[Block, ...]:
    """The problem, with the least-squares line and the student's own on its plot."""
    pairs = zip(finished.problem.parts, finished.parts, strict=True)
    answers = {part.label: done.tries[-1].typed for part, done in pairs if done.tries}
    report = mark(Sheet.unissued(finished.problem), answers, finished.policy)
    return tuple(with_own_line(finished.problem, report))


class Learner:
    def __init__(self, site: Site, browser: str) -> None:
        self._site, self._id = site, site.signature("learner", browser)
        state, self._turn = learners.load(site.database, self._id) or ("", 0)
        # After an upgrade a round may no longer be readable, but its progress should be.
        self._session = _decoded(state, Session)
        lasting = self._session or _decoded(state, _Lasting)
        self.progress = lasting.progress if lasting else Progress()

    @property
    def has_round(self) -> bool:
        return self._session is not None

    def session(self) -> Session | None:
        """The round, moved on if its problem has since turned up on a served sheet."""
        if self._session and self._is_hidden(self._session):
            self.keep(self._session)
        return self._session

    def start(self, kind: str | None, outcome: str | None) -> None:
        new = practice.start(_quiz(), token_hex(16), self.progress, kind=kind, outcome=outcome)
        self.keep(replace(new, turn=self._turn + 1))

    def keep(self, session: Session) -> None:
        for _ in range(_MOST_REDRAWS):
            if not self._is_hidden(session):
                learners.save(self._site.database, self._id, as_json(session), session.turn)
                self._session = session
                return
            session = practice.next_problem(session)
        raise InputError("These problems are on a sheet that is being answered; try another topic.")

    def forget(self) -> None:
        learners.forget(self._site.database, self._id)

    def _is_hidden(self, session: Session) -> bool:
        return self._site.hides(problem_fingerprints(session.work.problem))


def _decoded(state: str, shape: type[_Shape]) -> _Shape | None:
    try:
        return msgspec.json.decode(state, type=shape)
    except msgspec.DecodeError:
        return None
