"""What goes wrong."""


class Refused(Exception):
    """Bad input, a mistake in a model, or a limit."""


class TooLarge(Refused):
    """Past a limit, so that a generator of inputs may pass over it."""


class Mistake(BaseException):
    """A refusal on its way through the user's code, where `except Exception` must not stop it."""

    def __init__(self, message: str, large: bool = False) -> None:
        super().__init__(message)
        self.large = large
