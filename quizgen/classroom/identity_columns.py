"""Which columns of a table say who a row is about, and which sheet it answers."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec import Struct

from question_bank.student import Student, comparable
from quizgen.tables.rows import Row

# Headings as _spellings gives them. Within a line, the earlier is preferred.
_NAME = "fullname name names student students pupil pupils learner participant displayname nombre"
_FIRST_NAME = "firstname firstnames givenname givennames forename first namefirst prénom vorname"
_LAST_NAME = (
    "lastname surname familyname last namelast nom nomdefamille nachname apellido apellidos"
)
_EMAIL = "email emailaddress emails mail schoolemail emailid courriel emailadresse correo"
# The school's own number comes before a platform's, since it is the one that students know.
_ID = (
    "sisuserid sisid studentid studentidnumber idnumber orgdefinedid studentnumber studentno "
    "candidatenumber rollnumber rollno matrikelnummer userid id"
)
_LOGIN = "username sisloginid loginid login"
_SECTION = "section sections sectionnames sectionname class classname period group groups"
_CODE = "sheetcode worksheetcode variantcode code sheet"

_NO_VALUE = {"", "anonymous", "n/a", "#n/a", "-", "–", "—", "?"}
_NO_KEY = {"none", "na", "null", "unknown", "no email", "no id"}  # but Na is a name
# Canvas numbers its questions and names their blanks; Microsoft Forms numbers a repeated title.
_DECORATION = re.compile(r"^\d+[:.] |`\w+`|(?<=[a-z])\d$|^(what is |(please )?enter )?your ")
_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\u200b\u2060\ufeff]")


class IdentityColumns(Struct, frozen=True):
    """Column positions, best first. A row's value is the first that is filled in."""

    name: tuple[int, ...]
    first_name: tuple[int, ...]
    last_name: tuple[int, ...]
    email: tuple[int, ...]
    id: tuple[int, ...]
    login: tuple[int, ...]  # an email if it looks like one, otherwise an id of last resort
    section: tuple[int, ...]
    code: tuple[int, ...]
    is_canvas_gradebook: bool

    @property
    def student_columns(self) -> tuple[int, ...]:
        return self.name + self.first_name + self.last_name + self.email + self.id + self.login

    def sheet_code(self, row: Row) -> str | None:
        """The code as it was typed."""
        return _first_value(row, self.code)

    def student(self, row: Row) -> Student | None:
        """None if the row identifies nobody, or is one that a platform adds to its class list."""
        logins = self._logins(row)
        ids = [*map(plain_id, _keys(row, self.id)), *(each for each in logins if "@" not in each)]
        student = Student(
            name=self._name(row),
            email=next(iter(self.emails(row)), None),
            id=next(filter(None, ids), None),
            section=_first_value(row, self.section),
        )
        is_preview = any(login.endswith("_previewuser") for login in logins)  # Blackboard
        return None if is_preview or self._is_nobody(student) else student

    def emails(self, row: Row) -> tuple[str, ...]:
        logins = (login for login in self._logins(row) if "@" in login)
        return tuple(dict.fromkeys((*_keys(row, self.email), *logins)))

    def _logins(self, row: Row) -> list[str]:
        return [login.lstrip("#") for login in _values(row, self.login)]

    def _name(self, row: Row) -> str | None:
        name = _first_value(row, self.name)
        first, last = _first_value(row, self.first_name), _first_value(row, self.last_name)
        if name and self.is_canvas_gradebook and name.count(",") == 1:
            last, first = (part.strip() for part in name.split(","))
        elif name and not (first and last):
            # Beside "Surname" alone, "Name" is the other half, unless it holds both.
            half = first or last
            if not half or f" {half} " in f" {name.replace(',', ' ')} ":
                return name
            first, last = first or name, last or name
        return " ".join(filter(None, (first, last))) or None

    def _is_nobody(self, student: Student) -> bool:
        name = comparable(student.name or "")
        if self.is_canvas_gradebook and name == "test student":
            return True
        return not (student.id or student.email) and name in {
            "",
            "points possible",  # Canvas
            "points",  # Classroom
            "date",
        }


def find_identity_columns(headings: Sequence[str]) -> IdentityColumns:
    positions: dict[str, list[int]] = {}
    for column, heading in enumerate(headings):
        for spelling in _spellings(heading[:200]):
            positions.setdefault(spelling, []).append(column)
    if "starttime" in positions and "completiontime" in positions:
        # Microsoft Forms: the first ID only counts the responses.
        positions["id"] = positions.get("id", [])[1:]
    taken: set[int] = set()

    def take(known: str) -> tuple[int, ...]:
        found = [column for word in known.split() for column in positions.get(word, ())]
        columns = tuple(column for column in dict.fromkeys(found) if column not in taken)
        taken.update(columns)
        return columns

    return IdentityColumns(
        first_name=take(_FIRST_NAME),
        last_name=take(_LAST_NAME),
        email=take(_EMAIL),
        id=take(_ID),
        login=take(_LOGIN),
        section=take(_SECTION),
        code=take(_CODE),
        name=take(_NAME),  # last, so that "Student (email)" is an email
        is_canvas_gradebook={"id", "section"} <= positions.keys()
        and ("student" in positions or "sisloginid" in positions),
    )


def identity_score(cells: Sequence[str]) -> int:
    """A header test for read_table: how many cells are headings that name a student or a sheet."""
    columns = find_identity_columns(cells)
    return len(columns.student_columns) + len(columns.code)


def plain_id(text: str) -> str:
    """Without the # that Brightspace puts before it, or the .0 that a spreadsheet puts after."""
    return re.sub(r"^#|(?<=\d)\.0$", "", text)


@lru_cache(maxsize=4096)  # every row near the top of a table is tried as its headings
def _spellings(heading: str) -> frozenset[str]:
    """A heading's letters and digits, with and without a remark in brackets and "student"."""
    text = _DECORATION.sub("", comparable(heading)).replace("#", "number")
    without_remark = re.sub(r"\(.*[^\d].*\)", "", text)  # "(5001)" marks a Canvas assignment
    return frozenset(
        re.sub(r"[\W_]", "", form)
        for whole in (text, without_remark)
        for form in (whole, re.sub(r"^(student|pupil|learner)(['’]s)?", "", whole))
    )


def _values(row: Row, columns: tuple[int, ...]) -> Iterator[str]:
    for column in columns:
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", row.cell(column)))
        value = " ".join(text.split())
        if value.lower() not in _NO_VALUE:
            yield value


def _keys(row: Row, columns: tuple[int, ...]) -> Iterator[str]:
    return (value for value in _values(row, columns) if value.lower() not in _NO_KEY)


def _first_value(row: Row, columns: tuple[int, ...]) -> str | None:
    return next(_values(row, columns), None)
