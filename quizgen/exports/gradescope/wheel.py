"""The running quizgen, packed as a wheel, with no build tool and no network."""

import tomllib
from base64 import urlsafe_b64encode
from hashlib import sha256
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from question_bank.errors import InputError
from quizgen.files.zips import zipped

_NAME = "quizgen"
_PACKAGES = ("question_bank", "grader", "quizgen")
_HOME = Path(__file__).parents[3]  # a checkout, or site-packages
_WHEEL = "Wheel-Version: 1.0\nGenerator: quizgen\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


class _Project(NamedTuple):
    version: str
    python: str
    dependencies: list[str]


def own_wheel() -> tuple[str, bytes]:
    """Its file name and its content."""
    project = _from_checkout() or _as_installed()
    stem = f"{_NAME}-{project.version}"
    paths = (path for package in _PACKAGES for path in sorted((_HOME / package).rglob("*")))
    files = {
        path.relative_to(_HOME).as_posix(): path.read_bytes() for path in paths if _is_source(path)
    }
    fields = (
        "Metadata-Version: 2.1",
        f"Name: {_NAME}",
        f"Version: {project.version}",
        f"Requires-Python: {project.python}",
        *(f"Requires-Dist: {each}" for each in project.dependencies),
    )
    files[f"{stem}.dist-info/METADATA"] = "".join(f"{field}\n" for field in fields).encode()
    files[f"{stem}.dist-info/WHEEL"] = _WHEEL.encode()
    record = f"{stem}.dist-info/RECORD"
    rows = (f"{name},sha256={_digest(data)},{len(data)}\n" for name, data in files.items())
    files[record] = "".join((*rows, f"{record},,\n")).encode()
    return f"{stem}-py3-none-any.whl", zipped(files)


def _from_checkout() -> _Project | None:
    """What pip recorded of a checkout goes out of date at the next pull."""
    path = _HOME / "pyproject.toml"
    project = tomllib.loads(path.read_text("utf-8")).get("project", {}) if path.is_file() else {}
    if project.get("name") != _NAME:
        return None
    return _Project(project["version"], project["requires-python"], project["dependencies"])


def _as_installed() -> _Project:
    try:
        found = metadata.distribution(_NAME)
    except metadata.PackageNotFoundError:
        raise InputError(
            "This copy of quizgen has no list of the libraries that it needs; "
            "install it with pip, and export again."
        ) from None
    needed = [each for each in found.requires or () if "extra ==" not in each]
    return _Project(found.version, found.metadata["Requires-Python"], needed)


def _is_source(path: Path) -> bool:
    names = path.relative_to(_HOME).parts
    return path.is_file() and not any(name.startswith((".", "__pycache__")) for name in names)


def _digest(data: bytes) -> str:
    return urlsafe_b64encode(sha256(data).digest()).decode().rstrip("=")
