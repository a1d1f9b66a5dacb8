"""A link in a course, and the assignment behind it."""

from contextlib import suppress
from secrets import token_hex
from typing import NamedTuple

import msgspec
from sqlalchemy import ColumnElement, delete, exists, insert, select, update
from sqlalchemy.exc import IntegrityError

from question_bank.errors import InputError
from quizgen import issuing
from quizgen.printing.templating import printable
from quizgen.web.lti.courses.catalogue import Choice, chosen_quiz, read_choice
from quizgen.web.lti.protocol.messages import Launch
from quizgen.web.lti.protocol.platforms import Platform, digest
from quizgen.web.storage import outbox
from quizgen.web.storage.assignments import LTI_PREFIX, Rules, listed, store_rules
from quizgen.web.storage.database import Database, as_json
from quizgen.web.storage.lti_tables import activities
from quizgen.web.storage.tables import assignments, attempts, works

LONGEST_NAME = 200


class Activity(NamedTuple):
    assignment_id: str
    platform_id: str
    course: str
    link: str
    seed: str
    choice: str
    is_outdated: bool
    line_item: str | None

    @property
    def picked(self) -> Choice:
        return msgspec.json.decode(self.choice, type=Choice)


def tidy_name(text: str) -> str:
    return " ".join(printable(text[:LONGEST_NAME]).split())


def open_activity(database: Database, platform: Platform, launch: Launch) -> Activity:
    """The activity that was launched. Whoever comes first makes it."""
    if not (launch.context and launch.link):
        raise InputError("quizgen must be opened from a link inside a course.")
    course = digest(platform.id, launch.deployment, launch.context.id)
    here = (activities.c.course == course) & (activities.c.link == launch.link.id)
    choice = read_choice(dict(launch.custom or {}))
    activity = _find(database, here)
    if not activity or not (activity.is_outdated or choice.asks_the_same_as(activity.picked)):
        _make(database, platform, course, launch, choice, replacing=activity)
        activity = _find(database, here)
    if not activity:
        raise InputError("This course's data has just been deleted. Open the link again.")
    is_same_quiz = choice.asks_the_same_as(activity.picked)
    latest = activity._replace(
        choice=as_json(choice) if is_same_quiz else activity.choice,
        is_outdated=not is_same_quiz,
        line_item=(launch.gradebook and launch.gradebook.lineitem) or activity.line_item,
    )
    if latest != activity:
        _bring_up_to_date(database, activity, latest)
    return latest


def find_activity(database: Database, assignment_id: str) -> Activity | None:
    return _find(database, activities.c.assignment_id == assignment_id)


def assignments_in(database: Database, course: str) -> list[str]:
    own = select(activities.c.assignment_id).where(activities.c.course == course)
    with database.reading() as connection:
        return list(connection.scalars(own.order_by(activities.c.link)))


def change_rules(database: Database, assignment_id: str, rules: Rules) -> None:
    with database.writing() as connection:
        change = update(assignments).where(assignments.c.id == assignment_id)
        connection.execute(change.values(rules=as_json(rules)))
        outbox.all_changed(connection, assignment_id)


def delete_course(database: Database, course: str) -> None:
    """Its sheets, names, answers and marks go with its assignments."""
    own = select(activities.c.assignment_id).where(activities.c.course == course)
    with database.writing() as connection:
        connection.execute(delete(assignments).where(assignments.c.id.in_(own)))


def _find(database: Database, condition: ColumnElement[bool]) -> Activity | None:
    with database.reading() as connection:
        row = connection.execute(select(*activities.c[Activity._fields]).where(condition)).first()
    return Activity(*row) if row else None


def _bring_up_to_date(database: Database, old: Activity, new: Activity) -> None:
    if new.choice != old.choice:
        for served in listed(database, [new.assignment_id]):
            change_rules(database, served.id, new.picked.applied_to(served.rules))
    change = update(activities).where(activities.c.assignment_id == new.assignment_id)
    with database.writing() as connection:
        connection.execute(change.values(new._asdict()))
        if new.line_item != old.line_item:
            outbox.all_changed(connection, new.assignment_id)


def _make(
    database: Database,
    platform: Platform,
    course: str,
    launch: Launch,
    choice: Choice,
    replacing: Activity | None,
) -> None:
    """Does nothing if another request got there first, or if the one to replace has answers."""
    assert launch.link
    started = issuing.start(chosen_quiz(database, choice), None)
    name = tidy_name(launch.link.title or "") or started.quiz.title
    rules = choice.applied_to(Rules(name, started.quiz, started.quiz.marking, choice.repeats))
    new_id = LTI_PREFIX + token_hex(8)
    new = Activity(
        new_id, platform.id, course, launch.link.id, started.seed, as_json(choice), False, None
    )
    with suppress(IntegrityError), database.writing() as connection:
        if replacing:
            is_its = works.c.assignment_id == replacing.assignment_id
            # Waits for any attempt that is being stored, so that the next line sees it.
            connection.execute(select(works.c.id).where(is_its).with_for_update())
            is_answered = exists().where(is_its, attempts.c.work_id == works.c.id)
            old = delete(assignments).where(assignments.c.id == replacing.assignment_id)
            connection.execute(old.where(~is_answered))
        store_rules(connection, new_id, rules)
        connection.execute(insert(activities).values(new._asdict()))
