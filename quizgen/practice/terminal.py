"""A round of practice in the terminal: read a line, take a step, save, and show what changed."""

import io
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module

from msgspec.structs import replace

from question_bank.outcomes_taught import learning_outcome
from question_bank.words import counted, visible
from quizgen.practice import session as practice
from quizgen.practice.screen import Screen
from quizgen.practice.session import Session
from quizgen.practice.store import ProgressFile
from quizgen.practice.view import progress_view

_OTHER_WORDS = {"exit": "quit", "stop": "quit", "q": "quit", "?": "help", "hints": "hint"}
_LONGEST_ECHO = 200
_STEPS = {"hint": practice.hint, "skip": practice.skip}


class Round:
    def __init__(self, session: Session, file: ProgressFile, screen: Screen) -> None:
        self.session, self.file, self.screen = session, file, screen
        sys.stdin = sys.stdin or io.StringIO()  # it is None if it was closed
        self._is_typed = sys.stdin.isatty()

    def play(self) -> None:
        """Until `quit`, Ctrl-C or the end of the input."""
        _prepare_input()
        try:
            self.screen.say(f"Practice: {self.session.plan.quiz.title}", "bold")
            self.screen.commands()
            self.file.save(self.session.progress)
            self._show()
            while self._obey(self._read()):
                pass
        except (EOFError, KeyboardInterrupt):
            self.screen.say()
        self._say_goodbye()

    def _read(self) -> str:
        typed = input("> ")
        if not self._is_typed:
            self.screen.say(typed[:_LONGEST_ECHO])
        return typed

    def _obey(self, typed: str) -> bool:
        word = visible(typed).strip(" .!`'\"").lower()
        word = _OTHER_WORDS.get(word, word)
        if word == "quit":
            return False
        if word == "help":
            self.screen.commands()
        elif word == "show":
            self._show()
        elif word == "progress":
            self.screen.progress(progress_view(self.session.progress))
        elif word == "next" or self.session.work.is_finished:
            self._go_on()
        else:
            self._work(_STEPS.get(word, partial(practice.answer, typed=typed)))
        return True

    def _take(self, step: Callable[[Session], Session]) -> None:
        saved = self.file.load()
        self.session = step(replace(self.session, progress=saved))
        if self.session.progress != saved:
            self.file.save(self.session.progress)

    def _go_on(self) -> None:
        self._take(practice.next_problem)
        self._show()

    def _show(self) -> None:
        view = practice.view(self.session)
        self.screen.problem(view)
        for part in view.problem.parts:
            if part.ending:
                self.screen.settled(part)
            else:
                self.screen.part(part, view.problem)

    def _work(self, step: Callable[[Session], Session]) -> None:
        before = practice.view(self.session).problem.parts
        self._take(step)
        problem = practice.view(self.session).problem
        self.screen.change(before[-1], problem.parts[len(before) - 1])
        if problem.current is None:
            self.screen.ending(problem)
            self._pause()
        elif len(problem.parts) > len(before):
            self.screen.part(problem.current, problem)

    def _pause(self) -> None:
        problem = self.session.work.problem
        practised = {learning_outcome(problem, p) for p in problem.parts}
        outcomes = progress_view(self.session.progress)
        self.screen.progress([each for each in outcomes if each.outcome in practised])
        if self._is_typed:
            self.screen.say()
            self.screen.say("Press Enter for the next problem, or type quit.", "dim")
        else:
            self._go_on()

    def _say_goodbye(self) -> None:
        done = sum(record.parts for record in self.session.this_round.outcomes.values())
        self.screen.say()
        self.screen.say(f"You worked through {counted(done, 'part')} this time.", "bold")
        self.screen.progress(progress_view(self.session.progress))
        if self.file.is_saved:
            self.screen.say(f"Your progress is saved in {self.file.path}", "dim")
        else:
            self.screen.warn("Your progress could not be saved.")


def _prepare_input() -> None:
    if sys.stdin.isatty():
        # Loading it gives `input` the arrow keys. Windows has them without it.
        with suppress(ImportError):
            import_module("readline")
    elif isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8", errors="replace")
