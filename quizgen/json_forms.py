"""What `--json` prints. Numbers that must stay exact are strings."""

from collections.abc import Sequence

from msgspec import Struct

from grader.report import Report
from question_bank.formulas.outcomes import UndefinedError
from question_bank.formulas.targets import target
from question_bank.numbers import fifteen_figures
from question_bank.solution import Fit


class ValueJson(Struct, frozen=True, gc=False):
    exact: str
    decimal: str


class SolutionJson(Struct, frozen=True):
    values: dict[str, ValueJson | list[ValueJson] | None]


class PartJson(Struct, frozen=True):
    label: str
    verdict: str
    mistake: str | None
    score: float
    out_of: float
    typed: str
    feedback: str


class ReportJson(Struct, frozen=True):
    score: float
    out_of: float
    parts: list[PartJson]


def solution_json(fit: Fit, predictions: Sequence[str]) -> SolutionJson:
    names = (*fit.names, *predictions, *filter(fit.reaches, ("fitted", "residuals")))
    return SolutionJson({name: _value(fit, name) for name in names})


def _value(fit: Fit, name: str) -> ValueJson | list[ValueJson] | None:
    try:
        values = list(
            map(ValueJson, fit.exact_forms(name), map(fifteen_figures, fit.rationals(name)))
        )
    except UndefinedError:
        return None
    return values if target(name).is_list else values[0]


def report_json(report: Report) -> ReportJson:
    parts = [
        PartJson(
            p.label, p.verdict, p.mistake, p.score, p.out_of, _valid(p.typed), _valid(p.feedback)
        )
        for p in report.parts.values()
    ]
    return ReportJson(report.score, report.out_of, parts)


def _valid(text: str) -> str:
    """Bytes on a command line that are not text would otherwise stop the encoder."""
    return text.encode(errors="replace").decode()
