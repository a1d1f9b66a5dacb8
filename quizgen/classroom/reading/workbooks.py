"""Rows from the sheets of an XLSX, XLS or ODS workbook."""

import io
import zipfile
from collections.abc import Iterator
from datetime import date, time, timedelta
from decimal import Decimal

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from question_bank.errors import InputError
from quizgen.classroom.reading.rows import DateCell, NumberCell, Row, filled_rows

_MAX_UNPACKED_MB = 250


def read_sheets(content: bytes, file_name: str) -> Iterator[tuple[str, tuple[Row, ...]]]:
    """The name and rows of each visible sheet, read only when it is asked for."""
    try:
        _check_unpacked_size(content, file_name)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for about in workbook.sheets_metadata:
            if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
                sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
                values = sheet.iter_rows(preserve_errors=True) if sheet.height else ()
                margin = ("",) * (sheet.start or (0, 0))[1]  # iter_rows skips blank first columns
                records = (margin + tuple(map(_cell_text, row)) for row in values)
                yield about.name, filled_rows(records, file_name)
    except PasswordError:
        raise InputError(f"{file_name} has a password; save a copy without one.") from None
    except (CalamineError, zipfile.BadZipFile, OSError):
        raise InputError(
            f"{file_name} is damaged or is not a spreadsheet; save it again as XLSX or CSV."
        ) from None


def _check_unpacked_size(content: bytes, file_name: str) -> None:
    if content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            size = sum(member.file_size for member in archive.infolist())
        if size > _MAX_UNPACKED_MB * 1_000_000:
            raise InputError(
                f"{file_name} unpacks to more than {_MAX_UNPACKED_MB} MB, which is the limit."
            )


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
