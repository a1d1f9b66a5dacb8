"""Two names from `quizgen.classroom.matching`, where the server and the autograder import them."""

from quizgen.classroom.matching.directory import Directory
from quizgen.classroom.matching.people import search_terms

__all__ = ["Directory", "search_terms"]
