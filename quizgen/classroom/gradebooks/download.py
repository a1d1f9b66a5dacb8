"""A platform's gradebook download: its students, its columns of grades, and the one to fill."""

import unicodedata
from pathlib import Path

from gmpy2 import mpq
from msgspec import Struct

from question_bank.errors import InputError, quoted
from question_bank.numbers import exact
from question_bank.student import comparable
from question_bank.words import first_of
from quizgen.classroom.gradebooks.platforms import Platform, platform_of
from quizgen.classroom.identity_columns import IdentityColumns, find_identity_columns
from quizgen.tables.number_columns import Column, read_column, shown_decimal_mark
from quizgen.tables.reading import Table, heading_key, read_table
from quizgen.tables.rows import Row

_LONGEST_HEADING = 500
_MOST_COLUMNS_LISTED = 30
_MAXIMUM_LABELS = {"pointspossible", "points", "maxpoints", "maximum", "outof"}


class Item(Struct, frozen=True):
    """A column of grades."""

    column: int
    heading: str
    title: str
    short_title: str  # without the kind of activity, such as Moodle's "Quiz: "
    maximum: str  # as the download writes it; empty if it does not say
    obstacle: str | None  # why it cannot take marks


class Download(Struct, frozen=True):
    table: Table
    platform: Platform
    identity: IdentityColumns
    items: tuple[Item, ...]
    rows: tuple[Row, ...]  # those of students

    def column_headed(self, heading: str) -> int | None:
        keys = list(map(heading_key, self.table.headings))
        return keys.index(heading_key(heading)) if heading_key(heading) in keys else None

    def maximum_of(self, item: Item) -> mpq | None:
        place = f"{self.table.source}, the maximum of {quoted(item.title)}"
        if not item.maximum:
            return None
        (value,) = read_column(Column([item.maximum], lambda _: place))
        return maximum if (maximum := exact(value, place)) > 0 else None

    @property
    def has_decimal_commas(self) -> bool:
        cells = [item.maximum for item in self.items]
        cells += (row.cell(item.column) for row in self.rows[:50] for item in self.items)
        return shown_decimal_mark([cell for cell in cells if not cell.isdigit() and cell]) == ","


def read_download(path: Path) -> Download:
    table = read_table(
        path,
        lambda cells: len(find_identity_columns(cells).student_columns),
        "a heading such as Name, Email or ID",
    )
    platform = platform_of(table)
    headings = [_as_downloaded(heading, platform) for heading in table.headings]
    # A platform marks its columns of grades, so one called "Name (Real)" names nobody.
    identity = find_identity_columns(
        ["" if platform.keys and platform.item_heading.fullmatch(h) else h for h in headings]
    )
    maxima = next((row for row in table.rows[:3] if _gives_maxima(row, identity)), Row(0, ()))
    about_students = {*identity.student_columns, *identity.section}
    items = (
        _item(platform, column, heading, maxima.cell(column))
        for column, heading in enumerate(headings)
        if column not in about_students
    )
    rows: dict[tuple[str, ...], Row] = {}  # a student in two sections may be listed twice
    for row in table.rows:
        table.check_fits(row)
        if row is not maxima and row.cells != table.headings and identity.student(row):
            rows.setdefault(row.cells, row)
    if not rows:
        raise InputError(f"{table.source} lists no students.")
    return Download(table, platform, identity, tuple(filter(None, items)), tuple(rows.values()))


def _as_downloaded(heading: str, platform: Platform) -> str:
    """A heading with any retyping undone, if it is not in the platform's form as it stands."""
    heading = " ".join(heading[:_LONGEST_HEADING].splitlines())
    if platform.item_heading.fullmatch(heading):
        return heading
    return " ".join(unicodedata.normalize("NFKC", heading).split())


def _gives_maxima(row: Row, identity: IdentityColumns) -> bool:
    labels = [row.cell(column) for column in identity.student_columns if row.cell(column)]
    return len(labels) == 1 and heading_key(labels[0]) in _MAXIMUM_LABELS


def _item(platform: Platform, column: int, heading: str, under_heading: str) -> Item | None:
    if not (match := platform.item_heading.fullmatch(heading)):
        return None
    found = match.groupdict("")
    obstacle = None
    if found.get("calculated") or comparable(under_heading) == "(read only)":
        obstacle = f"{platform.name} calculates it"
    elif shown := found.get("not_points"):
        obstacle = f"it holds {quoted(shown)}, not points; download it again as points"
    title = found["title"]
    short_title = title.removeprefix(found.get("activity", ""))
    maximum = found.get("maximum") or under_heading
    return Item(column, heading, title, short_title, maximum, obstacle)


def choose_item(download: Download, title: str, named: str | None) -> Item | None:
    """The column that was named, else the one with the quiz's title; None if it is to be new."""
    wanted, source = named or title, download.table.source
    found = _items_called(download, wanted)
    usable = [item for item in found if not item.obstacle]
    if len(usable) == 1:
        return usable[0]
    if usable:
        cause = f"{source} has {len(usable)} columns called {quoted(wanted)}"
    elif found:
        cause = f"{source}: {quoted(found[0].heading, 80)} cannot be filled, as {found[0].obstacle}"
    elif named:
        cause = f"{source} has no column of grades called {quoted(named)}"
    elif download.column_headed(title) is not None:
        cause = f"{source} has a column called {quoted(title)} that is not for grades"
    else:
        return None
    choices = listed_items(download)
    raise InputError(f"{cause}. Give --column one of: {choices}." if choices else f"{cause}.")


def _items_called(download: Download, name: str) -> list[Item]:
    wanted = comparable(name)
    for field in ("heading", "title", "short_title"):
        if found := [i for i in download.items if comparable(getattr(i, field)) == wanted]:
            return found
    return []


def listed_items(download: Download) -> str:
    """The columns that can take marks, each by the shortest name that picks it."""
    usable = [item for item in download.items if not item.obstacle]
    titles = [comparable(item.title) for item in usable]
    names = [
        quoted(item.title if titles.count(comparable(item.title)) == 1 else item.heading, 120)
        for item in usable[:_MOST_COLUMNS_LISTED]
    ]
    return first_of(names, len(usable))
