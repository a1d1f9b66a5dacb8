"""Taking what is new into the ledger: responses, the teacher's marks, and rules."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from question_bank.errors import InputError
from question_bank.labels import check_labels
from question_bank.policy import Policy
from question_bank.validation import convert
from quizgen.assignment import Assignment
from quizgen.classroom.marking.ledger import RESULTS, DateOrder, Ledger, Repeats, ResponsesFile
from quizgen.classroom.marking.overrides import read_overrides
from quizgen.classroom.matching.matcher import Matcher
from quizgen.classroom.responses.reader import read_responses
from quizgen.classroom.responses.rereading import read_again
from quizgen.files.edited import file_digest
from quizgen.files.toml import read_toml

OVERRIDES = "overrides"
TO_MARK = "to-mark"
_EARLIER = " as it was"
_MARKS_TABLE = re.compile(rf"({OVERRIDES}|{TO_MARK}(-\d+)?)\.(csv|xlsx|ods)", re.IGNORECASE)


@dataclass(frozen=True)
class Request:
    """What is new this time. Whatever is left out stays as it was."""

    responses: Sequence[Path] = ()
    overrides: Sequence[Path] = ()
    forget: Sequence[Path] = ()
    policy: Path | None = None
    repeats: Repeats | None = None
    date_order: DateOrder | None = None
    allows_swaps: bool | None = None


def take_in(
    request: Request, ledger: Ledger, assignment: Assignment, folder: Path
) -> tuple[Ledger, list[str]]:
    """The ledger with the request in it, and notes on the files that were read."""
    ledger = _without(_with_rules(ledger, request, assignment), request.forget, folder)
    notes: list[str] = []
    for path in request.responses:
        ledger, on_file = _with_responses(ledger, path, folder, assignment)
        notes += on_file
    ledger = _with_overrides(ledger, request, folder)
    return ledger, [*notes, *_changed_files(ledger, folder)]


def _with_rules(ledger: Ledger, request: Request, assignment: Assignment) -> Ledger:
    rules = {
        "policy": request.policy and _read_policy(request.policy, assignment),
        "repeats": request.repeats,
        "date_order": request.date_order,
        "allows_swaps": request.allows_swaps,
    }
    return replace(ledger, **{k: v for k, v in rules.items() if v is not None})


def _read_policy(path: Path, assignment: Assignment) -> Policy:
    """The quiz's own policy with the file's settings, which may be under `[marking]`, on top."""
    settings = read_toml(path, dict[str, Any])
    if settings.keys() == {"marking"} and isinstance(settings["marking"], dict):
        settings = settings["marking"]
    policy = convert(msgspec.to_builtins(assignment.quiz.marking) | settings, Policy, path.name)
    check_labels(policy, assignment.sheets, path.name)
    return policy


def _name(path: Path, folder: Path) -> str:
    """A file inside the folder is known by its place there, so that the folder can be moved."""
    whole, home = path.resolve(), folder.resolve()
    name = (whole.relative_to(home) if whole.is_relative_to(home) else whole).as_posix()
    return name.encode(errors="replace").decode()


def _without(ledger: Ledger, paths: Sequence[Path], folder: Path) -> Ledger:
    responses, overrides = dict(ledger.responses), dict(ledger.overrides)
    for path in paths:
        known = [*responses, *overrides]
        names = [name for name in known if name == _name(path, folder)] or [
            name for name in known if Path(name).name == str(path)
        ]
        if len(names) != 1:
            raise InputError(
                f"{path} is not one of the files that were read, which are: {', '.join(known)}."
            )
        responses.pop(names[0], None)
        overrides.pop(names[0], None)
    return replace(ledger, responses=responses, overrides=overrides)


def _with_responses(
    ledger: Ledger, path: Path, folder: Path, assignment: Assignment
) -> tuple[Ledger, list[str]]:
    name = _name(path, folder)
    if name.startswith(f"{RESULTS}/marks"):
        raise InputError(f"{path} holds marks, not answers; to change one, use {OVERRIDES}.csv.")
    title = _title(name, ledger)
    read = read_responses(path, assignment.sheets, title)
    fits = Matcher(assignment.sheets, ledger.allows_swaps).is_matched
    rows = [row for row in read.submissions if row.is_handed_in]
    is_foreign = bool(rows) and not any(map(fits, rows))
    if is_foreign and read.needs_codes and not any(row.code or row.fault for row in rows):
        raise InputError(
            f"{path.name} has no sheet codes, and nobody in it has a sheet with their name on. "
            f"{read.advice}"
        )
    readings = (row.reading for file in ledger.responses.values() for row in file.submissions)
    old = ledger.responses[name].submissions if name in ledger.responses else ()
    present, absent = read_again(old, read.submissions, max(readings, default=0) + 1, fits)
    notes = list(read.notes)
    if is_foreign:
        notes.append(f"Nothing in {title} fits. If it is the wrong file, use --forget {path}.")
    if not rows:
        notes.append(f"{path.name} has no answers in it.")
    if absent:
        notes.append(
            f"{path.name} no longer has {len(absent):,} of the rows that it had. They still "
            f"count; to drop them, add --forget {path}."
        )
    kept = (replace(row, file=row.file.removesuffix(_EARLIER) + _EARLIER) for row in absent)
    file = ResponsesFile(title, file_digest(path), (*kept, *present))
    return replace(ledger, responses=ledger.responses | {name: file}), notes


def _title(name: str, ledger: Ledger) -> str:
    """What messages call a file: its name, with its folder if another file has that name."""
    if name in ledger.responses:
        return ledger.responses[name].title
    taken = {file.title for file in ledger.responses.values()}
    steps = name.split("/")
    titles = ("/".join(steps[-count:]) for count in range(1, len(steps) + 1))
    return next((title for title in titles if title not in taken), f"./{name}")


def _with_overrides(ledger: Ledger, request: Request, folder: Path) -> Ledger:
    """Tables of marks are read at every run. One that has gone keeps the marks that it gave."""
    in_folder = [path for path in sorted(folder.iterdir()) if _MARKS_TABLE.fullmatch(path.name)]
    known = [path for name in ledger.overrides if (path := folder / name).is_file()]
    paths = {_name(path, folder): path for path in (*known, *in_folder, *request.overrides)}
    overrides = ledger.overrides | {name: read_overrides(path) for name, path in paths.items()}
    # A mark for a written part can itself be overridden, so those tables go first.
    names = sorted(filter(overrides.get, overrides), key=lambda name: not name.startswith(TO_MARK))
    return replace(ledger, overrides={name: overrides[name] for name in names})


def _changed_files(ledger: Ledger, folder: Path) -> Iterator[str]:
    for name, file in ledger.responses.items():
        with suppress(PermissionError):  # it is open elsewhere, and is not needed to mark
            if file_digest(folder / name) not in ("", file.digest):
                yield f"{folder / name} has changed since it was read; give it again to use it."
