"""Launches that must not be accepted, and pages that must stay shut."""

import hmac
import json
import re
import time

import jwt
import pytest
from jwt.utils import base64url_encode
from msgspec.structs import replace

from quizgen.web.lti.protocol import client, oidc, platforms, tickets
from tests.quizgen.web.lti.lms import CLIENT_ID, key_pair
from tests.quizgen.web.lti.postgres import on_both
from tests.quizgen.web.visitors import words

LTI = "https://purl.imsglobal.org/spec/lti/claim/"


def claims_in(form):
    return jwt.decode(form["id_token"], options={"verify_signature": False})


def launch_with(campus, changes, key=None):
    form = campus.signed_form()
    claims = {k: v for k, v in (claims_in(form) | changes).items() if v is not None}
    header = {"kid": campus.lms.registration.get_kid()}
    token = jwt.PyJWS().encode(
        json.dumps(claims).encode(), key or campus.lms.private_key, "RS256", header
    )
    return campus.browser.post("/lti/launch", data=form | {"id_token": token})


def assert_refused(campus, page, cause):
    assert 400 <= page.status_code < 500
    assert cause in words(page)
    assert campus.count("assignments") == 0


@pytest.mark.parametrize(
    "changes",
    [{}, {"aud": [CLIENT_ID], "azp": None}, {"aud": ["other", CLIENT_ID]}, {f"{LTI}custom": []}],
)
def test_a_token_that_is_signed_again_is_accepted(campus, changes):
    assert launch_with(campus, changes).status_code == 200


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"iss": "https://other.example.edu"}, "issuer"),
        ({"aud": "another-tool"}, "audience"),
        ({"aud": [CLIENT_ID, "another-tool"], "azp": "another-tool"}, "audience"),
        ({"aud": [CLIENT_ID, "another-tool"], "azp": None}, "audience"),
        ({f"{LTI}deployment_id": "2"}, "deployment"),
        ({"exp": 1_000_000_000}, "expired"),
        ({"exp": None}, "missing"),
        ({"iat": 9_000_000_000}, "future"),
        ({"nonce": "of-another-login"}, "nonce"),
        ({"sub": None}, "missing"),
        ({"sub": "a\0b"}, "malformed"),
        ({f"{LTI}version": "1.1"}, "malformed"),
        ({f"{LTI}message_type": "LtiSubmissionReviewRequest"}, "malformed"),
        ({f"{LTI}context": None}, "inside a course"),
        ({f"{LTI}roles": []}, "neither"),
        (
            {
                f"{LTI}roles": [
                    "http://purl.imsglobal.org/vocab/lis/v2/institution/person#Instructor"
                ]
            },
            "neither",
        ),
    ],
)
def test_a_wrong_claim(campus, changes, cause):
    assert_refused(campus, launch_with(campus, changes), cause)


@pytest.mark.parametrize(("claim", "direction"), [("exp", -1), ("iat", 1), ("nbf", 1)])
def test_clocks_may_differ_by_half_a_minute_and_no_more(campus, monkeypatch, claim, direction):
    now = int(time.time())
    monkeypatch.setattr(oidc, "time", lambda: now)
    for seconds, status in ((31, 403), (30, 200)):
        dates = {"iat": now, "exp": now} | {claim: now + direction * seconds}
        assert launch_with(campus, dates).status_code == status


def test_a_bad_signature(campus):
    assert_refused(campus, launch_with(campus, {}, key_pair("second")[0]), "signature")


@pytest.mark.parametrize("algorithm", ["none", "HS256"])
def test_a_token_with_no_signature_or_the_public_key_as_its_secret(campus, algorithm):
    form = campus.signed_form()
    header = {"alg": algorithm, "kid": campus.lms.registration.get_kid()}
    signed = b".".join(base64url_encode(json.dumps(p).encode()) for p in (header, claims_in(form)))
    mac = hmac.digest(campus.lms.public_key.encode(), signed, "sha256")
    token = signed + b"." + base64url_encode(mac if algorithm == "HS256" else b"")
    page = campus.browser.post("/lti/launch", data=form | {"id_token": token.decode()})
    assert_refused(campus, page, "not signed with RS256")


@pytest.mark.parametrize("token", ["", "é", "a.b.c", "W10.W10.W10", "e30.e30.", "ImFsZyI.e30.e30"])
def test_a_token_that_is_not_one(campus, token):
    page = campus.browser.post("/lti/launch", data=campus.signed_form() | {"id_token": token})
    assert_refused(campus, page, "refused")


@on_both
def test_a_replayed_launch_even_on_another_worker(campus):
    form = campus.signed_form()
    assert campus.browser.post("/lti/launch", data=form).status_code == 200
    for browser in (campus.browser, campus.browser_at(campus.another_worker())):
        page = browser.post("/lti/launch", data=form)
        assert (page.status_code, "used before" in page.text) == (403, True)


def test_a_used_nonce_with_a_new_state_and_a_used_state_with_a_new_token(campus):
    used = campus.signed_form()
    campus.browser.post("/lti/launch", data=used)
    for field in ("id_token", "state"):
        page = campus.browser.post("/lti/launch", data=campus.signed_form() | {field: used[field]})
        assert page.status_code == 403


def test_a_state_that_is_made_up_or_old(campus, monkeypatch):
    form = campus.signed_form()
    assert_refused(campus, campus.browser.post("/lti/launch", data=form | {"state": "x"}), "state")
    monkeypatch.setattr(tickets, "time", lambda: time.time() + 601)
    assert_refused(campus, campus.browser.post("/lti/launch", data=form), "state")


@pytest.mark.parametrize(
    "changes",
    [{"iss": "https://x.example"}, {"client_id": "x"}, {"lti_deployment_id": "2"}, {"iss": ""}],
)
def test_a_login_from_a_stranger(campus, changes):
    asked = {"iss": campus.lms.url, "login_hint": "ada"} | changes
    page = campus.browser.get("/lti/login", params=asked, follow_redirects=False)
    assert_refused(campus, page, "refused")


def test_a_learner_asking_for_an_instructors_page(campus):
    own = campus.launch().url.path.split("/")[3]
    report = campus.teach().url.path
    borrowed = report.replace(report.split("/")[3], own)
    pages = ("", "/answers.xlsx", "/settings", "/work/1")
    forms = ("", "/scores", "/settings", "/work/1", "/work/1/marks")
    replies = [
        *(campus.browser.get(borrowed + path) for path in pages),
        *(campus.browser.post(borrowed + path) for path in forms),
        campus.browser.post(f"/lti/course/{own}", data={"confirm": "delete"}),
        campus.browser.get(f"/lti/pick/{own}"),
        campus.browser.get("/teacher"),
        campus.launch(picks=True),
    ]
    assert {reply.status_code for reply in replies} == {403}


@on_both
@pytest.mark.parametrize("other", ["course", "deployment", "platform"])
def test_one_course_or_platform_reaching_anothers_data(campus, other):
    campus.answer(campus.launch(), 2)
    ours = campus.teach()
    work = re.search(r"/work/\d+", ours.text)[0]
    if other == "deployment":
        platforms.register(campus.site.database, replace(campus.lms.platform, deployments=("2",)))
        campus.lms.registration.set_deployment_id("2")
    where = {"course": {"course": "biology"}, "platform": {"lms": campus.another_lms()}}
    theirs = campus.teach(**where.get(other, {}))
    assert "0 answered" in words(theirs)
    crossed = f"{theirs.url.path.rpartition('/')[0]}/{ours.url.path.rpartition('/')[2]}"
    replies = [
        *(campus.browser.get(crossed + path) for path in ("", "/answers.xlsx", "/settings", work)),
        campus.browser.get(theirs.url.path + work),
        campus.browser.post(f"{theirs.url.path}{work}/marks", data={"attempt": "1", "1a": "0"}),
    ]
    assert {reply.status_code for reply in replies} == {404}


def test_a_platform_signing_in_anothers_name(campus):
    other = campus.another_lms()
    other.use_key("second")
    form = campus.signed_form(lms=other)
    claims = claims_in(form) | {"iss": campus.lms.url}
    form["id_token"] = other.registration.platform_encode_and_sign(claims)
    assert_refused(campus, campus.browser.post("/lti/launch", data=form), "issuer")


def test_a_sheet_opens_by_its_ticket_alone_and_not_for_ever(campus, monkeypatch):
    page, other = campus.launch(), campus.launch("ben")
    assert campus.browser.get(f"/s/{campus.sheet_on(page).code}").status_code == 404
    spliced = f"{other.url.path.rpartition('.')[0]}.{page.url.path.rpartition('.')[2]}"
    assert campus.browser.get(spliced).status_code == 403
    monkeypatch.setattr(tickets, "time", lambda: time.time() + 13 * 3600)
    assert campus.browser.get(page.url).status_code == 403


def test_a_deep_link_that_would_return_to_a_stranger(campus):
    stranger = campus.another_lms(is_registered=False)
    assert_refused(campus, campus.teach(picks=True, back=stranger.url), "return address")


def test_a_new_key_is_fetched_but_not_at_every_launch(campus, monkeypatch):
    now = [0]
    monkeypatch.setattr(client, "monotonic", lambda: now[0])
    campus.launch()
    campus.lms.use_key("second")
    assert (campus.launch().status_code, campus.lms.calls) == (403, ["/keys"])
    now[0] += client.KEYS_REST
    assert campus.launch().status_code == 200


@pytest.mark.parametrize(
    "address",
    [
        "https://lms.example.edu.other.example/items",
        "https://lms.example.edu@other.example/items",
        "https://other.example\\@lms.example.edu/items",
        "https://lms.example.edu:8443/items",
        "http://lms.example.edu/items",
        "javascript:alert(1)",
        "/items",
    ],
)
def test_a_look_alike_is_not_the_platforms_address(address):
    site = "https://lms.example.edu"
    platform = platforms.Platform(site, "id", ("1",), site, site, site, site)
    assert platform.owns("https://LMS.example.edu:443/items")
    assert not platform.owns(address)
