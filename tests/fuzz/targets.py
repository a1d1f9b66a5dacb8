"""What can be fuzzed. Every input is bytes, so that any can be saved and tried again."""

from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import NamedTuple

from question_bank.errors import InputError
from tests.fuzz import answers, quizzes, tables


class Target(NamedTuple):
    make: Callable[[Random], bytes]
    use: Callable[[bytes, Path], None]  # with a folder to write in

    def accepts(self, content, folder):
        """False for a plain refusal. Any other exception is a fault."""
        try:
            self.use(content, folder)
        except InputError as refusal:
            assert str(refusal).encode("utf-8")
            return False
        return True


TARGETS = {
    "sheet": Target(answers.make_for_sheet, answers.mark_sheet),
    "check": Target(answers.make_for_check, answers.check_any_data),
    "quiz": Target(quizzes.make, quizzes.draw),
    "roster": Target(tables.make_roster, tables.list_students),
    "data": Target(tables.make_data, tables.solve_data),
    "responses": Target(tables.make_responses, tables.list_submissions),
    "gradebook": Target(tables.make_gradebook, tables.fill_in_marks),
}
