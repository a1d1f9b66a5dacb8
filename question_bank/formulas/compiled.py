"""The formula graph, ready to evaluate. `declared` is where it is written."""

from pathlib import Path
from zlib import crc32

import msgspec

from question_bank.formulas.graph import Graph

GRAPH_FILE = Path(__file__).with_name("graph.json")


def compile_graph() -> Graph:
    from question_bank.formulas.declared import mistakes, quantities

    return Graph(
        tuple(quantities.QUANTITIES), mistakes.MISTAKES, quantities.MSE_BY_DIVISOR, _fingerprint()
    )


def _fingerprint() -> int:
    sources = sorted(GRAPH_FILE.with_name("declared").glob("*.py"), key=lambda path: path.name)
    return crc32("".join(path.read_text("utf-8") for path in sources).encode())


def _current_graph() -> Graph:
    """An edited declaration takes effect at once, at the cost of loading sympy."""
    stored = msgspec.json.decode(GRAPH_FILE.read_bytes())
    is_current = stored["fingerprint"] == _fingerprint()
    return msgspec.convert(stored, Graph) if is_current else compile_graph()


_GRAPH = _current_graph()

QUANTITIES = {quantity.name: quantity for quantity in _GRAPH.quantities}
MSE_BY_DIVISOR = _GRAPH.mse_by_divisor
SUMS = ("sum_x", "sum_y", "sum_x2", "sum_y2", "sum_xy")
MEANS = ("mean_x", "mean_y")
LINE = ("slope", "intercept")
POINT_INPUTS = frozenset({"plain_x", "point_x", "point_y", "count"})

MISTAKES = {mistake.id: mistake for mistake in _GRAPH.mistakes}
WRONG_ROW = MISTAKES["wrong-row"]
SIGN_LOST = MISTAKES["sign-lost"]
DECIMAL_SLIP = MISTAKES["decimal-slip"]
EARLY_ROUNDING = MISTAKES["early-rounding"]
