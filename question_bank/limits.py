"""Limits that several packages share. This imports nothing, so that help stays quick."""

MAX_PLACES = 20
MAX_MARKS = 1000  # for one part
MAX_ANSWER_LENGTH = 5000  # in practice and in the browser
