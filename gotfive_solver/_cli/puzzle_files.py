"""Where `generate` and `booklet` write."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryFile

from gotfive_solver._cli.new_files import refuse_existing
from gotfive_solver._errors import InvalidInput
from gotfive_solver._text.message import tr, tr_n
from gotfive_solver._text.system import system_error


def check_writable(paths: Sequence[Path]) -> None:
    """Finds out before the work, not after it. It leaves nothing behind."""
    refuse_existing(paths)
    folders = {path.parent: path for path in paths}
    for folder, path in folders.items():
        if clash := {folder, *folder.parents} & set(paths):
            raise InvalidInput(tr("{path} can't be both a file and a folder", path=clash.pop()))
        try:
            nearest = next(place for place in (folder, *folder.parents) if place.exists())
            TemporaryFile(dir=nearest).close()
        except (OSError, ValueError) as error:
            raise InvalidInput(
                tr("can't write {path}: {cause}", path=path, cause=system_error(error))
            ) from None


def wrote_puzzles(count: int, path: object) -> str:
    return tr_n("Wrote {n} puzzle to {path}", "Wrote {n} puzzles to {path}", count, path=path)
