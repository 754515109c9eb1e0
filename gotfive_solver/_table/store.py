"""Where a table keeps its game, and what goes with it."""

from __future__ import annotations

import json

from gotfive_solver._errors import GotFiveError, InvalidInput
from gotfive_solver._formats.decoding import check_size
from gotfive_solver._formats.write import dump_game, game_to_dict
from gotfive_solver._game.game import Game
from gotfive_solver._limits import MAX_BYTES


class SaveFailed(GotFiveError):
    pass


class Store:
    """This one keeps nothing, which serves to try a game before it replaces the one in hand."""

    name = ""
    """The place, for people."""

    def save(self, text: str) -> None:
        """Returns only once the game file is safe, or raises `SaveFailed`."""

    def keep(self, part: str, text: str) -> None:
        """Keeps something private beside the game, such as its seats, or raises `SaveFailed`."""

    def kept(self, part: str) -> str | None:
        return None

    def moved(self, text: str, where: str | None = None) -> Store:
        """Saves a game in the place named, or else in a new one, and goes on there.

        If that raises `SaveFailed`, this store is still the one in use.
        """
        self.save(text)
        return self

    def take_notice(self) -> str | None:
        """Something that its owner should be told, once."""
        return None

    def close(self) -> None:
        """Lets another program have the game."""


def file_text(game: Game) -> str:
    """Without its layout and its defaults, if that is the only way to stay within the limit."""
    text = dump_game(game)
    if len(text.encode()) <= MAX_BYTES:
        return text
    data = game_to_dict(game)
    for event in data["events"]:
        if event["player"] == game.me:
            del event["player"]
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def check_fits(game: Game) -> None:
    """For a game from elsewhere, before it replaces the one in hand."""
    check_size(len(file_text(game).encode()))


def within_limit(text: str) -> str:
    try:
        check_size(len(text.encode()))
    except InvalidInput as error:
        raise SaveFailed(error.message) from None
    return text
