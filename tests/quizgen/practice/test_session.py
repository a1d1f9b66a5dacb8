from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from grader import hints, mark
from question_bank.errors import InputError
from question_bank.kinds import kind_names
from question_bank.quiz import Question, Quiz
from question_bank.quiz_file import Settings, built_in_quiz
from question_bank.sheet import CalculatedPart, ChoicePart, NumberPart, Sheet
from quizgen.practice import session as practice
from quizgen.practice.progress import Progress, Record
from quizgen.printing.terminal.blocks import as_text

every_kind = pytest.mark.parametrize("kind", kind_names())


def quiz_of(*kinds):
    return Quiz("Test", tuple(map(Question, kinds)))


def finished(state, step=None):
    while not state.work.is_finished:
        state = step(state) if step else practice.answer(state, state.work.part.key)
    return state


def wrong_answer(part, rng):
    if isinstance(part, ChoicePart):
        return rng.choice([letter for letter in part.lettered if letter != part.key])
    if isinstance(part, NumberPart):
        return f"{float(part.key) * rng.choice([-1, 1.5, 0.1]):.3f}"
    return rng.choice(["y = 1 + 2x", "=SLOPE(A2:A4, A2:A4)", part.key.replace("0", "1")])


@every_kind
@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_the_keys_earn_full_marks(kind, level):
    shown = practice.view(finished(practice.start(quiz_of(kind), "keys", level=level)))
    assert shown.level == level
    assert shown.problem.score == shown.problem.out_of > 0
    assert all(part.ending == "alone" and part.working for part in shown.problem.parts)


@every_kind
def test_the_same_answers_get_the_same_marks_as_from_the_grader(kind):
    for seed in range(4):
        rng, state, answers = Random(seed), practice.start(quiz_of(kind), str(seed)), {}
        for part in state.work.problem.parts:
            answers[part.label] = rng.choice([part.key, wrong_answer(part, rng), ""])
            state = practice.answer(state, answers[part.label])
            if state.work.parts[-1].ending is None and state.work.part == part:
                state = practice.skip(state)
        report = mark(Sheet.unissued(state.work.problem), answers)
        shown = practice.view(state).problem
        assert (shown.score, shown.out_of) == (report.score, report.out_of)
        for part in shown.parts:
            assert [t.verdict for t in part.tries] in ([], [report.parts[part.label].verdict])


@every_kind
def test_a_view_holds_nothing_before_it_is_due(kind):
    rng, state = Random(0), practice.start(quiz_of(kind), "due")
    problem = state.work.problem
    for index, part in enumerate(problem.parts):
        state = practice.answer(state, wrong_answer(part, rng))
        while not state.work.is_finished and state.work.part == part:
            shown = practice.view(state).problem
            current, done = shown.current, state.work.parts[-1]
            assert len(shown.parts) == index + 1
            assert (current.key, current.solution, current.remark) == (None, None, "")
            assert not any(each.working for each in shown.parts)
            sent = msgspec.json.encode(current).decode()
            assert not done.correction or done.correction not in sent
            for hint in hints(problem, part, done.crossed_out)[len(current.hints) :]:
                assert msgspec.json.encode(hint).decode() not in sent
            said = "\n".join(as_text(hint.blocks) for hint in current.hints) + "\n"
            if isinstance(part, ChoicePart):
                assert part.lettered[part.key].feedback not in sent
                assert part.key not in done.crossed_out
            elif isinstance(part, CalculatedPart):
                assert f"= {part.key.replace('-', '−')}\n" not in said
            else:
                assert part.key not in said
            state = practice.hint(state)
    assert [each.key for each in practice.view(state).problem.parts] == [
        part.key for part in problem.parts
    ]


@every_kind
def test_a_new_view_does_not_depend_on_the_keys(kind):
    state = practice.start(quiz_of(kind), "hidden")
    problem = state.work.problem
    parts = tuple(replace(p, key="B" if p.key == "A" else "A") for p in problem.parts)
    other = replace(state, work=replace(state.work, problem=replace(problem, parts=parts)))
    views = [practice.view(each).problem for each in (state, other)]
    assert len({replace(view.current, hints_left=0) for view in views}) == 1
    assert views[0].blocks == views[1].blocks


def test_a_session_goes_on_the_same_way_after_being_stored():
    rng, state = Random(1), practice.start(built_in_quiz("review"), "stored")
    for _ in range(150):
        typed = rng.choice([state.work.part.key, wrong_answer(state.work.part, rng), "?"])
        step = rng.choice(
            [practice.hint, practice.skip, *[lambda s, t=typed: practice.answer(s, t)] * 3]
        )
        step = practice.next_problem if state.work.is_finished else step
        stored = msgspec.json.decode(msgspec.json.encode(state), type=practice.Session)
        assert stored == state
        state = step(state)
        assert step(stored) == state
        assert state.turn == stored.turn + 1


def test_a_mistake_comes_back_after_one_other_problem_until_it_is_put_right():
    state = practice.start(quiz_of("fit-line", "predict", "r-squared", "residual"), "back")
    assert state.work.problem.kind == "fit-line"
    state = practice.answer(state, str(-float(state.work.part.key)))
    seen = []
    for _ in range(5):
        state = practice.next_problem(finished(state))
        seen.append((state.work.problem.kind, "minus sign" in state.reason))
    assert seen[1] == ("fit-line", True)
    assert [is_return for _, is_return in seen] == [False, True, False, False, False]


@pytest.mark.parametrize("step", [None, practice.skip], ids=["always right", "always stuck"])
def test_no_kind_comes_twice_running_and_every_outcome_is_met(step):
    state, kinds = practice.start(built_in_quiz("review"), "round"), [""]
    for _ in range(12):
        assert state.reason
        assert state.work.problem.kind != kinds[-1]
        kinds.append(state.work.problem.kind)
        state = practice.next_problem(finished(state, step))
    assert all(outcome.parts for outcome in practice.view(state).progress)


def test_the_weakest_outcome_comes_first():
    records = dict.fromkeys(("find", "interpret", "predict", "judge"), Record(10, (1.0,) * 10))
    progress = Progress(outcomes=records | {"residuals": Record(4, (0.0, 0.5, 0.0, 1.0))})
    state = practice.start(quiz_of("fit-line", "predict", "residual"), "weak", progress)
    assert state.work.problem.kind == "residual"
    assert "Analyse residuals" in state.reason


def test_levels_follow_the_student_and_scenarios_change():
    state, levels, titles = practice.start(quiz_of("fit-line"), "levels"), [], set()
    for step in (None, None, practice.skip, practice.skip, practice.skip, None):
        state = practice.next_problem(finished(state, step))
        levels.append(state.level)
        titles.add(state.work.problem.title)
    assert levels == ["hard", "hard", "medium", "easy", "easy", "medium"]
    assert len(titles) > 3


def test_no_scenario_comes_twice_running():
    state = practice.start(quiz_of("read-equation"), "fresh")
    for _ in range(100):
        last, state = state, practice.next_problem(state)
        assert state.work.problem.title != last.work.problem.title


def test_a_named_scenario_is_kept():
    state = practice.start(built_in_quiz("basics", Settings(scenario="crickets")), "kept")
    later = practice.next_problem(state).work.problem
    assert later.title == state.work.problem.title
    assert (later.x, later.y) != (state.work.problem.x, state.work.problem.y)


def test_help_earns_half_and_eight_of_the_last_ten_is_secure():
    def standing(state):
        (shown,) = (o for o in practice.view(state).progress if o.outcome == "predict")
        return shown.strength, shown.standing

    state = practice.start(Quiz("Test", (Question("fit-line", ("prediction",)),)), "bar")
    assert standing(state) == (0, "not started")
    state = finished(practice.hint(state))
    assert standing(state) == (0.05, "on the way")
    for _ in range(8):
        assert standing(state)[1] != "secure"
        state = finished(practice.next_problem(state))
    assert standing(state) == (0.85, "secure")


def test_narrowing_to_an_outcome_or_kind():
    quiz = quiz_of("fit-line", "predict", "residual")
    assert practice.start(quiz, "s", outcome="residuals").work.problem.kind == "residual"
    assert practice.start(quiz, "s", kind="predict").work.problem.kind == "predict"
    for narrowing in ({"outcome": "judge"}, {"outcome": "nope"}, {"kind": "nope"}):
        with pytest.raises(InputError):
            practice.start(quiz, "s", **narrowing)
