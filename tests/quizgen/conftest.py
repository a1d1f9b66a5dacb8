from datetime import date

import pytest
import xlsxwriter


@pytest.fixture
def text_file(tmp_path):
    def write(text, encoding="utf-8", name="table.csv"):
        path = tmp_path / name
        path.write_bytes(text.encode(encoding))
        return path

    return write


@pytest.fixture
def workbook_file(tmp_path):
    def write(**sheets):
        path = tmp_path / "table.xlsx"
        with xlsxwriter.Workbook(path) as workbook:
            as_date = workbook.add_format({"num_format": "d-mmm"})
            for name, rows in sheets.items():
                sheet = workbook.add_worksheet(name)
                for row, values in enumerate(rows):
                    for column, value in enumerate(values):
                        sheet.write(
                            row, column, value, as_date if isinstance(value, date) else None
                        )
        return path

    return write
