"""A player's view of a game, packed into the fragment of a link, which no server is sent."""

from __future__ import annotations

import base64
import json
import re
import zlib
from typing import NamedTuple

from gotfive_solver._errors import InvalidInput
from gotfive_solver._formats.decoding import check_size
from gotfive_solver._formats.read import read_game
from gotfive_solver._formats.write import game_to_dict
from gotfive_solver._game.game import Game
from gotfive_solver._game.view import View
from gotfive_solver._limits import MAX_BYTES
from gotfive_solver._text.message import tr

_FRAGMENT = re.compile(r"(?P<kind>game|puzzle)=(?P<packed>[A-Za-z0-9_-]+)")


class Shared(NamedTuple):
    game: Game
    is_puzzle: bool


def fragment_of(view: View, *, is_puzzle: bool = False) -> str:
    text = json.dumps(game_to_dict(view), ensure_ascii=False, separators=(",", ":"))
    packed = base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")
    return f"{'puzzle' if is_puzzle else 'game'}={packed}"


def read_fragment(fragment: str) -> Shared:
    """Unpacks no more than a file may hold. zlib's checksum catches a link that was mistyped."""
    damaged = InvalidInput(tr("this link is damaged or cut short; ask for it again"))
    check_size(len(fragment))
    # A link at the end of a sentence often takes the punctuation with it.
    if not (found := _FRAGMENT.fullmatch(fragment.rstrip(".,;:!?)"))):
        raise damaged
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(base64.urlsafe_b64decode(found["packed"] + "=="), MAX_BYTES + 1)
    except (ValueError, zlib.error):
        raise damaged from None
    check_size(len(data))
    if not unpacker.eof:
        raise damaged
    # A link is always UTF-8, so the library that decodes files need not be downloaded first.
    text = data.decode(errors="replace")
    return Shared(read_game(text), found["kind"] == "puzzle")
