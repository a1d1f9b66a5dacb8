"""Every page of `quizgen serve`, on 127.0.0.1."""

import html
import re
import sys
from pathlib import Path
from unittest.mock import patch

from quizgen import assignment
from tests.quizgen.web.lti.lms import CLIENT_ID, DEPLOYMENT, INSTRUCTOR, Lms
from tests.quizgen.web.running import Server
from tests.quizgen.web.visitors import keys, send, words


def take(quizgen, python):
    with patch.object(sys, "executable", str(python)):  # the one that Server starts
        server = Server("tour.db", "review", "class", "my quiz")
    with server, server.browser() as browser, Lms(server.url) as lms:
        _student(browser)
        _follow_links(browser, browser.get(server.teacher_path), depth=2)
        _register(quizgen, lms)
        _course(browser, lms)
        assert (complaints := server.kill()) == "", complaints


def _student(browser):
    _follow_links(browser, browser.get("/"), depth=2)
    assert browser.get("/nowhere").status_code == 404
    _check(send(browser, browser.get("/practice"), {"kind": "line-by-eye"}))
    named, unnamed = (assignment.load(Path(name)).sheets[0] for name in ("review", "my quiz"))
    _check(send(browser, browser.get(f"/s/{named.code}"), keys(named)))
    _check(browser.get(f"/s/{unnamed.code}"))


def _register(quizgen, lms):
    settings = {
        "url": lms.tool_url,
        "issuer": lms.url,
        "client-id": CLIENT_ID,
        "deployment": DEPLOYMENT,
        **{f"{name}-url": f"{lms.url}/{name}" for name in ("auth", "token", "keys")},
        "database": "tour.db",
    }
    quizgen("lti", "register", *(f"--{name}={value}" for name, value in settings.items()))


def _course(browser, lms):
    def launch(user, **link):
        return _check(browser.post("/lti/launch", data=lms.signed_form(browser, user, **link)))

    lms.registration.set_tool_key_set(browser.get("/lti/jwks").json())
    _check(send(browser, launch("terry", role=INSTRUCTOR, picks=True), {"quiz": "basics"}))
    _check(send(browser, launch("ada"), {"1a": "1"}))
    _follow_links(browser, launch("terry", role=INSTRUCTOR), depth=1)


def _follow_links(browser, page, depth):
    """One link of each shape is enough, since a class has a link for every student."""
    _check(page)
    if depth and "html" in page.headers["content-type"]:
        links = map(html.unescape, re.findall(r'(?:href|src)="(/[^/"][^"]*)"', page.text))
        for link in {re.sub(r"/\d+$|\?.*", "", link): link for link in links}.values():
            _follow_links(browser, browser.get(link), depth - 1)


def _check(page):
    assert page.status_code == 200, (page.url, page.status_code, words(page)[:500])
    return page
