"""From a game file, in any of its forms, to a checked `Game`."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import Any, BinaryIO, TypeAlias

from gotfive_solver import _limits as limits
from gotfive_solver._errors import InvalidInput
from gotfive_solver._formats.lenient_json import parse_json
from gotfive_solver._formats.read_deck import read_deck
from gotfive_solver._formats.read_json import read_json
from gotfive_solver._formats.read_options import ReadOptions
from gotfive_solver._formats.which_format import form_of_text, text_of
from gotfive_solver._game.game import Game
from gotfive_solver._rules.deck import BOXED, Deck
from gotfive_solver._text.json_node import Node
from gotfive_solver._text.message import tr
from gotfive_solver._text.system import system_error

Source: TypeAlias = str | bytes | Mapping[str, Any]


def load_game(
    path: str | os.PathLike[str],
    player: str | None = None,
    *,
    colours: str | Sequence[str] | None = None,
    tiles: Sequence[int] | None = None,
    deck: Deck = BOXED,
) -> Game:
    """Read a game file: JSON, a transcript, or a spreadsheet's CSV. See `parse_game`."""
    return parse_game(read_bytes(path), player, colours=colours, tiles=tiles, deck=deck)


def parse_game(
    source: Source,
    player: str | None = None,
    *,
    colours: str | Sequence[str] | None = None,
    tiles: Sequence[int] | None = None,
    deck: Deck = BOXED,
) -> Game:
    """Read a game from a file's text or bytes, or from the same data as a dict.

    `colours` and `tiles` give the player's rack, and `deck` serves where the file has none.
    Raises `InvalidInput`, with the place and the cause of every fault.
    """
    return read_as(source, ReadOptions(player, colours, tiles, deck=deck))


def read_game(source: Source, viewer: str | None = None) -> Game:
    """As `parse_game`, with errors that name no tile of the viewer's own."""
    return read_as(source, ReadOptions(viewer))


def read_as(source: Source, options: ReadOptions) -> Game:
    if not isinstance(source, str | bytes):
        return read_json(Node(source), options)
    text = text_of(source)
    form = form_of_text(text)
    # The other readers are loaded only for their own forms, to keep a phone's start short.
    if form == "transcript":
        from gotfive_solver._formats.transcript import read_transcript

        return read_transcript(text, options)
    if form == "spreadsheet":
        from gotfive_solver._formats.spreadsheet import read_spreadsheet

        return read_spreadsheet(text, options)
    return read_json(Node(parse_json(text)), options)


def parse_deck(source: Source) -> Deck:
    """Read a deck alone, such as `{"per_colour": 20}`, or take the deck of a game file."""
    root = Node(parse_json(text_of(source)) if isinstance(source, str | bytes) else source)
    members = root.keyed()
    if "players" in members:
        return read_json(root, ReadOptions()).deck
    if "deck" in members:
        return read_deck(members["deck"])
    return read_deck(Node(root.value, "/deck"))


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    try:
        with open(path, "rb") as file:
            return read_stream(file)
    except (OSError, ValueError) as error:
        raise InvalidInput(
            tr("can't read {path}: {cause}", path=os.fspath(path), cause=system_error(error))
        ) from None


def read_stream(stream: BinaryIO) -> bytes:
    """Just enough of a stream to know whether it is over the limit."""
    return stream.read(limits.MAX_BYTES + 1)
