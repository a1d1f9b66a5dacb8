"""What is asked, and every value that an answer can take."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from question_bank.solution import Fit, solve

__all__ = ["Fit", "solve"]


def __getattr__(name: str) -> Any:
    # Help and listings start sooner without the solver.
    if name in __all__:
        from question_bank import solution

        return getattr(solution, name)
    raise AttributeError(name)
