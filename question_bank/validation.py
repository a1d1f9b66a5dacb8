"""Turning what a teacher wrote into typed settings, with errors that a teacher can act on."""

import re
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from question_bank.errors import InputError, did_you_mean, quoted

T = TypeVar("T")


def convert(data: dict[str, Any], shape: type[T], source: str) -> T:
    """`data` as a `shape`, or an InputError that names the source, the key and what is allowed."""
    try:
        return msgspec.convert(data, shape)
    except msgspec.ValidationError as error:
        place, cause = _locate(data, shape, str(error))
        raise InputError(f"{source}{', ' if place else ''}{', '.join(place)}: {cause}") from None


def _locate(value: Any, shape: Any, message: str) -> tuple[list[str], str]:
    """Go down to the smallest piece that fails, since msgspec's paths leave out a table's keys."""
    info = inspect.type_info(shape)
    for name, piece, piece_shape in _pieces(value, shape, info):
        try:
            msgspec.convert(piece, piece_shape)
        except msgspec.ValidationError as error:
            place, cause = _locate(piece, piece_shape, str(error))
            if place and place[0].isdigit():
                name, place = f"{name} number {place[0]}", place[1:]
            return [name, *place], cause
    return [], _in_plain_words(value, info, message.partition(" - at `")[0])


def _pieces(value: Any, shape: Any, info: inspect.Type) -> list[tuple[str, Any, Any]]:
    while getattr(shape, "__metadata__", None):
        shape = shape.__origin__
    arguments: Any = getattr(shape, "__args__", ())
    if isinstance(info, inspect.UnionType):
        return [p for each in arguments for p in _pieces(value, each, inspect.type_info(each))]
    if isinstance(info, inspect.StructType) and isinstance(value, dict):
        fields = msgspec.structs.fields(shape)
        return [(f"`{f.name}`", value[f.name], f.type) for f in fields if f.name in value]
    if isinstance(info, inspect.DictType) and isinstance(value, dict):
        return [(f"`{name}`", piece, arguments[1]) for name, piece in value.items()]
    if isinstance(info, inspect.VarTupleType) and isinstance(value, list):
        return [(str(number), piece, arguments[0]) for number, piece in enumerate(value, 1)]
    return []


def _in_plain_words(value: Any, info: inspect.Type, message: str) -> str:
    options = info.types if isinstance(info, inspect.UnionType) else (info,)
    if match := re.fullmatch(r"Object contains unknown field `(.*)`", message, re.DOTALL):
        keys = [f.name for o in options if isinstance(o, inspect.StructType) for f in o.fields]
        return f"there is no setting {quoted(match[1])}.{did_you_mean(match[1], keys)}"
    if match := re.fullmatch(r"Object missing required field (`.*`)", message):
        return f"{match[1]} is missing."
    if allowed := [str(word) for option in options for word in _words_of(option)]:
        return f"{quoted(value)} is not allowed.{did_you_mean(str(value), allowed)}"
    if message.startswith(("Expected", "Invalid")):
        wanted = " or ".join(dict.fromkeys(filter(None, map(_described, options))))
        is_quoted = isinstance(value, str) and "text" not in wanted
        advice = ", without quotation marks" if is_quoted else ""
        return f"{quoted(value)} is not allowed; it must be {wanted}{advice}."
    return message.rstrip(".") + "."


def _words_of(info: inspect.Type) -> list[object]:
    if isinstance(info, inspect.EnumType):
        return [member.value for member in info.cls]
    return list(info.values) if isinstance(info, inspect.LiteralType) else []


def _described(info: inspect.Type) -> str:
    match info:
        case inspect.IntType() | inspect.FloatType():
            noun = "a whole number" if isinstance(info, inspect.IntType) else "a number"
            is_bounded = info.ge is not None and info.le is not None
            return noun + (f" from {info.ge:,.16g} to {info.le:,.16g}" if is_bounded else "")
        case inspect.DecimalType():
            return "a number"
        case inspect.StrType(min_length=least, max_length=most):
            return "text in quotes" + (f", of {least or 0} to {most:,} characters" if most else "")
        case inspect.BoolType():
            return "true or false"
        case inspect.TupleType():
            return f"a list of {len(info.item_types)} numbers in square brackets"
        case inspect.VarTupleType(min_length=least, max_length=most):
            return "a list" + (
                f" of {least or 0} to {most:,} items" if most else " in square brackets"
            )
        case inspect.NoneType():
            return ""
    return "a table of settings"
