"""Following the manual's steps for installing, with uv's folders and the git URL made local."""

import os
import re
import shlex
import shutil
import sys

from tests.docs.pages import commands, text_of
from tests.install import sources
from tests.install.programs import UV, run

_EXAMPLE_URL = "git+https://example.org/quizgen.git"
_WINDOWS_ONLY, _NOT_WINDOWS = r"^py |\.venv\\|-windows-", r"^python3 |\.venv/"
# uv's own installer needs the internet, and the tests cannot run themselves.
_NOT_RUN = r"astral\.sh|\[dev\]|pytest"


def follow(python, home):
    folder, tools = sources.folder(home), home / "bin"
    url, archives = sources.git_url(home), (sources.wheel(home), sources.zip_file(home))
    for archive in archives:
        shutil.copy(archive, folder)
    variables = os.environ | {"UV_TOOL_DIR": str(home / "tools"), "UV_TOOL_BIN_DIR": str(tools)}
    programs = {"uv": UV, "py": python, "python3": python, "quizgen": tools / "quizgen"}
    for step in _steps():
        print(f"$ {step}", flush=True)
        program, *words = shlex.split(step.replace("\\", "/").replace(_EXAMPLE_URL, url))
        if "--python" in words:
            words[words.index("--python") + 1] = python
        run(programs.get(program, folder / program), *words, cwd=folder, env=variables)
        if step.startswith("uv tool install"):
            run(programs["quizgen"], "lti", "register", "--url", "http://127.0.0.1", cwd=folder)
    assert list((folder / "class/sheets").glob("*.pdf"))
    assert not list(tools.glob("quizgen*")), "The last step should remove quizgen."


def _steps():
    other_system = _NOT_WINDOWS if sys.platform == "win32" else _WINDOWS_ONLY
    for page in ("README.md", "docs/install.md"):
        found = (each for each in commands(text_of(page), ()) if not each.is_inline)
        steps = dict.fromkeys(step for command in found for step in command.steps)
        yield from (step for step in steps if not re.search(f"{_NOT_RUN}|{other_system}", step))
