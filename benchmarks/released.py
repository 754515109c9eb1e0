"""The expert of release 1.1, out of git's history, as a bot like anyone's own."""

from __future__ import annotations

import subprocess
import sys
import tarfile
from functools import cache
from importlib import import_module
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from gotfive_solver._engines.counter import count_fitting
from gotfive_solver._engines.knowledge import knowledge_of
from gotfive_solver._formats.write import dump_game
from gotfive_solver._game.game import Game
from gotfive_solver._game.view import view_of
from gotfive_solver._rules.deck import Hand
from gotfive_solver._rules.questions import Interval, Points, Question

RELEASE = "d739d76"
_PACKAGE = "gotfive_released"


@cache
def _unpacked() -> TemporaryDirectory[str]:
    """Under another name, so that both versions can be imported."""
    folder = TemporaryDirectory()
    command = ["git", "archive", f"{RELEASE}:gotfive_solver"]
    archive = subprocess.check_output(command, cwd=Path(__file__).parent.parent)
    with tarfile.open(fileobj=BytesIO(archive)) as files:
        for member in files:
            if contents := files.extractfile(member):
                path = Path(folder.name, _PACKAGE, member.name)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(contents.read().replace(b"gotfive_solver", _PACKAGE.encode()))
    sys.path.append(folder.name)
    return folder


def _old(module: str) -> Any:
    _unpacked()
    return import_module(_PACKAGE + module)


class Released:
    def __init__(self) -> None:
        model = _old("._strategy.race_model").fitted_model()
        self._expert = _old("._strategy.expert").Expert(model)
        self.gamble: float | None = None
        self._view: Game | None = None
        self._position: Any = None

    def draw(self, view: Game) -> str:
        return str(self._expert.draw(self._seen(view)))

    def ask(self, view: Game) -> Question:
        asked = self._expert.ask(self._seen(view))
        return Points(asked.tile, asked.slot) if asked.kind == "points" else Interval(asked.tile)

    def guess(self, view: Game) -> Hand | None:
        # It never guesses with more hands than this, and handing it a view is most of its cost.
        hands = count_fitting(knowledge_of(view_of(view)))
        if hands > _old("._strategy.expert").MOST_HANDS_TO_GAMBLE:
            return None
        hand: Hand | None = self._expert.guess(self._seen(view))
        if hand and hands > 1:
            self.gamble = self._expert.race(self._seen(view)).best_guess[1]
        return hand

    def _seen(self, view: Game) -> Any:
        if view is not self._view:
            old_view = _old("._record.view").view_of(_old("").parse_game(dump_game(view)))
            self._view, self._position = view, _old("._strategy.position").Position(old_view)
        return self._position
