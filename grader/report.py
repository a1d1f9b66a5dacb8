"""What marking gives back."""

from dataclasses import dataclass
from enum import Enum, StrEnum

from question_bank.policy import Policy

# How comments open. A page that has said as much already leaves the opening out.
SAYS_CORRECT, YOU_WROTE, YOU_CHOSE = "Correct.", "You wrote", "You chose"


class Verdict(StrEnum):
    """From the best to the worst."""

    CORRECT = "correct"
    FOLLOW_THROUGH = "follow_through"
    IMPRECISE = "imprecise"
    UNMARKED = "unmarked"  # written, and waiting for the teacher's mark
    WRONG = "wrong"
    UNREADABLE = "unreadable"
    BLANK = "blank"

    @property
    def rank(self) -> int:
        return _RANKS[self]

    def share(self, policy: Policy) -> float:
        """The share of a part's marks that this verdict earns."""
        if self is Verdict.FOLLOW_THROUGH:
            return policy.follow_through
        return policy.imprecise if self is Verdict.IMPRECISE else float(self is Verdict.CORRECT)

    @property
    def is_right(self) -> bool:
        return self in (Verdict.CORRECT, Verdict.FOLLOW_THROUGH)

    @property
    def heading(self) -> str:
        return _HEADINGS[self]


_RANKS = {verdict: rank for rank, verdict in enumerate(Verdict)}
_HEADINGS = {
    Verdict.CORRECT: "correct",
    Verdict.FOLLOW_THROUGH: "right method",
    Verdict.IMPRECISE: "nearly",
    Verdict.UNMARKED: "for the teacher to mark",
    Verdict.WRONG: "not yet",
    Verdict.UNREADABLE: "could not be read",
    Verdict.BLANK: "no answer",
}


class Ground(Enum):
    """The rule that decided a verdict."""

    BLANK = Verdict.BLANK, "nothing was typed"
    UNREADABLE = Verdict.UNREADABLE, "it could not be read as an answer"
    IMPOSSIBLE = Verdict.WRONG, "the quantity cannot take that value"
    WRONG_SIGN = Verdict.WRONG, "it has the wrong sign"
    NEAR = Verdict.CORRECT, "it is less than one unit of the last asked place from the exact value"
    TOLERATED = Verdict.CORRECT, "it is within the teacher's tolerance"
    ROUTE = Verdict.CORRECT, "honest rounding on the way reaches it"
    THREE_FIGURES = Verdict.CORRECT, "it is right to three significant figures or more"
    OWN_ROUNDING = Verdict.CORRECT, "it follows from the student's own correct, rounded answers"
    FOLLOWS = Verdict.FOLLOW_THROUGH, "it follows from the student's own earlier answers"
    TOO_COARSE = Verdict.IMPRECISE, "it is the right value, rounded too coarsely"
    ROUNDED_EARLY = Verdict.IMPRECISE, "carrying one place too few reaches it"
    UNREACHED = Verdict.WRONG, "no honest working reaches it"
    RIGHT_OPTION = Verdict.CORRECT, "it is the right option"
    WRONG_OPTION = Verdict.WRONG, "it is not the right option"
    CLOSE_LINE = Verdict.CORRECT, "it stays near the least-squares line across the data"
    FAIR_LINE = Verdict.IMPRECISE, "it strays a little too far from the least-squares line"
    FAR_LINE = Verdict.WRONG, "it strays far from the least-squares line"
    RIGHT_FORMULA = Verdict.CORRECT, "it gives the right value for any data in those cells"
    WRONG_FORMULA = Verdict.WRONG, "it does not find the asked value from the data"
    MODEL_ANSWER = Verdict.CORRECT, "it is the model answer, word for word"
    OWN_WORDS = Verdict.UNMARKED, "a written answer is marked by the teacher"

    def __init__(self, verdict: Verdict, reason: str) -> None:
        self.verdict, self.reason = verdict, reason


@dataclass(frozen=True, slots=True)
class Finding:
    """What an answer shows, before any marks are put on it."""

    ground: Ground
    comment: str  # what the answer suggests; it never gives the right answer away
    correction: str = ""  # the step that puts it right, with the answer
    mistake: str | None = None
    read_as: tuple[str, ...] = ()

    @property
    def beyond_verdict(self) -> str:
        """The comment, for where a heading or a tick has given the verdict."""
        return self.comment.removeprefix(SAYS_CORRECT)


@dataclass(frozen=True, slots=True)
class PartReport:
    label: str
    topic: str
    typed: str
    finding: Finding
    score: float
    out_of: float

    @property
    def mistake(self) -> str | None:
        return self.finding.mistake

    @property
    def verdict(self) -> Verdict:
        return self.finding.ground.verdict

    @property
    def feedback(self) -> str:
        return f"{self.finding.comment} {self.finding.correction}".rstrip()

    @property
    def heading(self) -> str:
        """ "1d, residual at 4 hours: not yet." """
        name = (
            self.label
            if self.label.replace("_", " ") == self.topic
            else f"{self.label}, {self.topic}"
        )
        return f"{name}: {self.verdict.heading}."


@dataclass(frozen=True, slots=True)
class Report:
    parts: dict[str, PartReport]  # by label

    @property
    def score(self) -> float:
        return round(sum((part.score for part in self.parts.values()), 0.0), 6)

    @property
    def out_of(self) -> float:
        return round(sum((part.out_of for part in self.parts.values()), 0.0), 6)
