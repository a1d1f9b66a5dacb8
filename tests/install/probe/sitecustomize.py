"""Loaded by each Python that the tour starts: notes the files that it opens."""

import os
import sys
import warnings

warnings.filterwarnings("ignore", category=EncodingWarning)
warnings.filterwarnings("error", category=EncodingWarning, module="quizgen|grader|question_bank")

_log = os.open(f"{os.environ['TOUR_LOG']}-{os.getpid()}", os.O_WRONLY | os.O_CREAT | os.O_APPEND)


def _note(event, details):
    if event == "open" and not isinstance(details[0], int):
        os.write(_log, os.fsencode(details[0]) + b"\0")


sys.addaudithook(_note)
