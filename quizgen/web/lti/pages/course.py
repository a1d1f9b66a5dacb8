"""The teacher's pages in a course: answer entry's own, with the gradebook and settings added."""

from http import HTTPStatus

from starlette.responses import Response

from question_bank.errors import InputError
from quizgen.web.answering.class_results import own_result
from quizgen.web.handling.visits import Grant, Handler, Visit, see_other
from quizgen.web.lti.courses import activities, settings
from quizgen.web.lti.pages.frames import framed, ticket_of
from quizgen.web.lti.protocol import addresses
from quizgen.web.lti.protocol.tickets import CourseTicket
from quizgen.web.pages import teacher
from quizgen.web.pages.teacher import class_path, for_one_class
from quizgen.web.storage import outbox
from quizgen.web.storage.assignments import Served
from quizgen.web.storage.overrides import give_marks

CONFIRMATION = "delete"


def in_course(handler: Handler) -> Handler:
    """Lets a handler see the assignments of the ticket's course, and no others."""

    def granted(visit: Visit) -> Response:
        course = ticket_of(visit, CourseTicket).course
        home = f"{addresses.COURSE}/{visit.request.path_params['ticket']}"
        visit.grant = Grant(home, activities.assignments_in(visit.site.database, course))
        return handler(visit)

    return granted


def show_course(visit: Visit, error: str = "") -> Response:
    classes = [(served, class_path(visit, served)) for served in teacher.served_to(visit)]
    status = HTTPStatus.BAD_REQUEST if error else HTTPStatus.OK
    return framed(visit).page("course", status, classes=classes, word=CONFIRMATION, error=error)


def delete_course(visit: Visit) -> Response:
    if visit.text("confirm").casefold() != CONFIRMATION:
        return show_course(visit, f"Nothing was deleted. Type “{CONFIRMATION}” in the box first.")
    activities.delete_course(visit.site.database, ticket_of(visit, CourseTicket).course)
    return see_other(visit.request.scope["path"])


@for_one_class
def show_class(visit: Visit, served: Served) -> Response:
    assert visit.grant
    extras = {
        "home": visit.grant.home,
        "activity": activities.find_activity(visit.site.database, served.id),
        "undelivered": outbox.undelivered(visit.site.database, served.id),
    }
    return teacher.show_class(framed(visit, **extras))


@for_one_class
def send_scores(visit: Visit, served: Served) -> Response:
    database = visit.site.database
    if visit.text("which") == "all":
        with database.writing() as connection:
            outbox.all_changed(connection, served.id)
    else:
        outbox.hurry(database, served.id)
    return see_other(class_path(visit, served))


@for_one_class
def show_or_change_settings(visit: Visit, served: Served) -> Response:
    back, typed, error = class_path(visit, served), settings.as_form(served.rules), ""
    if visit.request.method == "POST":
        try:
            rules = settings.changed(served.rules, visit.fields)
        except InputError as fault:
            typed, error = {name: visit.text(name) for name in typed}, str(fault)
        else:
            activities.change_rules(visit.site.database, served.id, rules)
            return see_other(back)
    status = HTTPStatus.BAD_REQUEST if error else HTTPStatus.OK
    return framed(visit).page(
        "settings", status, back=back, typed=typed, shares=settings.SHARES, error=error
    )


@for_one_class
def show_work(visit: Visit, served: Served) -> Response:
    result = own_result(visit.site.database, teacher.work_in(visit, served))
    return teacher.show_work(framed(visit, result=result))


@for_one_class
def take_marks(visit: Visit, served: Served) -> Response:
    work = teacher.work_in(visit, served)
    result = own_result(visit.site.database, work)
    if not result or visit.whole_number("attempt") != result.submission.attempt:
        raise InputError("Another attempt counts now. Go back, reload the page and mark that one.")
    parts = (part for part in result.report.parts.values() if part.out_of)
    marks = {part: typed for part in parts if (typed := visit.text(part.label))}
    give_marks(visit.site.database, work, marks)
    return see_other(f"{class_path(visit, served)}/work/{work.id}")
