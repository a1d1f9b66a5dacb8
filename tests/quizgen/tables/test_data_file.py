from datetime import date

import pytest

from question_bank.errors import InputError
from quizgen.tables.data_file import DataFile, read_data, read_numbers

X, Y = ("1", "2", "3"), ("2", "3", "5")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("x,y\n1,2\n2,3\n3,5\n", ("x", "y")),
        ("n,Y,X\n7,2,1\n8,3,2\n9,5,3\n", ("X", "Y")),
        ("Score (y),x (hours)\n2,1\n3,2\n5,3\n", ("x (hours)", "Score (y)")),
        ("Survey\n\nWho,Hours,Score\nAda,1,2\nBo,2,3\n\nCy,3,5\nA note\n", ("Hours", "Score")),
        ("Day,Hours,Score\n2026-01-05,1,2\n2026-01-06,2,3\n2026-01-07,3,5\n", ("Hours", "Score")),
        ("Hours,Price\nh,$\n1,2\n2,3\n3,5\n", ("Hours", "Price")),
        ("h,kg\n1,2\n2,3\n3,5\n", ("h", "kg")),
        ("1,2\n2,3\n3,5", ("x", "y")),
        ("Survey\n1,2\n2,3\n3,5", ("x", "y")),
        ("x  y\n1  2\n2  3\n3  5\n", ("x", "y")),
        ("y,2,3,5\nx,1,2,3\n", ("x", "y")),
        ("Table 1\nHours,1,2,3\nScore,2,3,5\n", ("Hours", "Score")),
        ("1,2,3\n2,3,5\n", ("x", "y")),
    ],
)
def test_layouts(text_file, text, names):
    assert read_data(text_file(text)) == DataFile(X, Y, *names)


@pytest.mark.parametrize("columns", [("hours", "SCORE"), ("C", "B")])
def test_named_columns(text_file, columns):
    path = text_file("Age,Score,Hours\n20,2,1\n21,3,2\n22,5,3\n")
    assert read_data(path, *columns) == DataFile(X, Y, "Hours", "Score")
    with pytest.raises(InputError, match="no column “Mark”; it has “Age”, “Score”, “Hours”"):
        read_data(path, "Hours", "Mark")


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ("1,5|2|1,234", "1.5|2|1.234"),
        ("1,234|2.5|12,34,567", "1234|2.5|1234567"),
        ("1.234|2,5|1.234.567,80", "1234|2.5|1234567.80"),
        ("1.234|2.345", "1.234|2.345"),
        ("0,125|1,250", "0.125|1.250"),
        ("1\u00a0234,5|29 500|1’000", "1234.5|29500|1000"),
        ("−1.5|– 2|+.5|007|１２．５", "-1.5|-2|0.5|7|12.5"),
        ("-$1,234.50|$-2|3", "-1234.50|-2|3"),
        ("2,50 €|3 €", "2.50|3"),
        ("($7.50)|$ (1,234.50)|$3", "-7.50|-1234.50|3"),
        ("(7,50 €)|3 €", "-7.50|3"),
        ("45%|7.5 %", "45|7.5"),
        ("1.5e3|1E-7|9×10^-1|1,234E+05", "1500|0.0000001|0.9|123400"),
        ("-9/10|5 2/7", "-9/10|37/7"),
        ("9" * 50 + "|1", "9" * 50 + "|1"),
    ],
)
def test_number_forms(text_file, cells, values):
    text = "x\ty\n" + "".join(f"{i}\t{cell}\n" for i, cell in enumerate(cells.split("|")))
    assert read_data(text_file(text)).y == tuple(values.split("|"))


def test_a_first_row_of_debts_is_not_taken_for_headings(text_file):
    assert read_data(text_file("$(1),$(2)\n$2,$3\n$3,$5\n")).y == ("-2", "3", "5")


def test_semicolons_and_decimal_commas_without_headings(text_file):
    assert read_data(text_file("1,5;2,5\n2,5;4,0\n")) == DataFile(("1.5", "2.5"), ("2.5", "4.0"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x,y\n1,2\n2,abc\n", "row 3, column “y”: “abc” is not a number"),
        ("a,b\nn/a,2\n2,3\n3,5\n", "row 2, column “a”: “n/a” is not"),
        ("a,b\nn/a,n/a\n2,3\n3,5\n", "row 2, column “a”: “n/a” is not"),
        ("l,2\n2,3\n3,5\n", "row 1, column A: “l” is not"),
        ("x,y\n1,2\n2,10²\n", "“10²” is not"),
        ("x,y\n1,2\n2,(7.5)\n", "row 3.*is in brackets; write negative numbers with a minus"),
        ("(1.5),(7.5)\n2,3\n3,5\n", "row 1.*is in brackets"),
        ("x,y\n1,2\n2,1/0\n", "“1/0” is not"),
        ("x,y\n1,2 kg\n2,3 kg\n", "units belong in the heading"),
        ("x,y\n1,45%\n2,0.5\n", "row 3.*same unit"),
        ("x,y\n1,2\n2\n", "row 3, column “y”: there is no y value"),
        ("x,1,2,3\ny,2,3\n", "row 2, column D: there is no y value"),
        ('x,y\n1,980\n2,"1,234"\n', "row 3.*“1,234” could mean 1234 or 1.234; write"),
        ("x;y\n1,5;1.200\n2;1.350\n", "row 2.*could mean 1200 or 1.200"),
        ("x,y\n1,5,2,5\n", "row 2 has 4 cells"),
        ("a,b,c\n1,2,3\n4,5,6\n", "“a”, “b”, “c”.*--x-column"),
        ("n,a,b\n1,2,3 kg\n2,5,6 kg\n", "--x-column"),
        ("x,y,y\n1,2,3\n", "2 columns headed “y”"),
        ("Town,2019,2020\nA,1,2\nB,2,3\n", "row 1 could be headings"),
        ("Who,x,y\nAda,1,2\nBo,2,3\nMean,1.5,2.5\n", "row 4 is labelled “Mean”"),
        ("x,y\n1,2\n2,3\nTotal,5\n", "row 4 is labelled “Total”"),
        ("x,y\n1,2\n2,3\n3,5\n4,4\n10,14\n", "row 6 holds the totals"),
        (",,,Sum\nx,1,2,3\ny,2,3,5\n", "column D is labelled “Sum”"),
        ("x,y\n1," + "9" * 51, "more than 50 digits"),
        ("x,y\n1,1e999", "more than 50 digits"),
        ("x,y\n", "does not have two columns of numbers"),
    ],
)
def test_refusals(text_file, text, message):
    with pytest.raises(InputError, match=rf"table\.csv.*{message}"):
        read_data(text_file(text))


def test_workbook_numbers_are_never_regrouped(workbook_file):
    path = workbook_file(Notes=[["Read me"]], Data=[["x", "y"], [1, 1.234], [2, "2,5"]])
    assert read_data(path).y == ("1.234", "2.5")


def test_a_fraction_turned_into_a_date(workbook_file):
    with pytest.raises(InputError, match=r"row 3, column “y”.*as a date"):
        read_data(workbook_file(Data=[["x", "y"], [1, 2], [2, date(2026, 9, 10)]]))


def test_limit(text_file):
    text = "x,y\n" + "1,2\n" * 100_000
    assert len(read_data(text_file(text)).x) == 100_000
    with pytest.raises(InputError, match="more than 100,000 points"):
        read_data(text_file(text + "1,2\n"))


@pytest.mark.parametrize(
    ("text", "values"),
    [
        *((text, X) for text in ["1,2,3", "1 2 3", "1, 2, 3", "[1, 2, 3]", "1;2;3;", "1,\n2,\n3"]),
        ("1,5; 2,5", ("1.5", "2.5")),
        ("1,5 2 2,5", ("1.5", "2", "2.5")),
        ("1,5, 2,5", ("1.5", "2.5")),
        ("100,200,300", ("100", "200", "300")),
        ("−1,.5,3/4", ("-1", "0.5", "3/4")),
    ],
)
def test_typed_lists(text, values):
    assert read_numbers(text, "--x") == values


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" ", "--x has no numbers"),
        ("1,two,3", "--x, value 2: “two” is not a number"),
        ("1,,3", "--x, value 2: the number is missing"),
        ("1,2, 3", "--x: “1,2” could be one number or more"),
        ("1,200; 1,300", "--x, value 1: “1,200” could mean"),
    ],
)
def test_typed_list_refusals(text, message):
    with pytest.raises(InputError, match=message):
        read_numbers(text, "--x")
