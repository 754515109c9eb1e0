"""From a game file to a checked `Game`."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, BinaryIO

from gotfive_solver._errors import InvalidInput
from gotfive_solver._file.file_model import EVENT_FILES, FORMAT_VERSION, GameFile, PlayerFile
from gotfive_solver._file.read_deck import read_deck
from gotfive_solver._file.syntax import decode, parse_json
from gotfive_solver._record import limits
from gotfive_solver._record.colours import colour_words, read_colour_order
from gotfive_solver._record.game import Clue, Draw, Event, Game, Guess, Player, Seen, unknown_player
from gotfive_solver._record.node import Node
from gotfive_solver._record.physical_checks import check_truth
from gotfive_solver._rules.deck import BOXED, Deck
from gotfive_solver._rules.questions import Interval, Points
from gotfive_solver._text.message import listed, quoted, tr
from gotfive_solver._text.system import system_error
from gotfive_solver._text.words import folded, unknown_word

_OTHER_TYPE_NAMES = {"sort": "interval", "compare": "points"}


def load_game(path: str | os.PathLike[str]) -> Game:
    """Read a game file. Raises `InvalidInput`, with the place and the cause."""
    return parse_game(read_bytes(path))


def parse_game(source: str | bytes | Mapping[str, Any]) -> Game:
    """Read a game from a file's text or bytes, or from the same data as a dict."""
    return read_game(source)


def parse_deck(source: str | bytes | Mapping[str, Any]) -> Deck:
    """Read a deck alone, such as `{"per_colour": 20}`, or take the deck of a game file."""
    root = _root(source)
    members = root.keyed()
    if "players" in members:
        return read_game(source).deck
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


def read_game(source: str | bytes | Mapping[str, Any], viewer: str | None = None) -> Game:
    """As `parse_game`, with errors that name no tile of the viewer's own."""
    root = _root(source)
    _check_version(root)
    members = root.members(GameFile)
    deck = read_deck(members["deck"]) if "deck" in members else BOXED
    players = _players(members["players"], deck)
    game = Game(
        deck,
        players,
        me=_name_among(members["me"], players) if "me" in members else _default_me(root, players),
        centre=_tiles(members["centre"]) if "centre" in members else (),
        note=_optional_text(members, "note"),
        schema=_optional_text(members, "$schema"),
    )
    if "events" in members:
        nodes = members["events"].items(limits.MAX_EVENTS, tr("events"))
        game = replace(game, events=tuple(_event(node, game) for node in nodes))
    check_truth(game, viewer)
    return game


def _root(source: str | bytes | Mapping[str, Any]) -> Node:
    if isinstance(source, bytes):
        source = decode(source)
    return Node(parse_json(source) if isinstance(source, str) else source)


def _check_version(root: Node) -> None:
    # Before the other keys: a newer file may well have some that are unknown here.
    node = root.keyed().get("version")
    if node and node.value is not None and (version := node.integer(1)) > FORMAT_VERSION:
        raise node.refuse(
            tr(
                "the file is version {found}, newer than this program's {known}; "
                "upgrade gotfive-solver",
                found=version,
                known=FORMAT_VERSION,
            )
        )


def _optional_text(members: dict[str, Node], key: str) -> str | None:
    return members[key].text() if key in members else None


def _tiles(node: Node) -> tuple[int, ...]:
    return tuple(item.integer() for item in node.items(limits.MAX_EVENTS, tr("tiles")))


def _players(node: Node, deck: Deck) -> tuple[Player, ...]:
    players = []
    for item in node.items(limits.MAX_PLAYERS, tr("players")):
        members = item.members(PlayerFile)
        players.append(
            Player(
                members["name"].name(),
                _colour_order(members["colours"], deck) if "colours" in members else None,
                _tiles(members["tiles"]) if "tiles" in members else None,
                _optional_text(members, "note"),
            )
        )
    if not players:
        raise node.refuse(tr("the list is empty"))
    return tuple(players)


def _colour_order(node: Node, deck: Deck) -> tuple[str, ...]:
    if isinstance(node.value, str):
        words = colour_words(deck, node.text())
    else:
        words = [item.text() for item in node.items(limits.MAX_COLOURS, tr("colours"))]
    try:
        return read_colour_order(deck, words)
    except InvalidInput as error:
        raise node.refuse(error.message) from None


def _name_among(node: Node, players: tuple[Player, ...]) -> str:
    typed = node.name()
    for player in players:
        if folded(player.name) == folded(typed):
            return player.name
    raise node.refuse(unknown_player(typed, tuple(player.name for player in players)))


def _default_me(root: Node, players: tuple[Player, ...]) -> str:
    blind = [player.name for player in players if player.colours and player.tiles is None]
    if len(blind) > 1:
        cause = tr(
            '{names} have colours and no tiles; say who you are in "me"', names=listed(blind)
        )
        raise InvalidInput(root.refuse(cause).message, "/me")
    for name in blind or [player.name for player in players if player.tiles is not None]:
        return name
    cause = tr('no player has "colours" or "tiles"; give your own colours, from the low end')
    raise InvalidInput(root.refuse(cause).message, "/players")


def _event_type(node: Node) -> str:
    member = node.keyed().get("type")
    if member is None or member.value is None:
        raise node.missing("type")
    typed = folded(member.text())
    kind = _OTHER_TYPE_NAMES.get(typed, typed)
    if kind not in EVENT_FILES:
        complaint = tr("unknown type {type}", type=quoted(typed))
        raise member.refuse(unknown_word(complaint, typed, EVENT_FILES))
    return kind


def _event(node: Node, game: Game) -> Event:
    kind = _event_type(node)
    members = node.members(EVENT_FILES[kind])
    player = _name_among(members["player"], game.players) if "player" in members else game.me
    note = _optional_text(members, "note")
    size = game.deck.rack_size
    if kind == "seen":
        return Seen(player, _tiles(members["tiles"]), note)
    if kind == "guess":
        correct = members["correct"].yes_or_no() if "correct" in members else None
        return Guess(player, _tiles(members["tiles"]), correct, note)
    tile = members["tile"].integer()
    if kind == "draw":
        return Draw(player, tile, note)
    if kind == "interval":
        gap = members["gap"].integer(0, size) if "gap" in members else None
        return Clue(player, Interval(tile), gap, note)
    match = members["match"].yes_or_no() if "match" in members else None
    return Clue(player, Points(tile, members["slot"].integer(1, size)), match, note)
