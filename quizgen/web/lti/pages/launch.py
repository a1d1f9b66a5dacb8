"""The way in, and the student's sheet."""

from http import HTTPStatus

from starlette.responses import JSONResponse, Response

from question_bank.student import Student
from quizgen.web.answering.class_results import own_result
from quizgen.web.handling.refusals import RefusalError
from quizgen.web.handling.visits import Visit, see_other
from quizgen.web.lti.courses.activities import open_activity, tidy_name
from quizgen.web.lti.courses.enrolment import sheet_code_for
from quizgen.web.lti.pages import picker
from quizgen.web.lti.pages.frames import framed, ticket_of
from quizgen.web.lti.protocol import addresses, keys, oidc, tickets
from quizgen.web.lti.protocol.tickets import CourseTicket, SheetTicket
from quizgen.web.pages import sheet
from quizgen.web.storage.overrides import overrides_of
from quizgen.web.storage.works import find_work


def key_set(visit: Visit) -> Response:
    return JSONResponse(keys.public_key_set(visit.site.database))


def login(visit: Visit) -> Response:
    return see_other(oidc.login_address(visit.site, visit.fields))


def accept(visit: Visit) -> Response:
    site = visit.site
    platform, message = oidc.accept(site, visit.text("state"), visit.text("id_token"))
    if message.message_type == "LtiDeepLinkingRequest":
        return picker.begin(site, platform, message)
    if not (message.is_teacher or message.is_student):
        raise oidc.refused("you are neither a student nor a teacher in this course")
    activity = open_activity(site.database, platform, message)
    if message.is_teacher:
        ticket = tickets.issue(site, CourseTicket(activity.course))
        return see_other(f"{addresses.COURSE}/{ticket}/class/{activity.assignment_id}")
    student = Student(name=tidy_name(message.full_name) or None, id=message.sub)
    code = sheet_code_for(site.database, activity, student)
    ticket = tickets.issue(site, SheetTicket(activity.assignment_id, code))
    return see_other(f"{addresses.SHEET}/{ticket}")


def show_or_take(visit: Visit) -> Response:
    ticket, database = ticket_of(visit, SheetTicket), visit.site.database
    if not (work := find_work(database, [ticket.assignment], ticket.code)):
        advice = "Your teacher has changed or deleted it. Open it again from your course."
        raise RefusalError(HTTPStatus.NOT_FOUND, "This sheet has gone", advice)
    if visit.request.method == "POST":
        return sheet.hand_in(framed(visit, counted=None), work)
    is_as_shown = work.assignment.rules.repeats == "latest" and not overrides_of(
        database, work.assignment.id, work.id
    )
    result = None if is_as_shown else own_result(database, work)
    counted = result and (result.report.score, result.report.out_of)
    return sheet.work_page(framed(visit, counted=counted), work)
