"""A class hands in to `quizgen serve`, which is then killed: `python -m tests.benchmarks.load`.

The server is started here, on 127.0.0.1. A submission is five answers, a third of them from
students who make a mistake, and is timed from sending the form to receiving the marked page.
"""

import argparse
import re
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

import msgspec

from question_bank.student import Student
from tests.benchmarks.inputs import mistaken
from tests.benchmarks.timing import YARDSTICK, timed
from tests.quizgen.web.running import Server
from tests.quizgen.web.visitors import downloaded, keys, make_assignment

LEAST_ANSWERS_A_SECOND = 200
LONGEST_WAIT = 0.2  # in yardsticks, for 95% of submissions
AT_ONCE = 8


class Form(NamedTuple):
    code: str
    answers: dict
    headers: dict
    body: str


class Throughput(NamedTuple):
    answers_a_second: float
    slow_seconds: float  # 95% of submissions take no longer


@contextmanager
def new_class(students, copies=0):
    """A folder that holds `class`, drawn from a random seed, and its sheets."""
    with tempfile.TemporaryDirectory() as home:
        roster = [Student(f"Student {number}", id=str(number)) for number in range(students)]
        made = make_assignment(Path(home, "class"), roster=roster, copies=copies, seed=None)
        yield Path(home), made.sheets


def server_in(home):
    return Server(home / "quizgen.db", home / "class")


def answers_to(sheet, number):
    """The keys, but every third student makes a mistake."""
    answers = keys(sheet)
    if number % 3:
        return answers
    wrong = mistaken(msgspec.to_builtins(sheet.problems[0]), list(answers.values()))
    return dict(zip(answers, wrong, strict=True))


def connect(server):
    return closing(HTTPConnection("127.0.0.1", server.port, timeout=60))


def request(connection, method, form, body=None):
    connection.request(method, f"/s/{form.code}", body, form.headers)
    reply = connection.getresponse()
    return reply, reply.read().decode()


def filled_in(server, sheet, number):
    """A student opens their sheet, in a browser of their own."""
    answers = answers_to(sheet, number)
    with connect(server) as connection:
        reply, page = request(connection, "GET", Form(sheet.code, answers, {}, ""))
    cookies = (cookie.partition(";")[0] for cookie in reply.headers.get_all("set-cookie"))
    headers = {"cookie": "; ".join(cookies), "content-type": "application/x-www-form-urlencoded"}
    fields = {"csrf": re.search(r'name="csrf" value="([^"]+)"', page)[1], "attempt": 1}
    return Form(sheet.code, answers, headers, urlencode(fields | answers))


def hand_in(server, form, acknowledge=lambda form: None):
    started = time.perf_counter()
    with connect(server) as connection:
        assert request(connection, "POST", form, form.body)[0].status == 303
        acknowledge(form)
        assert "Attempt 1 is handed in" in request(connection, "GET", form)[1]
    return time.perf_counter() - started


def hand_in_all(server, forms):
    started = time.perf_counter()
    with ThreadPoolExecutor(AT_ONCE) as pool:
        waits = list(pool.map(lambda form: hand_in(server, form), forms))
    rate = sum(len(form.answers) for form in forms) / (time.perf_counter() - started)
    return Throughput(rate, statistics.quantiles(waits, n=20)[-1])


def throughput(students: int = 1000) -> Throughput:
    """Answers marked a second, and the 95th percentile of a submission's seconds."""
    with new_class(students) as (home, sheets), server_in(home) as server:
        return hand_in_all(server, [filled_in(server, s, n) for n, s in enumerate(sheets)])


def hand_in_until_killed(server, forms):
    """The forms that were acknowledged. The server dies with others on their way."""
    acknowledged = []

    def acknowledge(form):
        acknowledged.append(form)
        if len(acknowledged) >= len(forms) // 2:
            server.process.kill()

    def try_to_hand_in(form):
        if len(acknowledged) < len(forms) // 2:
            with suppress(ConnectionError, HTTPException):
                hand_in(server, form, acknowledge)

    with ThreadPoolExecutor(AT_ONCE) as pool:
        list(pool.map(try_to_hand_in, forms))
    return acknowledged


def stored(server, home):
    with server.browser() as teacher:
        return downloaded(teacher, server.teacher_path, home / "online.xlsx")


def lost(forms, rows):
    by_code = {row["sheet"]: row for row in rows}
    return sum(not by_code.get(form.code, {}).items() >= form.answers.items() for form in forms)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=1000, help="in the timed part")
    count = parser.parse_args().students
    yardstick = statistics.median(timed(YARDSTICK)[0] for _ in range(3))
    with new_class(count + max(count // 5, 4 * AT_ONCE)) as (home, sheets):
        with server_in(home) as server:
            forms = [filled_in(server, sheet, number) for number, sheet in enumerate(sheets)]
            rate, wait = hand_in_all(server, forms[:count])
            acknowledged = forms[:count] + hand_in_until_killed(server, forms[count:])
        with server_in(home) as server:
            missing = lost(acknowledged, stored(server, home))
            hand_in_all(server, forms[count:])  # again, as those who saw no reply would
            rows = stored(server, home)
    wrong = lost(forms, rows) + abs(len(rows) - len(forms))
    results = (
        (
            "Answers a second",
            f"{rate:,.0f}",
            LEAST_ANSWERS_A_SECOND,
            rate >= LEAST_ANSWERS_A_SECOND,
        ),
        (
            "95th percentile",
            f"{wait * 1000:.0f} ms = {wait / yardstick:.2f} Y",
            f"{LONGEST_WAIT} Y",
            wait <= LONGEST_WAIT * yardstick,
        ),
        (f"Lost to kill -9, of {len(acknowledged):,} acknowledged", missing, 0, not missing),
        ("Lost or doubled after sending again", wrong, 0, not wrong),
    )
    print(f"Y = {yardstick:.2f} s. {count:,} submissions, {AT_ONCE} at once:")
    print("\n| Measure | Result | Target | Met |\n| --- | --- | --- | --- |")
    for measure, result, target, is_met in results:
        print(f"| {measure} | {result} | {target} | {'yes' if is_met else 'no'} |")
    return not all(is_met for *_, is_met in results)


if __name__ == "__main__":
    sys.exit(main())
