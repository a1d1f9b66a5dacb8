"""Typed answers. An input is one byte that picks the question, then an answer for each part."""

from functools import cache

from grader import check, mark
from question_bank.drawing import draw_problems, with_scenarios
from question_bank.errors import InputError
from question_bank.kinds import kind_names
from question_bank.quiz import Question, Quiz
from question_bank.sheet import Sheet
from tests.fuzz.mutation import encoded, number, sometimes_mutated

_BETWEEN_ANSWERS = "\x1e"
_QUANTITIES = (
    *("sum_xy", "mean_x", "sxx", "sd_x", "slope", "intercept", "equation", "prediction@4.5"),
    *("residual_2", "residuals", "r", "r_squared", "sse", "sst", "mse", "rmse", "mae", "s"),
)
_DATA = (
    ([1, 2, 3, 4, 5], [2, 3, 5, 4, 6]),
    ([-1, 0, 1], [3, 0, -3]),
    (["0.001", "0.002", "0.004"], [29500, 18000, 1200]),
)
# Each # becomes a number, and each @ a formula.
# fmt: off
_FORMS = (
    "#", "#", "#", "#/#", "# #/#", "#×10^#", "#%", "$#", "(#)", "b = #/# = #", "slope: #",
    "# points per hour", "# thousand (2 d.p.)", "y = # + #x", "ŷ=#*x-#", "score = # + #(hours)",
    "y = x/#", "#; #; #", "#, #, #, #, #", "# # # # # #", "e1 = #, e2 = #, e3 = #",
    "(#, #) (#, #)", "B", "(c) #", "=@", "=@",
)
_FORMULAS = (
    "#", "D2", "A2:A7", "B:B", "@+@", "@*@", "@/@", "-@^@", "(@)", "SQRT(@)", "POWER(@;@)",
    "SLOPE(B:B,A:A)", "RSQ(A2:A7,@)", "FORECAST(@,B:B,A:A)", "INDEX(@,@)", "INDEX(@,3,1)",
    "LINEST(B:B,A:A)", "LINEST(B:B,A:A,TRUE,TRUE)", "LINEST(B:B,A:A,,@)", "'My data'!@",
)
# fmt: on


@cache
def _sheets():
    """Every kind, and so every type of part."""
    questions = [Question(kind, level="hard") for kind in kind_names()]
    questions += [
        Question("interpret-slope", written=True),
        Question("fit-line", ("equation", "fitted", "r", "sse", "s"), figures=3),
    ]
    problems = draw_problems(with_scenarios(Quiz("Fuzz", tuple(questions)), "fuzz"), "fuzz", "")
    return [Sheet.unissued(problem) for problem in problems]


def _typed(rng, key):
    text = key if rng.random() < 0.3 else rng.choice(_FORMS)
    text = "=@" if key.startswith("=") and rng.random() < 0.7 else text
    while "@" in text and len(text) < 200:
        text = text.replace("@", rng.choice(_FORMULAS), 1)
    while "#" in text:
        text = text.replace("#", number(rng), 1)
    return sometimes_mutated(rng, text, 0.4, rng.choice((180, 180, 900, 100_000)))


def _packed(choice, answers):
    return bytes([choice]) + encoded(_BETWEEN_ANSWERS.join(answers))


def _unpacked(content, choices):
    # Python gives a command's arguments these surrogates for bytes that are not text.
    answers = content[1:].decode("utf-8", "surrogateescape").split(_BETWEEN_ANSWERS)
    return choices[sum(content[:1]) % len(choices)], answers


def make_for_sheet(rng):
    choice = rng.randrange(len(_sheets()))
    return _packed(choice, [_typed(rng, part.key) for part in _sheets()[choice].parts])


def mark_sheet(content, folder):
    sheet, answers = _unpacked(content, _sheets())
    labels = (part.label for part in sheet.parts)
    _check_marked(lambda: mark(sheet, dict(zip(labels, answers, strict=False))))


def make_for_check(rng):
    answers = (_typed(rng, "1") if rng.random() < 0.3 else "" for _ in _QUANTITIES)
    return _packed(rng.randrange(len(_DATA)), answers)


def check_any_data(content, folder):
    (x, y), answers = _unpacked(content, _DATA)
    given = {name: typed for name, typed in zip(_QUANTITIES, answers, strict=False) if typed}
    _check_marked(lambda: check(x, y, given))


def _check_marked(marking):
    """No answer may stop the marking, and its feedback must be text that can be saved."""
    try:
        report = marking()
    except InputError as error:
        raise AssertionError("an answer stopped the marking") from error
    for part in report.parts.values():
        assert 0 <= part.score <= part.out_of
        assert part.feedback.encode("utf-8")
