"""A class hands in to `quizgen serve`, which is then killed: `python -m tests.benchmarks.load`.

The server is started here, on 127.0.0.1. A submission is five answers, a third of them from
students who make a mistake, and is timed from sending the form to receiving the marked page.
"""

import argparse
import os
import re
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

import httpx2
import msgspec

from question_bank.student import Student
from tests.benchmarks.speed import YARDSTICK, mistaken, timed
from tests.quizgen.web.running import Server
from tests.quizgen.web.visitors import downloaded, keys, make_assignment

LEAST_ANSWERS_A_SECOND = 200
LONGEST_WAIT = 0.2  # in yardsticks, for 95% of submissions


class Form(NamedTuple):
    code: str
    answers: dict
    headers: dict
    body: str


def connect(server):
    return closing(HTTPConnection("127.0.0.1", server.port, timeout=60))


def request(connection, method, form, body=None):
    connection.request(method, f"/s/{form.code}", body, form.headers)
    reply = connection.getresponse()
    return reply, reply.read().decode()


def filled_in(server, sheet, is_mistaken):
    """A student opens their sheet, in a browser of their own."""
    answers = keys(sheet)
    if is_mistaken:
        wrong = mistaken(msgspec.to_builtins(sheet.problems[0]), list(answers.values()))
        answers = dict(zip(answers, wrong, strict=True))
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


def hand_in_until_killed(server, forms, pool):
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

    list(pool.map(try_to_hand_in, forms))
    return acknowledged


def cpu_seconds(server):
    """0 where the system does not tell."""
    with suppress(OSError):
        ticks = Path(f"/proc/{server.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(ticks[11]) + int(ticks[12])) / os.sysconf("SC_CLK_TCK")
    return 0


def stored(server, home):
    with httpx2.Client(
        base_url=server.url, follow_redirects=True, trust_env=False, timeout=120
    ) as teacher:
        return downloaded(teacher, server.teacher_path, home / "online.xlsx")


def lost(forms, rows):
    by_code = {row["sheet"]: row for row in rows}
    return sum(not by_code.get(form.code, {}).items() >= form.answers.items() for form in forms)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=1000, help="in the timed part")
    parser.add_argument("--at-once", type=int, default=8, help="submissions in flight")
    options = parser.parse_args()
    count, later = options.students, max(options.students // 5, 4 * options.at_once)
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(options.at_once) as pool:
        home = Path(folder)
        roster = [Student(f"Student {number}", id=str(number)) for number in range(count + later)]
        sheets = make_assignment(home / "class", roster=roster, copies=0, seed=None).sheets
        yardstick = statistics.median(timed(YARDSTICK)[0] for _ in range(3))
        with Server(home / "quizgen.db", home / "class") as server:
            forms = [filled_in(server, sheet, n % 3 == 0) for n, sheet in enumerate(sheets)]
            started, cpu = time.perf_counter(), cpu_seconds(server)
            waits = list(pool.map(lambda form: hand_in(server, form), forms[:count]))
            seconds, cpu = time.perf_counter() - started, cpu_seconds(server) - cpu
            acknowledged = forms[:count] + hand_in_until_killed(server, forms[count:], pool)
        with Server(home / "quizgen.db", home / "class") as server:
            missing = lost(acknowledged, stored(server, home))
            # Everyone sends again, as those who saw no reply would.
            list(pool.map(lambda form: hand_in(server, form), forms[count:]))
            rows = stored(server, home)
    rate = sum(len(form.answers) for form in forms[:count]) / seconds
    wait = statistics.quantiles(waits, n=20)[-1]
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
    print(f"Y = {yardstick:.2f} s. {count:,} submissions, {options.at_once} at once:")
    print(f"{count / seconds:.0f} a second, each taking {cpu / count * 1000:.1f} ms of server CPU.")
    print("\n| Measure | Result | Target | Met |\n| --- | --- | --- | --- |")
    for measure, result, target, is_met in results:
        print(f"| {measure} | {result} | {target} | {'yes' if is_met else 'no'} |")
    return not all(is_met for *_, is_met in results)


if __name__ == "__main__":
    sys.exit(main())
