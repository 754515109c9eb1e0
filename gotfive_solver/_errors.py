"""The ways in which a question can have no answer."""

from __future__ import annotations

from typing import Any


class GotFiveError(Exception):
    """Base of every error that this package raises on purpose."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message

    def to_dict(self) -> dict[str, Any]:
        """The error as `--json` prints it."""
        return {"error": "invalid", "message": self.message}


class InvalidInput(GotFiveError):
    """A file, line or argument that can't be read or can't be true.

    `path` is the JSON Pointer of the place in the game file, or "" for the whole.
    """

    def __init__(self, message: str, path: str = "", cause: str | None = None) -> None:
        super().__init__(message)
        self.cause = message if cause is None else cause
        self.path = path

    def to_dict(self) -> dict[str, Any]:
        return {**super().to_dict(), "path": self.path}


class TooLarge(GotFiveError):
    """Too many hands to list, or out of time. It says nothing of what is possible."""

    def to_dict(self) -> dict[str, Any]:
        return {"error": "too-large", "message": self.message}


class EnginesDisagree(GotFiveError, RuntimeError):
    """A fault of this program. Neither engine's answer is given."""

    def to_dict(self) -> dict[str, Any]:
        return {"error": "engines-disagree", "message": self.message}
