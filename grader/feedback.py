"""What to say about a calculated answer: what it suggests, and the step that puts it right."""

from collections.abc import Sequence

from gmpy2 import mpq

from grader.attempt import Answer, Attempt, Judged
from grader.report import SAYS_CORRECT, YOU_WROTE, Ground, Verdict
from question_bank.formulas.compiled import MEANS, QUANTITIES, SUMS
from question_bank.formulas.lines import result_line, working_places
from question_bank.formulas.outcomes import default_places
from question_bank.formulas.plan import Step
from question_bank.formulas.targets import Target
from question_bank.formulas.working import MAX_ROWS_SHOWN, Working, printed_steps, stage_of
from question_bank.numbers import ends_within, fixed, shortest, typeset
from question_bank.sheet import CalculatedPart


def comment(judged: Judged, part: CalculatedPart, attempt: Attempt) -> str:
    """What the answer suggests. The right answer is left for `correction`."""
    answer, ground = judged.answer, judged.ground
    if ground.verdict is Verdict.CORRECT:
        return SAYS_CORRECT
    wrote = f"{YOU_WROTE} {_listed(answer.values, answer.places)}"
    if len(part.expected) > 1:
        wrote += f" for the {answer.target.title}"
    if ground is Ground.FOLLOWS:
        source = _own_errors(answer, attempt) or "your earlier answer"
        return f"{wrote}, which follows correctly from {source}."
    if ground is Ground.TOO_COARSE:
        return f"{wrote}, which is right but rounded too much. Give it to {part.precision_words}."
    if mistake := judged.mistake:
        sentences = [f"{wrote}, which is what comes from {mistake.action}.", mistake.advice]
    else:
        sentences = [f"{wrote}. {_no_diagnosis(judged, part, attempt)}"]
    if ground is Ground.IMPOSSIBLE:
        quantity = QUANTITIES[answer.target.quantity]
        sentences.append(f"As a check, {_named(answer.target)} {quantity.bounds}.")
    return " ".join(sentences)


def correction(judged: Judged, attempt: Attempt) -> str:
    """The working, from the first step that went wrong."""
    answer, ground = judged.answer, judged.ground
    if ground.verdict is Verdict.CORRECT:
        return "" if ground in (Ground.NEAR, Ground.TOLERATED) else _only_rounding(answer)
    right = right_step(answer.target, attempt)
    if ground is Ground.FOLLOWS:
        return f"With the right values, {right}."
    earlier = [
        _step_text(step, answer.target, attempt) for step in _steps_to_check(judged, attempt)
    ]
    working = f"Here {', '.join(earlier)}, so {right}." if earlier else f"Here {right}."
    return working + _why_this_sign(answer)


def right_step(wanted: Target, attempt: Attempt) -> str:
    outcomes = attempt.outcomes
    steps, places = printed_steps(outcomes.evaluation, wanted), outcomes.places[wanted]
    if not steps:
        return result_line(
            wanted.quantity, outcomes.exact(wanted)[0], places, attempt.problem.notation
        ).text
    return _step_text(steps[-1], wanted, attempt)


def _step_text(step: Step, wanted: Target, attempt: Attempt) -> str:
    outcomes, stage = attempt.outcomes, stage_of(step, wanted)
    working = Working(outcomes.evaluation, outcomes.places, attempt.problem.notation)
    line = working.line(step, wanted, writes_sums_out=stage == wanted).text
    if not stage.is_list:
        return line
    values = outcomes.exact(stage)
    places = outcomes.places.get(stage, default_places(stage, values))
    shown = ", ".join(typeset(fixed(value, places)) for value in values[:MAX_ROWS_SHOWN])
    return f"{line} gives {shown}{', …' * (len(values) > MAX_ROWS_SHOWN)}"


def _steps_to_check(judged: Judged, attempt: Attempt) -> list[Step]:
    """The earlier steps that a mistake replaced or, if none is known, the first not shown right."""
    wanted = judged.answer.target
    steps = printed_steps(attempt.outcomes.evaluation, wanted)[:-1]
    if judged.slip:
        return [step for step in steps if step.quantity.name in judged.slip.methods]
    return (
        [] if judged.mistake or judged.verdict is not Verdict.WRONG else _unchecked(wanted, attempt)
    )


def _unchecked(wanted: Target, attempt: Attempt) -> list[Step]:
    """The first step that no earlier answer vouches for. The sums count as one step."""
    plan = attempt.outcomes.givens.plan(wanted)
    answered = (judged.answer.target for judged in attempt.behind(wanted))
    whole = (
        each
        for each in answered
        if each.is_list or not QUANTITIES[each.quantity].per_row or wanted.row
    )
    covered = set().union(*(plan.printed_sources(each.quantity) for each in whole))
    steps = printed_steps(attempt.outcomes.evaluation, wanted)[:-1]
    left = [step for step in steps if step.quantity.name not in covered]
    sums = [step for step in left if step.quantity.name in SUMS]
    # A mean is only a stop on the way to the line.
    return sums or [step for step in left if step.quantity.name not in MEANS][:1] or left


def _no_diagnosis(judged: Judged, part: CalculatedPart, attempt: Attempt) -> str:
    answer = judged.answer
    if attempt.outcomes.givens.plan(answer.target).is_given(answer.target.quantity):
        return "That is not the value in the question, so read it again."
    if answer.is_key_cut_short:
        return f"That is near, but too rough. Give it to {part.precision_words}."
    errors = [j for j in attempt.behind(answer.target) if j.verdict is not Verdict.CORRECT]
    for trivial in (j.answer for j in errors if not (j.carries_on or j.answer.target.row)):
        return (
            f"Working on from {_yours(trivial)} skips the real work of this step, so it earns no "
            "follow-through marks. Put that right first."
        )
    if row := _first_wrong_row_not_shown(answer):
        return f"The first value that is not right is number {row:,}, so check from there."
    steps = _unchecked(answer.target, attempt)
    if not steps:
        first = "the numbers that you put into the formula, and the arithmetic"
    elif steps[0].quantity.name in SUMS:
        first = "your sums first"
    else:
        first = " and ".join(stage_of(s, answer.target).in_a_sentence for s in steps) + " first"
    if judged.ground is Ground.IMPOSSIBLE:
        return f"Check {_own_errors(answer, attempt) or first}."
    also = f", nor does it follow from {_own_errors(answer, attempt)}" if errors else ""
    return f"None of the usual mistakes gives that{also}. Check {first}."


def _first_wrong_row_not_shown(answer: Answer) -> int | None:
    """In a long list, all that feedback has room to show may be right."""
    cells = enumerate(zip(answer.values, answer.keys, strict=True), 1)
    first = next((row for row, (typed, key) in cells if abs(typed - key) > answer.leeway), 0)
    return first if first > MAX_ROWS_SHOWN else None


def _own_errors(answer: Answer, attempt: Attempt) -> str:
    """The last two earlier answers that were not right, which are the ones in direct use."""
    earlier = [j.answer for j in attempt.behind(answer.target) if j.verdict is not Verdict.CORRECT]
    return " and ".join(map(_yours, earlier[-2:]))


def _yours(answer: Answer) -> str:
    value = "" if answer.target.is_list else f" of {_listed(answer.values, answer.places)}"
    return f"your {answer.target.title}{value}"


def _only_rounding(answer: Answer) -> str:
    if answer.target.is_list:
        return "Any difference from the exact values is only rounding."
    (key,) = answer.keys
    places = max(working_places(key), answer.places + 2)
    about = "" if ends_within(key, places) else "about "
    value = typeset(shortest(key, places))
    return f"The exact value is {about}{value}; the difference is only rounding."


def _why_this_sign(answer: Answer) -> str:
    meanings = QUANTITIES[answer.target.quantity].sign_means
    key = answer.keys[0]
    if not meanings or answer.target.is_list or answer.values[0] * key >= 0:
        return ""
    return f" It is {'negative' if key < 0 else 'positive'} because {meanings[key < 0]}."


def _named(wanted: Target) -> str:
    title = QUANTITIES[wanted.quantity].title
    return title if title[0].isupper() else f"a {title}"


def _listed(values: Sequence[mpq], places: int) -> str:
    shown = (
        typeset(shortest(v, max(working_places(v), places + 4))) for v in values[:MAX_ROWS_SHOWN]
    )
    return ", ".join(shown) + ", …" * (len(values) > MAX_ROWS_SHOWN)
