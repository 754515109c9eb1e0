"""`Store`, the interface through which a table saves its game, and the text that it saves."""

from __future__ import annotations

import json

from gotfive_solver._errors import GotFiveError, InvalidInput
from gotfive_solver._formats.decoding import check_size
from gotfive_solver._formats.write import dump_game
from gotfive_solver._game.game import Game
from gotfive_solver._game.game_dicts import game_to_dict
from gotfive_solver._limits import MAX_BYTES


class SaveFailed(GotFiveError):
    """A game, or something kept beside it, could not be written."""


class Store:
    """A place to save one game. Subclasses save to a file or to the browser's database.

    This base class saves nothing. It is used to try out a game before that replaces the current
    one.
    """

    name = ""
    """The place's name, as the user is shown it."""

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
        """The next message for the user, if there is one. Each is returned only once."""
        return None

    def close(self) -> None:
        """Lets another program have the game."""


def file_text(game: Game) -> str:
    """The game as JSON. If that is over the size limit, it drops spaces and default players."""
    text = dump_game(game)
    if len(text.encode()) <= MAX_BYTES:
        return text
    data = game_to_dict(game)
    for event in data["events"]:
        if event["player"] == game.me:
            del event["player"]
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def check_fits(game: Game) -> None:
    """Refuses a game that is too large to save. Call it before replacing the current game."""
    check_size(len(file_text(game).encode()))


def within_limit(text: str) -> str:
    try:
        check_size(len(text.encode()))
    except InvalidInput as error:
        raise SaveFailed(error.message) from None
    return text
