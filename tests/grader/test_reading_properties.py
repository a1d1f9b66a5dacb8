"""Any text is read or refused, and numbers that Python formats come back exactly."""

from decimal import Decimal
from fractions import Fraction

from gmpy2 import mpq
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.reading import Unreadable, read_equation, read_list, read_number

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)
pieces = st.sampled_from([*"0123456789.,;-+*/^()=%$ \nexyk½²₂", "10^", " or ", " per ", "000"])
decimals = st.builds(
    lambda digits, places: Decimal(digits).scaleb(-places),
    st.integers(-(10**12), 10**12),
    st.integers(0, 8),
)


@seeded
@given(st.text() | st.lists(pieces, max_size=12).map("".join))
def test_any_text_is_read_or_refused(text):
    for read in (
        lambda: [read_number(text)],
        lambda: [read_number(text, unit="thousand dollars", share=True)],
        lambda: read_list(text, 2),
        lambda: read_equation(text, x_name="floor area"),
    ):
        try:
            readings = read()
        except Unreadable as problem:
            assert str(problem).endswith(".")
        else:
            assert {type(value) for reading in readings for value in reading} == {mpq}


@seeded
@given(decimals)
def test_formatted_numbers_come_back(number):
    for typed in (f"{number:f}", f"{number:E}", f"b = {number:+f}.", str(Fraction(number))):
        assert read_number(typed) == (Fraction(number),)
    assert read_number(f"${number:,f}")[0] == Fraction(number)
    assert Fraction(number) in read_number(f"{number:,f}".replace(",", " ").replace(".", ","))


@seeded
@given(st.lists(decimals, min_size=1, max_size=6), st.sampled_from([", ", ",", ";", " ", "\n"]))
def test_formatted_lists_come_back(numbers, separator):
    typed = separator.join(f"{number:f}" for number in numbers)
    assert read_list(typed, len(numbers)) == (tuple(map(Fraction, numbers)),)


@seeded
@given(decimals, decimals)
def test_formatted_lines_come_back(slope, intercept):
    for typed in (f"y = {intercept:f} + {slope:f}x", f"ŷ={slope:f}*x{intercept:+f}"):
        assert read_equation(typed) == ((Fraction(slope), Fraction(intercept)),)
