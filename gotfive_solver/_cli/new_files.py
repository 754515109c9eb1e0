"""Writing files for the user without overwriting any of theirs."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path

from gotfive_solver._errors import InvalidInput
from gotfive_solver._text.message import tr
from gotfive_solver._text.system import system_error


def refuse_existing(paths: Iterable[Path]) -> None:
    """For long runs: finds out before the work, not after it."""
    for path in paths:
        if os.path.lexists(path):
            raise _exists(path)


def write_new(path: Path, text: str) -> None:
    """All of it or nothing: half a file would be in the way of the next try."""
    try:
        if not path.parent.exists():
            path.parent.mkdir(parents=True)
        descriptor = os.open(
            path, os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0), 0o666
        )
        try:
            with open(descriptor, "wb") as file:
                file.write(text.encode())
        except BaseException:
            path.unlink()
            raise
    except FileExistsError:
        raise _exists(path) from None
    except (OSError, ValueError) as error:
        raise InvalidInput(
            tr("can't write {path}: {cause}", path=path, cause=system_error(error))
        ) from None


def _exists(path: Path) -> InvalidInput:
    return InvalidInput(tr("{path} exists already, and is left as it is", path=path))
