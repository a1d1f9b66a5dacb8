"""Sending the outbox's scores, in the background of every worker."""

import logging
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event, Thread
from time import time

from quizgen.web.answering.class_results import own_result
from quizgen.web.lti.courses import activities
from quizgen.web.lti.protocol import platforms
from quizgen.web.lti.protocol.client import PlatformError, Score
from quizgen.web.site import Site
from quizgen.web.storage import outbox
from quizgen.web.storage.outbox import Parcel
from quizgen.web.storage.works import numbered_work

_log = logging.getLogger(__name__)

_AT_ONCE = 4
_IDLE = 1  # seconds between looks at an empty outbox
_SENDERS = ThreadPoolExecutor(_AT_ONCE, "sender")


@contextmanager
def delivering(site: Site) -> Iterator[None]:
    stop = Event()
    thread = Thread(target=_keep_delivering, args=(site, stop), name="courier", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def deliver_some(site: Site) -> int:
    """Try a few of the scores that are due, and say how many."""
    parcels = outbox.take(site.database, _AT_ONCE, time())
    return len(list(_SENDERS.map(lambda parcel: _deliver(site, parcel), parcels)))


def _keep_delivering(site: Site, stop: Event) -> None:
    while not stop.is_set():
        try:
            if deliver_some(site):
                continue
        # Whatever broke, the scores stay due. Its message might quote an answer.
        except Exception as error:
            _log.error("Scores could not be sent: %s.", type(error).__name__)
        stop.wait(_IDLE)


def _deliver(site: Site, parcel: Parcel) -> None:
    failure = ""
    try:
        _send(site, parcel)
    except PlatformError as error:
        failure = str(error)
    # One score that cannot be worked out must back off, and be shown to the teacher.
    except Exception as error:
        failure = f"quizgen could not work out this score ({type(error).__name__})."
    if failure and parcel.tries == 1:
        _log.warning("A score for %s will be sent again. %s", parcel.assignment_id, failure)
    outbox.settle(site.database, parcel, failure, time())


def _send(site: Site, parcel: Parcel) -> None:
    database = site.database
    work = numbered_work(database, parcel.assignment_id, parcel.work_id)
    activity = activities.find_activity(database, parcel.assignment_id)
    platform = activity and platforms.find_platform(database, activity.platform_id)
    if not (work and work.attempts and activity and platform):
        return  # deleted since, or not yet answered
    if not (result := own_result(database, work)):
        raise PlatformError("None of this student's attempts could be counted.")
    if not activity.line_item:
        raise PlatformError("The LMS has no gradebook column for this; let it accept grades.")
    assert work.student.id
    score = Score(work.student.id, result.report.score, result.report.out_of, parcel.stamp)
    site.platform_client.send_score(platform, activity.line_item, score)
