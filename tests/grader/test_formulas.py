import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader import mark
from question_bank.sheet import FormulaPart, Problem, Sheet

AT = "prediction@4.5"
LINEST = "LINEST(B2:B7,A2:A7"
LINE = "INTERCEPT(B2:B7,A2:A7)+SLOPE(B2:B7,A2:A7)"


def marked(finds, typed):
    part = FormulaPart(
        label="1a",
        quantity=None,
        places=None,
        marks=1,
        key="",
        name=finds,
        topic="formula",
        prompt="",
        finds=finds,
        x_column="A",
        y_column="B",
        rows=(2, 7),
        cells={"D2": "4.5"},
        explanation="",
    )
    sheet = Sheet("CODE", None, (Problem(kind="spreadsheet", parts=(part,)),))
    return mark(sheet, {"1a": typed}).parts["1a"]


@pytest.mark.parametrize(
    ("finds", "typed"),
    [
        ("slope", "=SLOPE(B2:B7, A2:A7)"),
        ("slope", "slope(b2:b7;a2:a7)"),
        ("slope", " = Slope ( $B$2:$B$7 , A$2:$A7 ) "),
        ("slope", "=SLOPE(B:B,$A:$A)"),
        ("slope", "=SLOPE(B2:B,A2:A)"),
        ("slope", "=SLOPE(B1:B100,A1:A100)"),
        ("slope", "=SLOPE(Sheet1!B2:B7,'My data'!A2:A7)"),
        ("slope", "'=SLOPE(B2:B7,A2:A7"),
        ("slope", "=CORREL(A2:A7,B2:B7)*STDEV.S(B2:B7)/STDEV(A2:A7)"),
        ("intercept", "=INTERCEPT(B2:B7,A2:A7)"),
        ("intercept", "=FORECAST(0,B2:B7,A2:A7)"),
        ("intercept", "=AVERAGE(B2:B7)-SLOPE(B2:B7,A2:A7)*AVERAGE(A2:A7)"),
        ("r", "=CORREL(A2:A7,B2:B7)"),
        ("r", "=PEARSON(B2:B7,A2:A7)"),
        ("r_squared", "=RSQ(A2:A7,B2:B7)"),
        ("r_squared", "=CORREL(B2:B7,A2:A7)^2"),
        ("r_squared", "=(PEARSON(B:B;A:A))²"),
        ("r_squared", "=POWER(CORREL(B2:B7,A2:A7),2)"),
        ("r_squared", "=-CORREL(B2:B7,A2:A7)^2"),
        (AT, "=FORECAST(D2,B2:B7,A2:A7)"),
        (AT, "=FORECAST.LINEAR(4.5,B2:B7,A2:A7)"),
        (AT, "=FORECAST(4,5;B2:B7;A2:A7)"),
        (AT, "=TREND(B2:B7,A2:A7,$D$2)"),
        (AT, f"={LINE}*D2"),
        # LibreOffice gives each of these the value of the plain function.
        ("slope", f"=INDEX({LINEST}),1)"),
        ("slope", f"={LINEST},TRUE,TRUE)"),
        ("intercept", f"=INDEX({LINEST}),2)"),
        ("intercept", f"=INDEX({LINEST}),,2)"),
        ("intercept", f"=INDEX({LINEST},TRUE(),FALSE()),2)"),
        ("intercept", f"=INDEX({LINEST},1,1),1,2)"),
        ("r_squared", f"=INDEX({LINEST},TRUE,TRUE),3,1)"),
        ("r_squared", f"=INDEX({LINEST},,TRUE),3)"),
        ("r_squared", f"=INDEX({LINEST},TRUE,TRUE),5,1)/DEVSQ(B2:B7)"),
        ("r_squared", f"=1-INDEX({LINEST},TRUE,TRUE),5,2)/DEVSQ(B2:B7)"),
        ("r_squared", "=1-STEYX(B2:B7,A2:A7)^2*(COUNT(A2:A7)-2)/DEVSQ(B2:B7)"),
        ("slope", "=COVARIANCE.S(A2:A7,B2:B7)/VAR.S(A2:A7)"),
        ("r", "=COVAR(A2:A7,B2:B7)/STDEVP(A2:A7)/STDEVP(B2:B7)"),
        ("r", "=SIGN(SLOPE(B2:B7,A2:A7))*SQRT(RSQ(B2:B7,A2:A7))"),
        (
            "slope",
            "=(SUMPRODUCT(A:A,B:B)-SUM(A:A)*AVERAGE(B:B))/(SUMSQ(A:A)-SUM(A:A)^2/COUNT(A:A))",
        ),
    ],
)
def test_equivalent_formulas_are_right(finds, typed):
    assert marked(finds, typed).score == 1


@pytest.mark.parametrize(
    ("finds", "typed", "mistake"),
    [
        ("slope", "=SLOPE(A2:A7,B2:B7)", "ranges-swapped"),
        ("intercept", "=INTERCEPT(A:A,B:B)", "ranges-swapped"),
        (AT, "=FORECAST(D2,A2:A7,B2:B7)", "ranges-swapped"),
        (AT, "=INTERCEPT(B2:B7,A2:A7)+SLOPE(A2:A7,B2:B7)*D2", "ranges-swapped"),
        ("slope", "=SLOPE(B2:B6,A2:A6)", "wrong-range"),
        ("slope", "=SLOPE(B1:B7,A2:A7)", "wrong-range"),
        ("slope", "=SLOPE(C2:C7,A2:A7)", "wrong-range"),
        ("slope", "=SLOPE(A2:B7)", "wrong-arguments"),
        (AT, "=FORECAST(B2:B7,A2:A7,D2)", "wrong-arguments"),
        (AT, "=FORECAST(A2,B2:B7,A2:A7)", "wrong-cell"),
        (AT, "=1.3+0.9*D2", "rounded-label"),
        (AT, "=0,9*4,5+1,3", "rounded-label"),
        (AT, "=SLOPE(B2:B7,A2:A7)*D2", "intercept-dropped"),
        ("slope", "=INTERCEPT(B2:B7,A2:A7)", "slope-intercept-swapped"),
        ("r_squared", "=CORREL(B2:B7,A2:A7)", "r-for-r-squared"),
        ("r", "=RSQ(B2:B7,A2:A7)", "r-squared-for-r"),
        ("r", "=SQRT(RSQ(B2:B7,A2:A7))", "sign-lost"),
        ("r", "=ABS(CORREL(A2:A7,B2:B7))", "sign-lost"),
        ("slope", f"=INDEX({LINEST}),2)", "slope-intercept-swapped"),
        ("slope", "=INDEX(LINEST(A2:A7,B2:B7),1)", "ranges-swapped"),
        ("slope", f"=INDEX({LINEST},FALSE),1)", "wrong-arguments"),
        ("intercept", f"=INDEX({LINEST},TRUE,TRUE),2)", "wrong-arguments"),
        ("r_squared", f"=INDEX({LINEST}),3,1)", "wrong-arguments"),
        ("slope", "=COVAR(A2:A7,B2:B7)/VAR(A2:A7)", None),
        (AT, f"=({LINE})*D2", None),
        ("slope", "=SLOPE(B2:B7,B2:B7)", None),
        ("slope", "=SLOPE(B2:B7,A2:A7)/0", None),
        ("slope", "=9" + "^4" * 90, None),
    ],
)
def test_wrong_formulas_are_diagnosed(finds, typed, mistake):
    part = marked(finds, typed)
    assert (part.verdict, part.mistake) == ("wrong", mistake)


@pytest.mark.parametrize(
    "typed",
    ["0.9", "=-0.9", "=SLOP(B2:B7,A2:A7)", "=SLOPE(ys, xs)", "=SLOPE(B2:B7 A2:A7)", "=", "(" * 150],
)
def test_what_is_not_a_formula_is_unreadable(typed):
    assert marked("slope", typed).verdict == "unreadable"


@pytest.mark.parametrize(("brackets", "verdict"), [(20, "correct"), (21, "unreadable")])
def test_the_limit_on_brackets(brackets, verdict):
    part = marked("slope", "=" + "(" * (brackets - 1) + "SLOPE(B:B,A:A" + ")" * brackets)
    assert (part.verdict, "at most 20" in part.feedback) == (verdict, brackets > 20)


PIECES = ["SLOPE(", "TREND(", "AVERAGE(", "SQRT(", "A2:A7", "B2:B7", "A:A", "D2", *"(),;+-*/^02.$é"]


@settings(derandomize=True, database=None, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=10).map("".join))
def test_any_text_gets_a_verdict_and_a_comment(typed):
    assert marked("slope", typed).finding.comment
