"""The kinds of question. Each module here is one kind, named after it, and needs no registering.

A kind has a docstring whose first line says what the student does, and `draw(brief) -> Draft`.
It may also have `suits(scenario) -> bool`, whose docstring says which scenarios will do, an
`OUTCOME`, and `NUDGES`: by name, a first hint for each choice that suits all its forms.
"""

import ast
from functools import cache
from importlib import import_module
from importlib.resources import files
from pkgutil import iter_modules
from types import ModuleType

from question_bank.errors import InputError, did_you_mean, quoted


@cache
def kind_names() -> tuple[str, ...]:
    return tuple(module.name.replace("_", "-") for module in iter_modules(__path__))


def kind_summary(name: str) -> str:
    # Read, not imported, so that listing the kinds is quick.
    source = files(__name__).joinpath(name.replace("-", "_") + ".py").read_text("utf-8")
    return (ast.get_docstring(ast.parse(source)) or "").partition("\n")[0].removesuffix(".")


@cache
def kind(name: str) -> ModuleType:
    if name not in (names := kind_names()):
        raise InputError(f"There is no kind of question {quoted(name)}.{did_you_mean(name, names)}")
    return import_module(f"{__name__}.{name.replace('-', '_')}")
