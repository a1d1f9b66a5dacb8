"""Install quizgen in a clean environment outside the checkout, and tour it with no network."""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from packaging.requirements import Requirement

from tests.install import manual, offline, sources
from tests.install.programs import SCRIPTS, UV, run


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.install", description=__doc__)
    parser.add_argument("--python", metavar="EXE", default=sys.executable)
    parser.add_argument("--lowest", action="store_true", help="use the lowest declared versions")
    parser.add_argument(
        "--from",
        dest="source",
        choices=("wheel", "git", "manual"),
        default="wheel",
        help="manual runs the install commands of README.md and docs/install.md, with no tour",
    )
    options = parser.parse_args()
    if options.lowest and options.source == "manual":
        parser.error("the manual's commands cannot be run with --lowest")
    python = run(UV, "python", "find", options.python).strip()
    with TemporaryDirectory(prefix="quizgen-install-") as temporary:
        # No accent here: under the tour's ASCII locale, Python could not load a compiled library.
        home = Path(temporary).resolve() / "my things"
        if options.source == "manual":
            manual.follow(python, home)
        else:
            build = sources.wheel if options.source == "wheel" else sources.git_url
            install_and_tour(build(home), python, options.lowest, home)
    print(f"Installed from: {options.source}. All works.")


def install_and_tour(source, python, lowest, home):
    """The commands are toured before the web extra is added, to show that they do not need it."""
    environment = home / "environment"
    run(UV, "venv", "--python", python, environment)
    print(run(environment / SCRIPTS / "python", "--version").strip())
    for extra, tour in ((None, "commands"), ("web", "pages")):
        url = source.as_uri() if isinstance(source, Path) else source
        wanted = [f"quizgen[{extra}] @ {url}" if extra else f"quizgen @ {url}"]
        if lowest:
            wanted += _lowest(sources.requirements(extra))
        run(UV, "pip", "install", "--python", environment, *wanted)
        offline.run_module("tests.install.tour", tour, home)
    print(*run(UV, "pip", "list", "-q", "--format", "freeze", "--python", environment).split())


def _lowest(requirements):
    """uv lowers only what it is given by name. On a new Python, old versions have no wheels."""
    as_wheels = (f"--only-binary={Requirement(each).name}" for each in requirements)
    return ["--resolution", "lowest-direct", "--upgrade", *as_wheels, *requirements]


if __name__ == "__main__":
    main()
