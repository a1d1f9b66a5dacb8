"""Cells as people mistype them."""

import pytest


def test_a_code_in_full_width_letters_finds_its_sheet(room):
    assert room.grade("sheet,1a", "ＡＡＡＡＡＡＡＡ,0.9").scores == [("Ada", 1)]


def test_the_summary_lists_what_could_not_be_read(room):
    answers = room.write("r.csv", "sheet,1a,1b", "AAAAAAAA,0.9,1..3")
    assert "Ada Sample, 1b: “1..3”" in room.run(answers, "--format", "none").out


@pytest.mark.parametrize(
    "lines",
    [
        pytest.param(("sheet,1a", "AAAAAAAA,0.9,,2026-10-05 14:05:07"), id="beyond the headings"),
        pytest.param(("Timestamp,sheet,1a", f"2026-10-05 14:0{'1' * 40},AAAAAAAA,0.9"), id="long"),
    ],
)
def test_a_stray_time_is_marked_or_refused_by_row(room, lines):
    result = room.run(room.write("r.csv", *lines), "--format", "none")
    assert "1 of 3  Ada" in result.out or "row 2" in result.out + result.err
