"""A second assignment, aimed at the marks that each student lost."""
