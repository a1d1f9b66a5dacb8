"""A document or a formula as HTML, PDF or Word."""
