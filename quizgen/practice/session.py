"""A round of practice, with no I/O. Every function takes a session and gives back a new one.

    from question_bank.quiz_file import built_in_quiz
    from quizgen.practice import session as practice

    state = practice.start(built_in_quiz(practice.PRACTICE_QUIZ), seed)  # kind= or outcome= narrows
    shown = practice.view(state)            # only what is due: see view.py
    shown.problem.current                   # the part to answer; None when the problem is finished
    state = practice.answer(state, "0.9")   # or practice.hint(state), or practice.skip(state)
    state = practice.next_problem(state)    # at any time

    saved = msgspec.json.encode(state)
    state = msgspec.json.decode(saved, type=practice.Session)
    another = practice.start(other_quiz, new_seed, state.progress)

A session holds the keys, and its seed gives them away, so only a view may reach the student.
`turn` goes up with every change: put it in a form, and ignore a form whose turn has passed, so that
a double click does not answer the next part. For one problem that was not drawn here, see tutor.py.
"""

from msgspec import Struct
from msgspec.structs import replace

from question_bank.difficulty import Level
from question_bank.drawing import seeded
from question_bank.quiz import Quiz
from quizgen.practice import tutor
from quizgen.practice.choosing import choose
from quizgen.practice.problems import fresh_problem, narrowed
from quizgen.practice.progress import Progress, after_setting, after_step
from quizgen.practice.tutor import Work
from quizgen.practice.view import View, problem_view, progress_view

PRACTICE_QUIZ = "review"


class Plan(Struct, frozen=True):
    """What stays the same for a whole round."""

    quiz: Quiz
    seed: str
    level: Level | None  # None moves with the student
    is_repeatable: bool  # earlier rounds have no say in which problems are set


class Session(Struct, frozen=True, kw_only=True):
    plan: Plan
    progress: Progress  # over all rounds
    this_round: Progress
    work: Work
    level: Level
    reason: str
    is_return: bool  # whether this problem goes back to a kind that gave trouble
    turn: int = 0


def start(
    quiz: Quiz,
    seed: str,
    progress: Progress | None = None,
    *,
    kind: str | None = None,
    outcome: str | None = None,
    level: Level | None = None,
    is_repeatable: bool = False,
) -> Session:
    """A session at its first problem. An unknown kind or outcome raises InputError."""
    plan = Plan(narrowed(quiz, kind, outcome), seed, level, is_repeatable)
    return _at_new_problem(plan, progress or Progress(), Progress(), last=None)


def next_problem(session: Session) -> Session:
    """Go on to a new problem. Parts that were not reached count for nothing."""
    new = _at_new_problem(session.plan, session.progress, session.this_round, session)
    return replace(new, turn=session.turn + 1)


def answer(session: Session, typed: str) -> Session:
    return _with_work(session, tutor.answer(session.work, typed))


def hint(session: Session) -> Session:
    return _with_work(session, tutor.hint(session.work))


def skip(session: Session) -> Session:
    """Show the current part's answer, and go on to the next part."""
    return _with_work(session, tutor.skip(session.work))


def view(session: Session) -> View:
    return View(
        title=session.plan.quiz.title,
        turn=session.turn,
        number=session.this_round.problems,
        level=session.level,
        reason=session.reason,
        problem=problem_view(session.work),
        progress=progress_view(session.progress),
    )


def _with_work(session: Session, work: Work) -> Session:
    return replace(
        session,
        work=work,
        progress=after_step(session.progress, session.work, work, session.level),
        this_round=after_step(session.this_round, session.work, work, session.level),
        turn=session.turn + 1,
    )


def _at_new_problem(
    plan: Plan, progress: Progress, this_round: Progress, last: Session | None
) -> Session:
    known = this_round if plan.is_repeatable else progress
    number, marking = this_round.problems + 1, plan.quiz.marking
    question, reason, is_return = choose(
        plan.quiz.questions,
        known,
        not (last and last.is_return),
        seeded(plan.seed, number, "choice"),
    )
    problem, level = fresh_problem(
        question,
        plan.level or known.skill(question.kind).level or question.level,
        f"{plan.seed} {number}",
        number,
        marking.mse_divisor or "n",
        last.work.problem.title if last else "",
    )
    # A quiz's marks and void parts go by its printed labels, which practice does not keep.
    work = tutor.begin(problem, replace(marking, marks={}, void=()))
    return Session(
        plan=plan,
        progress=after_setting(progress, question.kind),
        this_round=after_setting(this_round, question.kind),
        work=work,
        level=level,
        reason=reason,
        is_return=is_return,
    )
