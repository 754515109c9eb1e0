"""Sharing a game or a puzzle as a link, and reading such a link.

The player's view is compressed into the part after "#", which browsers never send to a server.
"""

from __future__ import annotations

import base64
import json
import re
import zlib
from dataclasses import replace
from datetime import date
from itertools import islice
from typing import NamedTuple
from urllib.parse import unquote

from gotfive_solver._errors import InvalidInput
from gotfive_solver._formats.decoding import check_size
from gotfive_solver._formats.read import read_game
from gotfive_solver._game.game import Game
from gotfive_solver._game.game_dicts import game_to_dict
from gotfive_solver._game.record import Guess, without_guesses
from gotfive_solver._game.view import View
from gotfive_solver._limits import MAX_BYTES
from gotfive_solver._table.puzzle import read_day
from gotfive_solver._text.message import tr

_FRAGMENT = re.compile(r"(?P<kind>game|puzzle)=(?=(?P<packed>[A-Za-z0-9_-]+))")
_DAY = re.compile(r"(?:^|#)day=(\d{4}-\d\d-\d\d)")
# Spaces, an e-mail's marks of quotation, and the unseen characters that let a long word wrap.
_LINE_BREAKING = re.compile(r"[\s>\u00ad\u200b-\u200f\u2060]")
_MOST_TRIED = 5


class Shared(NamedTuple):
    """The game that a link holds, and whether to open it as a puzzle."""

    game: Game
    is_puzzle: bool


def fragment_of(view: View, *, is_puzzle: bool = False) -> str:
    shared = _unsolved(view) if is_puzzle else _before_own_win(view)
    text = json.dumps(game_to_dict(shared), ensure_ascii=False, separators=(",", ":"))
    packed = base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")
    return f"{'puzzle' if is_puzzle else 'game'}={packed}"


def _unsolved(view: View) -> View:
    players = tuple(replace(player, crossed=()) for player in view.players)
    return replace(without_guesses(view), players=players)


def _before_own_win(view: View) -> View:
    """A right guess is the sharer's own tiles, so the link stops short of it."""
    for index, event in enumerate(view.events):
        if isinstance(event, Guess) and event.player == view.me and event.answer:
            return replace(view, events=view.events[:index])
    return view


def read_link(pasted: str) -> Shared:
    """Finds the link in whatever a messenger made of it: among words, wrapped, or escaped."""
    check_size(len(pasted))
    text = _LINE_BREAKING.sub("", unquote(pasted))
    for found in islice(_FRAGMENT.finditer(text), _MOST_TRIED):
        if (data := _unpacked(found["packed"])) is not None:
            # A link is always UTF-8, so the library that decodes files need not be downloaded.
            return Shared(read_game(data.decode(errors="replace")), found["kind"] == "puzzle")
    raise InvalidInput(tr("this link is damaged or cut short; ask for it again"))


def day_in(pasted: str) -> date | None:
    """The day that the link in a shared result names."""
    found = _DAY.search(_LINE_BREAKING.sub("", unquote(pasted)))
    return read_day(found[1]) if found else None


def _unpacked(packed: str) -> bytes | None:
    """The decompressed data, or None if it is damaged. Text after the data's end is ignored."""
    unpacker = zlib.decompressobj()
    whole_bytes = packed[:-1] if len(packed) % 4 == 1 else packed
    try:
        data = unpacker.decompress(base64.urlsafe_b64decode(whole_bytes + "=="), MAX_BYTES + 1)
    except zlib.error:
        return None
    check_size(len(data))
    return data if unpacker.eof else None
