"""Writing files for the user without overwriting any of theirs."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from gotfive_solver._errors import InvalidInput
from gotfive_solver._text.message import tr
from gotfive_solver._text.system import system_error


def refuse_existing(paths: Iterable[Path]) -> None:
    """For long runs: finds out before the work, not after it."""
    for path in paths:
        if path.exists():
            raise _exists(path)


def write_new(path: Path, text: str) -> None:
    try:
        if not path.parent.exists():
            path.parent.mkdir(parents=True)
        with path.open("x", encoding="utf-8", newline="\n") as file:
            file.write(text)
    except FileExistsError:
        raise _exists(path) from None
    except (OSError, ValueError) as error:
        raise InvalidInput(
            tr("can't write {path}: {cause}", path=path, cause=system_error(error))
        ) from None


def _exists(path: Path) -> InvalidInput:
    return InvalidInput(tr("{path} exists already, and is left as it is", path=path))
