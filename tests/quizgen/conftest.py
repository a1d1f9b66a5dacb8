import io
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


@pytest.fixture
def progress_file(monkeypatch, tmp_path):
    """Keeps a test away from the real data folder."""
    monkeypatch.setenv("QUIZGEN_PROGRESS", str(tmp_path / "data"))
    monkeypatch.setenv("COLUMNS", "80")
    return tmp_path / "data" / "progress.json"


@pytest.fixture
def typing(quizgen, monkeypatch, progress_file):
    """Runs a command with lines piped to it."""

    def run(lines, *arguments):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        return quizgen(*arguments)

    return run
