"""The benchmark of pages keeps up with the site. No time is checked."""

from starlette.routing import compile_path

from quizgen.web import app
from quizgen.web.lti import routes
from tests.benchmarks import pages


def test_it_visits_every_route(monkeypatch):
    visited = set()

    class Noting(pages.TimedBrowser):
        def __init__(self, client):
            super().__init__(client)
            client.event_hooks = {"request": [lambda to: visited.add((to.method, to.url.path))]}

    monkeypatch.setattr(pages, "TimedBrowser", Noting)
    for name, size in {"STUDENTS": 2, "RUNS": 1, "TEACHER_RUNS": 1}.items():
        monkeypatch.setattr(pages, name, size)
    pages.page_times(1)
    missed = [
        (methods, path)
        for methods, path, _ in (*app._ROUTES, *routes.ROUTES)
        if not any(how in methods and compile_path(path)[0].match(to) for how, to in visited)
    ]
    assert missed == []
