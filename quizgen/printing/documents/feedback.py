"""The feedback that a student is handed. It is made from their own result and nothing else."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from grader import PartReport, Verdict
from grader.report import YOU_CHOSE, YOU_WROTE
from question_bank.blocks import Block, Paragraph
from question_bank.keys import outcomes_of, under_policy, worked_parts
from question_bank.labels import question_number
from question_bank.policy import Policy
from question_bank.quiz import Quiz
from question_bank.sheet import CalculatedPart, ChoicePart, Part, Problem
from question_bank.words import visible
from quizgen.classroom.marking.results import Award, Result
from quizgen.printing.document import Booklet, Document, Heading, Item, Task
from quizgen.printing.documents.own_line import with_own_line
from quizgen.printing.documents.sheets import booklet

_LONGEST_SHOWN = 1500
_NEEDS_WORKING = (Verdict.WRONG, Verdict.UNREADABLE, Verdict.BLANK)


def feedback_document(quiz: Quiz, marked: Sequence[Result]) -> Document:
    title = f"Feedback: {quiz.title}"
    booklets = tuple(_booklet(title, each, quiz.marking) for each in marked)
    return Document(title, booklets, is_handed_out=True)


def _booklet(title: str, result: Result, policy: Policy) -> Booklet:
    # The sheet may have been printed for someone else, whose name must not appear.
    own = replace(result.sheet, student=result.student)
    return booklet(title, own, _items(result, policy), no_name=None)


def _items(result: Result, policy: Policy) -> Iterator[Item]:
    report = result.report
    so_far = "" if result.is_final else " so far"
    yield Heading(f"Your mark{so_far}: {report.score:g} out of {report.out_of:g}")
    yield Paragraph(" ".join(_overview(result)))
    for problem in result.sheet.problems:
        marked = [report.parts[part.label] for part in problem.parts]
        score, out_of = sum(p.score for p in marked), sum(p.out_of for p in marked)
        aside = f"{score:g} out of {out_of:g}" if len(result.sheet.problems) > 1 else ""
        yield Heading(f"{question_number(problem)}. {problem.title}", aside)
        yield from with_own_line(problem, report)
        for part, each in zip(problem.parts, marked, strict=True):
            yield _task(part, each, result.awards.get(part.label))
        yield from _worked_through(problem, marked, policy)


def _worked_through(
    problem: Problem, marked: Sequence[PartReport], policy: Policy
) -> Iterator[Item]:
    """The first calculation that went wrong, worked out, where that says more than its note did."""
    for index, (part, each) in enumerate(zip(problem.parts, marked, strict=True)):
        is_missed = each.score < each.out_of and each.verdict in _NEEDS_WORKING
        if is_missed and isinstance(part, CalculatedPart):
            outcomes = outcomes_of(under_policy(problem, policy))
            if len(working := worked_parts(problem, outcomes)[index]) > 1:
                yield Heading(f"{part.label}, step by step")
                yield from working
            return


def _overview(result: Result) -> Iterator[str]:
    waiting = {*result.unmarked, *(set(result.submission.dates) - result.awards.keys())}
    parts = [p for p in result.report.parts.values() if p.out_of and p.label not in waiting]
    missed = [part for part in parts if part.score < part.out_of]
    followed = [p.label for p in parts if p.verdict is Verdict.FOLLOW_THROUGH and p.score]
    if parts and not missed:
        yield "Everything marked so far is right." if waiting else "Full marks. Well done."
    elif missed:
        if right := [part.label for part in parts if part.score == part.out_of]:
            yield f"You earned full marks for {_in_words(right)}."
        first = next((p for p in missed if p.verdict is not Verdict.FOLLOW_THROUGH), missed[0])
        yield f"The best place to start is {first.label}: read the note, then try it again."
        if followed:
            yield f"Your method in {_in_words(followed)} was right, even after an earlier slip."
    if not result.is_final:
        in_order = [label for label in result.report.parts if label in waiting]
        yield f"Your teacher has still to mark {_in_words(in_order)}."


def _in_words(items: Sequence[str]) -> str:
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else items[0]


def _task(part: Part, marked: PartReport, award: Award | None) -> Task:
    aside = f"[{marked.score:g} of {marked.out_of:g}]" if marked.out_of else "[not counted]"
    if marked.verdict is Verdict.UNMARKED and marked.out_of and not award:
        aside = f"[to be marked, out of {marked.out_of:g}]"
    notes = _by_hand(part, marked, award) if award else _automatic(part, marked)
    blocks: tuple[Block, ...] = (*part.blocks, *(Paragraph(text) for text in notes if text))
    return Task(part.label, part.prompt, aside, blocks=blocks)


def _automatic(part: Part, marked: PartReport) -> Iterator[str]:
    comment, correction = marked.finding.comment, marked.finding.correction
    if marked.verdict is Verdict.CORRECT:
        yield f"Correct: {_shown(part, marked)} {marked.finding.beyond_verdict} {correction}"
    elif marked.verdict is Verdict.BLANK:
        yield comment
        yield _put_right(part, correction)
    elif marked.verdict is Verdict.UNREADABLE:
        yield f"Your answer, “{_cut(marked.typed)}”, could not be read. {comment}"
        yield _put_right(part, correction)
    else:
        is_told = comment.startswith(YOU_WROTE)
        wrote = "" if is_told else f"Your answer: {_shown(part, marked)} "
        heading = f"{marked.verdict.heading.capitalize()}. "
        is_plain = marked.verdict is Verdict.UNMARKED
        yield f"{'' if is_plain else heading}{wrote}{_without_choice(comment, marked)}"
        yield _put_right(part, correction)


def _by_hand(part: Part, marked: PartReport, award: Award) -> Iterator[str]:
    """The teacher has the last word, so nothing here argues with their mark."""
    wrote = f"Your answer: {_shown(part, marked)} " if marked.typed else ""
    yield f"{wrote}Marked by your teacher" + (f": {_cut(award.reason)}" if award.reason else ".")
    if marked.score < marked.out_of and marked.verdict is not Verdict.CORRECT:
        yield marked.finding.comment if marked.mistake else ""
        yield _put_right(part, marked.finding.correction)


def _shown(part: Part, marked: PartReport) -> str:
    text = _cut(marked.typed)
    if isinstance(part, ChoicePart) and marked.finding.read_as:
        (letter,) = marked.finding.read_as
        text = f"{letter}, “{part.lettered[letter].text}”"
    elif isinstance(part, CalculatedPart) and marked.verdict is not Verdict.UNREADABLE:
        text = text.replace("-", "−") if not any(map(str.isalpha, text)) else text
    else:
        text = f"“{text}”"
    return text if text.rstrip("”").endswith((".", "?", "!")) else f"{text}."


def _without_choice(comment: str, marked: PartReport) -> str:
    return comment.removeprefix(f"{YOU_CHOSE} {''.join(marked.finding.read_as)}. ")


def _put_right(part: Part, correction: str) -> str:
    """The options are not printed again, so the right one is given in words."""
    if not isinstance(part, ChoicePart):
        return correction
    words = part.lettered[part.key].text
    return correction.replace(f"is {part.key}.", f"is {part.key}, “{words.rstrip('.')}”.", 1)


def _cut(text: str) -> str:
    plain = " ".join(visible(text).split())
    return plain[:_LONGEST_SHOWN] + "…" * (len(plain) > _LONGEST_SHOWN)
