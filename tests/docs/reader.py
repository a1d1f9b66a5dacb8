"""Someone who types a page's commands, in a folder that has a copy of examples/."""

import io
import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import chdir
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from tests.docs.by_hand import prepare
from tests.docs.command_line import COMMANDS, command_name
from tests.docs.elsewhere import NOT_RUN, RUN_ELSEWHERE
from tests.docs.pages import ROOT, agrees
from tests.docs.studies import parse_arguments
from tests.quizgen.web.running import Server

PRACTICE_SCRIPT = ["hint", "1", "skip", "show", "progress", "next", "quit"]


class MissingError(Exception):
    """This computer lacks something that the command needs."""


class Reader:
    def __init__(self, quizgen, new_postgres):
        self._quizgen, self._new_postgres = quizgen, new_postgres
        # A scratch database stands for any PostgreSQL one that the page names.
        self._postgres = cache(new_postgres)
        self._exported = {}

    def follow(self, command):
        steps = [step for step in command.steps if not is_listed(step, RUN_ELSEWHERE | NOT_RUN)]
        printed = "".join(self._run(step, command) for step in steps)
        assert not command.shown or agrees(command.shown, printed), (command.text, printed)

    def _run(self, step, command):
        # Brackets mark optional words, and a backslash is Windows's slash.
        words = shlex.split(re.sub(r"(?<= )\[|\](?= |$)", "", step).replace("\\", "/"))
        # The one variable that is set for a single command names the tests' own PostgreSQL.
        if words[0].startswith("QUIZGEN_TEST_POSTGRES="):
            words = words[1:]
        match [Path(words[0]).stem, *words[1:]]:
            case ["export", setting]:
                self._exported.update([setting.split("=", 1)])
                return ""
            case ["quizgen", *arguments] | ["python", "-m", "quizgen", *arguments]:
                return self._run_quizgen(arguments, command)
            case ["python", "-m", module, *arguments] if module.startswith("tests."):
                parse_arguments(module, arguments)
                return ""
            case ["python", "-m", "question_bank.formulas.declared"]:
                # It rewrites a file of the package, so it is given a copy.
                shutil.copytree(ROOT / "question_bank", "question_bank")
                return _run_program([sys.executable, *words[1:]])
            case ["python", "-c" | "examples/make_gallery.py", *_]:
                return _run_program([sys.executable, *words[1:]])
            case ["pg_dump", *options, _]:
                return _run_program(["pg_dump", *options, self._postgres()])
            case ["pg_restore", "--dbname=quizgen", file]:
                return _run_program(["pg_restore", f"--dbname={self._new_postgres()}", file])
            case ["sqlite3", database, _]:
                assert Path(database).exists(), "sqlite3 would back up a new, empty database"
                return _run_program(words)
        raise AssertionError(f"No test runs `{step}`. See tests/docs/elsewhere.py.")

    def _run_quizgen(self, arguments, command):
        name = command_name(["quizgen", *arguments])
        rest = arguments[len(name.split()) - 1 :]
        if command.is_inline and all(word.startswith("--") for word in rest):
            return self._try_mention(name, arguments)
        if name == "quizgen serve":
            return self._serve(rest)
        prepare(arguments)
        typed = re.findall(r"^> ?(.*)", command.shown, re.M) or PRACTICE_SCRIPT
        result = self._type(arguments, typed)
        assert result.status == 0, (command.text, result.out, result.err)
        assert result.out, command.text
        return result.out + result.err

    def _try_mention(self, name, arguments):
        """A sentence may name a command without its operands, so it may ask for them."""
        with TemporaryDirectory() as aside, chdir(aside):
            if name == "quizgen serve":
                return self._serve([])
            result = self._type(arguments, PRACTICE_SCRIPT)
        assert not re.search("No such (command|option)", result.err), (arguments, result.err)
        assert result.out or result.err, arguments
        return result.out

    def _type(self, arguments, lines):
        with (
            patch("sys.stdin", io.StringIO("\n".join(lines) + "\n")),
            patch("socket.getaddrinfo", side_effect=AssertionError("It called another computer.")),
            patch.dict(os.environ, {k: self._local(v) for k, v in self._exported.items()}),
        ):
            return self._quizgen(*map(self._local, arguments))

    def _serve(self, arguments):
        given = COMMANDS["quizgen serve"].make_context("serve", list(arguments)).params
        database = given["database"] or self._exported.get("QUIZGEN_DATABASE", "quizgen.db")
        # Server's own --host and --port come last, so it takes a free port of 127.0.0.1.
        with Server(self._local(database), *arguments) as server:
            with server.browser() as browser:
                for path in ("/", "/healthz", server.teacher_path):
                    assert browser.get(path).status_code == 200, path
            server.process.terminate()  # so that its workers stop too
            server.process.wait()
        return server.greeting.replace(f":{server.port}", f":{given['port']}")

    def _local(self, word):
        return self._postgres() if word.startswith("postgres") else word


def is_listed(step, patterns):
    return any(re.fullmatch(pattern, step) for pattern in patterns)


def _run_program(words):
    if not shutil.which(words[0]):
        raise MissingError(words[0])
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout
