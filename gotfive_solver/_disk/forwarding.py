"""The hidden note that says where a game went, so that opening its old file finds the new one."""

from __future__ import annotations

import hashlib
import json
import os
import tempfile
from contextlib import suppress
from pathlib import Path

from gotfive_solver._disk.atomic import OWNER_ONLY, write_atomically


def spare_folders(path: Path) -> list[Path]:
    folders = [path.parent]
    for find in (Path.home, lambda: Path(tempfile.gettempdir())):
        with suppress(OSError, RuntimeError):
            folders.append(find())
    return folders


def leave_address(stale: Path, contents: bytes, new: Path) -> None:
    """Leaves a note that the game in the file `stale` continues in the file `new`.

    The disk that failed may not take the note either, so it is left in the first folder that does.
    """
    address = json.dumps({"stale": _digest(contents), "new": str(new)}).encode()
    for note in _notes(stale):
        with suppress(OSError):
            write_atomically(note, address, OWNER_ONLY)
            return


def forwarding_address(stale: Path, contents: bytes) -> Path | None:
    """The file where the game in `stale` continues, if `leave_address` left a note.

    The note is ignored if `stale` has changed since, as someone has then chosen to go on with it.
    """
    for note in _notes(stale):
        with suppress(OSError, ValueError, KeyError, TypeError):
            # Anyone can write to the temporary folder.
            if hasattr(os, "getuid") and note.stat().st_uid != os.getuid():
                continue
            address = json.loads(note.read_bytes())
            if address["stale"] == _digest(contents) and Path(address["new"]).is_file():
                return Path(address["new"])
    return None


def _notes(stale: Path) -> list[Path]:
    return [
        folder / f".gotfive-moved-{_digest(os.fsencode(stale))}" for folder in spare_folders(stale)
    ]


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
