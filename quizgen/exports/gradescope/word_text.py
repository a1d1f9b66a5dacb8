"""What a Word file shows, as plain text. Its bare characters would make ³⁄₂ into 32."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias
from xml.etree.ElementTree import Element

TableLines: TypeAlias = Callable[[Sequence[Sequence[str]]], Iterable[str]]

_CHARACTERS = {"br": "\n", "cr": "\n", "tab": " ", "noBreakHyphen": "-"}
_NOT_SHOWN = ("pPr", "moveFrom", "Fallback")
_SYMBOL_FONT = {"F02D": "-", "F03D": "=", "F0B4": "×", "F0BB": "≈"}
_RAISED = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
_OFF = ("0", "false", "off")


def word_text(node: Element, table_lines: TableLines) -> str:
    def inside(*parents: Element) -> str:
        return "".join(word_text(child, table_lines) for parent in parents for child in parent)

    def operand(name: str) -> str:
        text = inside(*node.findall(f"{{*}}{name}")).strip()
        return text if text.lstrip("-−").replace(".", "").isalnum() else f"({text})"

    match name := node.tag.rpartition("}")[2]:
        case "t":
            return node.text or ""
        case "sym":
            return _SYMBOL_FONT.get(_attribute(node, "char").upper(), "?")
        case "r":
            return _styled(inside(node), node)
        case "p":
            return inside(node) + "\n"
        case "tbl":
            rows = [[inside(c).strip() for c in r.findall("{*}tc")] for r in node.findall("{*}tr")]
            return "".join(f"{line}\n" for line in table_lines(rows))
        case "f":
            return f" {operand('num')}/{operand('den')}"
        case "sSup":
            return inside(*node.findall("{*}e")) + operand("sup").translate(_RAISED)
        case "rad":
            return f"√{operand('e')}"
        case "d":
            return f"({'; '.join(map(inside, node.findall('{*}e')))})"
    return "" if name in _NOT_SHOWN else _CHARACTERS.get(name) or inside(node)


def _styled(text: str, run: Element) -> str:
    styles = {s.tag.rpartition("}")[2]: _attribute(s, "val") for s in run.findall("{*}rPr/*")}
    if any(styles.get(name, "off") not in _OFF for name in ("strike", "dstrike")):
        return ""
    return text.translate(_RAISED) if styles.get("vertAlign") == "superscript" else text


def _attribute(node: Element, name: str) -> str:
    return next((value for key, value in node.items() if key.endswith("}" + name)), "")
