"""Registering an LMS, and real servers."""

import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from subprocess import PIPE
from threading import Event

import httpx
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from quizgen.web.lti.protocol import platforms
from quizgen.web.storage.assignments import sheets_of
from quizgen.web.storage.database import Database
from quizgen.web.storage.tables import assignments, metadata
from tests.quizgen.web.lti.lms import CLIENT_ID, INSTRUCTOR, Lms
from tests.quizgen.web.lti.postgres import on_both
from tests.quizgen.web.running import KILL, Server
from tests.quizgen.web.test_browser import CHROMIUM, WCAG
from tests.quizgen.web.visitors import words

TOOL = ("--url", "https://quiz.example.edu/")
MOODLE = ("--moodle", "--issuer", "https://lms.example.edu/", "--client-id", "c", "--deployment", 1)


def test_register_prints_what_to_paste_then_stores_the_platform(quizgen):
    first = quizgen("lti", "register", *TOOL).out
    assert all(f"https://quiz.example.edu/lti/{end}\n" in first for end in ("login", "jwks"))
    assert "BEGIN PUBLIC KEY" in first
    assert "No LMS" in quizgen("lti", "list").out
    quizgen("lti", "register", *TOOL, *MOODLE)
    again = quizgen("lti", "register", *TOOL, *MOODLE, "--deployment", 2).out
    assert again.startswith(first.partition("Then run")[0])
    with closing(Database("quizgen.db")) as database:
        (platform,) = platforms.registered(database)
    assert (platform.issuer, platform.deployments) == ("https://lms.example.edu", ("1", "2"))
    assert platform.token_url == "https://lms.example.edu/mod/lti/token.php"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--url", "http://quiz.example.edu"), "https://"),
        (("--url", "https://example.edu/quiz"), "no path"),
        ((*TOOL, *MOODLE[:3]), "--client-id, --deployment"),
        ((*TOOL, *MOODLE[1:]), "--auth-url"),
        ((*TOOL, *MOODLE, "--keys-url", "http://lms.example.edu/keys"), "--keys-url"),
    ],
)
def test_register_refuses_and_leaves_nothing(quizgen, arguments, cause):
    result = quizgen("lti", "register", *arguments)
    assert (result.status, cause in result.err, Path("quizgen.db").exists()) == (2, True, False)


@on_both
def test_removing_a_platform_deletes_its_data_and_no_others(quizgen, campus, monkeypatch):
    monkeypatch.setenv("QUIZGEN_DATABASE", campus.address)
    campus.answer(campus.launch(), 2)
    campus.launch(lms=campus.another_lms())
    command = ("lti", "remove", "--issuer", campus.lms.url, "--client-id", CLIENT_ID)
    assert (quizgen(*command).status, campus.count("sheets")) == (2, 2)
    assert (quizgen(*command, "--yes").status, campus.count("sheets")) == (0, 1)
    assert campus.browser.get(campus.lms.login_url("ada")).status_code == 403


@on_both
def test_a_teachers_own_quiz_can_be_picked(quizgen, campus, monkeypatch):
    monkeypatch.setenv("QUIZGEN_DATABASE", campus.address)
    Path("week3.toml").write_bytes(b'title = "Week three"\n[[questions]]\nkind = "fit-line"\n')
    assert quizgen("lti", "add-quiz", "week3.toml").status == 0
    assert "Week three" in words(campus.teach(picks=True))
    assert "Week three" in words(campus.launch(custom={"quiz": "week3"}))


@pytest.mark.parametrize("database", ["quizgen.db", "postgres.db", "sqlite:///quizgen.db"])
def test_several_workers_need_postgresql(quizgen, monkeypatch, database):
    monkeypatch.setattr("quizgen.web.workers.supervise", lambda *_: None)
    result = quizgen("serve", "--port", 0, "--workers", 2, "--database", database)
    assert "needs PostgreSQL" in result.err


def test_workers_that_start_together_migrate_once(postgres_url):
    opening = "import sys; from quizgen.web.storage.database import Database; "
    script = f"{opening}print(flush=True); input(); Database(sys.argv[1])"
    command = [sys.executable, "-c", script, postgres_url]
    workers = [subprocess.Popen(command, stdin=PIPE, stdout=PIPE) for _ in range(3)]
    for worker in workers:
        worker.stdout.readline()
    with ThreadPoolExecutor(3) as pool:
        pool.map(lambda worker: worker.communicate(b"\n"), workers)
    assert [worker.returncode for worker in workers] == [0, 0, 0]
    with closing(Database(postgres_url)) as database, database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_killed_worker_is_replaced_and_all_stop_together(postgres_url):
    with Server(postgres_url, "--workers", 2) as server:
        pids = server.worker_ids()
        first, second = next(pids), next(pids)
        os.kill(first, KILL)
        assert next(pids) not in (first, second)
        with server.browser() as browser:
            assert browser.get("/healthz").json() == {"status": "ok"}
        server.interrupt()
        assert server.ending()[0] == 0


def test_workers_stop_when_their_parent_is_killed(postgres_url):
    with Server(postgres_url, "--workers", 2) as server:
        with server.browser() as browser:
            assert browser.get("/healthz").status_code == 200
        server.process.kill()
        server.ending()
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.1", server.port))


def test_a_password_in_the_databases_url_is_not_shown(quizgen, tmp_path):
    url = f"postgresql://me:first-secret@/quiz?host={tmp_path}&password=second-secret"
    refusal = quizgen("lti", "list", "--database", url).err
    assert ("cannot be used" in refusal, "-secret" in refusal) == (True, False)


@pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH")
def test_it_all_works_in_another_sites_frame_with_its_cookies_blocked(tmp_path):
    address, scored = str(tmp_path / "quizgen.db"), Event()
    with (
        Server(address) as server,
        Lms(server.url, host="localhost") as lms,
        closing(Database(address)) as database,
        sync_playwright() as playwright,
    ):
        platforms.register(database, lms.platform)
        lms.registration.set_tool_key_set_url(f"{server.url}/lti/jwks")
        lms.on_score = scored.set
        blocked = ["--test-third-party-cookie-phaseout"]
        page = playwright.chromium.launch(executable_path=CHROMIUM, args=blocked).new_page()

        def framed(user, **link):
            page.goto(
                str(httpx.URL(f"{lms.url}/course", params={"frame": lms.login_url(user, **link)}))
            )
            page.frame_locator("iframe").locator("h1").wait_for()
            assert Axe().run(page.frames[1], options=WCAG).violations_count == 0
            return page.frames[1]

        picker = framed("terry", role=INSTRUCTOR, picks=True)
        picker.get_by_role("button", name="Add to the course").click()
        picker.get_by_text("Added").wait_for()
        custom = lms.picked[0]["custom"]
        frame = framed("ada", custom=custom)
        with database.reading() as connection:
            (sheet,) = sheets_of(database, connection.scalar(assignments.select()))
        frame.fill("#in-1a", sheet.parts[0].key)
        frame.get_by_role("button", name="Hand in my answers").click()
        expect(frame.locator(".score")).to_have_text("1 of 5", timeout=30_000)
        assert scored.wait(60)
        expect(framed("terry", role=INSTRUCTOR, custom=custom).locator("h2")).to_contain_text(
            ["1 answered"]
        )
        assert (lms.marks("ada"), page.context.cookies()) == ([(1, 5)], [])
