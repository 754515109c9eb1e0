"""The operating system's errors, in translatable words."""

from __future__ import annotations

import errno

from gotfive_solver._text.message import tr

_CAUSES = {
    errno.ENOENT: tr("there is no such file or folder"),
    errno.EISDIR: tr("it is a folder"),
    errno.ENOTDIR: tr("part of the path is not a folder"),
    errno.EACCES: tr("permission is denied"),
    errno.EPERM: tr("permission is denied"),
    errno.EROFS: tr("the disk is read-only"),
    errno.ENOSPC: tr("the disk is full"),
    errno.EEXIST: tr("it exists already"),
}


def system_error(error: Exception) -> str:
    if isinstance(error, OSError):
        return _CAUSES.get(error.errno or 0) or error.strerror or str(error)
    return str(error)
