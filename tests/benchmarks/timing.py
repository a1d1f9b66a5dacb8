"""Timing one whole process."""

import subprocess
import sys
import time

QUIZGEN = (sys.executable, "-m", "quizgen")
YARDSTICK = (sys.executable, "-c", "import sympy, typer, jinja2")


def timed(command, typed=""):
    """Wall seconds, and the peak megabytes of its largest process where the system tells."""
    # A process inherits its parent's peak, so a small one stands between.
    timer = (sys.executable, "-I", __file__, *map(str, command))
    run = subprocess.run(timer, input=typed.encode(), stdout=subprocess.PIPE, check=False)
    if run.returncode:
        sys.exit(f"{command} failed")
    seconds, megabytes = map(float, run.stdout.split())
    return seconds, megabytes


def _peak_megabytes():
    if sys.platform == "win32":
        return 0
    from resource import RUSAGE_CHILDREN, getrusage

    return getrusage(RUSAGE_CHILDREN).ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024)


if __name__ == "__main__":
    started = time.perf_counter()
    status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL)
    print(time.perf_counter() - started, _peak_megabytes())
    sys.exit(status)
