"""Drawing a class's sheets from a quiz and a seed."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from random import Random

from msgspec.structs import replace

from question_bank import content
from question_bank.authoring.brief import Brief
from question_bank.authoring.draft import finish
from question_bank.codes import draw_code
from question_bank.errors import InputError, quoted
from question_bank.keys import outcomes_of
from question_bank.kinds import kind
from question_bank.labels import question_number
from question_bank.quiz import Question, Quiz
from question_bank.sampling.rules import BrokenRuleError, Rule
from question_bank.sampling.screening import broken_rules
from question_bank.scenario import Scenario, built_in_scenario
from question_bank.sheet import CalculatedPart, Problem, Sheet
from question_bank.student import Student

MAX_DRAWS = 3000
# Where rules may bend, they do so after this many failures: first those that cost no marks.
_HARMLESS = frozenset({Rule.CLOSE, Rule.MISTAKES_DIFFER})
_WAIVED_AFTER = {20: _HARMLESS, 60: _HARMLESS | {Rule.NOT_ZERO, Rule.MISTAKES_COST}}
# A short quiz may have fewer possible sheets than the class has students.
_TRIES_FOR_A_NEW_SHEET = 12


def seeded(*parts: object) -> Random:
    """A generator that is the same in every process. Its seed is hashed with SHA-512."""
    return Random("\0".join(map(str, parts)).encode("utf-8", "surrogatepass"))


def with_scenarios(quiz: Quiz, seed: str) -> Quiz:
    """The quiz with a scenario for each question that names none, the same for the whole class."""
    names = content.names_in("scenarios")
    seeded(seed, "scenarios").shuffle(names)
    questions = []
    for question in quiz.questions:
        if not question.scenarios:
            name = next(name for name in names if suits(question, built_in_scenario(name)))
            names.append(names.pop(names.index(name)))
            question = replace(question, scenarios=(built_in_scenario(name),))
        questions.append(question)
        for scenario in question.scenarios:
            if not suits(question, scenario):
                raise InputError(
                    f"`questions` number {len(questions)}: {question.kind} cannot use "
                    f"{quoted(scenario.title)}. It needs this: {kind(question.kind).suits.__doc__}"
                )
    return replace(quiz, questions=tuple(questions))


def suits(question: Question, scenario: Scenario) -> bool:
    module = kind(question.kind)
    return not hasattr(module, "suits") or bool(module.suits(scenario))


def draw_problem(
    question: Question, rng: Random, number: int = 1, mse_divisor: str = "n"
) -> Problem:
    """A problem that keeps every rule, or an InputError naming the rule that none could keep."""
    brief = Brief(question, rng.choice(question.scenarios), rng)
    drawing: Counter[str] = Counter()
    screening: Counter[str] = Counter()
    for _ in range(MAX_DRAWS):
        failures = drawing
        try:
            draft = kind(question.kind).draw(brief)
            failures = screening
            return finish(draft, brief, number, mse_divisor)
        except BrokenRuleError as broken:
            failures[str(broken)] += 1
            if brief.may_bend_rules and (waived := _WAIVED_AFTER.get(screening.total())):
                brief = Brief(question, brief.scenario, rng, waived)
        except InputError as error:
            raise InputError(f"`questions` number {number}: {error}") from None
    # The rule that stops the draws that get furthest is the one to change.
    ((rule, _),) = (screening or drawing).most_common(1)
    raise InputError(
        f"`questions` number {number}: {question.kind} found no data for "
        f"{quoted(brief.scenario.title)} in {MAX_DRAWS:,} draws, because {rule}."
    )


def draw_problems(quiz: Quiz, seed: str, identity: str, redraw: int = 0) -> tuple[Problem, ...]:
    rng = seeded(seed, identity, "data", redraw)
    return tuple(
        draw_problem(question, rng, number, quiz.marking.mse_divisor or "n")
        for number, question in enumerate(quiz.questions, 1)
    )


def bent_rule_notes(quiz: Quiz, sheet: Sheet) -> Iterator[str]:
    """The rules that a teacher's own data or precision breaks on a sheet."""
    for problem in sheet.problems:
        number = question_number(problem)
        question = quiz.questions[number - 1]
        if any(Brief(question, each, Random()).may_bend_rules for each in question.scenarios):
            where: dict[Rule, dict[str, None]] = {}
            for broken in broken_rules(outcomes_of(problem)):
                where.setdefault(broken.rule, {})[broken.where] = None
            for rule, places in where.items():
                listed = "; ".join(list(places)[:3]) + "; …" * (len(places) > 3)
                yield f"Question {number}'s data breaks the rule that {rule.value}: {listed}."


def _is_fixed(question: Question) -> bool:
    return all(scenario.is_fixed for scenario in question.scenarios)


class Dealer:
    """Draws sheets that differ from each other, and from any that were drawn before."""

    def __init__(self, quiz: Quiz, seed: str, earlier: Iterable[Sheet] = ()) -> None:
        self.quiz, self.seed = quiz, seed
        self._codes: set[str] = set()
        self._used: set[Hashable] = set()
        for sheet in earlier:
            self._remember(sheet)

    def deal(
        self, identity: str, student: Student | None, first_draw: tuple[Problem, ...] | None = None
    ) -> Sheet:
        """The sheet for an identity. It depends on other sheets only where it would repeat one.

        `first_draw` is the identity's `draw_problems`, where that has been done ahead.
        """
        code_rng = seeded(self.seed, identity, "code")
        while (code := draw_code(code_rng)) in self._codes:
            pass
        sheet = Sheet(code, student, first_draw or draw_problems(self.quiz, self.seed, identity))
        can_differ = not all(map(_is_fixed, self.quiz.questions))
        for redraw in range(1, _TRIES_FOR_A_NEW_SHEET if can_differ else 0):
            if self._used.isdisjoint(_fingerprints(sheet)):
                break
            sheet = Sheet(code, student, draw_problems(self.quiz, self.seed, identity, redraw))
        self._remember(sheet)
        return sheet

    def _remember(self, sheet: Sheet) -> None:
        self._codes.add(sheet.code)
        self._used.update(_fingerprints(sheet))


def _fingerprints(sheet: Sheet) -> list[Hashable]:
    """What two students could copy from each other: the data, and the calculated answers."""
    data = tuple((p.x, p.y, *p.given.values()) for p in sheet.problems if p.x or p.given)
    answers = tuple(part.key for part in sheet.parts if isinstance(part, CalculatedPart))
    return [fingerprint for fingerprint in (data, answers) if fingerprint]
