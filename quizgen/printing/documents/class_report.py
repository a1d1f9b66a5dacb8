"""One page for the teacher: how the class did, and what to teach again."""

from collections.abc import Iterator, Sequence
from math import ceil
from statistics import mean, median

from question_bank.blocks import Beside, Paragraph, Table
from question_bank.labels import in_quiz_order
from question_bank.sheet import Sheet
from question_bank.words import first_of
from quizgen.classroom.marking.results import Result
from quizgen.classroom.marking.statistics import Tally, commonest_mistakes, distribution, tallies
from quizgen.printing.document import Bars, Booklet, Cell, Document, Grid, Heading, Item

_MOST_MISTAKES = 6
_MOST_MISTAKES_IF_LONG = 4  # a long quiz's tables take more of the page
_MOST_NAMES = 14
_MOST_NAMED_PARTS = 8
_PARTS_ACROSS = 14
_SECURE = 0.9


def report_document(title: str, marked: Sequence[Result], missing: Sequence[Sheet]) -> Document:
    title = f"Class report: {title}"
    return Document(title, (Booklet(title, tuple(_items(marked, missing))),), is_compact=True)


def _names_listed(names: Sequence[str]) -> str:
    return first_of(names[:_MOST_NAMES], len(names), comma="; ", before_and="; ")


def _items(marked: Sequence[Result], missing: Sequence[Sheet]) -> Iterator[Item]:
    by_label, by_outcome = tallies(marked)
    yield Paragraph(" ".join(_overview(marked, missing)))
    if not by_label:
        return
    x_label, counts = distribution(marked)
    alt = "Students with each score. " + "; ".join(f"{a}: {b}" for a, b in counts.items())
    yield Bars(x_label, "Students", tuple(counts), tuple(counts.values()), alt)
    weakest = min(by_outcome, key=lambda outcome: by_outcome[outcome].share)
    hardest = min(by_label, key=lambda label: by_label[label].share)
    yield Heading("Success rates", "the share of the marks that was earned")
    if by_label[hardest].share < _SECURE:
        yield Paragraph(
            f"The weakest outcome is “{weakest.title}”, at {_percent(by_outcome[weakest])}. "
            f"The hardest part was {hardest}, {_topic(by_label[hardest])}, "
            f"at {_percent(by_label[hardest])}."
        )
    outcomes = Table(
        ("Learning outcome", "Success"),
        tuple((outcome.title, _percent(tally)) for outcome, tally in by_outcome.items()),
    )
    if len(by_label) <= _MOST_NAMED_PARTS:
        rows = ((f"{k} {_topic(t)}", _percent(t), f"{t.blanks:,}") for k, t in by_label.items())
        yield Beside((Table(("Part", "Success", "Left blank"), tuple(rows)), outcomes))
        yield from _mistakes(marked, _MOST_MISTAKES)
    else:
        yield outcomes
        yield from _parts_across(by_label)
        yield from _mistakes(marked, _MOST_MISTAKES_IF_LONG)


def _overview(marked: Sequence[Result], missing: Sequence[Sheet]) -> Iterator[str]:
    yield f"{len(marked):,} marked."
    shares = [r.report.score / r.report.out_of for r in marked if r.report.out_of]
    if shares:
        yield (
            f"The mean is {mean(shares):.0%} and the median {median(shares):.0%}; "
            f"scores run from {min(shares):.0%} to {max(shares):.0%}."
        )
    if waiting := sum(not result.is_final for result in marked):
        yield f"For {waiting:,} of them, some parts have still to be marked."
    if names := [sheet.student.display_name for sheet in missing if sheet.student]:
        yield f"Missing, and left out of these figures: {_names_listed(names)}."


def _percent(tally: Tally) -> str:
    return f"{tally.share:.0%}"


def _topic(tally: Tally) -> str:
    """A topic such as "residual at 4 hours" differs from sheet to sheet."""
    topic, *others = tally.topics
    is_general = not others and not any(character.isdecimal() for character in topic)
    return topic if is_general else tally.name.replace("_", " ")


def _parts_across(by_label: dict[str, Tally]) -> Iterator[Table]:
    labels = list(by_label)
    size = ceil(len(labels) / ceil(len(labels) / _PARTS_ACROSS))
    for start in range(0, len(labels), size):
        across = labels[start : start + size]
        yield Table(("Part", *across), (("Success", *(_percent(by_label[k]) for k in across)),))


def _mistakes(marked: Sequence[Result], most: int) -> Iterator[Item]:
    mistakes = commonest_mistakes(marked)
    yield Heading("Commonest mistakes", "marks.xlsx lists them all" if mistakes else "")
    if not mistakes:
        yield Paragraph("No answer showed one of the usual mistakes.")
        return
    yield Grid(
        ("Mistake", "Parts", "Students"),
        tuple(
            (
                Cell(each.description, (each.advice,) if each.advice else ()),
                Cell("", (", ".join(sorted(each.labels, key=in_quiz_order)),)),
                Cell(f"{len(each.names):,}", (_names_listed(list(each.names.values())),)),
            )
            for each in mistakes[:most]
        ),
    )
