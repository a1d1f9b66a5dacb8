"""Say what the slope means, in context and in units."""

from question_bank.authoring.brief import Brief
from question_bank.authoring.displays import given_line
from question_bank.authoring.draft import Choice, Draft
from question_bank.keys import Wording
from question_bank.numbers import shortest, typeset
from question_bank.sheet import Option

_WRONG_OPTIONS = 3


def draw(brief: Brief) -> Draft:
    x, y, line = brief.scenario.x, brief.scenario.y, brief.line()
    case, one, size = brief.scenario.case, x.grain / x.grain, abs(line.slope)
    moves, move = ("rises", "rise") if line.slope > 0 else ("falls", "fall")
    rise, change = x.change(one), y.change(size)
    meaning = (
        f"The slope, {typeset(shortest(line.slope))}, is the change in the predicted {y.name} "
        f"for each increase of {rise} in the {x.name}."
    )
    right = Option(
        f"As the {x.name} rises by {rise}, the predicted {y.name} {moves} by {change}.", meaning
    )
    wrong = [
        Option(
            f"As the {x.name} rises by {rise}, every {case}'s {y.name} {moves} by {change}.",
            f"The line gives a prediction, and real {brief.scenario.cases} scatter around it.",
            "not-predicted",
        ),
        Option(
            f"Raising the {x.name} by {rise} causes the {y.name} to {move} by {change}.",
            "A fitted line shows that two things go together, not that one causes the other.",
            "causation",
        ),
        Option(
            f"As the {y.name} rises by {y.change(one)}, "
            f"the predicted {x.name} {moves} by {x.change(size)}.",
            f"That exchanges x and y. The line predicts the {y.name} from the {x.name}.",
            "x-y-swapped",
        ),
        Option(
            f"When the {x.name} is {x.amount(one)}, the predicted {y.name} is {y.amount(size)}.",
            "The slope is a change in the prediction, not a prediction itself.",
            "level-for-change",
        ),
    ]
    wording = Wording("meaning of the slope", "What does the slope of this line tell you?")
    choice = Choice("meaning", wording, right, brief.rng.sample(wrong, _WRONG_OPTIONS))
    return Draft(blocks=given_line(brief, line), parts=(choice,), given=line._asdict())
