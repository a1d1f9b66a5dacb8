import pytest

from question_bank.student import Student

HEADINGS = "sheet,name,email,id,1a,1b,1c"
ADA, SPARE = "0.9,1.3,0.81", "-2.1,12.3,0.959"
TIMED = "Timestamp,sheet,1a,1b,1c"


@pytest.mark.parametrize(
    "who",
    [
        "aaaa-aaaa,,,",
        ",ada  SAMPLE,,",
        ',"Sample, Ada",,',
        ",,Ada@Example.org,",
        ",,,007",
        ",,,7",
        "AAAAAAAB,,ada@example.org,",
        "AAAAAAAA,Ada S,,",
        "AAAAAAAA,,ada.at.home@example.com,",
    ],
)
def test_a_code_or_an_identity_is_enough_for_a_named_sheet(room, who):
    outcome = room.grade(HEADINGS, f"{who},{ADA}")
    assert (outcome.status, outcome.scores) == (0, [("Ada", 3)])


@pytest.mark.parametrize(
    ("who", "likely"),
    [
        pytest.param("AAAAAAAB,,,", "AAAAAAAA", id="mistyped code"),
        pytest.param("FFFFFFF,Ada Sample,,", "FFFFFFFX", id="mistyped code of a spare"),
        pytest.param(",Ada Smaple,,", "AAAAAAAA", id="mistyped name"),
        pytest.param(",Jose Nunez,,", "CCCCCCCJ", id="no accents"),
        pytest.param(",,ada@exmaple.org,", "AAAAAAAA", id="mistyped email"),
        pytest.param("AAAAAAAA,Sam Stranger,,", "AAAAAAAA", id="a stranger on a named sheet"),
        pytest.param("AAAAAAAA,José Núñez,,", None, id="another's code"),
        pytest.param(",,ada@example.org,1002", None, id="two students"),
        pytest.param("JJJJJJJD,Ada Sample,,", None, id="another assignment"),
        pytest.param(",,,", None, id="nothing"),
    ],
)
def test_a_doubtful_row_is_listed_with_its_likely_match(room, who, likely):
    outcome = room.grade(HEADINGS, "DDDDDDDQ,,,,2.5,-0.5,0.698", f"{who},{ADA}")
    assert (outcome.status, outcome.scores) == (1, [("Zoë", 3)])
    assert outcome.unmatched[3]["likely"] == likely


def test_namesakes_need_a_code_or_an_id(room):
    room.set_up(students={"CCCCCCCJ": Student("Ada Sample", None, "1002")})
    outcome = room.grade(HEADINGS, f",Ada Sample,,,{ADA}", "CCCCCCCJ,Ada Sample,,,1.4,1.5,0.7")
    assert ([sheet["code"] for sheet in outcome.sheets], list(outcome.unmatched)) == (
        ["CCCCCCCJ"],
        [2],
    )


def test_an_unknown_email_cannot_displace_the_owner_of_a_sheet(room):
    rows = f"AAAAAAAA,,ada@example.org,,{ADA}", "AAAAAAAA,,sam@example.org,,5,5,0"
    outcome = room.grade(HEADINGS, *rows)
    assert (outcome.scores, list(outcome.unmatched)) == ([("Ada", 3)], [3])


def test_swapped_sheets_can_be_allowed(room):
    outcome = room.grade(HEADINGS, f"AAAAAAAA,José Núñez,,,{ADA}", options=["--allow-swaps"])
    assert (outcome.scores, outcome.missing) == ([("José", 3)], ["AAAAAAAA", "DDDDDDDQ"])


def test_many_may_share_an_unnamed_sheet_and_nameless_rows_are_never_merged(room):
    people = (",,", ",,", "Sam New,sam@example.org,", "Zoë O'Test,,", "Sam New,,", "Kit New,,")
    outcome = room.grade(HEADINGS, *(f"FFFFFFFX,{who},{SPARE}" for who in people))
    assert [name for name, _ in outcome.scores] == ["Zoë", None, None, "Sam", "Kit"]
    assert outcome.missing == ["AAAAAAAA", "CCCCCCCJ"]


def test_an_empty_row_is_missing_and_not_zero(room):
    outcome = room.grade(HEADINGS, "AAAAAAAA,Ada Sample,,,,,", "FFFFFFFX,,,,,,")
    assert (outcome.status, outcome.scores, len(outcome.missing)) == (0, [], 3)


@pytest.mark.parametrize(("repeats", "score"), [("latest", 2), ("first", 1), ("best", 3)])
def test_repeats_go_by_time_and_not_by_row(room, repeats, score):
    outcome = room.grade(
        TIMED,
        "2026/10/05 1:05:00 PM GMT+2,AAAAAAAA,0.9,1.3,",
        "2026/10/05 9:30:00 AM GMT+2,AAAAAAAA,0.9,,",
        f"2026/10/05 11:00:00 AM GMT+2,AAAAAAAA,{ADA}",
        options=["--repeats", repeats],
    )
    assert outcome.scores == room.again().scores == [("Ada", score)]


@pytest.mark.parametrize(
    ("later", "earlier"),
    [
        ("2026/10/25 2:10:00 AM GMT+1", "2026/10/25 2:50:00 AM GMT+2"),
        ("02/11/2026 09:00", "13/10/2026 09:00"),
        ("11/02/2026 09:00", "10/13/2026 09:00"),
        ("02.11.2026 09:00", "03.10.2026 09:00"),
        ("2026-11-02 09:00:00 UTC", "2026-10-03 09:00:00 UTC"),
        ("1 February 2027  1:50 AM", "3 January 2027  1:50 PM"),
        ("10/13/2026 12:00:01 PM", "10/13/2026 12:59:59 AM"),
        ("2026-10-05T09:00:31.5+05:30", "2026-10-05T09:00:30.9+05:30"),
        ("2026-10-05 09:10 GMT-1", "2026-10-05 09:50 GMT+0"),
        ("2026-10-05 09:01:02", '"2026-10-05 09:00:59,1"'),
        ("46300.75", "46300.5"),
    ],
)
def test_times_are_read_as_platforms_write_them(room, later, earlier):
    outcome = room.grade(TIMED, f"{later},AAAAAAAA,{ADA}", f"{earlier},AAAAAAAA,0.9,,")
    assert (outcome.status, outcome.scores) == (0, [("Ada", 3)])


def test_an_ambiguous_date_is_queried_where_it_decides_the_attempt(room):
    outcome = room.grade(TIMED, f"3/4/2026 09:00,AAAAAAAA,{ADA}", "4/3/2026 09:00,AAAAAAAA,0.9,,")
    assert (outcome.status, "--dates" in outcome.queries[3]) == (1, True)
    settled = room.again("--dates", "day-first")
    assert (settled.status, settled.scores) == (0, [("Ada", 3)])


def test_answers_that_fit_another_sheet_are_pointed_out_to_the_teacher_alone(room):
    outcome = room.grade(HEADINGS, f"CCCCCCCJ,,,,{ADA}", "DDDDDDDQ,,,,0.9,7,0.5")
    (note,) = outcome.json["notes"]
    assert "row 2" in note
    assert "Ada Sample" in note
    assert "Ada" not in str(outcome.sheets)
