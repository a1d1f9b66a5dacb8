"""Running other programs."""

import subprocess
import sys

from uv import find_uv_bin

UV = find_uv_bin()
SCRIPTS = "Scripts" if sys.platform == "win32" else "bin"


def run(*command, status=0, typed="", **settings):
    """Gives all that it printed."""
    words = list(map(str, command))
    finished = subprocess.run(
        words,
        input=typed,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        **settings,
    )
    if finished.returncode != status:
        sys.exit(f"{' '.join(words)} ended with {finished.returncode}:\n{finished.stdout}")
    return finished.stdout
