"""The seating, kept beside the game file and never in it."""

from __future__ import annotations

import time
from contextlib import suppress
from pathlib import Path

from gotfive_solver._disk.atomic import beside, write_atomically
from gotfive_solver._web.seating import Seating

_SUFFIX = "seats"
_OWNER_ONLY = 0o600
_ONE_EVENING = 12 * 3600


def read_seating(game_file: Path) -> Seating | None:
    """None if it is missing or damaged: seats can be taken again, so nothing is lost."""
    try:
        return Seating.model_validate_json(beside(game_file, _SUFFIX).read_bytes())
    except (OSError, ValueError):
        return None


def write_seating(game_file: Path, seating: Seating) -> None:
    write_atomically(beside(game_file, _SUFFIX), seating.model_dump_json().encode(), _OWNER_ONLY)


def tonights_file(named: str | None) -> str | None:
    """Where a restart carries on: the same command finds the table, even after a rematch."""
    if named is None:
        served = Path().glob(f".*.{_SUFFIX}")
        games = (Path(path.name[1:].removesuffix(f".{_SUFFIX}")) for path in served)
        latest = max(games, key=_last_saved, default=None)
        return str(latest) if latest and _is_tonights(latest) else None
    trail = [Path(named).resolve()]
    while (seating := read_seating(trail[-1])) and seating.moved_to:
        if Path(seating.moved_to) in trail:
            break
        trail.append(Path(seating.moved_to))
    moved_on = len(trail) > 1 and trail[0].exists() and _is_tonights(trail[-1])
    return str(trail[-1]) if moved_on else named


def _last_saved(game_file: Path) -> float:
    with suppress(OSError):
        return game_file.stat().st_mtime
    return 0


def _is_tonights(game_file: Path) -> bool:
    return time.time() - _last_saved(game_file) < _ONE_EVENING
