"""The teacher's pages. The secret link is swapped for a cookie, so that no page has its address."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus

from starlette.responses import Response

from quizgen.files.names import file_stem
from quizgen.printing.documents.class_report import report_document
from quizgen.web.answering import entry
from quizgen.web.answering.class_results import class_results, download
from quizgen.web.answering.sheet_view import problems_shown
from quizgen.web.handling.refusals import RefusalError, not_found
from quizgen.web.handling.visits import Handler, Visit, see_other, whole_number
from quizgen.web.site import is_same
from quizgen.web.storage import assignments, works
from quizgen.web.storage.assignments import Served

HOME = "/teacher"
_WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def sign_in(visit: Visit) -> Response:
    secret = visit.site.teacher_secret
    if not is_same(visit.request.path_params["secret"], secret):
        raise _not_the_teacher()
    visit.set_cookie("teacher", visit.site.signature("teacher", secret), HOME)
    return see_other(HOME)


def sign_out(visit: Visit) -> Response:
    visit.clear_cookie("teacher", HOME)
    return see_other("/")


def overview(visit: Visit) -> Response:
    served = served_to(visit)
    if len(served) == 1:
        return see_other(class_path(visit, served[0]))
    return visit.page("classes", classes=[(each, class_path(visit, each)) for each in served])


def for_one_class(handler: Callable[[Visit, Served], Response]) -> Handler:
    @wraps(handler)
    def checked(visit: Visit) -> Response:
        for served in served_to(visit):
            if served.id == visit.request.path_params["assignment"]:
                return handler(visit, served)
        raise not_found()

    return checked


@for_one_class
def show_class(visit: Visit, served: Served) -> Response:
    entries, results = class_results(visit.site.database, served)
    (report,) = report_document(served.rules.quiz.title, results.marked, results.missing).booklets
    return visit.page(
        "class",
        served=served,
        here=class_path(visit, served),
        has_others=len(visit.site.folders.served()) > 1,
        answered=[each for each in entries if each.work.attempts],
        waiting=[each.work for each in entries if not each.work.attempts],
        report=report.items,
    )


@for_one_class
def release(visit: Visit, served: Served) -> Response:
    assignments.set_released(visit.site.database, served.id, visit.text("solutions") == "show")
    return see_other(class_path(visit, served))


@for_one_class
def send_answers(visit: Visit, served: Served) -> Response:
    name = file_stem(served.rules.name.encode("ascii", "ignore").decode(), "online-answers")
    headers = {"content-disposition": f'attachment; filename="{name}.xlsx"'}
    return Response(download(visit.site.database, served), media_type=_WORKBOOK, headers=headers)


@for_one_class
def show_work(visit: Visit, served: Served) -> Response:
    work = work_in(visit, served)
    report = entry.marked(work, answers := entry.latest_answers(work))
    everything = entry.Standing(0, is_open=False, shows_solutions=True, report=report)
    return visit.page(
        "work",
        work=work,
        back=class_path(visit, served),
        report=report,
        attempts_left=entry.standing(work).attempts_left,
        problems=problems_shown(work, everything, answers, {}),
    )


@for_one_class
def allow_attempt(visit: Visit, served: Served) -> Response:
    work = work_in(visit, served)
    if visit.whole_number("extra") == work.extra_attempts:
        entry.allow_another(visit.site.database, work)
    return see_other(f"{class_path(visit, served)}/work/{work.id}")


def served_to(visit: Visit) -> list[Served]:
    site = visit.site
    if visit.grant:
        return assignments.listed(site.database, visit.grant.assignments)
    if not site.is_signed(visit.cookie("teacher"), "teacher", site.teacher_secret):
        raise _not_the_teacher()
    return assignments.listed(site.database, site.folders.served())


def work_in(visit: Visit, served: Served) -> works.Work:
    number = whole_number(visit.request.path_params["work"])
    if number and (work := works.numbered_work(visit.site.database, served.id, number)):
        return work
    raise not_found()


def class_path(visit: Visit, served: Served) -> str:
    return f"{visit.grant.home if visit.grant else HOME}/class/{served.id}"


def _not_the_teacher() -> RefusalError:
    advice = "Open the teacher's link, which was printed when the server started."
    return RefusalError(HTTPStatus.FORBIDDEN, "This page is for the teacher", advice)
