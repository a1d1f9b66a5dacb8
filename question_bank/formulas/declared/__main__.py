"""Compiles the graph: `python -m question_bank.formulas.declared`."""

import msgspec

from question_bank.formulas.compiled import GRAPH_FILE, compile_graph

GRAPH_FILE.write_bytes(msgspec.json.encode(compile_graph()) + b"\n")
