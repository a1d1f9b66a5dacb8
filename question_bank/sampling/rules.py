"""The rules that a random problem must keep."""

from enum import Enum


class Rule(Enum):
    ENOUGH_X = "the range of x must hold enough different values"
    PLAUSIBLE = "every value must lie in its range"
    TREND = "the slope, intercept and r must lie in their ranges"
    TIDY = "tidy data needs a slope, intercept and residuals that end within the asked places"
    DEFINED = "every answer must be defined"
    NOT_ZERO = "no answer may be 0"
    CLOSE = "every accepted value must lie within 2% of its key"
    MISTAKES_COST = "no known mistake may earn marks"
    MISTAKES_DIFFER = "known mistakes must lead to different answers"
    OPTIONS_DIFFER = "no two options may read alike"
    PATTERN = "a plot must show its pattern unmistakably"
    LINES_DIFFER = "one of the two lines must fit clearly better"
    INFLUENCE = "one point must clearly move the line"
    ROUNDED_LABEL = "a trend line's label must be rounded"


class BrokenRuleError(Exception):
    """This draw will not do, so another is needed."""

    def __init__(self, rule: Rule, where: str = "") -> None:
        self.rule, self.where = rule, where

    def __str__(self) -> str:
        return self.rule.value + (f" ({self.where})" if self.where else "")


def require(holds: object, rule: Rule) -> None:
    if not holds:
        raise BrokenRuleError(rule)
