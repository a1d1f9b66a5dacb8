"""Moodle's and Canvas's downloads, which put a whole question's answers in one cell."""

import re
from collections.abc import Mapping, Sequence

from question_bank.codes import is_valid_code, tidy_code
from question_bank.errors import InputError
from question_bank.sheet import ChoicePart, Sheet
from quizgen.gaps import gap_count
from quizgen.tables.rows import Row

MOODLE_ADVICE = (
    "In Moodle, under Results, Responses, tick “question text”, and download the file again."
)
CANVAS_ADVICE = (
    "In Canvas, download the Student Analysis report of a quiz whose questions show the sheet code."
)

_RESPONSE = re.compile(r"(?:response|réponse|antwort|respuesta|resposta) (\d+)", re.IGNORECASE)
_QUESTION = re.compile(r"(?:question|frage|pregunta|questão) (\d+)", re.IGNORECASE)
_FIRST_GAP = re.compile(r"([^\W\d]+) 1:", re.IGNORECASE)
_CLASSIC_QUESTION = re.compile(r"\d+: ")
_CLASSIC_POINTS = re.compile(r"\d+([.,]\d+)?")
_CODE_LIKE = re.compile(r"[A-Z0-9][A-Z0-9-]{4,10}[A-Z0-9]")


def codes_in(text: str, sheets: Mapping[str, Sheet]) -> set[str]:
    """The assignment's codes in a question's text or, failing those, another assignment's."""
    words = set(map(tidy_code, _CODE_LIKE.findall(text)))
    return {word for word in words if word in sheets} or set(filter(is_valid_code, words))


class Moodle:
    advice = MOODLE_ADVICE

    def __init__(self, headings: Sequence[str], sheets: Mapping[str, Sheet]) -> None:
        self._sheets = sheets
        self._questions = [i for i, text in enumerate(headings) if _QUESTION.fullmatch(text)]
        self.columns = [i for i, text in enumerate(headings) if _RESPONSE.fullmatch(text)]

    def codes(self, row: Row) -> set[str]:
        cells = (row.cell(column) for column in self._questions)
        codes = {code for cell in cells for code in codes_in(cell, self._sheets)}
        return codes or {code for i in self.columns if (code := self._as_code(row.cell(i)))}

    def is_drawn(self, row: Row) -> bool:
        """Whether it answers a variant, as against a form for a printed sheet."""
        responses = [row.cell(column) for column in self.columns]
        if any(map(self._as_code, responses)):
            return False
        return any(map(_FIRST_GAP.match, responses)) or bool(self.codes(row))

    def answers(self, row: Row) -> list[str]:
        cells = [cell for i in self.columns if not self._as_code(cell := row.cell(i))]
        return [answer for cell in cells for answer in _gaps(cell)]

    def _as_code(self, response: str) -> str | None:
        """A quiz may ask for the code of a printed sheet, in a question of its own."""
        code = tidy_code(response) if len(response) < 20 else ""
        return code if code in self._sheets else None


def _gaps(response: str) -> list[str]:
    first = _FIRST_GAP.match(response)
    if not first:
        return ["" if response == "-" else response]
    _, *pieces = re.split(rf"(?:^|;\s*){re.escape(first[1])} (\d+):", response)
    if pieces[::2] != [str(number + 1) for number in range(len(pieces) // 2)]:
        raise InputError(
            f"Its answers cannot be told apart, because “{first[1]} 1”, “{first[1]} 2” and so on "
            "are out of order; correct the cell."
        )
    return [piece.strip() for piece in pieces[1::2]]


class Canvas:
    """Each variant has columns of its own, which are empty for students who did not draw it."""

    advice = CANVAS_ADVICE

    def __init__(
        self, headings: Sequence[str], sheets: Mapping[str, Sheet], taken: set[int]
    ) -> None:
        self._sheets = sheets
        stems = [i for i in range(1, len(headings) - 1) if _is_stem(*headings[i - 1 : i + 2])]
        found = {i: codes_in(headings[i], sheets) for i in stems}
        self._codes = {i: codes for i, codes in found.items() if codes}
        self.columns = [i for i in self._codes or stems if i not in taken]
        self.has_codes = bool(self._codes)
        self._is_answer = set(self.columns)
        self._stems = sorted({*self._codes, *self.columns})

    def _drawn(self, row: Row) -> list[int]:
        """A question that was drawn has an answer, or at least its points."""
        answered = [i for i in self._stems if row.cell(i)]
        codes = {code for i in answered for code in self._codes.get(i, ())}
        if not codes:
            return [i for i in self._stems if row.cell(i) or row.cell(i + 1)]
        return [i for i in self._stems if not codes.isdisjoint(self._codes[i])]

    def codes(self, row: Row) -> set[str]:
        return {code for i in self._drawn(row) for code in self._codes.get(i, ())}

    def is_drawn(self, row: Row) -> bool:
        return bool(self.codes(row))

    def answers(self, row: Row) -> list[str]:
        sheet = self._sheets.get(min(self.codes(row), default=""))
        cells = [row.cell(i) for i in self._drawn(row) if i in self._is_answer]
        if sheet and len(cells) == len(sheet.parts) == gap_count(sheet.parts):
            return [cell.replace("\\,", ",") for cell in cells]
        if sheet and len(cells) == len(sheet.problems):
            sizes = (gap_count(problem.parts) for problem in sheet.problems)
            cells = [cell or "," * (size - 1) for cell, size in zip(cells, sizes, strict=True)]
        return [answer for cell in cells for answer in _blanks(cell, sheet)]


def _is_stem(before: str, heading: str, after: str) -> bool:
    is_classic = _CLASSIC_QUESTION.match(heading) and _CLASSIC_POINTS.fullmatch(after)
    return bool(is_classic) or before.casefold() == "itemtype"


def _blanks(cell: str, sheet: Sheet | None) -> list[str]:
    # New Quizzes escapes no commas, but those in an option's words are known.
    choices = [part for part in sheet.parts if isinstance(part, ChoicePart)] if sheet else []
    for text in sorted((o.text for part in choices for o in part.options), key=len, reverse=True):
        cell = cell.replace(text, text.replace(",", "\\,"))
    return [blank.replace("\\,", ",").strip() for blank in re.split(r"(?<!\\),", cell)]
