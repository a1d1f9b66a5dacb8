"""Tries inputs in a second process, which can be stopped even inside a regular expression."""

import logging
import multiprocessing
import traceback
from pathlib import Path
from random import Random

import psutil

ACCEPTED, REFUSED = "accepted", "refused"
_SECONDS_BETWEEN_LOOKS = 0.02


class Worker:
    def __init__(self, target, folder, most_seconds, most_mb):
        self._target, self._folder = target, folder
        self._most_seconds, self._most_mb = most_seconds, most_mb
        self._child = None

    def outcome(self, content):
        """ACCEPTED, REFUSED, or a line that is the same for faults of the same kind."""
        if self._child is None:
            self._start()
        try:
            started = self._cpu_seconds()
            self._pipe.send_bytes(content)
            while not self._pipe.poll(_SECONDS_BETWEEN_LOOKS):
                if self._cpu_seconds() - started > self._most_seconds:
                    return self.stop(f"over {self._most_seconds} s")
                if self._usage.memory_info().rss > self._most_mb * 2**20:
                    return self.stop(f"over {self._most_mb} MB")
            return self._pipe.recv()
        except (EOFError, ConnectionError, psutil.NoSuchProcess):
            return self.stop("the process died")

    def stop(self, reason=""):
        if self._child:
            self._child.kill()
            self._child.join()
            self._child = None
        return reason

    def _start(self):
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._child = context.Process(
            target=_serve, args=(self._target, self._folder, theirs), daemon=True
        )
        self._child.start()
        theirs.close()
        self._usage = psutil.Process(self._pipe.recv())

    def _cpu_seconds(self):
        times = self._usage.cpu_times()
        return times.user + times.system


def _serve(target, folder, pipe):
    logging.disable()
    _outcome(target, target.make(Random(0)), folder)  # so that no input pays for the imports
    pipe.send(psutil.Process().pid)
    while True:
        pipe.send(_outcome(target, pipe.recv_bytes(), folder))


def _outcome(target, content, folder):
    try:
        return ACCEPTED if target.accepts(content, folder) else REFUSED
    except BaseException as error:  # a panic in a Rust library is no Exception
        frames = traceback.extract_tb((error.__cause__ or error).__traceback__)
        root = Path(__file__).parents[2]
        *_, last = (frame for frame in frames if Path(frame.filename).is_relative_to(root))
        return f"{type(error).__name__} at {Path(last.filename).relative_to(root)}:{last.lineno}"
