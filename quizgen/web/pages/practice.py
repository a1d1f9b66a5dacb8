"""Practice, with no account: choosing a topic, and a round of problems."""

from starlette.responses import Response

from quizgen.practice import session as practice
from quizgen.practice.session import Session
from quizgen.practice.view import progress_view
from quizgen.web.handling.visits import Visit, see_other
from quizgen.web.self_study.learner import Learner, kinds_by_outcome, with_lines_drawn
from quizgen.web.views.board import split_off_board
from quizgen.web.views.boxes import box_for_practice

TOPICS, ROUND = "/practice", "/practice/round"
_STEPS = {"hint": practice.hint, "skip": practice.skip, "next": practice.next_problem}


def show_topics(visit: Visit) -> Response:
    learner = Learner(visit.site, visit.browser)
    return visit.page(
        "topics",
        progress=progress_view(learner.progress),
        has_round=learner.has_round,
        kinds=kinds_by_outcome(),
    )


def start(visit: Visit) -> Response:
    learner = Learner(visit.site, visit.browser)
    if "forget" in visit.fields:
        learner.forget()
        return see_other(TOPICS)
    learner.start(visit.text("kind") or None, visit.text("outcome") or None)
    return see_other(ROUND)


def show_round(visit: Visit) -> Response:
    session = Learner(visit.site, visit.browser).session()
    return _page(visit, session) if session else see_other(TOPICS)


def take_step(visit: Visit) -> Response:
    learner = Learner(visit.site, visit.browser)
    session = learner.session()
    if session is None or session.turn != visit.whole_number("turn"):
        return see_other(f"{ROUND}#now")
    action, typed = visit.text("action"), visit.text("answer")
    after = _STEPS[action](session) if action in _STEPS else practice.answer(session, typed)
    learner.keep(after)
    if action == "next":
        return see_other(ROUND)
    is_same_part = len(after.work.parts) == len(session.work.parts)
    if typed and is_same_part and (action == "hint" or after.work.notice):
        # Not stored anywhere, and still wanted in the box.
        return _page(visit, after, typed)
    return see_other(f"{ROUND}#now")


def _page(visit: Visit, session: Session, draft: str = "") -> Response:
    view = practice.view(session)
    blocks, part, box = view.problem.blocks, view.problem.current, None
    if part:
        blocks, board = split_off_board(blocks) if part.type == "line" else (blocks, None)
        last = part.tries[-1].typed if part.tries and not part.options else ""
        box = box_for_practice(part, draft or last, board)
    else:
        blocks = with_lines_drawn(session.work)
    return visit.page("round", view=view, blocks=blocks, box=box)
