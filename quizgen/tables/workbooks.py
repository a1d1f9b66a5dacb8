"""Rows from the sheets of an XLSX, XLS or ODS workbook."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, time, timedelta
from decimal import Decimal

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from question_bank.errors import InputError
from quizgen.tables.rows import DateCell, NumberCell, Row, check_cell_count, filled_rows
from quizgen.tables.workbook_size import check_size

# The two libraries report a damaged file in all these ways.
_DAMAGE = (
    CalamineError,
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    RuntimeError,
    ValueError,
)


def read_sheets(content: bytes, file_name: str) -> Iterator[tuple[str, tuple[Row, ...]]]:
    """The name and rows of each visible sheet, read only when it is asked for."""
    with _plain_refusals(file_name):
        if content.startswith(b"PK"):
            check_size(content, file_name)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        cell_count = 0
        for about in workbook.sheets_metadata:
            if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
                sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
                if sheet.end:
                    last_row, last_column = sheet.end
                    cell_count += (last_row + 1) * (last_column + 1)
                    check_cell_count(cell_count, file_name)
                    yield about.name, filled_rows(_records(sheet), file_name)


@contextmanager
def _plain_refusals(file_name: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except PasswordError:
        raise InputError(f"{file_name} has a password; save a copy without one.") from None
    except OverflowError:
        raise InputError(
            f"{file_name} has a cell that is formatted as a date or time, but holds too large a "
            "number to be one; format it as a number."
        ) from None
    except BaseException as error:
        # A panic in the library's Rust is no Exception, and its class cannot be imported.
        if not (isinstance(error, _DAMAGE) or type(error).__name__ == "PanicException"):
            raise
        raise InputError(
            f"{file_name} is damaged or is not a spreadsheet; save it again as XLSX or CSV."
        ) from None


def _records(sheet: CalamineSheet) -> Iterator[tuple[str, ...]]:
    margin = ("",) * (sheet.start or (0, 0))[1]  # iter_rows skips blank first columns
    for row in sheet.iter_rows(preserve_errors=True):
        yield () if row.count("") == len(row) else margin + tuple(map(_cell_text, row))


def _cell_text(value: object) -> str:
    match value:
        case str():
            return value.strip()
        case bool():
            return str(value).upper()
        case int() | float():
            if abs(value) < 2**53 and value == int(value):
                return NumberCell(int(value))
            # Spreadsheets keep 15 figures of what is typed; any more are binary noise.
            return NumberCell(format(Decimal(f"{value:.15g}"), "f"))
        case date() | time() | timedelta():
            return DateCell(value)
        case CellError():
            return value.value
    return ""
