"""A marked sheet as plain text."""

from collections.abc import Iterator

from grader import Policy, Report, hints
from question_bank.blocks import Paragraph
from question_bank.keys import under_policy
from question_bank.sheet import CalculatedPart, Sheet
from quizgen.printing.terminal.blocks import as_text


def report_text(sheet: Sheet, report: Report, policy: Policy, with_steps: bool) -> str:
    return "\n".join(
        (
            *_lines(sheet, report, policy, with_steps),
            f"Score: {report.score:g} of {report.out_of:g}",
        )
    )


def _lines(sheet: Sheet, report: Report, policy: Policy, with_steps: bool) -> Iterator[str]:
    for problem in (under_policy(each, policy) for each in sheet.problems):
        for part in problem.parts:
            marked = report.parts[part.label]
            yield f"{marked.heading} [{marked.score:g}/{marked.out_of:g}]"
            if with_steps and isinstance(part, CalculatedPart) and not marked.verdict.is_right:
                yield as_text([Paragraph(marked.finding.comment)])
                for title, blocks in hints(problem, part):
                    yield f"  {title}:\n{as_text(blocks, '    ')}"
            else:
                said = (marked.finding.beyond_verdict, marked.finding.correction)
                yield from (as_text([Paragraph(words)]) for words in said if words)
            yield ""
