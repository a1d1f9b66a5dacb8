"""The formula graph, as it is written in sympy.

Importing sympy takes longer than most commands do, so the graph is compiled ahead of time, into
`graph.json`, and everything else reads it from `question_bank.formulas.compiled`.
"""
