"""Timing one whole process."""

import os
import subprocess
import sys
import time

QUIZGEN = (sys.executable, "-m", "quizgen")
YARDSTICK = (sys.executable, "-c", "import sympy, typer, jinja2")


def timed(command, typed=""):
    """Wall seconds, and the peak megabytes of its largest process where the system tells."""
    started = time.perf_counter()
    process = subprocess.Popen(
        [*map(str, command)], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL
    )
    with process.stdin:
        process.stdin.write(typed.encode())
    megabytes = 0
    if hasattr(os, "wait4"):
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        megabytes = usage.ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024)
    if process.wait():
        sys.exit(f"{command} failed")
    return time.perf_counter() - started, megabytes
