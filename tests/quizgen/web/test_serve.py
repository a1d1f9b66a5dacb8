"""The command, its database, and the address that `worksheet` prints."""

import os
import socket
import sqlite3
import time
import zipfile
from contextlib import closing
from pathlib import Path

import pypdfium2
import pytest
import segno
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from quizgen import assignment as saved
from quizgen.web.storage.tables import metadata
from tests.quizgen.web.running import Server
from tests.quizgen.web.visitors import downloaded, hidden_fields, keys, words


def test_an_acknowledged_attempt_and_the_teachers_link_survive_kill_9(tmp_path, basics):
    saved.save(basics, tmp_path / "class")
    sheet, arguments = basics.sheets[0], (tmp_path / "quizgen.db", tmp_path / "class")
    with Server(*arguments) as first, first.browser() as client:
        assert client.get("/healthz").json() == {"status": "ok"}
        assert client.get(first.teacher_path).status_code == 200
        form = client.get(f"/s/{sheet.code}")
        fields = hidden_fields(form) | keys(sheet)
        reply = client.post(form.url.path, data=fields, follow_redirects=False)
        assert (first.kill(), reply.status_code) == ("", 303)
    with Server(*arguments) as second, second.browser() as client:
        assert "5 of 5" in words(client.get(f"/s/{sheet.code}"))
        (row,) = downloaded(client, first.teacher_path, tmp_path / "online.xlsx")
        assert row.items() >= keys(sheet).items()


@pytest.fixture
def started(monkeypatch):
    """Stops short of serving, and notes the address that was listened on."""
    hosts = []
    monkeypatch.setattr(
        "quizgen.web.server.serve", lambda _, listener: hosts.append(listener.getsockname()[0])
    )
    return hosts


def test_it_listens_on_loopback_and_keeps_its_database_beside_the_folder(quizgen, basics, started):
    saved.save(basics, Path("term/class"))
    first, again, renewed = (
        quizgen("serve", "term/class", "--port", 0, *more).out.partition("/teacher/")[2]
        for more in ((), (), ("--new-secret",))
    )
    assert first == again != renewed
    assert set(started) == {"127.0.0.1"}
    assert Path("term/quizgen.db").stat().st_mode & 0o077 == 0 or os.name == "nt"


@pytest.mark.parametrize("name", ["Year 12/100% #1.db", "a%20b/é;&=@.db", "C://quiz.db"])
def test_the_database_is_the_file_that_was_named(quizgen, started, name):
    if os.name == "nt" and name.startswith("C:"):
        name = (Path.cwd() / "quiz.db").as_posix().replace(":/", "://")
    Path(name).parent.mkdir(exist_ok=True)
    for spelling in (name, Path(name).resolve()):
        assert quizgen("serve", "--port", 0, "--database", spelling).status == 0
    (made,) = (path for path in Path().rglob("*") if path.is_file())
    assert made.samefile(name)
    assert made.read_bytes().startswith(b"SQLite")


def test_ctrl_c_even_twice_lets_a_request_finish_and_closes_the_database(tmp_path):
    head = b"POST /check HTTP/1.1\r\nhost: a\r\ncontent-length: 1\r\nexpect: 100-continue\r\n\r\n"
    with (
        Server(tmp_path / "quizgen.db") as server,
        socket.create_connection(("127.0.0.1", server.port), timeout=60) as connection,
    ):
        connection.sendall(head)
        assert connection.recv(100).startswith(b"HTTP/1.1 100")
        for _ in range(2):
            server.interrupt()
            time.sleep(0.3)  # so that they are two, and each is noticed
        connection.sendall(b"a")
        assert connection.recv(100).startswith(b"HTTP/1.1 403")
        assert server.ending() == (0, "")
    assert [path.name for path in tmp_path.iterdir()] == ["quizgen.db"]


def test_the_migrations_make_the_tables_that_the_code_uses(school):
    with school.site.database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nowhere"], "not an assignment"),
        (["class", "copy"], "both have a sheet with the code"),
        (["--database", "notes.txt"], "not a database"),
        (["--database", "newer.db"], "newer quizgen"),
        (["--database", "sqlite://"], "needs a file"),
        (["--database", "oracle://"], "use SQLite or PostgreSQL"),
        (["--database", "no/such/folder.db"], "cannot be used"),
    ],
)
def test_it_says_why_it_cannot_start(quizgen, basics, started, arguments, cause):
    for folder in ("class", "copy"):
        saved.save(basics, Path(folder))
    Path("notes.txt").write_text("Not a database. " * 100, encoding="utf-8")
    with closing(sqlite3.connect("newer.db")) as newer:
        newer.execute("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
    result = quizgen("serve", "--port", 0, *arguments)
    assert (result.status, result.out, started) == (2, "", [])
    assert cause in result.err


def test_a_port_that_is_taken_is_named(quizgen, started):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port}" in quizgen("serve", "--port", port).err


def test_without_the_extra_it_gives_the_install_command(quizgen, monkeypatch):
    monkeypatch.setattr("quizgen.commands.web_options.find_spec", lambda name: None)
    assert 'pip install ".[web]"' in quizgen("serve").err


def test_the_online_table_can_change_after_the_sheets_are_made(quizgen):
    for attempts in (1, 4):
        Path("q.toml").write_text(
            f'title = "T"\n[online]\nattempts = {attempts}\n[[questions]]\nkind = "fit-line"',
            encoding="utf-8",
        )
        assert quizgen("worksheet", "q.toml", "--format", "none").status == 0
    assert saved.load(Path("q")).quiz.online.attempts == 4


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_each_sheet_has_the_address_and_its_own_qr_code_on_one_side(quizgen, paper):
    url = "https://maths.example.org:8443"
    options = ("--format", "pdf,html,docx", "--paper", paper, "--single-sided", "--url", f"{url}/")
    sheets = quizgen("worksheet", "--copies", 2, "--seed", 1, *options, "--json").json["sheets"]
    pages = pypdfium2.PdfDocument("basics/sheets/sheets.pdf")
    html = Path("basics/sheets/sheets.html").read_text("utf-8")
    with zipfile.ZipFile("basics/sheets/sheets.docx") as word:
        body = word.read("word/document.xml").decode()
    for sheet, page in zip(sheets, pages, strict=True):
        address = f"{url}/s/{sheet['code']}"
        assert f"{url} with the code {sheet['code']}" in page.get_textpage().get_text_range()
        assert f"QR code for {address}" in body
        drawn = segno.make_qr(address, error="m", mask=2).svg_inline(border=0)
        assert drawn.partition(' d="')[2] in html
    assert url not in Path("basics/keys/solutions.html").read_text("utf-8")


@pytest.mark.parametrize("url", ["example.org", "ftp://a", "http://a/?b", "http://a:x"])
def test_an_address_that_students_could_not_open_is_refused(quizgen, url):
    assert "--url" in quizgen("worksheet", "--url", url).err
    assert not Path("basics").exists()
