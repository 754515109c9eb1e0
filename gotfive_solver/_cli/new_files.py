"""Writing files for the user without overwriting any of theirs, unless `--force` allows it."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from uuid import uuid4

from gotfive_solver._cli import context
from gotfive_solver._disk.atomic import patiently, write_atomically
from gotfive_solver._errors import InvalidInput
from gotfive_solver._text.message import tr, tr_n
from gotfive_solver._text.system import system_error

_SUFFIXES = {"--html": ".html", "--save-deck": ".json"}


def refuse_existing(paths: Iterable[Path], *, force: bool = False) -> None:
    for path in filter(os.path.lexists, paths):
        if not path.is_file():
            raise _exists(path)
        if not force:
            raise InvalidInput(tr("{path} exists already; --force replaces it", path=path))
        if any(os.path.samestat(path.stat(), read) for read in context.inputs.get([])):
            cause = tr(
                "{path} is read by this command, so choose another name for the output", path=path
            )
            raise InvalidInput(cause)


def write_new(path: Path, contents: str | bytes, *, force: bool = False) -> None:
    """Writes the whole file or none of it, since half a file would block the next try."""
    refuse_existing([path], force=force)
    try:
        if force and path.exists():
            write_atomically(path.resolve(), _bytes(contents), sync=False)
            return
        if not path.parent.exists():
            path.parent.mkdir(parents=True)
        file = open(path, "xb")  # noqa: SIM115
        try:
            with file:
                file.write(_bytes(contents))
        except BaseException:
            patiently(path.unlink)
            raise
    except FileExistsError:
        raise _exists(path) from None
    except (OSError, ValueError) as error:
        raise _cannot_write(path, error) from None


def _bytes(contents: str | bytes) -> bytes:
    return contents.encode() if isinstance(contents, str) else contents


def _cannot_write(path: Path, error: Exception) -> InvalidInput:
    return InvalidInput(tr("can't write {path}: {cause}", path=path, cause=system_error(error)))


def _exists(path: Path) -> InvalidInput:
    return InvalidInput(tr("{path} exists already, and is left as it is", path=path))


def check_writable(paths: Sequence[Path], *, force: bool = False) -> None:
    """Refuses, before any long work, paths that can't be written. It leaves no file behind."""
    refuse_existing(paths, force=force)
    if len(set(map(os.path.abspath, paths))) < len(paths):
        raise InvalidInput(tr("two of the files to write have the same name"))
    folders = {path.parent: path for path in paths}
    for folder, path in folders.items():
        if clash := {folder, *folder.parents} & set(paths):
            raise InvalidInput(tr("{path} can't be both a file and a folder", path=clash.pop()))
        try:
            nearest = next(filter(Path.exists, (folder, *folder.parents)), folder)
            # Not tempfile: in a folder that Windows protects, it tries two billion names.
            (probe := nearest / f".gotfive-{uuid4().hex}").touch(exist_ok=False)
            patiently(probe.unlink)
        except (OSError, ValueError) as error:
            raise _cannot_write(path, error) from None


def is_pdf(file: str) -> bool:
    return Path(file).name.lower().endswith(".pdf")


def refuse_pdf(files: Mapping[str, str | None]) -> None:
    """Refuses a name that ends in .pdf. `files` maps each option that writes text to its value."""
    for option, file in files.items():
        if file and is_pdf(file):
            raise InvalidInput(
                tr(
                    "{option} doesn't write a PDF, so name the file {name}. "
                    "You can then open it and print it to a PDF.",
                    option=option,
                    name=Path(file).with_suffix(_SUFFIXES.get(option, ".csv")),
                )
            )


def check_outputs(files: Mapping[str, str | None], *, force: bool) -> None:
    refuse_pdf(files)
    check_writable([Path(file) for file in files.values() if file], force=force)


def wrote_puzzles(count: int, path: object) -> str:
    return tr_n("Wrote {n} puzzle to {path}", "Wrote {n} puzzles to {path}", count, path=path)
