"""The log of daily puzzles on a computer: a folder, with a file for each day."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from gotfive_solver._disk.atomic import patiently, write_atomically
from gotfive_solver._table.puzzle_log import PuzzleLog
from gotfive_solver._table.store import SaveFailed


def puzzle_log_in(folder: Path) -> PuzzleLog:
    """The folder is made when there is something to keep."""
    return PuzzleLog(_Files(folder))


class _Files:
    """The log's `Texts`, stored as a JSON file for each day."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def get(self, day: str) -> str | None:
        try:
            return patiently((self._folder / f"{day}.json").read_bytes).decode(errors="replace")
        except OSError:
            return None

    def __setitem__(self, day: str, text: str) -> None:
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            write_atomically(self._folder / f"{day}.json", text.encode())
        except OSError as error:
            raise SaveFailed(f"{self._folder}: {error.strerror}") from None

    def __iter__(self) -> Iterator[str]:
        return (path.stem for path in self._folder.glob("????-??-??.json"))
