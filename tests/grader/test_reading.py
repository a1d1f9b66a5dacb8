"""What students type, and the value or the cause of refusal that it must give."""

import pickle
from fractions import Fraction

import pytest

from grader.reading import Unreadable, is_blank, read_equation, read_list, read_number


def exact(values):
    return tuple(Fraction(value) for value in values.split())


def cases(table):
    return [(typed, expected) for expected, group in table.items() for typed in group]


def refusal(read, *arguments, **options):
    with pytest.raises(Unreadable) as caught:
        read(*arguments, **options)
    assert str(caught.value).endswith(".")
    return caught.value


# fmt: off
NUMBERS = {
    "0.9": [
        "0.9", ".9", "+0.90", "0,9", "0,900", "9e-1", "9E-01", "9ᴇ-1", "9×10^-1", "9 x 10^(-1)",
        "9×10⁻¹", "9·10⁻¹", "9*10**-1", "9×10^{-1}", "9/10", "9 / 10", "9÷10", "-9/-10", "⁹⁄₁₀",
        "0·9", "０．９", "٠٫٩", "۰.۹", "\u200b0.\u200b9\ufeff", "\u00a00.9\n", "(0.9)", "[0.9].",
        "((0.9))", "0.9.", "0.9。", "'0.9", "“0.9”", "b = 0.9", "≈ 0.9", "~0.9", "=0.9", "b1 = 0.9",
        "b₁=0.9", "β̂₁ ≈ 0.9", "R^2=0.9", "R² = 0.9", "r2 = 0.9", "ŷ(4.5) = 0.9", "y(x=4) = 0.9",
        "e4 = 0.9", "slope: 0.9", "the slope is about 0.9", "approx. 0.9", "b = 45/50 = 0.9",
        "b = 0.3 x 3 = 0.9", "a = ȳ − b·x̄ = 0.9", "0.9 = b", "prediction at 4.5 hours = 0.9",
        "0.9 points per hour", "b = 0.9 points per hour", "0.9 (2 d.p.)", "0.90 to 2dp",
        "0.900 (3 s.f.)", "0.9 kg, correct to one decimal place", "0.9 m²", "0.9m^2", "0.9 cm3",
        "0.9 km/h", "0.9 m/s", "0.9 m s⁻¹", "0.9 litres per 100 km", "0.9 L/100km", "0.9 g CO2",
        "0.9 g CO₂/km", "0.9°C", "0.9 ℃", "0.9 m", "0.9 points squared", "0,9 €", "0.9 $/m²",
        "0.9 points per unit of x", "0.9 kilowatt-hours", "0.9 millimetres", "$0.9$",
    ],
    "-0.9": [
        "-0.9", "−0.9", "–0.9", "—0.9", "－0.9", "- 0.9", "-.9", "-0,9", "-9/10", "9/-10", "(-0.9)",
        "-(0.9)", "minus 0.9", "b=-0.9", "b: -0.9",
    ],
    "0": ["0", "-0.00"],
    "-8.9e-16": ["-8.9E-16"],
    "1e100": ["1e100"],
    "37/7": ["555/105", "5 2/7"],
    "5.5": ["5½", "5 ½", "5¹⁄₂", "5 1⁄2"],
    "-5.5": ["-5½", "-5 1/2"],
    "-0.5": ["-½"],
    "5.286": ["5.286"],
    "29500": ["29 500", "29\u202f500", "29'500", "29,500.00", "Rs.29500", "USD 29500"],
    "29500 29.5": ["29,500", "$29,500", "US$29,500"],
    "-1200 -1.2": ["-$1,200", "$-1,200", "−£1,200"],
    "1234.5": ["1.234,5", "1,234.5", "1 234,5", "1234,500"],
    "1234567": ["1,234,567", "1.234.567", "12,34,567"],
    "1.5 2.5": ["1 250/500"],
}
NOT_NUMBERS = {
    "blank": ["", " \u200b"],
    "not-a-number": [
        "idk", "nan", "inf", ".", "-", "b =", "__import__('os').getpid()", "1.2.3", "1_000",
        "<0.9", "b >= 0.9", "b != 0.9", "b ≠ 0.9", "not 0.9", "0.3\u0307", "5①", "5₂", "1O", "1h30",
        "(0.9", "b1", ",9", "slope - 0.9",
    ],
    "two-answers": [
        "0.9 or 1.3", "0.9or1.3", "0.9 1.3", "0.9, 1.3", "0.9;1.3", "1,2,3", "29\n500", "0.9 100",
        "0.9 to 1.3", "0.9 ± 0.1", "0.9 +/- 0.1", "a = 1.3, b = 0.9", "a=1.3 b=0.9", "0. 9",
        "b = 0.9 or b = 1.3", "77.45 when x = 4.5", "y is 77.45 at x = 4.5", "77.45 (x = 4.5)",
        "5 7/2", "½5", "0.9 or one", "0.9 kg 1.3 kg", "b 0.9 a: 1.3",
    ],
    "trailing-x": ["0.9x", "0.9 X", "0.9*x", "0.9(x)", "0.9 times x", "y = 1.3 + 0.9x"],
    "multiplier": ["0.9 million", "29.5k", "5M", "5m", "$5 m", "$5MM", "2bn", "3万", "50¢"],
    "unexpected-per-cent": ["90%", "90 per cent"],
    "sign-in-words": ["0.9 points lower", "0.9 decrease", "0.9 (negative)"],
    "unfinished": [
        "3+4", "3 - 4", "3*4", "3x4", "5²", "5^2", "2**3", "√2", "sqrt(2)", "1/2/3", "3/", "9e",
        "5 squared", "2π", "1:2", "--3", "0.9-", "1/2e3", "0.9(4)", "2ˣ",
    ],
    "division-by-zero": ["1/0", "1/0.0", "5 1/0"],
    "huge-exponent": ["1e999999999", "1e-101", "1×10^101"],
    "too-many-digits": ["1" * 51, "0." + "3" * 50],
    "too-long": ["0.9 " + "a" * 197],
}
LINES = {
    "0.9 1.3": [
        "y = 1.3 + 0.9x", "ŷ=0.9x+1.3", "y\u0302 = 1,3 + 0,9x", "score = 1.3 + 0.9(hours)",
        "1.3 + 0.9x", "Y = 0.9 X + 1.3.", "y^ = 1.3 + 0.9·x", "f(x) = 9/10x + 13/10",
        "y = (9/10)x + 1.3", "y = 9x/10 + 1.3", "y = x*0.9 + 1.3", "1.3 + 0.9x = y",
        "y = a + bx = 1.3 + 0.9x", "predicted score = 1.3 + 0.9 × hours", "y = 1.3 - -0.9x",
        "y = 1.3 + 0.9 x hours", "y = 1.3 + 0.9[hours of study]", "y = 9e-1x + 1.3 (2 d.p.)",
        "y = 0.9x + 1.3\nR² = 0.81", "(y = 1.3 + 0.9x)", "\\hat{y} = 1.3 + 0.9x_1",
        "𝑦 = 1.3 + 0.9𝑥", "y = $1.30 + $0.90x",
    ],
    "-0.9 6.7": [
        "y-hat = 6.7 + -0.9*x", "y = 6.7 − 0.9x", "y = 6.7 + (-0.9)x", "y = 6.7 + (-0.9x)",
        "y hat = -0.9x + 6.7",
    ],
    "2 0": ["y = 2x"],
    "1 0": ["y = x"],
    "-1 2": ["y = -x + 2", "y = 2 - hours"],
    "0 5": ["y = 5", "y = 0x + 5"],
    "0.5 -5.5": ["y = x/2 - 5½", "y = ½x - 5 1/2"],
}
NOT_LINES = {
    "not-linear": [
        "y = x^2", "y = 2x² + 1", "y = 2x2", "y = 3/x", "y = 9/(10x)", "y = 2^x", "y = 2ˣ",
        "y = x*x", "y = 2 log(x)", "y = 2(ln x)", "ln y = 2x", "y = 2√x", "y = 2 x squared",
    ],
    "not-an-equation": [
        "idk", "y =", "y = a + bx", "y = 3 + bx", "b = 0.9", "x = 1 + 2y", "x = 5", "y = 2y",
        "2y = 4x + 2", "y - 4 = 0.9x", "y-x = 3", "y = 2x + 3z", "y = 1.3 0.9x", "y = 2x +",
        "y > 2x", "y <= 2x", "a = 1.3, b = 0.9", "y = (2x", "y = 2x10", "r = 0.9",
        "y = 1.3 + 0.9x when x = 4", "y = 1.3 + 0.9(4) = 4.9",
    ],
    "two-answers": ["y = 2x or y = 3x", "y = 2x, y = 3x", "y = 2x y = 3x", "y = 2 ± 3x"],
    "unfinished": ["y = 3 + 4 + 2x", "y = 4 + 0.9(x - 3)", "y = -(x + 2)", "y = x/2/3", "y = 2*3x"],
    "multiplier": ["y = 5k", "y = 2x + 3 million", "y = 2(thousand x)"],
    "division-by-zero": ["y = x/0"],
}
LISTS = {
    "-0.2 -0.1 1": [
        "-0.2, -0.1, 1", "-0,2; -0,1; 1", "-0.2 -0.1 1", "-0,2 -0,1 1", "-0,2, -0,1, 1",
        "-0.2\r\n-0.1\r\n1\r\n", "-0.2\t-0.1\t1", "-0.2,-0.1,1", "-0.2, -0.1,1", "[-0.2, -0.1, 1].",
        "c(-0.2, -0.1, 1)", "residuals = {−0.2, −0.1, +1}", "e1 = -0.2, e2 = -0.1, e3 = 1",
        "-0.2, -0.1 and 1", "-0.2, -0.1, and 1", "(-0.2), (-0.1), (1)", "- 0.2; - 0.1; 1;",
        "-0.2 kg -0.1 kg 1 kg", "-1/5 -1/10 1", "-0.20, -0.10, 1.00 (2 d.p.)",
    ],
    "1 2 3": ["1,2,3", "1 2 3", "１，２，３"],
    "100 200 300": ["100,200,300", "100 200 300"],
    "29500 30100": ["29 500; 30 100", "29,500.0 30,100.0"],
    "5.5 -0.5 0.25": ["5½ -½ ¼"],
}
# fmt: on


@pytest.mark.parametrize(("typed", "readings"), cases(NUMBERS))
def test_number(typed, readings):
    assert read_number(typed) == exact(readings)


@pytest.mark.parametrize(("typed", "code"), cases(NOT_NUMBERS))
def test_unreadable_number(typed, code):
    assert refusal(read_number, typed).code == code


@pytest.mark.parametrize(
    ("typed", "unit"),
    [
        ("5 thousand dollars", "thousand dollars"),
        ("$5k", "thousands of dollars"),
        ("5 thousand", "$1,000s"),
        ("5 ($1000s)", "$1000s"),
        ("$5M", "million dollars"),
        ("5m", "metres"),
        ("5 million", "$m"),
        ("5 (in $1000s)", "thousand dollars"),
        ("5 K", "kelvin"),
        ("5%", "%"),
        ("5 per cent", "percentage points per year"),
        ("5 L/100 km", "litres per 100 km"),
        ("5 cases per 1,000 people", "cases per thousand people"),
        ("5 kg lost", "kilograms lost"),
        ("5 µg of PM2.5", "µg of PM2.5"),
    ],
)
def test_the_parts_own_unit_changes_nothing(typed, unit):
    assert read_number(typed, unit=unit) == (5,)


@pytest.mark.parametrize(
    ("typed", "unit", "code"),
    [
        ("5 million", "thousand dollars", "multiplier"),
        ("5 hundred thousand", "thousand dollars", "multiplier"),
        ("5 thousand", "dollars per thousand people", "multiplier"),
        ("5 million", "m", "multiplier"),
        ("5 m", "dollars", "multiplier"),
        ("9 points per 10 hours", "points per hour", "multiplier"),
        ("5%", "dollars per percentage point", "unexpected-per-cent"),
        ("5 or 100", "litres per 100 km", "two-answers"),
    ],
)
def test_another_unit_is_refused(typed, unit, code):
    assert refusal(read_number, typed, unit=unit).code == code


@pytest.mark.parametrize(
    ("typed", "reading"),
    cases(
        {
            "0.81": ["81%", "81 per cent", "R² = 0.81 = 81 %", "0.81", "81% of the variation"],
            "1.5": ["1.5"],
            "101": ["101"],
            "-5": ["-5"],
        }
    ),
)
def test_share(typed, reading):
    assert read_number(typed, share=True) == exact(reading)


@pytest.mark.parametrize("typed", ["2", "81", "100", "R^2 = 81.5", "81,250"])
def test_a_bare_share_may_mean_per_cent(typed):
    assert refusal(read_number, typed, share=True).code == "maybe-per-cent"


@pytest.mark.parametrize(("typed", "line"), cases(LINES))
def test_equation(typed, line):
    assert read_equation(typed) == (exact(line),)


@pytest.mark.parametrize(("typed", "code"), cases(NOT_LINES))
def test_unreadable_equation(typed, code):
    assert refusal(read_equation, typed).code == code


@pytest.mark.parametrize(
    ("typed", "x_name"),
    [
        ("price = 3 + 2 Floor Area", "floor area"),
        ("price = 3 + 2 x floor area", "floor area"),
        ("price = 3 + 2*area (m²)", "area (m²)"),
        ("y = 3 + 2k", "k"),
        ("y = 3 + 2 log dose", "log dose"),
    ],
)
def test_equation_with_the_scenarios_name(typed, x_name):
    assert read_equation(typed, x_name=x_name) == ((2, 3),)


def test_doubtful_commas_are_all_read_the_same_way():
    assert read_equation("y = 53,667 + 5,29x") == (exact("5.29 53.667"), exact("5.29 53667"))
    assert read_list("1,234; 5,678", 2) == (exact("1234 5678"), exact("1.234 5.678"))


@pytest.mark.parametrize(("typed", "values"), cases(LISTS))
def test_list(typed, values):
    assert read_list(typed, len(values.split())) == (exact(values),)


@pytest.mark.parametrize(
    ("typed", "count", "code"),
    [
        ("1, 2", 3, "list-length"),
        ("1;;3", 3, "list-length"),
        ("-0,2; -0,1; 1", 5, "list-length"),
        ("0,2 0,1", 4, "list-length"),
        ("29 500; 30 100", 4, "list-length"),
        ("1,000,2,000", 4, "list-length"),
        ("5½ 3", 3, "list-length"),
        ("1 - 2 - 3", 3, "unfinished"),
        ("1, 2 or 3", 2, "two-answers"),
        ("e2 = 1, e1 = 2", 2, "list-order"),
        ("1; 2 " + "a" * 200, 2, "too-long"),
    ],
)
def test_unreadable_list(typed, count, code):
    assert refusal(read_list, typed, count).code == code


def test_a_refusal_names_the_value_and_survives_pickling():
    problem = pickle.loads(pickle.dumps(refusal(read_list, "1; 2 million; 3", 3)))
    assert str(problem).startswith("Value 2: ")
    assert "million" in str(problem)


def test_a_long_doubtful_list_has_two_readings():
    assert read_list("1,500; " * 5000, 5000) == ((1500,) * 5000, (1.5,) * 5000)


@pytest.mark.parametrize(
    ("at_limit", "value", "past", "limit"),
    [
        ("0.9 " + "a" * 196, "0.9", "0.9 " + "a" * 197, "200 characters"),
        ("7" * 50, "7" * 50, "7" * 51, "50 digits"),
        ("1/" + "7" * 50, "1/" + "7" * 50, "1/" + "7" * 51, "50 digits"),
        ("1e100", "1e100", "1e101", "to 100"),
        ("1×10^-100", "1e-100", "1×10^-101", "from −100"),
    ],
)
def test_limits_hold_alone_and_in_a_list(at_limit, value, past, limit):
    assert read_number(at_limit) == exact(value)
    assert read_list(f"1; {at_limit}", 2) == (exact(f"1 {value}"),)
    assert limit in str(refusal(read_number, past))
    assert limit in str(refusal(read_list, f"1; {past}", 2))


def test_blank():
    assert all(map(is_blank, ["", " \t\r\n", "\u00a0\u200b\ufeff\u3000\u3164\u2800"]))
    assert not any(map(is_blank, ["0", "-", ".", " ? "]))
