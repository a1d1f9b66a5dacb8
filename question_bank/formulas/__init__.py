"""The formula graph: every quantity declared once, and each way of evaluating it."""
