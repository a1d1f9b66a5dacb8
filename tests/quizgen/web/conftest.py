from contextlib import ExitStack

import pytest
from msgspec.structs import replace
from starlette.testclient import TestClient

from question_bank.quiz import Online
from quizgen import assignment as saved
from quizgen.web.app import create_app
from quizgen.web.site import Site
from quizgen.web.storage.database import Database
from tests.quizgen.web.visitors import downloaded, make_assignment, send


class School:
    """A served assignment: Ada's sheet, Ben's, and one with no name."""

    def __init__(self, home, assignment, stack):
        self.home, self.folder, self.assignment, self._stack = (
            home,
            home / "class",
            assignment,
            stack,
        )
        self.ada, self.ben, self.spare = assignment.sheets
        saved.save(assignment, self.folder)
        self.site = self.another_worker()
        self.link = f"/teacher/{self.site.teacher_secret}"

    def another_worker(self):
        database = Database(str(self.home / "quizgen.db"))
        self._stack.callback(database.close)
        return Site(database, [self.folder])

    def browser(self, address="192.0.2.1", site=None):
        client = TestClient(create_app(site or self.site), client=(address, 1))
        return self._stack.enter_context(client)

    def set_online(self, **settings):
        quiz = replace(self.assignment.quiz, online=Online(**settings))
        saved.save(replace(self.assignment, quiz=quiz), self.folder)

    def release(self, choice="show"):
        teacher = self.browser()
        return send(teacher, teacher.get(self.link), {"solutions": choice})

    def rows(self):
        return downloaded(self.browser(), self.link, self.home / "online.xlsx")


@pytest.fixture(autouse=True)
def seeded_practice(monkeypatch):
    monkeypatch.setattr("quizgen.web.self_study.learner.token_hex", lambda length: "practice")


@pytest.fixture(scope="session")
def basics(tmp_path_factory):
    return make_assignment(tmp_path_factory.mktemp("basics"))


@pytest.fixture(scope="session")
def review(tmp_path_factory):
    return make_assignment(tmp_path_factory.mktemp("review"), "review", seed="every kind")


@pytest.fixture
def school(tmp_path, basics):
    with ExitStack() as stack:
        yield School(tmp_path, basics, stack)


@pytest.fixture
def big_school(tmp_path, review):
    """Its sheets have every kind of question."""
    with ExitStack() as stack:
        yield School(tmp_path, review, stack)


@pytest.fixture
def student(school):
    return school.browser()
