"""Each limit on marking a class, from both sides."""

import pytest
import xlsxwriter

from quizgen.classroom.responses import reader
from quizgen.tables.rows import LONGEST_CELL

HEADINGS, RIGHT = "sheet,1a,1b,1c", "AAAAAAAA,0.9,1.3,0.81"


@pytest.mark.parametrize(("rows", "status"), [(2, 0), (3, 2)])
def test_the_rows_of_every_tab_count_towards_the_limit(room, monkeypatch, rows, status):
    monkeypatch.setattr(reader, "MAX_ROWS", 4)
    with xlsxwriter.Workbook("r.xlsx") as workbook:
        for count in (2, rows):
            tab = workbook.add_worksheet()
            for index, line in enumerate([HEADINGS, *[RIGHT] * count]):
                tab.write_row(index, 0, line.split(","))
    result = room.run("r.xlsx", "--json")
    assert (result.status, "limit" in result.err) == (status, status == 2)


@pytest.mark.parametrize(("rows", "status"), [(10, 1), (11, 2)])
def test_ten_rows_may_have_an_open_quotation_mark(room, rows, status):
    file = room.write("r.csv", "sheet,1a", *['AAAAAAAA,"1'] * rows)
    assert room.run(file, "--json").status == status


@pytest.mark.parametrize(("mark", "score"), [("0", 2), ("1", 3), ("-0.01", None), ("1.01", None)])
def test_an_override_is_from_nothing_to_the_parts_marks(room, mark, score):
    room.write("hw/overrides.csv", "student,part,mark", f"Ada Sample,1a,{mark}")
    outcome = room.grade(HEADINGS, RIGHT)
    if score is None:
        assert "from 0 to 1" in outcome.queries[2]
    else:
        assert (outcome.status, outcome.scores) == (0, [("Ada", score)])


@pytest.mark.parametrize("length", [LONGEST_CELL, LONGEST_CELL + 1])
def test_a_written_answer_longer_than_a_cell_is_listed_once(room, length):
    room.add_written_part()
    room.grade(f"{HEADINGS},1d", f"{RIGHT},{'a' * length}")
    assert "to-mark-2" not in room.run("--format", "none").out


@pytest.mark.parametrize(("answers", "is_noted"), [("0.9,1.3,0.81", True), ("0.9,1.3,", False)])
def test_three_answers_must_fit_another_sheet(room, answers, is_noted):
    assert ("mixed up" in room.grade(HEADINGS, f"CCCCCCCJ,{answers}").notes) == is_noted
