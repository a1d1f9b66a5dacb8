"""“Check my homework”. Nothing is stored: the form carries a signed count of the hints given."""

from http import HTTPStatus
from urllib.parse import parse_qsl, urlencode

from starlette.responses import Response

from question_bank.errors import InputError
from quizgen.web.handling.refusals import RefusalError, on_a_served_sheet
from quizgen.web.handling.visits import Visit
from quizgen.web.self_study import homework
from quizgen.web.storage.fingerprints import fingerprints


def show(visit: Visit) -> Response:
    return _page(visit, HTTPStatus.OK)


def check(visit: Visit) -> Response:
    try:
        givens = homework.read_given(visit.fields)
        if visit.site.hides(fingerprints(givens)):
            raise on_a_served_sheet()
        question = str((givens.x, givens.y, givens.stated))
        hinted = _hints_given(visit, question)
        names = homework.asked_names(visit.fields, hinted)
        checked = homework.check_homework(givens, names, visit.fields, hinted)
    except InputError as error:
        return _page(visit, HTTPStatus.BAD_REQUEST, error=str(error))
    except RefusalError as refusal:
        return _page(visit, refusal.status, error=refusal.advice)
    counts = urlencode(hinted)
    seal = visit.site.signature("hints", question, counts)
    return _page(visit, HTTPStatus.OK, checked=checked, hinted=counts, seal=seal)


def _hints_given(visit: Visit, question: str) -> dict[str, int]:
    """They start again when the question changes."""
    counts = visit.text("hinted")
    is_ours = visit.site.is_signed(visit.text("seal"), "hints", question, counts)
    hinted = {row: int(count) for row, count in parse_qsl(counts if is_ours else "")}
    if (row := visit.text("hint")) in (*homework.USUAL, *homework.FURTHER):
        hinted[row] = hinted.get(row, 0) + 1
    return hinted


def _page(visit: Visit, status: HTTPStatus, **results: object) -> Response:
    before = {
        "checked": {},
        "error": "",
        "hinted": visit.text("hinted"),
        "seal": visit.text("seal"),
    }
    return visit.page("homework", status, form=homework, typed=visit.fields, **before | results)
