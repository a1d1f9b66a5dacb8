"""Ways for a handler to stop short."""

from http import HTTPStatus


class RefusalError(Exception):
    """A request that is turned down, with a page that says why."""

    def __init__(self, status: HTTPStatus, title: str, advice: str, retry_after: int = 0) -> None:
        super().__init__(advice)
        self.status, self.title, self.advice, self.retry_after = status, title, advice, retry_after


class TooSoonError(Exception):
    """The request must wait, without holding a thread, and is then handled again."""

    def __init__(self, seconds: float) -> None:
        super().__init__(seconds)
        self.seconds = seconds


def not_found() -> RefusalError:
    return RefusalError(HTTPStatus.NOT_FOUND, "No such page", "There is nothing at this address.")


def too_much(status: HTTPStatus, advice: str) -> RefusalError:
    return RefusalError(status, "That is too much to send", advice)


def on_a_served_sheet() -> RefusalError:
    advice = (
        "These numbers are on a sheet that your teacher has set, so they cannot be worked through "
        "here until the solutions are out. Practice has more problems like it."
    )
    return RefusalError(HTTPStatus.FORBIDDEN, "Not this one, yet", advice)
