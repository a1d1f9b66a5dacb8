import time
from contextlib import ExitStack, closing
from http.cookiejar import DefaultCookiePolicy

import pytest
from sqlalchemy import func, select
from starlette.testclient import TestClient

from quizgen.web.app import create_app
from quizgen.web.lti import courier
from quizgen.web.lti.protocol import keys, platforms
from quizgen.web.site import Site
from quizgen.web.storage.assignments import decode_sheet
from quizgen.web.storage.database import Database
from quizgen.web.storage.tables import metadata, sheets
from tests.quizgen.web import visitors
from tests.quizgen.web.lti import postgres
from tests.quizgen.web.lti.lms import INSTRUCTOR, Lms

TOOL = "https://quiz.example.edu"  # reached in-process, never by the network


class Campus:
    """The tool, an LMS, and a browser that keeps no cookies. The courier runs when it is told."""

    def __init__(self, address, stack, monkeypatch):
        self.address, self._stack, self.ahead = address, stack, 0
        monkeypatch.setattr(courier, "time", lambda: time.time() + self.ahead)
        self.site = self.another_worker()
        self.browser = self.browser_at(self.site)
        self.lms = self.another_lms()

    def another_worker(self):
        return Site(self._stack.enter_context(closing(Database(self.address))))

    def browser_at(self, site):
        browser = self._stack.enter_context(TestClient(create_app(site), base_url=TOOL))
        browser.cookies.jar.set_policy(DefaultCookiePolicy(allowed_domains=[]))
        return browser

    def another_lms(self, is_registered=True):
        lms = self._stack.enter_context(Lms(TOOL))
        lms.registration.set_tool_key_set(self.browser.get("/lti/jwks").json())
        if is_registered:
            platforms.register(self.site.database, lms.platform)
        return lms

    def signed_form(self, user="ada", lms=None, **link):
        return (lms or self.lms).signed_form(self.browser, user, **link)

    def launch(self, user="ada", **link):
        return self.browser.post("/lti/launch", data=self.signed_form(user, **link))

    def teach(self, **link):
        return self.launch("terry", role=INSTRUCTOR, **link)

    def sheet_on(self, page):
        with self.site.database.reading() as connection:
            rows = connection.execute(select(sheets)).all()
        (sheet,) = (decode_sheet(row.content) for row in rows if row.code in page.text)
        return sheet

    def answer(self, page, right):
        """Hand in the first few parts' keys, and leave the rest blank."""
        answers = list(visitors.keys(self.sheet_on(page)).items())[:right]
        return visitors.send(self.browser, page, dict(answers))

    def deliver(self, after=2):
        """Let some seconds pass, then send all that is due."""
        self.ahead += after
        return sum(iter(lambda: courier.deliver_some(self.site), 0))

    def count(self, table):
        with self.site.database.reading() as connection:
            return connection.scalar(select(func.count()).select_from(metadata.tables[table]))


@pytest.fixture
def postgres_url():
    if not postgres.SERVER:
        pytest.skip("QUIZGEN_TEST_POSTGRES names no server")
    with postgres.empty_database() as url:
        yield url


@pytest.fixture(scope="session")
def tool_key():
    return keys._new_pem()


@pytest.fixture
def campus(request, tmp_path, monkeypatch, tool_key):
    """On SQLite, unless the test is marked `on_both`."""
    is_sqlite = getattr(request, "param", "sqlite") == "sqlite"
    address = str(tmp_path / "quizgen.db") if is_sqlite else request.getfixturevalue("postgres_url")
    monkeypatch.setattr(keys, "_new_pem", lambda: tool_key)
    with ExitStack() as stack:
        yield Campus(address, stack, monkeypatch)
