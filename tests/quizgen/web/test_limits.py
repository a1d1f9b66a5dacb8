"""Each limit from both sides: at it a request works, and one past it is refused by name."""

import socket
from contextlib import suppress
from datetime import timedelta

import pytest

from question_bank.errors import InputError
from quizgen.addresses import site_address
from quizgen.web.storage import learners
from tests.quizgen.web.running import Server
from tests.quizgen.web.visitors import assert_limit, begin, hidden_fields, send, words


def points(count):
    return {"x": " ".join(map(str, range(count))), "y": " ".join(["1", "3"] * count)[: 2 * count]}


@pytest.mark.parametrize("is_declared", [True, False], ids=["with a length", "in chunks"])
def test_a_body(student, is_declared):
    start = f"csrf={hidden_fields(student.get('/practice'))['csrf']}&forget=".encode()

    def request(size):
        body = start.ljust(size, b"x")
        return student.post("/practice", content=body if is_declared else iter([body]))

    assert_limit(request, 1_000_000, "1 MB", 413)


def test_an_address_with_its_headers(student):
    def request(size):
        asked = student.build_request("GET", "/healthz?a")
        used = len("/healthz" + "a" + "padding") + sum(len(k + v) for k, v in asked.headers.items())
        asked.headers["padding"] = "x" * (size - used)
        return student.send(asked)

    assert_limit(request, 64_000, "64,000 bytes", 431)


def test_a_real_server_takes_long_headers_and_stops_reading_endless_ones(tmp_path):
    with Server(tmp_path / "quizgen.db") as server, server.browser() as browser:
        # They share a connection, and each has the whole allowance.
        replies = [browser.get("/", headers={"padding": "x" * n}) for n in [63_000] * 3 + [64_000]]
        assert [reply.status_code for reply in replies] == [200, 200, 200, 431]
        assert "was not sent" in browser.post("/check", content=b"x" * 1_000_000).text
        with (
            socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection,
            suppress(ConnectionError),  # as good as a refusal
        ):
            connection.sendall(b"GET / HTTP/1.1\r\npadding: " + b"x" * 200_000)
            assert connection.recv(12) == b"HTTP/1.1 400"
        assert browser.get("/healthz").status_code == 200


def test_the_fields_of_a_form(student):
    assert_limit(lambda count: student.get("/?" + "&".join(["a="] * count)), 2000, "2,000 fields")


def test_an_answer(school, student):
    form = student.get(f"/s/{school.ada.code}")
    assert "5,000 characters" in words(send(student, form, {"1a": "a" * 5001, "insist": ""}))
    send(student, form, {"1a": "a" * 5000, "insist": ""})
    assert [row["1a"] for row in school.rows()] == ["a" * 5000]


def test_attempts(school, student):
    school.set_online(attempts=3)
    form = student.get(f"/s/{school.ada.code}")
    replies = [send(student, form, {"attempt": n, "1a": f"10{n}"}) for n in (1, 2, 3, 4)]
    assert [reply.status_code for reply in replies] == [200, 200, 200, 400]
    assert len(school.rows()) == 3


def test_a_name(school, student):
    assert_limit(lambda size: begin(student, school.spare.code, "x" * size), 100, "100 characters")


def test_a_student_number(school, student):
    def request(size):
        return begin(student, school.spare.code, "Cy Young", "7" * size)

    assert_limit(request, 100, "100 characters")


@pytest.mark.parametrize(
    ("fields", "most", "named"),
    [
        pytest.param(points, 1000, "1,000 points", id="points"),
        pytest.param(lambda n: points(3) | {"places": n}, 20, "0 to 20", id="places"),
        pytest.param(
            lambda n: {"x": f"1/{10 ** (n - 25) * 3}; 1/{10**24 * 3 + 1}", "y": "1; 2"},
            50,
            "50 digits",
            id="denominator",
        ),
    ],
)
def test_homework(student, fields, most, named):
    form = student.get("/check")
    assert_limit(lambda size: send(student, form, fields(size) | {"slope": "1"}), most, named)


@pytest.mark.parametrize(
    ("query", "most", "named"),
    [
        pytest.param(points, 30, "30 points", id="points"),
        pytest.param(
            lambda n: {"x": f"1; -{n}", "y": "1; 2"}, 10**9 - 1, "1,000,000,000", id="size"
        ),
        pytest.param(lambda n: {"x": f"1; 0.{'1' * n}", "y": "1; 2"}, 6, "6 decimals", id="places"),
    ],
)
def test_the_playground(student, query, most, named):
    assert_limit(lambda size: student.get("/playground", params=query(size)), most, named)


def test_the_address_on_a_sheet():
    longest = "http://".ljust(80, "a")
    assert site_address(longest) == longest
    with pytest.raises(InputError, match="limit is 80"):
        site_address(longest + "a")


def test_progress_is_kept_for_a_year_without_use(school, monkeypatch):
    database, start = school.site.database, learners.utc_now()

    def save_after(seconds, learner):
        monkeypatch.setattr(learners, "utc_now", lambda: start + timedelta(seconds=seconds))
        learners.save(database, learner, "state", 1)
        return learners.load(database, "idle")

    year = 365 * 24 * 3600
    assert save_after(0, "idle") == save_after(year, "other") == ("state", 1)
    assert save_after(year + 1, "other") is None
