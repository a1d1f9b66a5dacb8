"""Times every page and action of `quizgen serve`: `python -m tests.benchmarks.pages`.

The server and an LMS are started here, on 127.0.0.1. An action is timed from sending its form to
receiving the page that it leads to. Each request has new numbers wherever the page takes any.
"""

import random
import re
import statistics
import time
from collections import defaultdict
from contextlib import closing

from quizgen.web.self_study import playground
from quizgen.web.storage import outbox
from quizgen.web.storage.database import Database
from tests.benchmarks.load import answers_to, new_class, server_in
from tests.benchmarks.lti_load import only_assignment, registered_lms
from tests.quizgen.web.lti.lms import INSTRUCTOR
from tests.quizgen.web.visitors import hidden_fields

STUDENTS, POINTS = 30, 8  # at scale 1
RUNS = 5
TEACHER_RUNS = 3  # most of their requests mark the whole class
LONGEST_DELIVERY = 120  # seconds


class TimedBrowser:
    def __init__(self, client):
        self.client, self.seconds = client, defaultdict(list)

    def get(self, name, address, **how):
        return self._timed(name, "GET", address, **how)

    def send(self, name, page, fields, to=None, **how):
        """Send the form on a page."""
        data = hidden_fields(page) | fields
        return self._timed(name, "POST", to or page.url.path, data=data, **how)

    def launch(self, name, lms, user, **link):
        login = lms.login_url(user, **link)
        sent = self.get("LTI: login", login, status=303, follow_redirects=False)
        form = lms.authorise(dict(sent.next_request.url.params))
        return self._timed(name, "POST", "/lti/launch", data=form)

    def _timed(self, name, method, address, status=200, shows="", **request):
        started = time.perf_counter()
        reply = self.client.request(method, address, **request)
        self.seconds[name].append(time.perf_counter() - started)
        assert reply.status_code == status, f"{name} gave status {reply.status_code}"
        assert shows.encode() in reply.content, f"{name} does not show {shows}"
        return reply


def front(browser):
    home = browser.get("Home", "/")
    browser.get("Static file", re.search(r'/static/style[^"]+', home.text)[0])
    browser.get("Health check", "/healthz")
    browser.get("No such page", "/nothing", status=404)


def practice(browser):
    topics = browser.get("Practice: topics", "/practice")
    browser.send("Practice: start", topics, {"kind": "fit-line"})
    page = browser.get("Practice: question", "/practice/round")
    page = browser.send("Practice: hint", page, {"action": "hint"}, shows='class="hint"')
    wrong = {"answer": f"{random.uniform(100, 999):.2f}"}
    page = browser.send("Practice: answer", page, wrong, shows='class="note')
    page = browser.send("Practice: show me", page, {"action": "skip"}, shows="part 2 of")
    browser.send("Practice: next problem", page, {"action": "next"}, shows="Problem 2")
    browser.send("Practice: erase progress", topics, {"forget": ""})


def random_points(count):
    xs = [round(random.uniform(1, 50), 1) for _ in range(count)]
    ys = [round(12 + 0.7 * x + random.gauss(0, 4), 1) for x in xs]
    return xs, ys, {"x": "; ".join(map(str, xs)), "y": "; ".join(map(str, ys))}


def play(browser, points):
    for name, address in (("Playground", "/playground"), ("Playground: drag", "/playground/fit")):
        *_, data = random_points(min(points, playground.MOST_POINTS))
        browser.get(name, address, params=data | {"line": "y = 10 + 0.8x"})


def homework(browser, points):
    xs, ys, data = random_points(points)
    slope, intercept = statistics.linear_regression(xs, ys)
    r = statistics.correlation(xs, ys)
    found = data | {
        "slope": f"{slope:.3f}",
        "intercept": f"{intercept:.2f}",
        "r_squared": f"{r:.3f}",
    }
    page = browser.get("Homework: form", "/check")
    page = browser.send("Homework: check", page, found, shows="right.")
    browser.send("Homework: hint", page, found | {"hint": "sse"}, shows='class="hint"')


def named_sheet(browser, sheet, number):
    browser.client.cookies.clear()
    browser.get("Sheet: open by its code", "/s", params={"code": sheet.code})
    form = browser.get("Sheet: reload", f"/s/{sheet.code}")
    browser.send("Sheet: hand in", form, answers_to(sheet, number), shows="1 is handed in")


def shared_sheet(browser, sheet, number):
    browser.client.cookies.clear()
    who = browser.get("Shared sheet: who", f"/s/{sheet.code}")
    form = browser.send("Shared sheet: begin", who, {"name": "Visitor", "id": f"v{number}"})
    browser.send("Shared sheet: sign out", form, {}, to="/leave")


def class_pages(browser, role, address):
    """What a teacher has both in a course and out of one. Gives the page of some student's work."""
    report = browser.get(f"{role}: class report", address, shows="Class report")
    browser.get(f"{role}: download", f"{address}/answers.xlsx", shows="PK")
    link = random.choice(re.findall(r'<th scope="row"><a href="([^"]+)"', report.text))
    work = browser.get(f"{role}: one student", link)
    extra = re.search(r'name="extra" value="(\d+)"', work.text)[1]
    browser.send(f"{role}: allow an attempt", work, {"extra": extra})
    for solutions in ("show", "hide"):
        browser.send(f"{role}: release or hide", report, {"solutions": solutions})
    return work


def teacher(browser, link):
    report = browser.get("Teacher: sign in", link)
    class_pages(browser, "Teacher", report.url.path)
    browser.send("Teacher: sign out", report, {}, to="/teacher/leave")


def solutions(browser, link, sheets):
    report = browser.client.get(link)
    browser.send("Teacher: release or hide", report, {"solutions": "show"})
    for sheet in sheets:
        browser.get("Sheet: solutions", f"/s/{sheet.code}", shows="The working for")


def lti_teacher(browser, lms):
    browser.get("LTI: key set", "/lti/jwks")
    picker = browser.launch("LTI: picker", lms, "teacher", role=INSTRUCTOR, picks=True)
    browser.send("LTI: pick a quiz", picker, {"quiz": "basics"}, shows='name="JWT"')
    report = browser.launch("LTI: teacher's launch", lms, "teacher", role=INSTRUCTOR)
    browser.get("LTI: course", report.url.path.partition("/class/")[0])
    work = class_pages(browser, "LTI", report.url.path)
    browser.send("LTI: give a mark", work, {"1a": "0.5"}, to=f"{work.url.path}/marks")
    return report


def lti_rescoring(browser, report, until_delivered):
    """These make every score due. Each is timed alone, once the last have been sent."""
    address = report.url.path
    form = browser.get("LTI: settings", f"{address}/settings")
    shown = dict(re.findall(r'name="(marks_\w+)" value="([^"]*)"', form.text))
    browser.send("LTI: save settings", form, shown)
    until_delivered()
    browser.send("LTI: send scores again", report, {"which": "all"}, to=f"{address}/scores")
    until_delivered()


def lti(browser, lms, database, students):
    users = [f"student{number}" for number in range(students)]
    forms = {user: browser.launch("LTI: first launch", lms, user) for user in users}
    for user in users[:RUNS]:
        browser.launch("LTI: later launch", lms, user)
    assignment, sheets = only_assignment(database)
    for number, user in enumerate(users):
        answers = answers_to(sheets[user], number)
        browser.send("LTI: hand in", forms[user], answers, shows="1 is handed in")

    def until_delivered():
        deadline = time.monotonic() + LONGEST_DELIVERY
        while outbox.undelivered(database, assignment):
            assert time.monotonic() < deadline, "the scores were not delivered"
            time.sleep(0.1)

    until_delivered()
    reports = [lti_teacher(browser, lms) for _ in range(TEACHER_RUNS)]
    for report in reports:
        lti_rescoring(browser, report, until_delivered)
    # A course can be deleted only once.
    course = reports[0].url.path.partition("/class/")[0]
    confirmed = {"confirm": "delete"}
    browser.send("LTI: delete the course", reports[0], confirmed, to=course, shows="holds nothing")


def page_times(scale: int) -> dict[str, float]:
    """Median seconds, for a class of 30 × scale and 8 × scale points (the playground takes 30)."""
    with (
        new_class(STUDENTS * scale, copies=1) as (home, (*sheets, spare)),
        closing(Database(str(home / "quizgen.db"))) as database,
        server_in(home) as server,
        server.browser() as client,
        registered_lms(server, database) as lms,
    ):
        browser = TimedBrowser(client)
        for _ in range(RUNS):
            front(browser)
            practice(browser)
            play(browser, POINTS * scale)
            homework(browser, POINTS * scale)
        for number, sheet in enumerate(sheets):
            named_sheet(browser, sheet, number)
        for number in range(RUNS):
            shared_sheet(browser, spare, number)
        for _ in range(TEACHER_RUNS):
            teacher(browser, server.teacher_path)
        solutions(browser, server.teacher_path, sheets[-RUNS:])
        lti(browser, lms, database, len(sheets))
    return {name: statistics.median(seconds) for name, seconds in browser.seconds.items()}


def main():
    usual, large = page_times(1), page_times(10)
    print("| Page | ms | At ten times the size |\n| --- | --: | --: |")
    for name, seconds in usual.items():
        print(f"| {name} | {1000 * seconds:.1f} | {1000 * large[name]:.1f} |")


if __name__ == "__main__":
    main()
