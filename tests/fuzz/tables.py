"""Tables, read as a roster, a data file, responses and a gradebook."""

from functools import cache

from msgspec.structs import asdict

from question_bank.quiz_file import built_in_quiz
from question_bank.solution import solve
from question_bank.student import Student
from quizgen import issuing
from quizgen.classroom.gradebooks.filling import Mark, fill_gradebook
from quizgen.classroom.responses.reader import read_responses
from quizgen.classroom.roster import read_roster
from quizgen.tables.data_file import read_data
from tests.fuzz.mutation import mutated, number
from tests.fuzz.table_files import table_file

_STUDENTS = tuple(
    Student(f"{name} Sample", f"s{index}@example.edu", str(index))
    for index, name in enumerate(("Ada", "Zoë", "Bo", "Cy", "Di"), 1)
)
# Each column is a heading and a pattern for its cells.
_PEOPLE = (
    {"Name": "{name}", "Email": "{email}", "Role": "Student", "Class": "9B"},
    {
        "First name": "{name}",
        "Last name": "Sample",
        "ID number": "{id}",
        "Email address": "{email}",
    },
    {"Student": "{name}", "ID": "{id}", "SIS User ID": "{id}", "Section": "A"},
    {"OrgDefinedId": "#{id}", "Username": "#u{id}", "Email": "{email}"},
    {"Last Name": "Sample", "First Name": "{name}", "Username": "u{id}", "Student ID": "{id}"},
)
_DATA = (
    {"x": "{a}", "y": "{b}"},
    {"Who": "{name}", "Time (h)": "{id}", "Price": "${b}"},
    {"Year": "200{id}", "Share (y)": "{a}%"},
    {"a": "{id}/7", "b": "({b})"},
)
_ANSWERS = (
    {"sheet": "{code}", "1a": "{a}", "1b": "{b}", "1a mark": "{b}"},
    {"Timestamp": "2026/10/0{id} 2:05:07 PM GMT+1", "Sheet code": "{code}", "1a. Slope": "{a}"},
    {"Start time": "{a}", "Completion time": "10/{id}/26 14:05", "1a": "{a}", "Points - 1a": "{b}"},
    {
        "Status": "Finished",
        "Completed": "{id} October 2026 2:05 PM",
        "Question 1": "Sheet {code}",
        "Response 1": "part 1: {a}; part 2: {b}",
    },
    {"submitted": "2026-10-05 14:05:07 UTC", "attempt": "{a}", "71: Sheet {code}": "{a},{b}"},
)
_GRADES = (
    {
        "Quiz: Lines (Real)": "{a}",
        "Course total (Real)": "-",
        "Last downloaded from this course": "",
    },
    {"Lines (5001)": "{a}", "Current Score": "{b}"},
    {"Lines [Total Pts: {a} Score] |12": "{b}"},
    {"Lines Points Grade <Numeric MaxPoints:{a}>": "{b}", "End-of-Line Indicator": "#"},
)
_OTHER_ROWS = ([], ["Class 9B"], ["Total", "5"], ["Points Possible", "", "", "", "5.00"], ["---"])


@cache
def _sheets():
    started = issuing.start(built_in_quiz("basics"), "fuzz")
    return issuing.with_sheets(started, _STUDENTS, 0).sheets


def _table(rng, *layouts):
    columns = {heading: cell for each in layouts for heading, cell in rng.choice(each).items()}
    rows = []
    for sheet in _sheets():
        values = {"code": sheet.code, "a": number(rng, 0.05), "b": number(rng, 0.05)}
        values |= asdict(sheet.student)
        rows = rows or [[heading.format(**values) for heading in columns]]
        rows.append([cell.format(**values) for cell in columns.values()])
    for _ in range(rng.choice((0, 1, 1, 3))):
        rows = _rearranged(rng, rows)
    return table_file(rng, rows)


def _rearranged(rng, rows):
    at = rng.choice((0, rng.randrange(len(rows))))
    row = list(rows[at]) or [""]
    column = rng.randrange(len(row))
    match rng.randrange(10):
        case 0:
            return [list(cells) for cells in zip(*rows[:50], strict=False)][:50] or rows
        case 1:
            return rows[1:] or rows
        case 2:
            return [*rows[:at], rng.choice(_OTHER_ROWS), *rows[at:]]
        case 3:
            return rows + [row[:20]] * rng.choice((1, 300))
        case 4:
            row += [row[column][:100]] * rng.choice((1, 30, 3000))
        case _:
            row[column] = mutated(rng, row[column], 30_000)
    return [*rows[:at], row, *rows[at + 1 :]]


def _saved(content, folder):
    path = folder / "table.csv"
    path.write_bytes(content)
    return path


def make_roster(rng):
    return _table(rng, _PEOPLE)


def make_data(rng):
    return _table(rng, _DATA)


def make_responses(rng):
    return _table(rng, _PEOPLE, _ANSWERS)


def make_gradebook(rng):
    return _table(rng, _PEOPLE, _GRADES)


def list_students(content, folder):
    assert all(student.identity for student in read_roster(_saved(content, folder)))


def solve_data(content, folder):
    data = read_data(_saved(content, folder))
    solve(data.x, data.y)


def list_submissions(content, folder):
    read_responses(_saved(content, folder), _sheets(), "table.csv")


def fill_in_marks(content, folder):
    fill_gradebook(_saved(content, folder), "Lines", [Mark(who, 4, 5) for who in _STUDENTS])
