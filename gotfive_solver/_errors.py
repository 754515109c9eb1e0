"""The errors that this package raises."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any


class GotFiveError(Exception):
    """Base of every error that this package raises on purpose."""

    kind = "invalid"

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message

    def __reduce__(self) -> tuple[Any, ...]:
        # Pickle would call the constructor with the message, which not every subclass takes.
        return Exception.__new__, (type(self), *self.args), vars(self)

    def to_dict(self) -> dict[str, Any]:
        """The error as `--json` prints it."""
        return {"error": self.kind, "message": self.message}


class InvalidInput(GotFiveError):
    """A file, line or argument that can't be read or can't be true.

    `path` is the JSON Pointer of the place in the game file, or "" for the whole. `errors` has
    every fault that was found in the same run, this one first.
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
        return (self, *self.others)

    def to_dict(self) -> dict[str, Any]:
        errors = [{"message": e.message, "path": e.path, **e.details} for e in self.errors]
        return {**super().to_dict(), **errors[0], "errors": errors}


def together(errors: Iterable[InvalidInput]) -> InvalidInput:
    """The first error, carrying the others."""
    first, *others = errors
    first.others = tuple(others)
    return first


class Faults:
    """Collects errors, for one run to report them all. `with faults:` notes one and goes on."""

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
    """Too many hands to list, or out of time. It says nothing of what is possible."""

    kind = "too-large"


class NoSuchPuzzle(TooLarge):
    """Unlike any other `TooLarge`, a proof: no puzzle meets the request."""

    def to_dict(self) -> dict[str, Any]:
        return {**super().to_dict(), "impossible": True}


class EnginesDisagree(GotFiveError, RuntimeError):
    """A fault of this program. Neither engine's answer is given."""

    kind = "engines-disagree"
