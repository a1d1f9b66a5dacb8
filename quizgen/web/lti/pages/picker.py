"""Deep linking: the teacher picks a quiz, and the LMS is handed a link to it."""

from http import HTTPStatus
from secrets import token_urlsafe

from starlette.responses import Response

from question_bank.errors import InputError
from quizgen.web.handling.guards import content_policy
from quizgen.web.handling.refusals import not_found
from quizgen.web.handling.visits import Visit, see_other
from quizgen.web.lti.courses import catalogue
from quizgen.web.lti.pages.frames import framed, ticket_of
from quizgen.web.lti.protocol import addresses, keys, oidc, tickets
from quizgen.web.lti.protocol.messages import DEEP_LINKING, LTI, Launch
from quizgen.web.lti.protocol.platforms import Platform, find_platform
from quizgen.web.lti.protocol.tickets import PickerTicket
from quizgen.web.site import Site

_LINK = "ltiResourceLink"


def begin(site: Site, platform: Platform, launch: Launch) -> Response:
    if not launch.is_teacher:
        raise oidc.refused("only a teacher can add a quiz")
    if not (settings := launch.picker) or _LINK not in settings.accept_types:
        raise oidc.refused("the LMS takes no activities here", HTTPStatus.BAD_REQUEST)
    if not platform.owns(settings.deep_link_return_url):
        raise oidc.refused("its return address is not the registered LMS's")
    ticket = PickerTicket(
        platform.id, launch.deployment, settings.deep_link_return_url, settings.data
    )
    return see_other(f"{addresses.PICKER}/{tickets.issue(site, ticket)}")


def show_or_take(visit: Visit) -> Response:
    ticket = ticket_of(visit, PickerTicket)
    if not (platform := find_platform(visit.site.database, ticket.platform)):
        raise not_found()
    if visit.request.method != "POST":
        return _form(visit, "")
    try:
        item = _item(visit, platform)
    except InputError as error:
        return _form(visit, str(error))
    claims = {
        "iss": platform.client_id,
        "aud": platform.issuer,
        "nonce": token_urlsafe(16),
        f"{LTI}version": "1.3.0",
        f"{LTI}message_type": "LtiDeepLinkingResponse",
        f"{LTI}deployment_id": ticket.deployment,
        f"{DEEP_LINKING}content_items": [item],
        **({} if ticket.data is None else {f"{DEEP_LINKING}data": ticket.data}),
    }
    token = keys.signed(visit.site.database, claims)
    response = framed(visit).page("picked", return_url=ticket.return_url, token=token)
    response.headers["content-security-policy"] = content_policy(True, " ".join(platform.origins))
    return response


def _form(visit: Visit, error: str) -> Response:
    status = HTTPStatus.BAD_REQUEST if error else HTTPStatus.OK
    quizzes = catalogue.on_offer(visit.site.database)
    return framed(visit).page("picker", status, quizzes=quizzes, typed=visit.fields, error=error)


def _item(visit: Visit, platform: Platform) -> dict[str, object]:
    choice = catalogue.read_choice(visit.fields)
    quiz = catalogue.chosen_quiz(visit.site.database, choice)
    return {
        "type": _LINK,
        "title": quiz.title,
        "text": quiz.summary,
        "url": platform.tool_url + addresses.LAUNCH,
        "custom": choice.as_parameters(),
        "lineItem": {"scoreMaximum": sum(catalogue.part_marks(quiz).values())},
    }
