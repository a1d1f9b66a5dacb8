"""Picking a quiz, opening it, and the teacher's pages."""

import re
from concurrent.futures import ThreadPoolExecutor

import jwt
import pytest

from tests.quizgen.web.lti.lms import CLIENT_ID, INSTRUCTOR
from tests.quizgen.web.lti.postgres import on_both
from tests.quizgen.web.visitors import hidden_fields, send, verdicts, words


@on_both
def test_a_picked_quiz_is_launched_answered_and_its_score_passed_back(campus):
    picker = campus.teach(picks=True)
    picked = send(campus.browser, picker, {"quiz": "basics", "level": "easy", "attempts": "7"})
    (item,) = campus.lms.configuration.validate_deeplinking_resp(hidden_fields(picked))
    assert item["lineItem"] == {"scoreMaximum": 5}

    page = campus.launch(custom=item["custom"])
    assert "You have 7 attempts" in words(page)
    assert list(verdicts(campus.answer(page, 3)).values()) == ["correct"] * 3 + ["blank"] * 2
    assert campus.deliver() == 1
    assert campus.lms.marks("ada") == [(3, 5)]
    assert "Ada 3 of 5" in words(campus.teach(custom=item["custom"]))


def test_the_deep_link_goes_back_with_the_platforms_data(campus):
    picked = send(campus.browser, campus.teach(picks=True), {"quiz": "review"})
    claims = jwt.decode(hidden_fields(picked)["JWT"], options={"verify_signature": False})
    assert (claims["iss"], claims["aud"]) == (CLIENT_ID, campus.lms.url)
    assert claims["https://purl.imsglobal.org/spec/lti-dl/claim/data"] == {"mine": 7}
    assert f"form-action {campus.lms.url};" in picked.headers["content-security-policy"]


@pytest.mark.parametrize("fields", [{"quiz": "../basics"}, {"attempts": "0"}, {"level": "epic"}])
def test_a_setting_that_cannot_be_used_is_refused(campus, fields):
    assert send(campus.browser, campus.teach(picks=True), fields).status_code == 400
    assert campus.launch(custom=fields).status_code == 400


def test_login_is_by_get_or_post_and_returns_the_hints(campus):
    asked = {"iss": campus.lms.url, "login_hint": "4", "lti_message_hint": '{"a":"b&c+é"}'}
    for sent in (
        campus.browser.get("/lti/login", params=asked, follow_redirects=False),
        campus.browser.post("/lti/login", data=asked, follow_redirects=False),
    ):
        query = dict(sent.next_request.url.params)
        assert sent.headers["location"].startswith(f"{campus.lms.url}/auth?")
        assert (query["login_hint"], query["lti_message_hint"]) == ("4", asked["lti_message_hint"])
        assert query["redirect_uri"] == "https://quiz.example.edu/lti/launch"


def test_the_key_set_has_nothing_private(campus):
    (key,) = campus.browser.get("/lti/jwks").json()["keys"]
    assert set(key) == {"kty", "n", "e", "kid", "alg", "use"}


@on_both
def test_each_student_keeps_a_sheet_of_their_own_on_any_worker(campus):
    ada, ben = campus.sheet_on(campus.launch("ada")), campus.sheet_on(campus.launch("ben"))
    assert (ada.problems[0].x, ada.problems[0].y) != (ben.problems[0].x, ben.problems[0].y)
    form = campus.signed_form("ada", name="Ada <b>King</b>")
    again = campus.browser_at(campus.another_worker()).post("/lti/launch", data=form)
    assert campus.sheet_on(again).problems == ada.problems
    assert "Ada &lt;b&gt;King" in again.text


@on_both
def test_first_launches_at_once_make_one_activity_and_one_sheet(campus):
    forms = [campus.signed_form() for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        pages = list(pool.map(lambda form: campus.browser.post("/lti/launch", data=form), forms))
    assert [page.status_code for page in pages] == [200] * 4
    assert (campus.count("assignments"), campus.count("sheets")) == (1, 1)


def test_namesakes_and_the_nameless_are_marked_apart(campus):
    people = {"7": "Sam Lee", "007": "Sam Lee", "aB": "", "Ab": ""}
    for right, (user, name) in enumerate(people.items(), 1):
        campus.answer(campus.launch(user, name=name), right)
    campus.deliver()
    assert [campus.lms.marks(user) for user in people] == [[(n, 5)] for n in (1, 2, 3, 4)]
    assert all(f"{n} of 5" in words(campus.teach()) for n in (1, 2, 3, 4))


def test_only_lti_pages_may_be_framed_and_they_set_no_cookie(campus):
    for page in (campus.launch(), campus.teach(), campus.browser.post("/lti/launch")):
        assert "frame-ancestors" not in page.headers["content-security-policy"]
        assert "set-cookie" not in page.headers
    assert "frame-ancestors 'none'" in campus.browser.get("/").headers["content-security-policy"]


def test_the_homework_checker_will_not_solve_a_launched_sheet(campus):
    problem = campus.sheet_on(campus.launch()).problems[0]
    campus.browser.cookies = {}
    data = {"x": " ".join(problem.x), "y": " ".join(problem.y), "hint": "slope"}
    refused = send(campus.browser, campus.browser.get("/check"), data)
    assert "on a sheet that your teacher has set" in words(refused)


@on_both
def test_picking_again_changes_the_quiz_only_until_it_is_answered(campus):
    campus.launch(custom={"quiz": "residuals"})
    page = campus.answer(campus.launch(custom={"quiz": "basics"}), 2)
    assert campus.count("assignments") == 1
    assert verdicts(campus.launch(custom={"quiz": "residuals"})) == verdicts(page) != {}
    assert "keeps its first quiz" in words(campus.teach(custom={"quiz": "residuals"}))


def test_picking_new_settings_for_the_same_quiz_keeps_the_sheets(campus):
    sheet = campus.sheet_on(campus.launch(custom={"attempts": "1"}))
    again = campus.launch(custom={"attempts": "4"})
    assert (campus.sheet_on(again), "You have 4 attempts" in words(again)) == (sheet, True)


def test_the_teacher_allows_an_attempt_downloads_and_releases(campus):
    once = {"attempts": "1"}
    page = campus.answer(campus.launch(custom=once), 1)
    report = campus.teach(custom=once)
    work = campus.browser.get(re.search(r'href="([^"]+/work/\d+)"', report.text)[1])
    send(campus.browser, work, {"extra": "0"})
    assert "1 attempt left" in words(campus.browser.get(page.url))
    assert campus.browser.get(f"{report.url}/answers.xlsx").content.startswith(b"PK")
    send(campus.browser, report, {"solutions": "show"})
    assert "The solutions are below" in words(campus.browser.get(page.url))


@on_both
def test_deleting_a_course_leaves_nothing_of_it_and_all_of_another(campus):
    page = campus.answer(campus.launch(), 2)
    campus.launch(link="second")
    report = campus.teach()
    work = re.search(r'href="([^"]+/work/\d+)"', report.text)[1]
    campus.browser.post(f"{work}/marks", data={"attempt": "1", "1c": "1"})
    campus.answer(campus.launch("ben", course="biology"), 4)
    home = report.url.path.partition("/class")[0]

    assert campus.browser.post(home, data={"confirm": "no"}).status_code == 400
    assert (campus.count("sheets"), campus.count("lti_overrides")) == (3, 1)
    assert "holds nothing" in words(campus.browser.post(home, data={"confirm": "Delete"}))
    tables = ("assignments", "sheets", "works", "attempts", "lti_activities", "lti_outbox")
    assert [campus.count(table) for table in (*tables, "lti_overrides")] == [1] * 6 + [0]
    assert campus.browser.get(page.url).status_code == 404
    campus.deliver()
    assert list(campus.lms.scores) == [("biology-quiz", "ben")]


@pytest.mark.parametrize(
    ("role", "opens"),
    [
        (INSTRUCTOR, "course"),
        (INSTRUCTOR.replace("#", "/") + "#TeachingAssistant", "course"),
        ("Learner", "sheet"),
    ],
)
def test_the_role_in_the_course_decides_the_page(campus, role, opens):
    assert campus.launch(role=role).url.path.startswith(f"/lti/{opens}/")
