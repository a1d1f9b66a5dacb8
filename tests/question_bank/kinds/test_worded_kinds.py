"""The answers of the kinds that are set in words, worked out again from what each sheet prints."""

import re
from decimal import Decimal
from difflib import SequenceMatcher
from fractions import Fraction
from statistics import correlation, linear_regression

import pytest
from gmpy2 import mpq
from msgspec.structs import replace

from grader import mark
from question_bank.authoring.brief import Brief
from question_bank.authoring.points import Line
from question_bank.blocks import Equation, Paragraph, Table, flattened
from question_bank.drawing import draw_problem, seeded, suits, with_scenarios
from question_bank.errors import InputError
from question_bank.kinds.compare_models import Model, best_model
from question_bank.kinds.vocabulary import FAMILIES
from question_bank.quiz import Question, Quiz
from question_bank.scenario import built_in_scenario
from question_bank.sheet import ChoicePart, Sheet, WrittenPart

SCENARIOS = ("revision", "heating", "mountain-air", "recovery", "seattle-weather")
LEVELS = ("easy", "medium", "hard")


def drawn(kind, level="medium", scenarios=SCENARIOS, count=10, **settings):
    for seed in range(count):
        scenario = built_in_scenario(scenarios[seed % len(scenarios)])
        question = Question(kind, scenarios=(scenario,), level=level, **settings)
        yield draw_problem(question, seeded(kind, seed))


def numbers(text):
    found = re.findall(r"(?<![\w.])−?\d+(?:,\d{3})*(?:\.\d+)?", text)
    return [float(each.replace("−", "-").replace(",", "")) for each in found]


def shown(problem, shape):
    return [block for block in flattened(problem.blocks) if isinstance(block, shape)]


def columns(table):
    rows = [[value for cell in row for value in numbers(cell)] for row in table.rows]
    return list(zip(*rows, strict=True))


def stated(problem):
    """The printed values, by symbol."""
    return {
        re.split(" [=≈] ", line.text)[0]: numbers(line.text)[-1]
        for line in shown(problem, Equation)
    }


def printed_line(problem):
    """The intercept and slope of the printed ŷ = a + bx."""
    text = shown(problem, Equation)[0].text.replace("−", "-").replace(" ", "").replace(",", "")
    intercept, sign, size = re.fullmatch(r"ŷ=(-?[\d.]+)([+-])([\d.]*)x", text).groups()
    return float(intercept), float(sign + (size or "1"))


def covered(problem):
    text = shown(problem, Paragraph)[-1].text.partition(" For this line")[0]
    return min(numbers(text)), max(numbers(text))


def part(problem, name):
    return next(part for part in problem.parts if part.name == name)


def answer(problem, name):
    choice = part(problem, name)
    return choice.lettered[choice.key].text


def assert_key(problem, name, *values):
    asked = part(problem, name)
    keys = [float(key) for key in asked.key.split(", ")]
    assert keys == pytest.approx(values, abs=0.5001 * 10**-asked.places)


def fixed_scenario(xs, ys):
    pool = tuple((Decimal(x), Decimal(y)) for x, y in zip(xs, ys, strict=True))
    return replace(built_in_scenario("revision"), trend=None, pool=pool, is_fixed=True)


CLASSIC = fixed_scenario((1, 2, 3, 4, 5), (2, 3, 5, 4, 6))


@pytest.mark.parametrize(
    ("kind", "level", "keys"),
    [
        ("from-sums", "easy", {"slope": "0.90", "intercept": "1.30"}),
        ("from-sums", "hard", {"slope_from_r": "0.90", "r_squared": "0.810"}),
        ("read-equation", "hard", {"slope": "0.90", "intercept": "1.30", "r_squared": "0.810"}),
        ("residual-table", "medium", {"residuals": "-0.20, -0.10, 1.00, -0.90, 0.20"}),
        ("error-measures", "easy", {"sse": "1.90", "mse": "0.38", "rmse": "0.62", "mae": "0.48"}),
        ("r-squared", "easy", {"from_r": "0.810"}),
        ("r-squared", "medium", {"r_squared": "0.810"}),
        ("r-squared", "hard", {"sst": "10.00", "r_squared": "0.810"}),
        ("find-the-error", "hard", {"corrected": "0.810"}),
    ],
)
def test_classic_data(kind, level, keys):
    problem = draw_problem(Question(kind, scenarios=(CLASSIC,), level=level), seeded(kind))
    for name, key in keys.items():
        assert_key(problem, name, *map(float, key.split(", ")))


def with_line(monkeypatch, name, intercept, slope, at, y_range):
    """A scenario with one x to predict at, and always the same line."""
    monkeypatch.setattr(Brief, "line", lambda _: Line(mpq(slope), mpq(intercept)))
    scenario = built_in_scenario(name)
    # Only the prediction at `at` is within the range of y.
    x = replace(scenario.x, range=(Decimal(at), Decimal(at) + 2 * scenario.x.step))
    return replace(scenario, x=x, y=replace(scenario.y, range=tuple(map(Decimal, y_range))))


@pytest.mark.parametrize(
    ("name", "intercept", "slope", "at", "y_range", "asked", "key"),
    [
        ("advertising", "120", "35", 5, (0, 300), "500 dollars", "29500"),
        ("house-prices", "80", "2.5", 120, (0, 390), "120 m²", "380000"),
        ("recovery", "-2.85", "0.178", 50, (0, "6.5"), "50 years", "6.05"),
    ],
)
def test_reference_predictions(monkeypatch, name, intercept, slope, at, y_range, asked, key):
    scenario = with_line(monkeypatch, name, intercept, slope, at, y_range)
    (prediction,) = draw_problem(Question("predict", scenarios=(scenario,)), seeded(name)).parts
    assert asked in prediction.prompt.replace("\N{NO-BREAK SPACE}", " ")
    assert Fraction(prediction.key) == Fraction(key)


def test_a_negative_recovery_time_is_not_meaningful(monkeypatch):
    monkeypatch.setattr(Brief, "line", lambda _: Line(mpq("0.178"), mpq("-2.85")))
    (problem,) = drawn("interpret-intercept", scenarios=("recovery",), count=1)
    meaningful = part(problem, "meaningful")
    assert numbers(answer(problem, "meaning")) == [0, -2.85]
    assert answer(problem, "meaningful").startswith("No")
    assert "negative" in meaningful.lettered[meaningful.key].feedback


def test_reference_models():
    first, second = Model("1", mpq("2.1"), mpq("2.4")), Model("2", mpq("1.2"), mpq("5.8"))
    assert best_model([second, first]) == first
    assert (first.overfits, second.overfits) == (False, True)


def test_line_from_sums():
    for problem in drawn("from-sums"):
        n, x, y, xx, xy = map(stated(problem).get, ("n", "Σx", "Σy", "Σx²", "Σxy"))
        slope = (xy - x * y / n) / (xx - x * x / n)
        (at,) = numbers(part(problem, "prediction").prompt)
        assert_key(problem, "slope", slope)
        assert_key(problem, "prediction", y / n + slope * (at - x / n))


def test_line_from_r():
    for problem in drawn("from-sums", "hard"):
        told = stated(problem)
        slope = told["r"] * told["sy"] / told["sx"]
        assert_key(problem, "slope_from_r", slope)
        assert_key(problem, "intercept", told["ȳ"] - slope * told["x̄"])


@pytest.mark.parametrize(
    ("kind", "parts"), [("from-sums", ("slope_from_r", "sxx")), ("r-squared", ("from_r", "sst"))]
)
def test_parts_that_need_different_givens_are_refused(kind, parts):
    with pytest.raises(InputError, match="from_r"):
        next(drawn(kind, parts=parts))


def test_software_output_agrees_with_itself_and_the_key():
    for problem in drawn("read-equation", "hard"):
        statistics, coefficients = shown(problem, Table)
        r, r_squared, adjusted, _, n = (numbers(value)[0] for _, value in statistics.rows)
        assert r * r == pytest.approx(r_squared, abs=2e-4)
        assert 1 - (1 - r_squared) * (n - 1) / (n - 2) == pytest.approx(adjusted, abs=2e-4)
        assert_key(problem, "intercept", *numbers(coefficients.rows[0][1]))
        assert_key(problem, "slope", *numbers(coefficients.rows[1][1]))


@pytest.mark.parametrize("level", LEVELS)
def test_swapping_slope_and_intercept_is_named(level):
    for problem in drawn("read-equation", level, count=3):
        slope, intercept = problem.parts[:2]
        typed = {slope.label: intercept.key, intercept.label: slope.key}
        report = mark(Sheet("CODE", None, (problem,)), typed)
        assert report.parts[slope.label].mistake == "slope-intercept-swapped"


def test_slope_over_a_larger_change():
    for problem in drawn("interpret-slope", "hard"):
        _, slope = printed_line(problem)
        meaning = answer(problem, "meaning")
        (step, size), (other_step,) = numbers(meaning), numbers(part(problem, "change").prompt)
        assert size == pytest.approx(step * abs(slope))
        assert bool(re.search("fall|lower", meaning)) == (slope < 0)
        assert other_step != step
        assert_key(problem, "change", other_step * slope)


def test_a_true_cause_is_not_offered_as_a_mistake():
    scenario = replace(built_in_scenario("bungee-cord"), is_causal=True)
    for kind in ("interpret-slope", "r-squared"):
        for seed in range(10):
            parts = draw_problem(Question(kind, scenarios=(scenario,)), seeded(seed)).parts
            options = [o for p in parts if isinstance(p, ChoicePart) for o in p.options]
            assert "causation" not in {option.misconception for option in options}


def test_change_between_two_predictions():
    for problem in drawn("predict", "hard"):
        start, end = numbers(part(problem, "change").prompt)
        assert_key(problem, "change", printed_line(problem)[1] * (end - start))


@pytest.mark.parametrize("level", ("medium", "hard"))
def test_intercept_is_meaningful_where_the_data_reaches_zero(level):
    verdicts = set()
    for problem in drawn("interpret-intercept", level, count=20):
        low, high = covered(problem)
        verdicts.add(low <= 0 <= high)
        assert answer(problem, "meaningful").startswith("Yes" if low <= 0 <= high else "No")
        assert numbers(answer(problem, "meaning")) == [0, printed_line(problem)[0]]
    assert verdicts == {True, False}


def test_no_wrong_option_is_the_key_with_one_letter_changed():
    for problem in drawn("interpret-intercept", count=20):
        key = answer(problem, "meaningful")
        for option in part(problem, "meaningful").options:
            if option.misconception == "x-y-swapped":
                assert SequenceMatcher(None, key, option.text).ratio() < 0.7


@pytest.mark.parametrize("level", LEVELS)
def test_only_predictions_inside_the_data_are_trusted(level):
    for problem in drawn("extrapolation", level, count=20):
        low, high = covered(problem)
        (at,), pair = (numbers(part(problem, name).prompt) for name in ("name", "trust"))
        assert answer(problem, "name").startswith("Inter" if low <= at <= high else "Extra")
        trusted, said = [x for x in pair if low <= x <= high], answer(problem, "trust")
        assert said.startswith(("Neither", "Only", "Both")[len(trusted)])
        assert len(trusted) != 1 or numbers(said) == trusted


def test_residual_observed_value_and_sign():
    for problem in drawn("residual", "hard"):
        (intercept, slope), (xs, ys) = printed_line(problem), columns(shown(problem, Table)[0])
        assert (slope, intercept) == pytest.approx(linear_regression(xs, ys), abs=0.006)
        (at,) = numbers(part(problem, "residual").prompt)
        assert_key(problem, "residual", ys[xs.index(at)] - intercept - slope * at)
        at, residual = numbers(part(problem, "observed").prompt)
        assert_key(problem, "observed", intercept + slope * at + residual)
        (residual,) = numbers(part(problem, "sign").prompt)
        assert re.search("above.*low" if residual > 0 else "below.*high", answer(problem, "sign"))


def residuals_of(problem):
    (intercept, slope), (xs, ys, *_) = printed_line(problem), columns(shown(problem, Table)[0])
    return [y - intercept - slope * x for x, y in zip(xs, ys, strict=True)]


def test_residuals_from_a_rounded_line_still_cancel():
    for problem in drawn("residual-table", "hard", data="realistic"):
        assert_key(problem, "residuals", *residuals_of(problem))
        assert abs(sum(residuals_of(problem))) < 0.07
        assert answer(problem, "sum").startswith("0,")


def test_error_measures():
    for problem in drawn("error-measures", data="realistic"):
        errors = residuals_of(problem)
        sse = sum(error**2 for error in errors)
        assert_key(problem, "sse", sse)
        assert_key(problem, "rmse", (sse / len(errors)) ** 0.5)
        assert_key(problem, "mae", sum(map(abs, errors)) / len(errors))
        asks_more = part(problem, "outlier").prompt.endswith("more?")
        assert answer(problem, "outlier").startswith("RMSE" if asks_more else "MAE")


def test_units_are_not_given_away_by_the_answer_boxes():
    for problem in drawn("error-measures", "hard"):
        is_squared = bool(re.search(r"\b(SSE|MSE)", part(problem, "units").prompt))
        assert ("square" in answer(problem, "units")) == is_squared
        assert part(problem, "rmse").unit == part(problem, "mae").unit == ""


def test_r_squared_is_not_given_away_by_its_meaning():
    for problem in drawn("r-squared", "hard"):
        r_squared = correlation(*columns(shown(problem, Table)[0])) ** 2
        (supposed,) = numbers(part(problem, "meaning").prompt)
        assert float(part(problem, "r_squared").key) == pytest.approx(r_squared, abs=0.001)
        assert abs(supposed - r_squared) > 0.04
        assert numbers(answer(problem, "meaning")) == [round(100 * supposed)]


def test_models_are_compared_on_test_error():
    for problem in drawn("compare-models", "hard", count=20):
        names, training, test, _, test_mae = columns(shown(problem, Table)[0])
        best = test.index(min(test))
        assert numbers(answer(problem, "best")) == [names[best]]
        assert test_mae[best] == min(test_mae)
        jumps = [name for name, a, b in zip(names, training, test, strict=True) if b > 1.5 * a]
        assert numbers(answer(problem, "overfitting")) == jumps
        one, sse, n, other, other_sse, other_n = numbers(part(problem, "sample_sizes").prompt)
        better = one if sse / n < other_sse / other_n else other
        assert numbers(answer(problem, "sample_sizes")) == [better]
        prompt = part(problem, "large_errors").prompt
        one, rmse, mae, other, other_rmse, other_mae = numbers(prompt)
        is_first = rmse < other_rmse if "large error" in prompt else mae < other_mae
        assert numbers(answer(problem, "large_errors")) == [one if is_first else other]


@pytest.mark.parametrize("level", LEVELS)
def test_only_the_keyed_step_is_faulty(level):
    faulty = set()
    for problem in drawn("find-the-error", level, count=20):
        xs, ys, *_ = columns(shown(problem, Table)[0])
        letters = "ABC" if level == "hard" else "ABCD"
        printed = [numbers(line.text)[-1] for line in shown(problem, Equation)[-len(letters) :]]
        n = len(xs)
        if level == "hard":
            sse, second, last = printed
            sst = sum((y - sum(ys) / n) ** 2 for y in ys)
            is_r_squared = "R²" in part(problem, "corrected").prompt
            later = [sst, 1 - sse / second] if is_r_squared else [sse / n, second**0.5]
            sound = [sum(e**2 for e in residuals_of(problem)), *later]
            assert last != pytest.approx(float(part(problem, "corrected").key), abs=0.002)
        else:
            slope, intercept, fitted, _ = printed
            at = numbers(part(problem, "step").options[-1].text)[-1]
            sound = [
                linear_regression(xs, ys).slope,
                (sum(ys) - slope * sum(xs)) / n,
                intercept + slope * at,
                ys[xs.index(at)] - fitted,
            ]
        is_sound = [
            a == pytest.approx(b, rel=0.01, abs=0.01) for a, b in zip(printed, sound, strict=True)
        ]
        key = part(problem, "step").key
        assert is_sound == [letter != key for letter in letters]
        faulty.add(key)
    assert faulty == set(letters)


@pytest.mark.parametrize("level", LEVELS)
def test_no_term_is_an_option_twice(level):
    names = tuple(f"term_{number}" for number in range(1, len(FAMILIES) + 1))
    for problem in drawn("vocabulary", level, parts=names, count=3):
        terms = [option.text for part in problem.parts for option in part.options]
        assert len(set(terms)) == len(terms)


def test_interpretation_can_be_written():
    (problem,) = drawn("interpret-slope", "easy", count=1, written=True)
    (meaning,) = problem.parts
    assert isinstance(meaning, WrittenPart)
    assert "predicted test score" in meaning.key


@pytest.mark.parametrize(
    "scenario",
    [
        pytest.param(fixed_scenario((1, 2, 3, 4), (3, 5, 7, 9)), id="exactly on a line"),
        pytest.param(fixed_scenario((1, 2, 3, 4), (5, 5, 5, 5)), id="flat"),
        pytest.param(fixed_scenario(range(30), [x * x for x in range(30)]), id="long"),
    ],
)
def test_fixed_data_with_no_residuals_to_work_by_hand_does_not_suit(scenario):
    assert not suits(Question("residual-table"), scenario)
    assert suits(Question("residual-table"), CLASSIC)


@pytest.mark.parametrize("kind", ["residual-table", "influence", "least-squares"])
def test_fixed_data_is_worked_by_hand_up_to_twenty_points(kind):
    def with_points(count):
        return fixed_scenario(range(count), [*(2 * x + x % 3 for x in range(count - 1)), 5])

    assert draw_problem(Question(kind, scenarios=(with_points(20),)), seeded(kind)).parts
    too_long = Quiz("Long", (Question(kind, scenarios=(with_points(21),)),))
    with pytest.raises(InputError, match="At most 20 points"):
        with_scenarios(too_long, "seed")


def test_assumptions_needs_six_points():
    assert next(drawn("assumptions", points=6)).parts
    with pytest.raises(InputError, match="6 or more"):
        next(drawn("assumptions", points=5))
