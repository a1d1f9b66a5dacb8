import pytest

from question_bank.quiz import Question
from question_bank.sheet import ChoicePart, Option, Problem, WrittenPart
from quizgen.practice import tutor
from quizgen.practice.problems import fresh_problem
from quizgen.practice.view import problem_view
from quizgen.printing.terminal.blocks import as_text

_PART = {"label": "1a", "quantity": None, "places": None, "marks": 1, "name": "n", "topic": "t"}


def answered(work, *answers):
    for typed in answers:
        work = tutor.answer(work, typed)
    return work


def choice(count):
    options = (
        Option(f"Option {n}", f"Why {n}.", None if n == 2 else f"m{n}") for n in range(count)
    )
    part = ChoicePart(**_PART, key="C", prompt="Which?", options=tuple(options))
    return tutor.begin(Problem(kind="vocabulary", parts=(part,)))


def test_a_mistake_is_named_and_another_try_allowed(textbook):
    work = answered(textbook, "1")
    part = problem_view(work).current
    assert (part.label, part.tries[0].mistake, part.tries_left) == ("slope", "two-point-line", 2)
    shown = problem_view(answered(work, "9/10"))
    assert (shown.parts[0].ending, shown.current.label, shown.score) == ("helped", "intercept", 1)


@pytest.mark.parametrize(
    "typed",
    ["", "  ", "dunno", "0.9 or 1.3", "1", "9" * 10**6, "\ud800\0"],
    ids=lambda t: ascii(t[:12]),
)
def test_a_blank_unreadable_or_repeated_answer_costs_no_try(textbook, typed):
    part = problem_view(answered(textbook, "1", typed)).current
    assert part.notice
    assert part.tries_left == 2


def test_an_answer_may_have_5000_characters(textbook):
    assert answered(textbook, "0.9".ljust(5000)).parts[0].ending == "alone"
    refused = answered(textbook, "0.9".ljust(5001))
    assert ("5,000" in refused.notice, refused.parts[0].tries) == (True, ())


def test_the_answer_is_shown_after_the_last_try(textbook):
    assert problem_view(answered(textbook, "1", "2")).parts[0].key is None
    slope = problem_view(answered(textbook, "1", "2", "3")).parts[0]
    assert (slope.ending, slope.key) == ("shown", "0.90")
    assert "0.90" in slope.remark


@pytest.mark.parametrize(
    ("intercept", "verdict", "mistake"),
    [
        pytest.param("1.3", "correct", None, id="from the slope that was shown"),
        pytest.param("1", "follow_through", None, id="from their own slope: 4 − 1(3)"),
        pytest.param("6.7", "wrong", "intercept-sign", id="a new mistake: 4 + 0.9(3)"),
    ],
)
def test_going_on_after_an_answer_was_shown(textbook, intercept, verdict, mistake):
    work = answered(tutor.skip(answered(textbook, "1")), intercept)
    (attempt,) = work.parts[1].tries
    assert (attempt.verdict, attempt.mistake) == (verdict, mistake)


def test_a_wrong_answer_that_was_put_right_is_not_followed(textbook):
    assert answered(textbook, "1", "0.9", "1").parts[1].tries[0].verdict == "wrong"


def test_hints_come_one_at_a_time_and_end_with_the_answer(textbook):
    work = textbook
    for given in (1, 2, 3):
        work = tutor.hint(work)
        part = problem_view(work).current
        assert (len(part.hints), part.hints_left, part.tries_left) == (given, 3 - given, 3)
        assert "0.9" not in as_text(part.hints[-1].blocks)
    assert as_text(problem_view(tutor.hint(work)).parts[0].solution.blocks).endswith("0.90")


def test_a_shown_solution_does_not_repeat_earlier_parts(textbook):
    solution = problem_view(tutor.skip(answered(textbook, "0.9", "1.3"))).parts[2].solution
    assert as_text(solution.blocks, "") == "ŷ = a + bx = 1.3 + 0.9(4.5) = 5.35"


def test_the_working_comes_at_the_end_and_then_nothing_changes(textbook):
    work = answered(textbook, "0.9", "1.3")
    assert not any(part.working for part in problem_view(work).parts)
    work = answered(work, "5.35")
    shown = problem_view(work)
    assert (shown.current, shown.score, shown.out_of) == (None, 3, 3)
    assert all(part.key in as_text(part.working) for part in shown.parts)
    assert tutor.hint(work) == tutor.skip(work) == answered(work, "1") == work


@pytest.mark.parametrize("tried", "ABD")
def test_a_hint_rules_out_a_wrong_option_that_was_not_tried(tried):
    work = tutor.hint(tutor.hint(answered(choice(4), tried)))
    out = {option.letter for option in problem_view(work).current.options if option.is_crossed_out}
    assert len(out) == 2
    assert tried in out
    assert "C" not in out
    assert problem_view(answered(work, *out)).current.tries_left == 1


def test_the_only_option_left_earns_nothing():
    work = tutor.hint(tutor.hint(choice(3)))
    (wrong,) = {"A", "B"} - set(work.parts[0].crossed_out)
    assert answered(work, wrong).parts[0].ending == "shown"


def test_writing_is_compared_with_the_model_answer():
    part = WrittenPart(**_PART, key="It rises.", prompt="Explain.", rubric=("Says which way",))
    work = tutor.hint(tutor.begin(Problem(kind="interpret-slope", parts=(part,))))
    (shown,) = problem_view(answered(work, "up it goes")).parts
    assert shown.ending == "compared"
    assert "Says which way" in as_text(shown.solution.blocks)


def test_a_written_question_is_practised_as_a_choice():
    problem, _ = fresh_problem(Question("interpret-slope", written=True), "medium", "seed")
    assert isinstance(problem.parts[0], ChoicePart)
