"""Handing in answers: attempts, what is shown when, and sheets with no name."""

from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import pytest

from grader import mark
from question_bank.student import Student
from quizgen import assignment as saved
from quizgen import issuing
from quizgen.web.answering import entry
from quizgen.web.storage.works import find_work
from tests.quizgen.web.visitors import begin, hand_in, hidden_fields, keys, send, verdicts, words

SOLVED = "The working for"


def test_a_code_opens_its_sheet_however_it_is_typed(school, student):
    code = school.ada.code
    page = student.get("/s", params={"code": f" {code[:4].lower()}-{code[4:]} "})
    assert "Ada Byron" in words(page)
    assert all(x in words(page) for x in school.ada.problems[0].x)


def test_the_keys_earn_full_marks_on_every_kind_of_question(big_school):
    sheet = big_school.ada
    page = hand_in(big_school.browser(), sheet.code, keys(sheet))
    assert verdicts(page) == dict.fromkeys(keys(sheet), "correct")
    assert f"{sheet.marks:g} of {sheet.marks:g}" in words(page)


def test_a_blank_part_is_pointed_out_once(school, student):
    page = hand_in(student, school.ada.code, keys(school.ada) | {"1b": ""})
    assert words(page).count("No answer") == 1


def test_no_correction_is_sent_until_the_solutions_are_released(big_school):
    sheet, student = big_school.ada, big_school.browser()
    answers = {"1a": "A", "4a": "987"}
    corrections = [p.finding.correction for p in mark(sheet, answers).parts.values()]
    corrections = [" ".join(text.split()) for text in corrections if text]
    pages = [
        student.get(f"/s/{sheet.code}"),
        hand_in(student, sheet.code, {"4a": "what?"}),
        hand_in(student, sheet.code, {"4a": "986"}),
        hand_in(student, sheet.code, answers),
    ]
    for page in map(words, pages):
        assert [text for text in (*corrections, SOLVED) if text in page] == []
    big_school.release()
    released = words(student.get(f"/s/{sheet.code}"))
    assert [text for text in (*corrections, SOLVED) if text not in released] == []


def test_no_key_is_anywhere_in_the_source_of_the_page(school, student):
    page = hand_in(student, school.ada.code, dict.fromkeys(keys(school.ada), "987"))
    source = page.text.replace("−", "-")
    without_plot = source[: source.index("<svg")] + source[source.index("</svg>") :]
    assert [key for key in keys(school.ada).values() if key in without_plot] == []


def test_attempts_run_out_and_the_teacher_can_allow_another(school, student):
    code, form = school.ada.code, student.get(f"/s/{school.ada.code}")
    for answer in ("101", "102"):
        hand_in(student, code, {"1a": answer})
    assert send(student, form, {"attempt": "3", "1a": "103"}).status_code == 400
    teacher = school.browser()
    work = teacher.get(f"{teacher.get(school.link).url.path}/work/1")
    for _ in range(2):
        assert "2 made, 1 left" in words(send(teacher, work, {"extra": "0"}))
    hand_in(student, code, {"1a": "104"})
    assert [row["1a"] for row in school.rows()] == ["101", "102", "104"]


def test_a_double_click_is_one_attempt(school, student):
    form = student.get(f"/s/{school.ada.code}")
    with ThreadPoolExecutor(4) as pool:
        pages = list(pool.map(lambda _: send(student, form, {"1a": "101"}), range(4)))
    assert all("Attempt 1 is handed in" in words(page) for page in pages)
    assert len(school.rows()) == 1


def test_two_workers_that_read_the_same_work_store_one_attempt(school):
    other = school.another_worker()
    work = find_work(school.site.database, school.site.folders.served(), school.ada.code)
    for database in (school.site.database, other.database):
        entry.hand_in(database, work, 1, {"1a": "101"}, insists=False)
    with pytest.raises(entry.NotHandedInError, match="out of date"):
        entry.hand_in(other.database, work, 1, {"1a": "102"}, insists=False)
    assert [row["1a"] for row in school.rows()] == ["101"]


def test_a_form_from_one_worker_is_taken_by_another(school, student):
    form, elsewhere = (
        student.get(f"/s/{school.ada.code}"),
        school.browser(site=school.another_worker()),
    )
    elsewhere.cookies = student.cookies
    assert "Attempt 1 is handed in" in words(send(elsewhere, form, {"1a": "101"}))


def test_answers_from_an_old_tab_come_back_in_their_boxes(school, student):
    old_tab = student.get(f"/s/{school.ada.code}")
    hand_in(student, school.ada.code, {"1a": "101"})
    page = send(student, old_tab, {"1a": "202"})
    assert "Not handed in" in words(page)
    assert 'value="202"' in page.text
    assert hidden_fields(page)["attempt"] == "2"


@pytest.mark.parametrize("typed", ["", "0.9 or 1.3", "9" * 5001])
def test_an_answer_that_cannot_be_marked_costs_no_attempt(school, student, typed):
    assert hand_in(student, school.ada.code, {"1a": typed}).status_code == 400
    assert school.rows() == []


def test_an_unreadable_answer_does_not_buy_a_free_look_at_the_others(school, student):
    answers = keys(school.ada) | {"1e": "no idea"}
    page = hand_in(student, school.ada.code, answers)
    assert verdicts(page) == {"1e": "unreadable"}
    assert "4 of 5" in words(send(student, page, answers | {"insist": ""}))


def test_releasing_closes_the_assignment_and_hiding_reopens_it(school, student):
    form = student.get(f"/s/{school.ada.code}")
    school.release()
    assert "solutions are out" in words(send(student, form, keys(school.ada)))
    school.release("hide")
    assert SOLVED not in words(student.get(f"/s/{school.ada.code}"))
    assert "5 of 5" in words(send(student, form, keys(school.ada)))


def test_solutions_can_follow_the_last_attempt_but_not_on_a_shared_sheet(school, student):
    school.set_online(attempts=2, solutions="after-last-attempt")
    assert SOLVED not in words(hand_in(student, school.ada.code, {"1a": "101"}))
    assert SOLVED in words(hand_in(student, school.ada.code, {"1a": "102"}))
    page = begin(student, school.spare.code, "Made Up")
    for answer in ("101", "102"):
        page = send(student, page, {"1a": answer})
    assert "You have finished" in words(page)
    assert SOLVED not in words(page)


def test_without_feedback_right_and_wrong_look_alike(school, student):
    school.set_online(feedback=False)
    page = hand_in(student, school.ada.code, keys(school.ada))
    assert verdicts(page) == {}
    assert "of 5" not in words(page)
    assert "1 attempt left" in words(page)


def test_a_late_student_is_served_without_a_restart(school, student):
    hand_in(student, school.ada.code, {"1a": "101"})
    grown = issuing.with_sheets(school.assignment, [Student("Late Comer")], 0)
    saved.save(grown, school.folder)
    assert "Late Comer" in words(student.get(f"/s/{grown.sheets[-1].code}"))
    assert len(school.rows()) == 1


def test_a_folder_that_is_locked_for_a_moment_is_read_at_the_next_request(
    school, student, monkeypatch
):
    grown = issuing.with_sheets(school.assignment, [Student("Late Comer")], 0)
    saved.save(grown, school.folder)
    with monkeypatch.context() as locked:
        locked.setattr(saved, "load", Mock(side_effect=PermissionError()))
        assert student.get(f"/s/{school.ada.code}").status_code == 200
    assert "Late Comer" in words(student.get(f"/s/{grown.sheets[-1].code}"))


def test_a_folder_that_is_damaged_while_served_changes_nothing(school, student):
    (school.folder / "assignment.json").write_text("{")
    assert "5 of 5" in words(hand_in(student, school.ada.code, keys(school.ada)))


def test_students_who_share_a_sheet_see_only_their_own_work(school):
    first, second = school.browser(), school.browser()
    mine = send(first, begin(first, school.spare.code, "Cy Young"), {"1a": "12345"})
    for page in (second.get(f"/s/{school.spare.code}"), begin(second, school.spare.code, "Di Wu")):
        assert not any(secret in page.text for secret in ("Cy Young", "12345", mine.url.path[3:]))
    assert 'value="12345"' in school.browser().get(mine.url.path).text


@pytest.mark.parametrize(
    ("name", "number"), [("Cy Young", "77"), ("young,  CY", ""), ("Another Name", "077")]
)
def test_typing_a_classmates_name_does_not_open_their_work(school, name, number):
    begin(school.browser(), school.spare.code, "Cy Young", "77")
    page = begin(school.browser(), school.spare.code, name, number)
    assert (page.status_code, page.url.path) == (400, f"/s/{school.spare.code}")


def test_namesakes_with_numbers_are_two_students(school):
    for number in ("1", "2"):
        client = school.browser()
        send(client, begin(client, school.spare.code, "Sam Lee", number), {"1a": number})
    assert [(row["id"], row["1a"]) for row in school.rows()] == [("1", "1"), ("2", "2")]


def test_a_name_reopens_work_in_the_same_sitting_until_signing_out(school, student):
    first, again = (begin(student, school.spare.code, "Cy Young") for _ in range(2))
    assert first.url == again.url
    student.post("/leave", data=hidden_fields(first))
    assert begin(student, school.spare.code, "Cy Young").status_code == 400


@pytest.mark.parametrize("name", ["", "-", "anonymous", "123"])
def test_a_shared_sheet_needs_a_name(school, student, name):
    assert begin(student, school.spare.code, name).status_code == 400
