"""From a code to a sheet, and handing in its answers."""

from collections.abc import Mapping
from http import HTTPStatus

from starlette.responses import Response

from question_bank.codes import LENGTH, is_valid_code, tidy_code
from question_bank.errors import InputError
from quizgen.addresses import sheet_path
from quizgen.web.answering import entry, shared_sheets
from quizgen.web.answering.sheet_view import problems_shown
from quizgen.web.handling.guessing import Guesser
from quizgen.web.handling.visits import Visit, see_other
from quizgen.web.storage.assignments import SharedSheet, find_sheet
from quizgen.web.storage.works import Work, find_work
from quizgen.web.views.rendering import is_framed

_MISTYPED = f"That code is not quite right. It has {LENGTH} characters: check each one."
_UNKNOWN = "No sheet here has that code. Check it, or ask your teacher if this is the right site."


def enter_code(visit: Visit) -> Response:
    code = tidy_code(visit.text("code"))
    if not is_valid_code(code):
        return _ask_again(visit, visit.text("code"), _MISTYPED, HTTPStatus.BAD_REQUEST)
    return see_other(sheet_path(code))


def show_or_take(visit: Visit) -> Response:
    typed = visit.request.path_params["code"]
    # The check character is no secret, so a slip of the finger is not counted as a guess.
    if not is_valid_code(code := tidy_code(typed)):
        return _ask_again(visit, typed, _MISTYPED, HTTPStatus.NOT_FOUND)
    is_post = visit.request.method == "POST"
    match _look_up(visit, code):
        case Work() as work:
            return hand_in(visit, work) if is_post else work_page(visit, work)
        case SharedSheet() as shared:
            return _begin(visit, shared) if is_post else _who_page(visit, shared)
    return _ask_again(visit, code, _UNKNOWN, HTTPStatus.NOT_FOUND)


def leave(visit: Visit) -> Response:
    visit.clear_cookie("sitting")
    return see_other("/")


def work_page(visit: Visit, work: Work, refused: entry.NotHandedInError | None = None) -> Response:
    standing = entry.standing(work)
    is_sent_back = refused and standing.is_open
    typed = _answers(visit, work) if is_sent_back else entry.latest_answers(work)
    unreadable = refused.unreadable if refused else {}
    quiz = work.assignment.rules.quiz
    return visit.page(
        "sheet",
        HTTPStatus.BAD_REQUEST if refused else HTTPStatus.OK,
        title=quiz.title,
        name=work.student.display_name,
        sheet_code=work.sheet.code,
        code=work.code,
        here=_address_of(visit, work),
        attempts_made=len(work.attempts),
        instructions=quiz.instructions,
        repeats=work.assignment.rules.repeats,
        is_open=standing.is_open,
        attempts_left=standing.attempts_left,
        shows_solutions=standing.shows_solutions,
        total=standing.report and (standing.report.score, standing.report.out_of),
        problems=problems_shown(work, standing, typed, unreadable),
        error=str(refused or ""),
        may_insist=bool(unreadable),
    )


def _look_up(visit: Visit, code: str) -> Work | SharedSheet | None:
    site = visit.site
    guesser = Guesser(site, visit.browser, visit.address)
    has_opened = site.is_signed(visit.cookie("opened"), "opened", visit.browser, code)
    if not (has_opened or visit.has_waited):
        guesser.take_turn()
    served = site.folders.served()
    found = find_work(site.database, served, code) or find_sheet(site.database, served, code)
    if not found:
        guesser.missed()
    elif not has_opened:
        visit.set_cookie("opened", site.signature("opened", visit.browser, code), sheet_path(code))
    return found


def _ask_again(visit: Visit, typed: str, error: str, status: HTTPStatus) -> Response:
    return visit.page("home", status, has_sheets=True, typed=typed[: 3 * LENGTH], error=error)


def _answers(visit: Visit, work: Work) -> Mapping[str, str]:
    return {part.label: visit.text(part.label).replace("\t", " ") for part in work.sheet.parts}


def hand_in(visit: Visit, work: Work) -> Response:
    number, insists = visit.whole_number("attempt"), "insist" in visit.fields
    try:
        entry.hand_in(visit.site.database, work, number, _answers(visit, work), insists)
    except entry.NotHandedInError as refused:
        return work_page(visit, work, refused)
    return see_other(_address_of(visit, work))


def _address_of(visit: Visit, work: Work) -> str:
    path: str = visit.request.scope["path"]
    return path if is_framed(path) else sheet_path(work.code)


def _who_page(visit: Visit, shared: SharedSheet, error: str = "") -> Response:
    visit.sitting()  # begun now, so that both halves of a double click belong to it
    return visit.page(
        "who",
        HTTPStatus.BAD_REQUEST if error else HTTPStatus.OK,
        title=shared.assignment.rules.quiz.title,
        code=shared.sheet.code,
        typed=visit.fields,
        error=error,
    )


def _begin(visit: Visit, shared: SharedSheet) -> Response:
    try:
        student = shared_sheets.read_student(visit.text("name"), visit.text("id"))
        code = shared_sheets.begin(visit.site.database, shared, student, visit.sitting())
    except InputError as error:
        return _who_page(visit, shared, str(error))
    return see_other(sheet_path(code))
