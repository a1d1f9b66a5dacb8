"""What every page holds to, and how guessing is slowed."""

import mimetypes
import re
import sqlite3
from contextlib import closing
from pathlib import PurePath
from random import Random

import pytest

from question_bank.codes import draw_code
from quizgen.web.app import _ROUTES
from quizgen.web.handling import guessing, visits
from tests.quizgen.web.visitors import begin, hand_in, hidden_fields, keys, send, words

POSTS = [re.sub(r"{\w+}", "1", path) for methods, path, _ in _ROUTES if "POST" in methods]
WRONG_CODES = [draw_code(Random(seed)) for seed in range(100)]


def every_page(school):
    client, code = school.browser(), school.ada.code
    yield from map(client.get, ("/", "/practice", "/playground", "/check", "/nothing", "/s/X"))
    yield from map(client.get, (f"/s/{code}", f"/s/{school.spare.code}"))
    yield hand_in(client, code, keys(school.ada))
    yield send(client, client.get("/practice"), {})
    yield school.release()
    yield client.get(f"/s/{code}")
    yield client.post("/check", content=b"x" * 1_000_001)


def test_pages_have_a_strict_policy_and_keep_to_it(big_school):
    for page in every_page(big_school):
        policy = page.headers["content-security-policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy
        assert page.headers["referrer-policy"] == "no-referrer"
        assert page.headers["cache-control"] == "no-store"
        assert not re.findall(r'<style|<script(?![^>]* src=)|<[^>]+ (?:style|on\w+)="', page.text)
        assert not re.findall(r'(?:src|href|action)="(?![/#])|="//', page.text)


@pytest.mark.parametrize("path", POSTS)
def test_a_form_needs_this_browsers_token(school, student, path):
    own, foreign = (hidden_fields(c.get("/check")) for c in (student, school.browser()))
    for fields, headers in (({}, {}), (foreign, {}), (own, {"sec-fetch-site": "cross-site"})):
        assert "That was not sent" in student.post(path, data=fields, headers=headers).text
    assert "That was not sent" not in student.post(path, data=own).text


def test_cookies_are_kept_from_scripts_and_from_other_sites(school, student):
    cookies = student.get(f"https://testserver/s/{school.spare.code}").headers.get_list(
        "set-cookie"
    )
    assert len(cookies) == 3
    assert all(flag in c for c in cookies for flag in ("HttpOnly", "SameSite=lax", "Secure"))


@pytest.mark.parametrize(
    ("name", "kind"),
    [("board.js", "text/javascript"), ("style.css", "text/css"), ("icon.svg", "image/svg+xml")],
)
def test_a_static_file_has_its_type_whatever_the_system_says(student, monkeypatch, name, kind):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, PurePath(name).suffix, "text/plain")
    assert student.get(f"/static/{name}").headers["content-type"].partition(";")[0] == kind


@pytest.mark.parametrize("name", ["none.css", "..%2Fapp.py", "..%5Capp.py", "C:app.py", "NUL"])
def test_nothing_else_is_a_static_file(student, name):
    assert student.get(f"/static/{name}").status_code == 404


def test_what_students_type_stays_text(school, student):
    markup = '"><script>x</script>{{7*7}}'
    own = send(student, begin(student, school.spare.code, markup), {"1a": markup, "insist": ""})
    teacher = school.browser()
    listing = teacher.get(school.link)
    pages = (
        own,
        listing,
        teacher.get(f"{listing.url.path}/work/3"),
        student.get("/playground", params={"line": markup}),
        send(student, student.get("/check"), {"x": markup}),
    )
    for page in pages:
        assert "<script>x" not in page.text
        assert "&lt;script&gt;x&lt;/script&gt;{{7*7}}" in page.text


@pytest.mark.parametrize(
    "junk", [b"\xff\xfe\x00", b"1a=%ff%00%ed%a0%80", b"a=&" * 3000, b"attempt=%C2%B2&1a=1"]
)
def test_a_garbled_form_is_refused_plainly(school, student, junk):
    form = student.get(f"/s/{school.ada.code}")
    body = f"csrf={hidden_fields(form)['csrf']}&".encode() + junk
    assert student.post(form.url.path, content=body).status_code == 400


def test_an_attempt_that_cannot_be_stored_is_not_acknowledged(school, student):
    with closing(sqlite3.connect(school.home / "quizgen.db")) as connection:
        connection.execute(
            "CREATE TRIGGER full BEFORE INSERT ON attempts BEGIN SELECT RAISE(FAIL, 'full'); END"
        )
    page = hand_in(student, school.ada.code, keys(school.ada))
    assert (page.status_code, "Nothing was saved" in words(page)) == (503, True)


class Clock:
    def __init__(self):
        self.now, self.waits = 1e9, []

    async def sleep(self, seconds):
        self.waits.append(seconds)


@pytest.fixture
def clock(monkeypatch):
    """Time stands still, so every request in a test arrives at once."""
    clock = Clock()
    monkeypatch.setattr(guessing, "time", lambda: clock.now)
    monkeypatch.setattr(visits, "sleep", clock.sleep)
    return clock


def guess_without_cookies(client, codes):
    for code in codes:
        client.cookies.clear()
        yield client.get(f"/s/{code}").status_code


def test_a_guessing_browser_must_wait_even_with_a_right_code(school, student, clock):
    statuses = [student.get(f"/s/{code}").status_code for code in WRONG_CODES[:6]]
    assert statuses == [404] * 5 + [429]
    refused = student.get(f"/s/{school.ada.code}")
    assert refused.status_code == 429
    assert school.browser().get(f"/s/{school.ben.code}").status_code == 200
    clock.now += int(refused.headers["retry-after"])
    assert student.get(f"/s/{school.ada.code}").status_code == 200


def test_slips_of_the_finger_are_not_guesses(school, student, clock):
    for _ in range(20):
        assert "not quite right" in student.get(f"/s/{school.ada.code[:-1]}").text
    assert (student.get(f"/s/{school.ada.code}").status_code, clock.waits) == (200, [])


def test_dropping_cookies_slows_the_address_and_shuts_no_classmate_out(school, student, clock):
    assert set(guess_without_cookies(student, WRONG_CODES[:14])) == {404}
    assert clock.waits == [0.25, 0.5, 0.75, 1.0]
    assert school.browser().get(f"/s/{school.ada.code}").status_code == 200
    assert school.browser("192.0.2.2").get(f"/s/{school.ben.code}").status_code == 200
    assert clock.waits[4:] == [1.25]


def test_a_flood_is_cut_off_and_open_sheets_go_on_working(school, student, clock):
    form = student.get(f"/s/{school.ada.code}")
    assert list(guess_without_cookies(school.browser(), WRONG_CODES)) == [404] * 90 + [429] * 10
    assert "5 of 5" in words(send(student, form, keys(school.ada)))
    clock.now += 1
    assert school.browser().get(f"/s/{school.ben.code}").status_code == 200


def test_one_ipv6_network_is_one_address(school, clock):
    for number, code in enumerate(WRONG_CODES[:11]):
        school.browser(f"2001:db8::{number}").get(f"/s/{code}")
    assert len(clock.waits) == 1
