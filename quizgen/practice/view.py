"""What a front end may show. A view holds no key, hint or part before it is due."""

from msgspec import Struct
from msgspec.structs import replace

from grader.hints import Hint, hints
from question_bank.blocks import Block, Equation
from question_bank.difficulty import Level
from question_bank.keys import outcomes_of, worked_parts
from question_bank.outcomes_taught import LearningOutcome
from question_bank.sheet import (
    CalculatedPart,
    ChoicePart,
    EquationPart,
    FormulaPart,
    LinePart,
    ListPart,
    Part,
    Problem,
)
from quizgen.classroom.follow_up.problems import parts_to_ask
from quizgen.practice import tutor
from quizgen.practice.progress import Progress
from quizgen.practice.tutor import Ending, PartWork, Try, Work


class OptionView(Struct, frozen=True):
    letter: str
    text: str
    is_crossed_out: bool


class PartView(Struct, frozen=True, kw_only=True):
    label: str
    type: str  # number, list, equation, choice, line, formula or written
    topic: str
    prompt: str
    blocks: tuple[Block, ...]
    options: tuple[OptionView, ...]
    guide: str  # what to type: "a number, to 2 decimal places"
    unit: str
    tries: tuple[Try, ...]
    hints: tuple[Hint, ...]  # those given so far
    # While the part is open:
    notice: str = ""  # why the last answer cost no try
    tries_left: int = 0
    hints_left: int = 0  # at 0, asking for a hint shows the answer
    # Once it has ended:
    ending: Ending | None = None
    key: str | None = None
    remark: str = ""  # on rounding, or on which value to go on with
    solution: Hint | None = None  # at once, for a part that the student did not get
    # Once the whole problem has. No step is repeated from one part to the next.
    working: tuple[Block, ...] = ()


class ProblemView(Struct, frozen=True, kw_only=True):
    kind: str
    title: str
    blocks: tuple[Block, ...]
    parts: tuple[PartView, ...]  # those that have ended, then the current one
    part_count: int
    score: float  # what each part's last answer earns
    out_of: float

    @property
    def current(self) -> PartView | None:
        """The part to answer, or None once the problem is finished."""
        return None if self.parts[-1].ending else self.parts[-1]


class OutcomeView(Struct, frozen=True):
    outcome: LearningOutcome
    title: str
    strength: float  # from 0 to 1
    standing: str  # not started, needs work, on the way, or secure
    parts: int  # how many have ever been done


class View(Struct, frozen=True, kw_only=True):
    title: str  # the quiz's
    turn: int
    number: int  # of the problem in this round
    level: Level
    reason: str  # why this problem was chosen; may be empty
    problem: ProblemView
    progress: tuple[OutcomeView, ...]


def progress_view(progress: Progress) -> tuple[OutcomeView, ...]:
    records = ((outcome, progress.record(outcome)) for outcome in LearningOutcome)
    return tuple(OutcomeView(o, o.title, r.strength, r.standing, r.parts) for o, r in records)


def problem_view(work: Work) -> ProblemView:
    problem = work.problem
    parts = [_part_view(work, *pair) for pair in zip(problem.parts, work.parts, strict=False)]
    if work.is_finished:
        in_key = worked_parts(problem, outcomes_of(problem))
        parts = [
            replace(shown, working=_working(work, part, blocks))
            for shown, part, blocks in zip(parts, problem.parts, in_key, strict=True)
        ]
    return ProblemView(
        kind=problem.kind,
        title=problem.title,
        blocks=problem.blocks,
        parts=tuple(parts),
        part_count=len(problem.parts),
        score=round(sum(done.tries[-1].score for done in work.parts if done.tries), 6),
        out_of=sum(work.policy.marks_for(part.label, part.marks) for part in problem.parts),
    )


def _working(work: Work, part: Part, in_key: tuple[Block, ...]) -> tuple[Block, ...]:
    # For any other part, the key's words are addressed to the teacher.
    return in_key if isinstance(part, CalculatedPart) else hints(work.problem, part)[-1].blocks


def _part_view(work: Work, part: Part, done: PartWork) -> PartView:
    options = part.lettered if isinstance(part, ChoicePart) else {}
    is_open = done.ending is None
    is_shown = done.ending in (Ending.SHOWN, Ending.COMPARED)
    return PartView(
        label=part.label,
        type=str(part.__struct_config__.tag),
        topic=part.topic,
        prompt=part.prompt,
        blocks=part.blocks,
        options=tuple(OptionView(a, o.text, a in done.crossed_out) for a, o in options.items()),
        guide=_guide(part),
        unit=part.unit if isinstance(part, CalculatedPart) else "",
        tries=done.tries,
        hints=done.hints,
        notice=work.notice if is_open else "",
        tries_left=tutor.tries_left(part, done) if is_open else 0,
        hints_left=len(tutor.hints_left(work)) - 1 if is_open else 0,
        ending=done.ending,
        key=None if is_open else part.key,
        remark="" if is_open else _remark(work, part, done),
        solution=_solution(work.problem, part) if is_shown else None,
    )


def _solution(problem: Problem, part: Part) -> Hint:
    """The last hint, without the steps that earlier parts have dealt with."""
    title, blocks = hints(problem, part)[-1]
    earlier = problem.parts[: problem.parts.index(part)]
    dealt_with = {
        _step_of(block)
        for each in earlier
        if isinstance(each, CalculatedPart)
        for block in hints(problem, each)[-1].blocks
    }
    return Hint(title, (*(b for b in blocks[:-1] if _step_of(b) not in dealt_with), blocks[-1]))


def _step_of(block: Block) -> object:
    """A step is the same step however its result is rounded."""
    return block.terms[:-1] if isinstance(block, Equation) else block


def _remark(work: Work, part: Part, done: PartWork) -> str:
    if done.ending in (Ending.ALONE, Ending.HELPED):
        return done.correction
    later = [each.label for each in work.problem.parts[work.problem.parts.index(part) + 1 :]]
    if part in parts_to_ask(work.problem, later):
        return f"A later part builds on this, so go on from {part.key.replace('-', '−')}."
    return ""


def _guide(part: Part) -> str:
    match part:
        case ChoicePart():
            *others, last = part.lettered
            return f"{', '.join(others)} or {last}"
        case LinePart():
            return "an equation, or two points on your line: (x, y) (x, y)"
        case FormulaPart():
            return "a formula, starting with ="
        case EquationPart():
            return f"an equation, to {part.precision_words}"
        case ListPart():
            count = len(part.expected[0].exact)
            return f"{count} numbers with spaces or semicolons between, to {part.precision_words}"
        case CalculatedPart():
            return f"a number, to {part.precision_words}"
    return "a sentence or two"
