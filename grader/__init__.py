"""What typed text earns, and why."""

from grader.checking import check
from grader.hints import hints
from grader.marking import mark
from grader.report import PartReport, Report, Verdict
from question_bank.policy import Policy

__all__ = ["PartReport", "Policy", "Report", "Verdict", "check", "hints", "mark"]
