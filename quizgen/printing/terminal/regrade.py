"""The answer to a regrade request: what was typed, how it was read, and what decided the mark."""

from collections.abc import Iterator

from grader import PartReport, Policy
from question_bank.by_eye import bands
from question_bank.keys import accepted_values, under_policy
from question_bank.sheet import CalculatedPart, ChoicePart, LinePart, Part, Problem
from question_bank.words import capitalised, one_line
from quizgen.classroom.marking.results import Award, Result
from quizgen.classroom.responses.times import is_date


def regrade_text(result: Result, policy: Policy, repeats: str) -> str:
    return "\n".join(map(one_line, _lines(result, policy, repeats)))


def _lines(result: Result, policy: Policy, repeats: str) -> Iterator[str]:
    report, row = result.report, result.submission
    yield f"{result.name}, sheet {result.sheet.code}: {report.score:g} of {report.out_of:g}"
    yield f"Read from {row.place}" + (f", handed in at {row.when}." if row.when else ".")
    if others := result.other_attempts:
        places = "; ".join(f"{o.place} ({o.when})" if o.when else o.place for o in others)
        yield f"The {repeats} attempt counts. Not counted: {places}."
    for problem in result.sheet.problems:
        for part in problem.parts:
            marked, award = report.parts[part.label], result.awards.get(part.label)
            yield ""
            yield f"{marked.heading} [{marked.score:g}/{marked.out_of:g}]"
            facts = _facts(problem, part, marked, award, policy)
            yield from (f"  {name + ':':<10}{text}" for name, text in facts if text)


def _facts(
    problem: Problem, part: Part, marked: PartReport, award: Award | None, policy: Policy
) -> Iterator[tuple[str, str]]:
    finding = marked.finding
    yield "Typed", f"“{marked.typed}”" if marked.typed else "nothing"
    yield "Read as", ", ".join(finding.read_as)
    yield "Accepted", _accepted(problem, part, policy)
    rule = "a spreadsheet made a date of it" if is_date(marked.typed) else finding.ground.reason
    yield "Rule", f"{capitalised(rule)}."
    yield "Mistake", marked.mistake or ""
    yield "Feedback", marked.feedback
    if part.label in policy.void:
        yield "Policy", "This part is void, so it counts for nobody."
    if award:
        why = f": {award.reason}" if award.reason else "."
        yield "By hand", f"{award.mark:g} in place of {award.automatic:g} ({award.place}){why}"


def _accepted(problem: Problem, part: Part, policy: Policy) -> str:
    if isinstance(part, ChoicePart):
        return f"{part.key}, “{part.lettered[part.key].text}”"
    if isinstance(part, LinePart):
        return f"any line that passes {bands(part, part.tolerance)}"
    if not isinstance(part, CalculatedPart):
        return part.key
    (in_force,) = (each for each in under_policy(problem, policy).parts if each.label == part.label)
    assert isinstance(in_force, CalculatedPart)
    expected = in_force.expected
    listed = "; ".join(
        f"{each.name} " * (len(expected) > 1) + " or ".join(values)
        for each in expected
        for values in accepted_values(each)
    )
    tolerances = [f"{policy.absolute_tolerance:g}"] if policy.absolute_tolerance else []
    tolerances += [f"{100 * policy.relative_tolerance:g}%"] if policy.relative_tolerance else []
    exact = "; ".join(form for each in expected for form in each.exact)
    within = f", and anything within {' or '.join(tolerances)} of that" if tolerances else ""
    return f"{listed} (exactly {exact}{within})"
