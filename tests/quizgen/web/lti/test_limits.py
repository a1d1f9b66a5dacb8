"""LTI's limits, each from both sides."""

import time

import pytest

from quizgen.web.lti.protocol import tickets
from tests.quizgen.web.lti.lms import INSTRUCTOR
from tests.quizgen.web.visitors import assert_limit, send, words


@pytest.fixture
def pass_time(monkeypatch):
    """Time stands still for tickets, until it is set to some seconds after the start."""
    start = int(time.time())

    def to(seconds):
        monkeypatch.setattr(tickets, "time", lambda: start + seconds)

    to(0)
    return to


@pytest.mark.parametrize(
    ("link", "hours"),
    [
        pytest.param({}, 12, id="sheet"),
        pytest.param({"role": INSTRUCTOR}, 4, id="course"),
        pytest.param({"role": INSTRUCTOR, "picks": True}, 1, id="picker"),
    ],
)
def test_how_long_a_page_stays_open(campus, pass_time, link, hours):
    address = campus.launch(**link).url

    def request(seconds):
        pass_time(seconds)
        return campus.browser.get(address)

    assert_limit(request, hours * 3600, "open too long", 403)


def test_how_long_a_login_lasts(campus, pass_time):
    forms = [campus.signed_form(), campus.signed_form()]

    def request(seconds):
        pass_time(seconds)
        return campus.browser.post("/lti/launch", data=forms.pop())

    assert_limit(request, 600, "has expired", 403)


def test_attempts(campus):
    picker = campus.teach(picks=True)
    assert_limit(lambda count: send(campus.browser, picker, {"attempts": count}), 100, "100")
    assert_limit(lambda count: campus.launch(custom={"attempts": str(count)}), 100, "100")


@pytest.mark.parametrize(
    ("field", "most", "named"), [("marks_1a", 1000, "0 to 1,000"), ("imprecise", 100, "0 to 100")]
)
def test_marks_and_shares(campus, field, most, named):
    address = f"{campus.teach().url.path}/settings"
    marks = {f"marks_1{part}": 1 for part in "abcde"}
    assert_limit(lambda n: campus.browser.post(address, data=marks | {field: n}), most, named)


def test_a_users_id(campus):
    assert_limit(lambda size: campus.launch("u" * size), 255, "255")


def test_a_gradebook_columns_address(campus):
    column = f"{campus.lms.url}/items/"
    assert_limit(lambda size: campus.launch(column=column.ljust(size, "a")), 2000, "2000")


def test_a_long_name_is_cut_short_and_not_refused(campus):
    page = words(campus.launch(name="x" * 199 + "yz"))
    assert ("xy" in page, "xyz" in page) == (True, False)


@pytest.mark.parametrize(("size", "status"), [(1_000_000, 200), (1_000_001, 502)])
def test_a_reply_from_the_lms(campus, monkeypatch, size, status):
    answer = campus.lms.answer
    monkeypatch.setattr(campus.lms, "answer", lambda *asked: (200, answer(*asked)[1].ljust(size)))
    page = campus.launch()
    assert (page.status_code, "1,000,000 bytes" in page.text) == (status, status == 502)
