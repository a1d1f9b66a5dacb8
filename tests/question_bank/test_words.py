from question_bank.words import capitalised, counted, first_of, one_line, visible


def test_only_the_first_letter_is_changed():
    assert capitalised("the SSE") == "The SSE"


def test_counts():
    assert [counted(n, "row") for n in (0, 1, 1200)] == ["0 rows", "1 row", "1,200 rows"]


def test_a_list_says_how_many_it_leaves_out():
    assert first_of(["a", "b"], 2) == "a, b"
    assert first_of(["a", "b"], 1202) == "a, b and 1,200 more"
    assert first_of(["a", "b"], 3, comma="; ", before_and="; ") == "a; b; and 1 more"


def test_what_cannot_be_printed():
    typed = "1\N{ZERO WIDTH SPACE}2\n3\x1b"
    assert (one_line(typed), visible(typed)) == ("1 2 3 ", "12 3")
