"""Use an installed quizgen as Windows would, and see that it reads every file that it ships."""

import os
import shutil
import sys
from pathlib import Path

from tests.install import tour_commands, tour_pages
from tests.install.programs import SCRIPTS, run
from tests.install.sources import folder, project_files

_PACKAGES = ("question_bank/", "grader/", "quizgen/")
# Elsewhere, the nearest thing to Windows's code pages.
_NOT_UTF8 = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": "cp1252"}


def main(tour, home):
    scripts, logs = home / "environment" / SCRIPTS, home / "opened"
    logs.mkdir(exist_ok=True)
    work = home / "Zoë's classes"
    shutil.copytree(folder(home) / "examples", work / "examples", dirs_exist_ok=True)
    os.chdir(work)
    shipped = [name for name in project_files() if name.startswith(_PACKAGES)]
    _set_variables(logs)

    def quizgen(*arguments, is_noted=True, **settings):
        log = {} if is_noted else {"TOUR_LOG": str(home / "unread")}
        return run(scripts / "quizgen", *arguments, env=os.environ | log, **settings)

    if tour == "commands":
        tour_commands.take(quizgen)
    else:
        tour_pages.take(quizgen, scripts / "python")
        _check_files(shipped, home / "environment", logs)
    print(f"The {tour} work.")


def _set_variables(logs):
    for name in [name for name in os.environ if name.startswith(("PYTHON", "QUIZGEN_"))]:
        del os.environ[name]
    os.environ.update(
        _NOT_UTF8 if sys.platform != "win32" else {},
        PYTHONUTF8="0",
        PYTHONWARNDEFAULTENCODING="1",
        PYTHONPATH=str(Path(__file__).with_name("probe")),
        TOUR_LOG=str(logs / "process"),
        QUIZGEN_PROGRESS="progress",
    )


def _check_files(shipped, environment, logs):
    (site,) = {path.resolve() for path in environment.rglob("site-packages")}
    missing = [name for name in shipped if not (site / name).is_file()]
    assert not missing, f"These were not installed: {missing}"
    noted = {name for log in logs.iterdir() for name in log.read_bytes().split(b"\0")}
    opened = {Path(os.fsdecode(name)) for name in noted}
    unread = [name for name in filter(_is_data, shipped) if site / name not in opened]
    assert not unread, f"Extend the tour, since nothing read these: {unread}"
    print(f"All {len(shipped)} files are installed, and {sum(map(_is_data, shipped))} were read.")


def _is_data(name):
    """Gradescope's scripts are looked for in its export, which reads every file there is."""
    is_code = name.endswith((".py", "py.typed")) and "/migrations/" not in name
    return not is_code and "/gradescope/" not in name


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
