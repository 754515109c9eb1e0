"""The errors that this package raises."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any


class GotFiveError(Exception):
    """The base of every error that this package raises on purpose.

    Attributes:
        message: What went wrong, in English. The wording may change in a later release.
    """

    kind = "invalid"

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message

    def __reduce__(self) -> tuple[Any, ...]:
        # Pickle would call the constructor with the message, which not every subclass takes.
        return Exception.__new__, (type(self), *self.args), vars(self)

    def to_dict(self) -> dict[str, Any]:
        """Give the error as a command prints it with `--json`.

        Returns:
            A dict with the keys `error` and `message`. Some kinds of error add more keys.
        """
        return {"error": self.kind, "message": self.message}


class InvalidInput(GotFiveError):
    """A file or an argument can't be read, or says something that can't be true.

    It is a `GotFiveError`.

    Attributes:
        message: The place of the first fault, and its cause.
        path: The place in the game file as a JSON Pointer, such as `"/events/4/tile"`. It is empty
            if the fault has no such place.
        errors: Every fault that was found, each as an `InvalidInput`. This one comes first.
    """

    def __init__(self, message: str, path: str = "", cause: str | None = None) -> None:
        super().__init__(message)
        self.path = path
        self.cause = message if cause is None else cause
        """The message without its place."""
        self.details: dict[str, Any] = {}
        """More keys for `--json`, such as the place as it was typed."""
        self.others: tuple[InvalidInput, ...] = ()
        self.example: tuple[str, ...] = ()
        """A sentence, then the lines of a file that would be read."""

    @property
    def errors(self) -> tuple[InvalidInput, ...]:
        """Every fault that was found in the same input, this one first."""
        return (self, *self.others)

    def to_dict(self) -> dict[str, Any]:
        errors = [{"message": e.message, "path": e.path, **e.details} for e in self.errors]
        return {**super().to_dict(), **errors[0], "errors": errors}


def together(errors: Iterable[InvalidInput]) -> InvalidInput:
    """Returns the first error, with the rest attached to it as `others`."""
    first, *others = errors
    first.others = tuple(others)
    return first


class Faults:
    """Collects errors, so that all the faults of a file can be reported together.

    An `InvalidInput` that is raised inside `with faults:` is noted, and the code after the block
    runs.
    """

    def __init__(self, errors: Iterable[InvalidInput] = ()) -> None:
        self.found = list(errors)

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        if not isinstance(error, InvalidInput):
            return False
        self.found += error.errors
        error.others, error.__traceback__ = (), None
        return True

    def raise_any(self) -> None:
        if self.found:
            raise together(self.found)


class TooLarge(GotFiveError):
    """The work was given up, because there are too many hands or because time ran out.

    It is a `GotFiveError`. It proves nothing about the game, unless it is a `NoSuchPuzzle`.

    Attributes:
        message: Which limit was reached.
    """

    kind = "too-large"


class NoSuchPuzzle(TooLarge):
    """`generate` has proved that no puzzle meets the request.

    It is a `TooLarge`, so catch it first if you want to tell a proof from a search that gave up.

    Attributes:
        message: The request that can't be met, in words.
    """

    def to_dict(self) -> dict[str, Any]:
        return {**super().to_dict(), "impossible": True}


class EnginesDisagree(GotFiveError, RuntimeError):
    """The counter and CP-SAT gave different answers, which is a bug. Neither answer is shown."""

    kind = "engines-disagree"
