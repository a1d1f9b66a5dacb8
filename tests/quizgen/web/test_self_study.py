"""The homework checker, the playground and practice, and how they keep off served sheets."""

import re
import statistics
from fractions import Fraction

import msgspec
import pytest

from question_bank.kinds import kind_names
from quizgen.practice import session as practice
from quizgen.web.self_study import learner
from quizgen.web.storage import learners
from tests.quizgen.web.visitors import send, words

# The line is y = 1.3 + 0.9x, with an SSE of 1.9.
DATA = {"x": "1, 2, 3, 4, 5", "y": "2, 3, 5, 4, 6"}


def check(client, **fields):
    return send(client, client.get("/check"), fields)


def notes(page):
    return re.findall(r'class="note (\w+)"', page.text)


def session_of(school, client):
    return learner.Learner(school.site, client.cookies["quizgen_browser"]).session()


@pytest.mark.parametrize(
    "given",
    [
        pytest.param(DATA, id="lists"),
        pytest.param({"table": "Hours\tScore\r\n1\t2\r\n2\t3\r\n3\t5\r\n4\t4\r\n5\t6"}, id="table"),
        pytest.param({"given_slope": "0,9", "given_intercept": "1.3"}, id="line"),
        pytest.param(
            {
                "given_n": 5,
                "given_sum_x": 15,
                "given_sum_y": 20,
                "given_sum_x2": 55,
                "given_sum_xy": 69,
            },
            id="sums",
        ),
    ],
)
def test_homework_is_checked_from_whatever_was_given(student, given):
    page = check(student, **given, slope="0.9", prediction="10.3", prediction_where="10")
    assert notes(page) == ["correct", "correct"]


def test_homework_gets_hints_one_at_a_time_and_the_answer_last(student):
    fields = DATA | {"intercept": "6.7"}
    page = check(student, **fields)
    assert notes(page) == ["wrong"]
    for given in range(4):
        assert (page.text.count('class="hint"'), "1.3" in words(page)) == (given, False)
        page = send(student, page, fields | {"hint": "intercept"})
    assert "1.3" in words(page)


def test_hints_cannot_be_skipped_or_carried_to_other_data(student):
    page = check(student, **DATA, hint="slope")
    for change in ({"hinted": "slope=3"}, {"y": "2, 3, 5, 4, 9"}):
        assert (
            send(student, page, DATA | {"hint": "slope"} | change).text.count('class="hint"') == 1
        )


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"slope": "1"}, "Start with"),
        (DATA, "at least one answer"),
        (DATA | {"y": "1 2", "slope": "1"}, "each x needs one y"),
        (DATA | {"x": "1 1 1 1 1", "slope": "1"}, "are equal"),
        (DATA | {"prediction": "1"}, "at x ="),
        (DATA | {"residual": "1", "residual_where": "six"}, "point number"),
        (DATA | {"slope": "1", "places": "99"}, "decimal places"),
        ({"given_slope": "1,234", "slope": "1"}, "two ways"),
        (dict.fromkeys("xy", " ".join(f"1/{n}" for n in range(2, 200))), "fractions"),
        ({"table": "just words", "slope": "1"}, "two columns"),
    ],
)
def test_homework_that_cannot_be_checked_says_why_and_keeps_the_form(student, fields, cause):
    page = check(student, **fields)
    assert page.status_code == 400
    assert cause in re.search(r'role="alert".*', page.text)[0]
    assert all(text.strip() in page.text for text in fields.values())


def disguises(problem):
    x, y = list(problem.x), list(problem.y)
    yield x, y
    yield x[::-1], y[::-1]
    yield [f"{float(v):.3f}" for v in x[2:] + x[:2]], y[2:] + y[:2]
    yield y, x
    yield x * 2, y * 2


def test_a_served_sheets_data_is_declined_until_its_solutions_are_released(school, student):
    def statuses():
        for sheet in (school.ada, school.spare):
            for x, y in disguises(sheet.problems[0]):
                data = {"x": "; ".join(x), "y": "; ".join(y)}
                yield check(student, **data, hint="slope").status_code
                yield student.get("/playground", params=data).status_code
                yield student.get("/playground/fit", params=data).status_code

    assert set(statuses()) == {403}
    school.release()
    assert set(statuses()) == {200}


def summaries(x, y):
    """The data as sums, and with a mean in place of either total or both."""
    x, y = (list(map(Fraction, column)) for column in (x, y))
    always = {
        "n": len(x),
        "sum_x2": sum(a * a for a in x),
        "sum_xy": sum(a * b for a, b in zip(x, y, strict=True)),
    }
    for of_x in ({"sum_x": sum(x)}, {"mean_x": statistics.mean(x)}):
        for of_y in ({"sum_y": sum(y)}, {"mean_y": statistics.mean(y)}):
            yield {f"given_{name}": str(value) for name, value in (always | of_x | of_y).items()}


def test_the_sums_or_means_of_a_served_sheet_are_declined(school, student):
    def statuses():
        given = summaries(school.ben.problems[0].x, school.ben.problems[0].y)
        return [check(student, **each, slope="1").status_code for each in given]

    assert statuses() == [403] * 4
    school.release()
    assert statuses() == [200] * 4


def test_a_served_table_is_declined_with_its_outlier_still_in_it(big_school):
    (problem,) = (p for p in big_school.ada.problems if p.kind == "influence")
    x, y, student = problem.x + problem.test_x, problem.y + problem.test_y, big_school.browser()
    data = {"x": "; ".join(x), "y": "; ".join(y)}
    assert student.get("/playground/fit", params=data).status_code == 403
    for given in (data, *summaries(x, y)):
        assert check(student, **given, hint="slope").status_code == 403


@pytest.mark.parametrize("kind", ["from-sums", "predict", "extrapolation"])
def test_the_values_that_a_served_sheet_states_are_declined(big_school, kind):
    (problem,) = (p for p in big_school.ada.problems if p.kind == kind)
    given = {f"given_{name}": value for name, value in problem.given.items()}
    assert check(big_school.browser(), **given, slope="1").status_code == 403


def test_being_declined_never_confirms_a_guess_at_the_line(school, student):
    slope, intercept = (part.expected[0].exact[0] for part in school.ada.parts[:2])
    assert (
        check(student, given_slope=slope, given_intercept=intercept, slope="1").status_code == 200
    )


def test_part_of_a_sheets_data_gets_the_same_reply_whether_or_not_it_is_hidden(school, student):
    """So the reply can hold nothing that is not worked out from what was typed."""
    problem = school.ada.problems[0]
    data = {"x": "; ".join(problem.x[1:]), "y": "; ".join(problem.y[1:])}

    def replies():
        checked = check(student, **data, slope=school.ada.parts[0].key, hint="intercept")
        pages = (checked, student.get("/playground/fit", params=data))
        return [(page.status_code, page.text) for page in pages]

    hidden = replies()
    school.release()
    assert replies() == hidden


def test_the_playground_gives_both_lines_and_their_sse(student):
    fit = student.get("/playground/fit", params=DATA | {"line": "(0, 1) (2, 3)"}).json()
    slope, intercept = statistics.linear_regression([1, 2, 3, 4, 5], [2, 3, 5, 4, 6])
    assert [y for _, y in fit["best"]] == pytest.approx([intercept, intercept + 10 * slope])
    shown = [fit["words"][name] for name in ("best-sse", "own-sse", "r-squared")]
    assert (shown, fit["closeness"]) == (["1.90", "2.00", "0.810"], 0.95)


@pytest.mark.parametrize(
    ("query", "status"),
    [
        ({"x": "1 1", "y": "1 2"}, 400),
        ({"x": "1 1e99", "y": "1 2"}, 400),
        ({"x": "", "y": ""}, 400),
        (DATA | {"line": "(1, 1) (1, 2)"}, 400),
        (DATA | {"line": "(1e-99, -1e99) (2e-99, 1e99)"}, 200),
        ({"x": "1 2 3", "y": "0 0 0"}, 200),
        ({"x": "999999999.000001 999999999.000002", "y": "-999999999 999999999"}, 200),
    ],
)
def test_the_playground_copes_with_odd_numbers(student, query, status):
    for path in ("/playground", "/playground/fit"):
        assert student.get(path, params=query).status_code == status


@pytest.mark.parametrize("kind", kind_names())
def test_every_kind_of_question_can_be_practised(school, student, kind):
    topics = student.get("/practice")
    assert f'value="{kind}"' in topics.text
    page = send(student, topics, {"kind": kind})
    problem = session_of(school, student).work.problem
    assert problem.kind == kind
    for part in problem.parts:
        page = send(student, page, {"answer": part.key})
    assert notes(page) == ["correct"] * len(problem.parts)
    assert "Problem 2" in words(send(student, page, {"action": "next"}))


def test_a_double_click_in_practice_is_one_step(student):
    page = send(student, student.get("/practice"), {"kind": "fit-line"})
    assert 'class="hint"' not in page.text
    for _ in range(2):
        assert send(student, page, {"action": "hint"}).text.count('class="hint"') == 1


def test_an_unreadable_answer_in_practice_stays_in_its_box_and_costs_no_try(student):
    page = send(student, student.get("/practice"), {"kind": "fit-line"})
    page = send(student, page, {"answer": "1 or 2"})
    assert 'value="1 or 2"' in page.text
    assert "3 tries left" in words(page)


def test_progress_is_one_browsers_own_and_can_be_erased(school, student):
    send(student, send(student, student.get("/practice"), {"kind": "predict"}), {"action": "skip"})
    assert "needs work" in student.get("/practice").text
    assert "needs work" not in school.browser().get("/practice").text
    assert "needs work" not in send(student, student.get("/practice"), {"forget": ""}).text


def test_progress_outlives_a_round_that_can_no_longer_be_read(school, student):
    send(student, send(student, student.get("/practice"), {"kind": "predict"}), {"action": "skip"})
    state = msgspec.to_builtins(session_of(school, student)) | {"work": "from another version"}
    who = school.site.signature("learner", student.cookies["quizgen_browser"])
    learners.save(school.site.database, who, msgspec.json.encode(state).decode(), 99)
    assert "needs work" in student.get("/practice/round").text


def test_practice_passes_over_a_problem_that_is_on_a_served_sheet(school, student, monkeypatch):
    served = school.ada.problems[0]
    draws = iter([served, served])
    draw = practice.fresh_problem
    monkeypatch.setattr(
        practice, "fresh_problem", lambda *given: (next(draws, draw(*given)[0]), "medium")
    )
    send(student, student.get("/practice"), {"kind": "fit-line"})
    assert list(draws) == []
    assert session_of(school, student).work.problem != served
