import pytest

from question_bank.student import Student
from quizgen.classroom.identity_columns import find_identity_columns, identity_score
from quizgen.tables.rows import Row

ADA, EMAIL = "Ada Sample", "ada@example.edu"
FORMS = "ID|Start time|Completion time|Email|Name"


@pytest.mark.parametrize(
    ("headings", "cells", "student"),
    [
        ("NAME|E-Mail|student_id|Class", f"{ADA}|{EMAIL}|007|9B", Student(ADA, EMAIL, "007", "9B")),
        ("Name|Surname", "Ada|Sample", Student(ADA)),
        ("Name|Surname", f"{ADA}|Sample", Student(ADA)),
        ("Name (Last, First)|ID #", "Sample, Ada|12.0", Student("Sample, Ada", id="12")),
        ("What is your name?|Student's email", f"{ADA}|{EMAIL}", Student(ADA, EMAIL)),
        ("Name", "Zoe\u0308\u00a0 Sample", Student("Zoë Sample")),
        ("Timestamp|Username", f"2026/10/05|{EMAIL}", Student(email=EMAIL)),
        (FORMS, f"4|||{EMAIL}|{ADA}", Student(ADA, EMAIL)),
        (FORMS, "4|||anonymous|", None),
        (f"{FORMS}|Name2|Student ID", f"4|||anonymous||{ADA}|77", Student(ADA, id="77")),
        ("name|id|sis_id|section|section_id", f"{ADA}|9|007|A|3", Student(ADA, None, "007", "A")),
        ("Name|ID|SectionIDs|SectionNames", f"{ADA}|9|3|A", Student(ADA, None, "9", "A")),
        ("Name|Class (5001)", f"{ADA}|8.00", Student(ADA)),
        ("Name|Section", "|A", None),
    ],
)
def test_student(headings, cells, student):
    columns = find_identity_columns(headings.split("|"))
    assert columns.student(Row(2, tuple(cells.split("|")))) == student


@pytest.mark.parametrize(
    "heading", ["sheet", "CODE", "Sheet code", "7001: Sheet code", "Sheet code `code`"]
)
def test_sheet_code(heading):
    columns = find_identity_columns(["Sheet code [Score]", heading])
    assert columns.sheet_code(Row(2, ("-- / 0", "k7m2qx4d"))) == "k7m2qx4d"


def test_score_counts_only_headings_that_identify():
    assert identity_score(["Class", "9B"]) == 0
    assert identity_score(["Sheet", "Name", "Email", "1a"]) == 3
