"""What practice looks like in a terminal. Colour only repeats what the words and marks say."""

from collections.abc import Iterable, Sequence

from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from grader import Verdict
from grader.hints import Hint
from question_bank.blocks import Block
from quizgen.practice.progress import RECENT
from quizgen.practice.rich_blocks import plain, rendered
from quizgen.practice.tutor import Ending, Try
from quizgen.practice.view import OutcomeView, PartView, ProblemView, View

COMMANDS = {
    "hint": "one step of help",
    "skip": "see this part's answer, and go on",
    "next": "leave this problem for a new one",
    "show": "see the problem again",
    "progress": "see how you are doing",
    "quit": "stop; your progress is kept",
}
_WIDEST = 100
_INDENT = 2
_ROOM_FOR_ONE_LINE = 52
_STANDING_STYLES = {"secure": "green", "on the way": "cyan", "needs work": "yellow"}


class Screen:
    def __init__(self) -> None:
        self._console = Console(markup=False, emoji=False, highlight=False)
        # The fonts of the old Windows console have no tick or cross.
        self._tick, self._cross = ("√", "×") if self._console.legacy_windows else ("✓", "✗")

    @property
    def _width(self) -> int:
        return min(self._console.width, _WIDEST)

    def say(self, words: str = "", style: str = "") -> None:
        self._print(plain(words, style))

    def warn(self, words: str) -> None:
        self.say(words, "yellow")

    def commands(self) -> None:
        self.say("Type your answer, or one of these words:")
        self._hanging((plain(word, "bold"), plain(does)) for word, does in COMMANDS.items())

    def problem(self, view: View) -> None:
        self.say()
        self.say("─" * self._width, "dim")
        self.say(f"Problem {view.number}: {view.problem.title}", "bold")
        self.say(f"{view.problem.kind}, {view.level}. {view.reason}".rstrip(), "dim")
        self.say()
        self._blocks(view.problem.blocks, 0)

    def part(self, part: PartView, problem: ProblemView) -> None:
        place = f", part {len(problem.parts)} of {problem.part_count}" * (problem.part_count > 1)
        self.say()
        self._print(Text.assemble(plain(part.label, "bold cyan"), plain(place, "dim")))
        self.say(part.prompt, "bold")
        self._blocks(part.blocks, _INDENT)
        self._hanging(
            (plain(o.letter, "bold"), plain(o.text + " (ruled out)" * o.is_crossed_out))
            for o in part.options
        )
        self.say(f"Type {part.guide}." + f" Unit: {part.unit}." * bool(part.unit), "dim")

    def settled(self, part: PartView) -> None:
        """A reminder of an earlier part, whose answer the current one may need."""
        self.say(f"{part.label}, {part.topic}: {part.key}")

    def change(self, before: PartView, after: PartView) -> None:
        """What an answer, a hint or a skip has added to a part."""
        if after.notice:
            self._marked("?", "yellow", "", f"{after.notice} No try was used.")
        for attempt in after.tries[len(before.tries) :]:
            self._verdict(attempt, after)
        for hint in after.hints[len(before.hints) :]:
            self._titled(hint, "magenta")
            self._print(plain(_more_hints(after.hints_left), "dim"), _INDENT)
        if after.solution:
            self._titled(after.solution, "blue")
        if after.remark:
            self._print(plain(after.remark), _INDENT)

    def ending(self, problem: ProblemView) -> None:
        if unseen := [part for part in problem.parts if not part.solution]:
            self.say()
            self.say("The working", "bold")
            for part in unseen:
                self._titled(Hint(f"{part.label}, {part.topic}", part.working), "blue")
        alone = sum(part.ending is Ending.ALONE for part in problem.parts)
        self.say()
        marks = f"Marks: {problem.score:g} of {problem.out_of:g}."
        if alone == problem.part_count:
            self.say(f"{marks} Right first time, with no hints.", "bold green")
        else:
            self.say(marks + f" Right first time: {alone}." * bool(alone), "bold")

    def progress(self, outcomes: Sequence[OutcomeView]) -> None:
        bars = [(plain(outcome.title), _bar(outcome)) for outcome in outcomes]
        if self._width >= _ROOM_FOR_ONE_LINE:
            self._hanging(bars)
            return
        for title, bar in bars:
            self._print(title)
            self._print(bar, _INDENT)

    def _verdict(self, attempt: Try, part: PartView) -> None:
        verdict = attempt.verdict
        mark, style = (self._tick, "green") if verdict.is_right else (self._cross, "red")
        if verdict is Verdict.IMPRECISE:
            mark, style = "≈", "yellow"
        self._marked(mark, style, f"{verdict.heading.capitalize()}. ", attempt.comment)
        if not part.ending:
            left = f"{part.tries_left} {'try' if part.tries_left == 1 else 'tries'} left"
            self._print(plain(f"Try again ({left}), or type hint or skip.", "dim"), _INDENT)

    def _marked(self, mark: str, style: str, heading: str, words: str) -> None:
        said = Text.assemble(plain(heading, f"bold {style}"), plain(words))
        self._hanging([(plain(mark, style), said)], indent=0, gap=1)

    def _titled(self, hint: Hint, colour: str) -> None:
        self._print(plain(f"{hint.title}:", f"bold {colour}"), _INDENT)
        self._blocks(hint.blocks, 2 * _INDENT)

    def _blocks(self, blocks: Sequence[Block], indent: int) -> None:
        self._print(rendered(blocks, self._width - indent), indent)

    def _hanging(
        self, rows: Iterable[tuple[Text, Text]], indent: int = _INDENT, gap: int = 2
    ) -> None:
        grid = Table.grid(padding=(0, gap))
        grid.add_column(no_wrap=True)
        grid.add_column(overflow="fold")
        for row in rows:
            grid.add_row(*row)
        if grid.rows:
            self._print(grid, indent)

    def _print(self, shown: RenderableType, indent: int = 0) -> None:
        """Line by line without rich's padding, which wraps when the window is made narrower."""
        options = self._console.options.update_width(max(self._width - indent, 1))
        for segments in self._console.render_lines(shown, options, pad=False):
            line = Text.assemble(" " * indent, *((s.text, s.style or "") for s in segments))
            line.rstrip()
            self._console.print(line, soft_wrap=True)


def _more_hints(left: int) -> str:
    return f"{left} more before the answer." if left else "The next hint is the answer."


def _bar(outcome: OutcomeView) -> Text:
    filled = int(outcome.strength * RECENT + 0.5)
    style = _STANDING_STYLES.get(outcome.standing, "dim")
    return Text.assemble(
        ("█" * filled, style), ("░" * (RECENT - filled), "dim"), " ", (outcome.standing, style)
    )
