"""The files that a page tells its reader to fill in, or to download from a platform."""

import csv
import json
from pathlib import Path

import openpyxl

STUDENT = {"First name": "Ada", "Last name": "Byron", "Email address": "ada@example.org"}


def prepare(arguments):
    """Do what the reader will have done before typing this command."""
    if arguments[:1] == ["grade"]:
        for file in map(Path, arguments[2:]):
            if file.name in BY_HAND:
                BY_HAND[file.name](file, _keys(Path(arguments[1])))


def _keys(folder):
    """By sheet code, and then by label."""
    sheets = json.loads((folder / "assignment.json").read_bytes())["sheets"]
    return {
        sheet["code"]: {p["label"]: p["key"] for each in sheet["problems"] for p in each["parts"]}
        for sheet in sheets
    }


def _type_in_answers(file, keys):
    workbook = openpyxl.load_workbook(file)
    headings, *rows = workbook.active.iter_rows()
    for row in rows:
        cells = {
            heading.value.split()[0]: cell for heading, cell in zip(headings, row, strict=True)
        }
        for label, key in keys[cells["sheet"].value].items():
            cells[label].value = key
    workbook.save(file)


def _write(file, row):
    with file.open("w", encoding="utf-8", newline="") as opened:
        csv.writer(opened).writerows([row, row.values()])


def _moodle_responses(file, keys):
    code, answers = next(iter(keys.items()))
    response = "; ".join(f"part {n}: {key}" for n, key in enumerate(answers.values(), 1))
    attempt = {"Status": "Finished", "Question 1": f"Sheet code: {code}", "Response 1": response}
    _write(file, STUDENT | attempt)


def _canvas_responses(file, keys):
    code, answers = next(iter(keys.items()))
    attempt = {"name": "Ada Byron", "id": "1001", "submitted": "2026-10-05 14:05:07 UTC"}
    _write(file, attempt | {f"71: Sheet code: {code}": ",".join(answers.values()), "5.0": "5.0"})


def _gradebook(file, _):
    _write(file, STUDENT | {"Quiz: Week 3 (Real)": "-", "Last downloaded from this course": "1"})


BY_HAND = {
    "answers.xlsx": _type_in_answers,
    "responses.csv": _moodle_responses,
    "student-analysis.csv": _canvas_responses,
    "grades.csv": _gradebook,
}
