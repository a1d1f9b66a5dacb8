"""Scores on their way to the gradebook."""

import logging
import re
import time

import pytest
from sqlalchemy.exc import OperationalError

from quizgen.web.lti import courier
from quizgen.web.storage import outbox
from tests.quizgen.web.lti.postgres import on_both
from tests.quizgen.web.visitors import hidden_fields, keys, send, words

MANY = {"attempts": "9"}


def change_settings(campus, changes, **link):
    page = campus.browser.get(f"{campus.teach(**link).url}/settings")
    shown = dict(re.findall(r'name="(\w+)" value="([^"]*)"', page.text))
    return send(campus.browser, page, shown | changes)


def give_marks(campus, marks, **link):
    work = re.search(r'href="([^"]+/work/\d+)"', campus.teach(**link).text)[1]
    page = campus.browser.get(work)
    attempt = re.search(r'name="attempt" value="(\d+)"', page.text)[1]
    return campus.browser.post(f"{work}/marks", data={"attempt": attempt} | marks)


@on_both
def test_after_an_outage_only_the_newest_score_is_sent(campus):
    page = campus.launch(custom=MANY)
    campus.lms.is_down = True
    page = campus.answer(page, 1)
    assert campus.deliver() == 1
    campus.answer(page, 4)
    campus.deliver()
    report = words(campus.teach(custom=MANY))
    assert "1 score not yet in the gradebook" in report
    assert "status 503" in report
    campus.lms.is_down = False
    campus.deliver(after=outbox.LONGEST_WAIT)
    assert campus.lms.marks("ada") == [(4, 5)]
    assert "The gradebook is up to date" in words(campus.teach(custom=MANY))
    assert campus.deliver(after=outbox.LONGEST_WAIT) == 0


def test_retries_slow_down_until_the_teacher_asks(campus):
    campus.answer(campus.launch(), 1)
    campus.lms.is_down = True
    # Waits of about 2, 4, 8, 16, 32 and 64 seconds fit six tries, or seven, into two minutes.
    assert sum(campus.deliver(after=2) for _ in range(60)) in (6, 7)
    campus.lms.is_down = False
    campus.browser.post(f"{campus.teach().url}/scores", data={"which": "waiting"})
    campus.deliver()
    assert campus.lms.marks("ada") == [(1, 5)]
    assert outbox.wait_after(10_000) <= outbox.LONGEST_WAIT


@on_both
def test_an_attempt_during_a_sending_waits_for_it_and_then_follows(campus):
    page, taken = campus.answer(campus.launch(custom=MANY), 1), []

    def meanwhile():
        campus.lms.on_score = None
        campus.answer(page, 3)
        taken.extend(outbox.take(campus.site.database, 5, time.time() + 5))

    campus.lms.on_score = meanwhile
    campus.deliver()
    campus.deliver()
    assert (taken, campus.lms.marks("ada")) == ([], [(1, 5), (3, 5)])


@on_both
def test_a_dead_workers_score_is_sent_by_another_and_its_late_word_changes_nothing(campus):
    page = campus.answer(campus.launch(custom=MANY), 1)
    (abandoned,) = outbox.take(campus.site.database, 5, time.time())
    campus.answer(page, 3)
    assert campus.deliver() == 0
    assert campus.deliver(after=outbox.HOLD) == 1
    courier._deliver(campus.site, abandoned)
    campus.deliver()
    assert set(campus.lms.marks("ada")) == {(3, 5)}


@on_both
def test_an_attempt_is_not_stored_without_its_place_in_the_outbox(campus, monkeypatch):
    def fail(*_):
        raise OperationalError("", {}, Exception("disk full"))

    page = campus.launch()
    monkeypatch.setattr(outbox, "score_changed", fail)
    assert (campus.answer(page, 2).status_code, campus.count("attempts")) == (503, 0)


@on_both
def test_a_changed_policy_sends_new_scores(campus):
    campus.answer(campus.launch("ada"), 1)
    campus.answer(campus.launch("ben"), 5)
    campus.launch("cy")
    campus.deliver()
    change_settings(campus, {"marks_1a": "3", "marks_1e": "0"})
    campus.deliver()
    marks = [campus.lms.marks(user) for user in ("ada", "ben", "cy")]
    assert marks == [[(1, 5), (3, 6)], [(5, 5), (6, 6)], []]


@pytest.mark.parametrize(("repeats", "score"), [("first", 2), ("best", 4), ("latest", 1)])
def test_the_attempt_that_counts_is_sent(campus, repeats, score):
    page = campus.launch(custom=MANY)
    for right in (2, 4, 1):
        page = campus.answer(page, right)
    change_settings(campus, {"repeats": repeats}, custom=MANY)
    campus.deliver()
    assert campus.lms.marks("ada") == [(score, 5)]


@pytest.mark.parametrize(
    "changes",
    [
        {"marks_1a": "-1"},
        {"imprecise": "150"},
        {"attempts": "lots"},
        {f"marks_1{letter}": "0" for letter in "abcde"},
    ],
)
def test_settings_that_cannot_be_used_change_nothing(campus, changes):
    campus.answer(campus.launch(), 1)
    campus.deliver()
    assert (change_settings(campus, changes).status_code, campus.deliver()) == (400, 0)


@on_both
def test_an_override_is_sent_shown_and_can_be_taken_back(campus):
    page = campus.answer(campus.launch(), 2)
    assert give_marks(campus, {"1c": "2"}).status_code == 400
    assert give_marks(campus, {"1c": "1", "attempt": "2"}).status_code == 400
    give_marks(campus, {"1c": "0.5"})
    campus.deliver()
    assert "Ada 2.5 of 5" in words(campus.teach())
    assert "The score that counts is 2.5 of 5" in words(campus.browser.get(page.url))
    give_marks(campus, {"1c": ""})
    campus.deliver()
    assert campus.lms.marks("ada") == [(2.5, 5), (2, 5)]


def test_an_override_lapses_with_the_answer_that_it_marked(campus):
    page = campus.answer(campus.launch(), 2)
    give_marks(campus, {"1a": "0.5", "1c": "0"})
    campus.answer(page, 5)
    campus.deliver()
    assert campus.lms.marks("ada") == [(4.5, 5)]


def test_the_keys_to_every_kind_of_question_earn_the_columns_maximum(campus):
    picked = send(campus.browser, campus.teach(picks=True), {"quiz": "review"})
    (item,) = campus.lms.configuration.validate_deeplinking_resp(hidden_fields(picked))
    campus.answer(campus.launch(custom=item["custom"]), right=None)
    assert change_settings(campus, {}, custom=item["custom"]).status_code == 200
    campus.deliver()
    assert campus.lms.marks("ada") == [(item["lineItem"]["scoreMaximum"],) * 2]


def test_a_score_that_cannot_be_worked_out_is_shown_and_kept(campus, monkeypatch):
    campus.answer(campus.launch(), 2)
    with monkeypatch.context() as broken:
        broken.setattr(courier, "own_result", None)
        campus.deliver()
    assert "could not work out this score" in words(campus.teach())
    campus.deliver(after=5)
    assert campus.lms.marks("ada") == [(2, 5)]


def test_scores_wait_for_a_gradebook_column(campus):
    campus.answer(campus.launch(column=None), 2)
    campus.deliver()
    assert "no gradebook column" in words(campus.teach(column=None))
    campus.teach()
    campus.deliver()
    assert campus.lms.marks("ada") == [(2, 5)]


def test_a_refused_access_token_is_replaced(campus):
    page = campus.answer(campus.launch(custom=MANY), 1)
    campus.deliver()
    campus.lms.has_revoked = True
    campus.answer(page, 2)
    campus.deliver()
    campus.deliver()
    assert (campus.lms.marks("ada")[-1], campus.lms.calls.count("/token")) == ((2, 5), 2)


def test_a_column_at_an_unregistered_address_is_never_called(campus):
    stranger = campus.another_lms(is_registered=False)
    column = f"{stranger.url}/items/stats-quiz?type=1"
    campus.answer(campus.launch(column=column), 2)
    campus.deliver()
    assert stranger.calls == []
    assert "is not registered" in words(campus.teach(column=column))


def test_a_redirect_is_not_followed(campus):
    stranger = campus.another_lms(is_registered=False)
    campus.answer(campus.launch(), 2)
    campus.lms.moved_to = stranger.url
    campus.deliver()
    assert stranger.calls == []
    assert "status 307" in words(campus.teach())


def test_logs_hold_no_answers_names_or_tokens(campus, caplog):
    caplog.set_level(logging.INFO, "quizgen")
    form = campus.signed_form(name="Ada Byron")
    page = campus.browser.post("/lti/launch", data=form)
    campus.browser.post("/lti/launch", data=form)
    campus.answer(page, 5)
    campus.lms.is_down = True
    campus.deliver()
    assert len(caplog.messages) == 2
    logged = " ".join(caplog.messages)
    secrets = (form["state"], "eyJ", "Byron", page.url.path, *keys(campus.sheet_on(page)).values())
    assert [secret for secret in secrets if secret in logged] == []
