import pytest

from grader import mark
from question_bank.blocks import Paragraph
from question_bank.drawing import draw_problem, seeded
from question_bank.quiz import Question, Quiz
from question_bank.scenario import built_in_scenario
from question_bank.sheet import ChoicePart, Sheet, WrittenPart
from quizgen.printing.document import Task
from quizgen.printing.documents.keys import solutions_document
from quizgen.printing.documents.sheets import sheets_document

QUESTION = Question(
    "describe-scatter", ("form", "match_r"), scenarios=(built_in_scenario("wifi"),), written=True
)
SHEET = Sheet("CODE", None, (draw_problem(QUESTION, seeded(1)),))
WRITTEN, CHOICE = SHEET.parts


def tasks(build):
    items = build(Quiz("Quiz", (QUESTION,)), [SHEET]).booklets[0].items
    return [item for item in items if isinstance(item, Task)]


def test_only_a_choice_with_a_rubric_is_written():
    assert (type(WRITTEN), type(CHOICE)) == (WrittenPart, ChoicePart)


@pytest.mark.parametrize(
    ("typed", "verdict", "score"),
    [("It looks straight.", "unmarked", 0), ("  ", "blank", 0), (WRITTEN.key, "correct", 1)],
)
def test_own_words_wait_for_the_teacher(typed, verdict, score):
    part = mark(SHEET, {"1a": typed}).parts["1a"]
    assert (part.verdict, part.score) == (verdict, score)


def test_the_sheet_has_room_to_write_and_no_answer():
    task = tasks(sheets_document)[0]
    assert (task.options, task.blocks, task.box.count) == ((), (), 0)


def test_the_key_has_the_model_answer_the_rubric_and_each_part_s_plots():
    written, choice = tasks(solutions_document)
    text = " ".join(block.text for block in written.blocks if isinstance(block, Paragraph))
    assert all(words in text for words in (WRITTEN.key, *WRITTEN.rubric))
    assert CHOICE.blocks[0] in choice.blocks
