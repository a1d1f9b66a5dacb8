"""The scenarios and quizzes that come with quizgen, as TOML."""

import tomllib
from importlib.resources import files
from typing import Any


def names_in(folder: str) -> list[str]:
    entries = files(__name__).joinpath(folder).iterdir()
    return sorted(e.name.removesuffix(".toml") for e in entries if e.name.endswith(".toml"))


def read(folder: str, name: str) -> dict[str, Any]:
    return tomllib.loads(files(__name__).joinpath(folder, f"{name}.toml").read_text("utf-8"))
