"""People who use the site through a client, and the assignments that they answer."""

import html
import re
from pathlib import Path

from python_calamine import CalamineWorkbook

from question_bank.quiz_file import built_in_quiz
from question_bank.student import Student
from quizgen import assignment as saved
from quizgen import issuing

ROSTER = (Student("Ada Byron", "ada@example.org", "1001"), Student("Ben Okafor", id="1002"))


def make_assignment(folder, quiz="basics", roster=ROSTER, copies=1, seed="web"):
    assignment = issuing.with_sheets(issuing.start(built_in_quiz(quiz), seed), roster, copies)
    saved.save(assignment, folder)
    return assignment


def keys(sheet):
    return {part.label: part.key for part in sheet.parts}


def hidden_fields(page):
    found = re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', page.text)
    return {name: html.unescape(value) for name, value in found}


def words(page):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", page.text)).split())


def verdicts(page):
    return dict(re.findall(r'id="note-(\w+)">\s*<p class="note (\w+)"', page.text))


def send(client, page, fields):
    """Fill in the form on a page, and send it."""
    return client.post(page.url.path, data=hidden_fields(page) | fields)


def assert_limit(request, most, named, status=400):
    """`request` takes a size."""
    assert request(most).status_code == 200
    refused = request(most + 1)
    assert (refused.status_code, named in words(refused)) == (status, True)


def hand_in(client, code, answers):
    return send(client, client.get(f"/s/{code}"), answers)


def begin(client, code, name, number=""):
    return send(client, client.get(f"/s/{code}"), {"name": name, "id": number})


def downloaded(teacher, link, path: Path):
    """The rows of the teacher's download, which is saved at the path."""
    path.write_bytes(teacher.get(f"{teacher.get(link).url.path}/answers.xlsx").content)
    headings, *rows = (
        CalamineWorkbook.from_path(path).get_sheet_by_index(0, load_merged_cells=False).to_python()
    )
    return [dict(zip(headings, row, strict=True)) for row in rows]
