"""Writing a file so that a kill at any moment leaves the old one or the new one."""

from __future__ import annotations

import errno
import os
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date
from itertools import count
from pathlib import Path
from typing import TypeVar

Result = TypeVar("Result")

OWNER_ONLY = 0o600
_CANT_SYNC_FOLDERS = (errno.EINVAL, errno.ENOTSUP, errno.ENOSYS, errno.EACCES, errno.EBADF)
_SECONDS_BETWEEN_TRIES = (0.01, 0.02, 0.05, 0.12, 0.3, 0.5, 0.5, 0.5)


def patiently(action: Callable[[], Result]) -> Result:
    """Runs `action`, and retries for about two seconds while it raises `PermissionError`.

    Windows denies access to a file while another program, such as a virus scanner, holds it.
    """
    for seconds in _SECONDS_BETWEEN_TRIES:
        with suppress(PermissionError):
            return action()
        time.sleep(seconds)
    return action()


def beside(path: Path, suffix: str) -> Path:
    return path.with_name(f".{path.name}.{suffix}")


def write_atomically(
    path: Path, data: bytes, mode: int | None = None, *, sync: bool = True
) -> None:
    """Replaces a file in one step. The caller must be the only writer.

    Without `mode`, an existing file keeps its permissions.
    """
    temporary = beside(path, "tmp")
    if mode is None and path.exists():
        mode = path.stat().st_mode & 0o777
    try:
        patiently(lambda: temporary.unlink(missing_ok=True))
        with open(temporary, "xb", opener=lambda at, how: os.open(at, how, mode or 0o666)) as file:
            file.write(data)
            file.flush()
            if sync:
                os.fsync(file.fileno())
        if mode is not None:
            with suppress(OSError):  # The umask has cut it. Some file systems have no modes.
                temporary.chmod(mode)
        patiently(lambda: os.replace(temporary, path))
    except BaseException:
        with suppress(OSError):
            patiently(temporary.unlink)
        raise
    if sync and os.name == "posix":
        _sync_folder(path.parent)


def _sync_folder(folder: Path) -> None:
    try:
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
    except OSError as error:
        if error.errno not in _CANT_SYNC_FOLDERS:
            raise


def first_unused(paths: Iterable[Path]) -> Path:
    return next(path for path in paths if not os.path.lexists(path))


def game_names(folder: Path) -> Iterable[Path]:
    return (folder / f"game-{date.today()}-{number}.json" for number in count(1))
