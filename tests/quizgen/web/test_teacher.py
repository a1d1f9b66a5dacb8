"""The teacher's pages, and the download."""

import re
import zipfile

import pytest

from quizgen.web.storage import secrets
from tests.quizgen.web.visitors import begin, hand_in, hidden_fields, keys, send, verdicts, words


def test_the_page_says_who_has_answered_and_reports_on_the_class(school, student):
    hand_in(student, school.ada.code, keys(school.ada) | {"1e": ""})
    page = words(school.browser().get(school.link))
    for expected in ("Ada Byron 4 of 5 1", "1 still to answer Ben Okafor", "The mean is 80%"):
        assert expected in page


def test_a_student_reaches_none_of_it(school, student):
    here = school.browser().get(school.link).url.path
    token = hidden_fields(student.get("/check"))
    student.cookies.set("quizgen_teacher", token["csrf"])
    for path in (
        "/teacher",
        "/teacher/é",
        school.link[:-1],
        here,
        f"{here}/answers.xlsx",
        f"{here}/work/1",
    ):
        assert student.get(path).status_code == 403
    for path in (here, f"{here}/work/1"):
        assert (
            student.post(path, data=token | {"solutions": "show", "extra": "0"}).status_code == 403
        )


def test_the_secret_is_in_no_page_address_or_cookie(school):
    teacher, secret = school.browser(), school.site.teacher_secret
    page = teacher.get(school.link)
    assert page.history[0].headers["referrer-policy"] == "no-referrer"
    assert secret not in f"{page.url} {page.text} {list(teacher.cookies.values())}"


def test_signing_out_and_a_new_secret_each_end_access(school):
    first, second = school.browser(), school.browser()
    first.post("/teacher/leave", data=hidden_fields(first.get(school.link)))
    assert first.get("/teacher").status_code == 403
    assert second.get(school.link).status_code == 200
    secrets.forget(school.site.database, secrets.TEACHER)
    assert [second.get(path).status_code for path in ("/teacher", school.link)] == [403, 403]


@pytest.mark.parametrize("work", ["99", "x", "9" * 30])
def test_work_that_does_not_exist_is_not_found(school, work):
    teacher = school.browser()
    assert teacher.get(f"{teacher.get(school.link).url.path}/work/{work}").status_code == 404


def test_the_download_holds_exactly_what_was_typed_and_no_formula(school, student):
    typed = {"1a": "=1+1", "1b": "9/10", "1c": "-0,50", "1d": "@x", "1e": "007"}
    send(student, begin(student, school.spare.code, "=A1 Smith"), typed | {"insist": ""})
    (row,) = school.rows()
    assert row.items() >= (typed | {"name": "=A1 Smith"}).items()
    with zipfile.ZipFile(school.home / "online.xlsx") as workbook:
        assert b"<f>" not in workbook.read("xl/worksheets/sheet1.xml")


def test_the_browser_and_grade_give_the_same_marks(big_school, quizgen):
    school, shown = big_school, {}
    for offset, sheet in enumerate(school.assignment.sheets):
        client = school.browser()
        page = client.get(f"/s/{sheet.code}")
        if not sheet.student:
            page = send(client, page, {"name": "Zoë Ng", "id": "zoe@example.org"})
        page = send(client, page, {"4a": "1"})
        # Right, cut short, with the sign changed, a fraction, and blank.
        forms = ("{0}", "{0:.3}", "-{0}", "9/10", "")
        answers = {
            part.label: forms[(index + offset) % len(forms)].format(part.key)
            for index, part in enumerate(sheet.parts)
        }
        shown[sheet.code] = send(client, page, answers | {"insist": ""})
    assert len(school.rows()) == 6
    graded = quizgen("grade", school.folder, school.home / "online.xlsx", "--json").json
    assert (len(graded["sheets"]), graded["unmatched"]) == (3, [])
    for result in graded["sheets"]:
        page, total = shown[result["code"]], f"{result['score']:g} of {result['out_of']:g}"
        assert verdicts(page) == {part["label"]: part["verdict"] for part in result["parts"]}
        assert len(set(verdicts(page).values())) >= 4
        assert total in words(page)
        assert total in words(school.browser().get(school.link))


def test_writing_waits_for_the_teacher_and_keeps_its_lines(school, quizgen):
    (school.home / "words.toml").write_text(
        'title = "Words"\nwritten = true\n[[questions]]\nkind = "interpret-slope"'
    )
    (sheet,) = quizgen("worksheet", "words.toml", "--format", "none", "--json").json["sheets"]
    school.folder = school.home / "words"
    school.site = school.another_worker()
    student = school.browser()
    form = begin(student, sheet["code"], "Cy Young")
    (label,) = re.findall(r'<textarea name="(\w+)"', form.text)
    assert verdicts(send(student, form, {label: "It rises.\r\nOn average."}))[label] == "unmarked"
    assert "writing to mark" in school.browser().get(school.link).text
    assert [row[label] for row in school.rows()] == ["It rises.\nOn average."]


def test_a_policy_given_to_grade_is_in_force_in_the_browser(school, student, quizgen):
    hand_in(student, school.ada.code, keys(school.ada) | {"1e": "0.0001"})
    school.rows()
    (school.home / "policy.toml").write_text('void = ["1e"]\nmarks = { 1a = 3 }')
    quizgen(
        "grade", school.folder, school.home / "online.xlsx", "--policy", "policy.toml", "--json"
    )
    assert "6 of 6" in words(student.get(f"/s/{school.ada.code}"))


def test_answering_a_spare_in_a_classmates_name_is_pointed_out(school, student):
    hand_in(student, school.ada.code, keys(school.ada))
    other = school.browser()
    page = begin(other, school.spare.code, "Ada Byron")
    assert "handed in" not in words(page)
    send(other, page, {"1a": "101"})
    assert "Ada Byron has answered on more than one sheet" in words(
        school.browser().get(school.link)
    )
