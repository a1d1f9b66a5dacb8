"""A real `quizgen serve`, on a free port of 127.0.0.1."""

import re
import signal
import subprocess
import sys

import httpx2

KILL = getattr(signal, "SIGKILL", signal.SIGTERM)  # on Windows, SIGTERM cannot be caught


class Server:
    def __init__(self, database, *options):
        command = ("serve", *options, "--host", "127.0.0.1", "--port", 0, "--database", database)
        self.process = subprocess.Popen(
            [sys.executable, "-m", "quizgen", *map(str, command)],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self.greeting = ""
        for line in self.process.stdout:
            self.greeting += line
            if "Ctrl-C" in line:
                break
        links = re.search(r"(http://127\.0\.0\.1:(\d+))(/teacher/\S+)", self.greeting)
        assert links, self.greeting
        self.url, self.port, self.teacher_path = links[1], int(links[2]), links[3]

    def browser(self, **settings):
        return httpx2.Client(
            base_url=self.url, follow_redirects=True, trust_env=False, timeout=120, **settings
        )

    def worker_ids(self):
        """Each worker's process id, as it starts."""
        started = (re.match(r"Started worker (\d+)", line) for line in self.process.stdout)
        return (int(found[1]) for found in started if found)

    def interrupt(self):
        """Ctrl-C, or Ctrl-Break in Windows, which cannot send Ctrl-C to one program alone."""
        self.process.send_signal(getattr(signal, "CTRL_BREAK_EVENT", signal.SIGINT))

    def ending(self):
        """Its status, and what it printed, once it and all its workers have stopped."""
        rest = self.process.communicate(timeout=120)[0]
        return self.process.returncode, rest

    def kill(self):
        """`kill -9`. Gives what it printed after its greeting."""
        self.process.kill()
        return "" if self.process.stdout.closed else self.process.communicate()[0]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
