"""A class works through an LMS while things break: `python -m tests.benchmarks.lti_load`.

The tool's two workers and the LMS are started here, on 127.0.0.1. The database is a new schema on
the server that QUIZGEN_TEST_POSTGRES names. Every student launches, then hands in twice, and
sends a form again if no reply comes. Meanwhile the LMS goes down and a worker is killed.
"""

import argparse
import os
import statistics
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from random import Random
from threading import Thread

import httpx2
from sqlalchemy import select

from quizgen.web.lti.protocol import platforms
from quizgen.web.storage import outbox
from quizgen.web.storage.database import Database
from quizgen.web.storage.lti_tables import activities
from quizgen.web.storage.works import works_of
from tests.quizgen.web.lti import postgres
from tests.quizgen.web.lti.lms import Lms
from tests.quizgen.web.running import KILL, Server
from tests.quizgen.web.visitors import keys

AT_ONCE = 16
LONGEST_RUN = 900  # seconds
# As shares of the attempts handed in.
LMS_GOES_DOWN, WORKER_IS_KILLED, LMS_COMES_BACK = 0.3, 0.55, 0.7


class Class:
    def __init__(self, browser, lms):
        self.browser, self.lms = browser, lms
        self.deadline = time.monotonic() + LONGEST_RUN
        self.acknowledged, self.unanswered, self.switched = [], [], []

    def wait(self, seconds):
        if time.monotonic() > self.deadline:
            raise TimeoutError(f"The run took over {LONGEST_RUN} seconds.")
        time.sleep(seconds)

    def launch(self, user):
        self.wait(0)
        form = self.lms.signed_form(self.browser, user)
        return self.browser.post("/lti/launch", data=form).raise_for_status().url

    def hand_in(self, user, address, number, answers):
        self.wait(0)
        while True:
            with suppress(httpx2.TransportError):
                page = self.browser.post(address, data={"attempt": number, **answers})
                assert f"Attempt {number} is handed in" in page.raise_for_status().text
                return self.acknowledged.append((user, number, *answers.values()))
            self.unanswered.append(user)
            self.wait(0.2)

    def break_things(self, total, worker):
        for share in (LMS_GOES_DOWN, WORKER_IS_KILLED, LMS_COMES_BACK):
            while len(self.acknowledged) < share * total:
                self.wait(0.02)
            if share == WORKER_IS_KILLED:
                os.kill(worker, KILL)
            else:
                self.lms.is_down = share == LMS_GOES_DOWN
                self.switched.append(time.monotonic())


@contextmanager
def registered_lms(server, database):
    with Lms(server.url) as lms, server.browser() as browser:
        platforms.register(database, lms.platform)
        lms.registration.set_tool_key_set(browser.get("/lti/jwks").json())
        yield lms


def only_assignment(database):
    """The id of the one that has been launched, and each student's sheet."""
    with database.reading() as connection:
        assignment = connection.scalars(select(activities.c.assignment_id)).one()
    return assignment, {work.student.id: work.sheet for work in works_of(database, assignment)}


def all_at_once(what, action, jobs):
    def timed(job):
        start = time.monotonic()
        return action(*job), time.monotonic() - start

    start = time.monotonic()
    with ThreadPoolExecutor(AT_ONCE) as pool:
        results, waits = zip(*pool.map(timed, jobs), strict=True)
    rate, slow = len(jobs) / (time.monotonic() - start), statistics.quantiles(waits, n=20)[-1]
    print(f"{len(jobs):,} {what}: {rate:.0f} a second, 95% within {slow:.2f} s", flush=True)
    return results


def answers_with(sheet, right):
    """The first few keys; the other answers are far too large."""
    pairs = enumerate(keys(sheet).items())
    return {label: key if index < right else "98765" for index, (label, key) in pairs}


def run(students, database, lms, browser, worker):
    group, rng = Class(browser, lms), Random(7)
    users = [f"student{number}" for number in range(students)]
    addresses = all_at_once("first launches", group.launch, [(user,) for user in users])
    assignment, sheets = only_assignment(database)
    # A second attempt may be the worse one, and it still counts.
    right = {user: rng.sample(range(5), 2) for user in users}
    Thread(target=group.break_things, args=(2 * students, worker), daemon=True).start()
    for number in (1, 2):
        jobs = [
            (user, address, number, answers_with(sheets[user], right[user][number - 1]))
            for user, address in zip(users, addresses, strict=True)
        ]
        all_at_once(f"attempts, round {number}", group.hand_in, jobs)
    finished = time.monotonic()
    while outbox.undelivered(database, assignment):
        group.wait(0.5)
    print(f"The outbox was empty {time.monotonic() - finished:.0f} s after the last attempt")
    down, up = group.switched
    print(f"LMS down for {up - down:.0f} s; {len(group.unanswered)} forms were sent again")

    stored = Counter(
        (work.student.id, attempt.number, *attempt.answers.values())
        for work in works_of(database, assignment)
        for attempt in work.attempts
    )
    once = sum(stored[attempt] == 1 for attempt in group.acknowledged)
    received = {user: [score for score, _ in lms.marks(user)] for user in users}
    arrived = sum(received[user][-1:] == right[user][1:] for user in users)
    reversals = sum(received[u] != sorted(received[u], key=right[u].index) for u in users)
    print(f"Stored once: {once:,} of {len(group.acknowledged):,} ({stored.total():,} in all)")
    print(f"Final scores in the gradebook: {arrived:,} of {students:,}; out of order: {reversals}")
    return once == stored.total() == 2 * students and arrived == students and not reversals


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=1000)
    students = parser.parse_args().students
    if not postgres.SERVER:
        sys.exit("Set QUIZGEN_TEST_POSTGRES to the URL of a PostgreSQL database.")
    # A connection for each request, so that both workers get their share.
    limits = httpx2.Limits(max_keepalive_connections=0)
    with (
        postgres.empty_database() as url,
        Server(url, "--workers", 2) as server,
        closing(Database(url)) as database,
        registered_lms(server, database) as lms,
        server.browser(limits=limits) as browser,
    ):
        worker = next(server.worker_ids())
        Thread(target=server.process.stdout.read, daemon=True).start()
        held = run(students, database, lms, browser, worker)
        server.process.terminate()
        server.process.wait()
    sys.exit(0 if held else 1)


if __name__ == "__main__":
    main()
