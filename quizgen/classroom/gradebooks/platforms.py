"""What each platform's gradebook download looks like, and what its importer wants back."""

import re
from collections.abc import Callable

from msgspec import Struct

from question_bank.student import comparable
from quizgen.tables.reading import Table, heading_key
from quizgen.tables.text_tables import TextForm


class Platform(Struct, frozen=True, kw_only=True):
    name: str
    is_source_of: Callable[[Table], bool]
    # The heading of a column of grades. It has a `title`, and may have a `maximum`, the `activity`
    # that it belongs to, and groups that match if it is `calculated` or holds `not_points`.
    item_heading: re.Pattern[str]
    new_heading: str = "{title}"
    # The identifying columns that go back, in the importer's order. None keeps all that there are.
    identity: tuple[str, ...] | None = None
    keys: tuple[str, ...] = ()  # those that the importer can match on, best first
    key_guard: str | None = None  # a prefix that keeps a key as text, and that the importer drops
    row_end: tuple[str, str] | tuple[()] = ()  # the heading and cells of a closing column
    form: TextForm = TextForm(",", "utf_8", "\n", quotes_all=False)
    # A download is written back as it came if it has one of these separators and encodings.
    separators: str = ","
    encodings: tuple[str, ...] = ("utf_8", "utf_8_sig")
    takes_decimal_commas: bool = True
    new_column_advice: str = ""
    upload_advice: str


def _pattern(heading: str) -> re.Pattern[str]:
    return re.compile(heading, re.IGNORECASE)


def _has(table: Table, *headings: str) -> bool:
    return set(map(heading_key, headings)) <= set(map(heading_key, table.headings))


def _has_heading(table: Table, pattern: str) -> bool:
    return any(re.search(pattern, comparable(h[-200:]), re.IGNORECASE) for h in table.headings)


def _is_canvas(table: Table) -> bool:
    has_names = _has(table, "Student") or _has(table, "LastName", "FirstName")
    has_signs = (
        _has(table, "SIS Login ID")
        or _has_heading(table, r"\(\d+\)$")
        or any("points possible" in map(comparable, row.cells) for row in table.rows[:3])
    )
    return has_names and has_signs and _has(table, "ID", "Section")


def _is_moodle(table: Table) -> bool:
    # In any language, every row ends with the Unix time of the download.
    ends = {row.cell(len(table.headings) - 1) for row in table.rows[:5]}
    is_stamped = len(table.rows) > 1 and len(ends) == 1 and re.fullmatch(r"[12]\d{9}", ends.pop())
    return bool(is_stamped) or _has_heading(table, r"\(Real\)$|^Last downloaded from this course")


def _is_classroom(table: Table) -> bool:
    return _has(table, "Email Address") and any(
        comparable(row.cell(0)) == "points" for row in table.rows[:2]
    )


CANVAS = Platform(
    name="Canvas",
    is_source_of=_is_canvas,
    item_heading=_pattern(
        r"(?P<title>(?P<calculated>.*(?:Current|Final|Override) (?:Score|Points|Grade)"
        r"(?: \((?!\d+\)).*\))?$)|.+(?= \(\d+\)$))(?: \(\d+\))?"
    ),
    identity=("Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID", "Section"),
    keys=("ID",),
    separators=",;",
    new_column_advice="Canvas will ask about it: choose “A new assignment”.",
    upload_advice="In Canvas, open Grades, choose Import, and check the changes that it lists.",
)
BLACKBOARD = Platform(
    name="Blackboard",
    is_source_of=lambda table: (
        _has_heading(table, r"\| ?\d+$") or _has(table, "Username", "Last Access", "Availability")
    ),
    item_heading=_pattern(
        r"(?P<title>.+?) ?(?:\[[^\[\]:]*: ?(?P<calculated>[^\d\[\]]+)?(?P<maximum>\d[\d.,]*) ?"
        r"(?:(?P<not_points>Percentage|Letter|Complete/Incomplete)|[^\[\]]*)\] ?)?\| ?\d+"
    ),
    identity=("Last Name", "First Name", "Username", "Student ID"),
    keys=("Username",),
    form=TextForm(",", "utf_8_sig", "\n", quotes_all=True),
    separators=",\t",
    encodings=("utf_8", "utf_8_sig", "utf_16"),
    new_column_advice=(
        "Blackboard may make it a text column worth 0 points: "
        "afterwards, edit it to show a score out of {maximum}."
    ),
    upload_advice=(
        "In Blackboard, open the Gradebook and choose Upload (in an Original course: "
        "Grade Center, Work Offline, Upload)."
    ),
)
BRIGHTSPACE = Platform(
    name="Brightspace",
    is_source_of=lambda table: _has(table, "End-of-Line Indicator") or _has(table, "OrgDefinedId"),
    item_heading=_pattern(
        r"(?P<title>.+?) (?:Points Grade|(?P<calculated>(?:Subtotal )?(?:Numerator|Denominator))"
        r"|(?P<not_points>Weighted Grade|Scheme Symbol|Grade Symbol|Text Grade))"
        r"(?: ?<(?:\w+ Max ?Points: ?(?P<maximum>\d[\d.,]*))?.*>)?"
    ),
    new_heading="{title} Points Grade",
    identity=("OrgDefinedId", "Username"),
    keys=("Username", "OrgDefinedId"),
    key_guard="#",
    row_end=("End-of-Line Indicator", "#"),
    form=TextForm(",", "utf_8", "\r\n", quotes_all=False),
    new_column_advice=(
        "Tick “Create new grade item when an unrecognized item is referenced”, "
        "and make it Numeric, out of {maximum}."
    ),
    upload_advice="In Brightspace, open Grades, then Enter Grades, and choose Import.",
)
MOODLE = Platform(
    name="Moodle",
    is_source_of=_is_moodle,
    item_heading=_pattern(
        r"(?P<title>(?P<calculated>[^:]+ total)|(?P<activity>[^:]+: )?.+) "
        r"\((?:(?P<not_points>Percentage|Letter|Feedback)|[^()]+)\)"
    ),
    keys=("Email address", "Username", "ID number"),
    key_guard=" ",
    takes_decimal_commas=False,
    new_column_advice=(
        "Before you upload, add a grade item with a maximum of {maximum} (Gradebook setup, Add), "
        "because one made by the import is out of 100."
    ),
    upload_advice=(
        "In Moodle, open Grades, then Import, CSV file. Set “Map from” and “Map to” to {key}, "
        "map {column} to its grade item, and leave the other columns at Ignore."
    ),
)
_TITLE_AND_MAXIMUM = _pattern(
    r"(?P<title>.+?)(?: ?[(\[](?:/|out of|max) ?(?P<maximum>\d[\d.,]*)[)\]])?"
)
_FOR_A_SPREADSHEET = TextForm(",", "utf_8_sig", "\r\n", quotes_all=False)
CLASSROOM = Platform(
    name="Google Classroom",
    is_source_of=_is_classroom,
    item_heading=_TITLE_AND_MAXIMUM,
    form=_FOR_A_SPREADSHEET,
    encodings=("utf_8_sig",),
    upload_advice=(
        "Google Classroom cannot import a file of grades. "
        "This one is in the order of its download, to type from."
    ),
)
PLAIN = Platform(
    name="your table",
    is_source_of=lambda table: True,
    item_heading=_TITLE_AND_MAXIMUM,
    form=_FOR_A_SPREADSHEET,
    separators=",;\t",
    encodings=("utf_8_sig",),
    upload_advice=(
        "This is not a download from Moodle, Canvas, Blackboard or Brightspace, so the file is a "
        "plain list in the same order. It has only the students with a mark: look them up by name "
        "or id, and do not paste the column."
    ),
)


def platform_of(table: Table) -> Platform:
    known = (BRIGHTSPACE, BLACKBOARD, CANVAS, MOODLE, CLASSROOM, PLAIN)
    return next(platform for platform in known if platform.is_source_of(table))
