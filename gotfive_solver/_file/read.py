"""From a game file to a checked `Game`."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, BinaryIO

from gotfive_solver._errors import InvalidInput
from gotfive_solver._file.file_model import FORMAT_VERSION, GameFile, PlayerFile
from gotfive_solver._file.given import GivenRack, colour_order_in
from gotfive_solver._file.read_deck import read_deck
from gotfive_solver._file.syntax import decode, parse_json
from gotfive_solver._record import limits
from gotfive_solver._record.entries import name_among, read_event, read_tiles
from gotfive_solver._record.game import Game
from gotfive_solver._record.node import Node
from gotfive_solver._record.physical_checks import check_truth
from gotfive_solver._record.record import (
    HELP_LEVELS,
    Player,
)
from gotfive_solver._rules.deck import BOXED, Deck
from gotfive_solver._text.message import listed, tr
from gotfive_solver._text.system import system_error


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


def read_game(
    source: str | bytes | Mapping[str, Any],
    viewer: str | None = None,
    given: GivenRack | None = None,
) -> Game:
    """As `parse_game`, with errors that name no tile of the viewer's own."""
    root = _root(source)
    _check_version(root)
    members = root.members(GameFile)
    deck = read_deck(members["deck"]) if "deck" in members else BOXED
    players = _players(members["players"], deck)
    if given and (given.colours or given.tiles):
        named = Node(viewer, "/players") if viewer else members.get("me")
        has_rack = any(p.colours or p.tiles for p in players)
        name = (
            name_among(named, players)
            if named
            else _default_me(root, players)
            if has_rack
            else players[0].name
        )
        players = tuple(given.seat(p, deck) if p.name == name else p for p in players)
        members.setdefault("me", Node(name))
    game = Game(
        deck,
        players,
        me=name_among(members["me"], players) if "me" in members else _default_me(root, players),
        centre=read_tiles(members["centre"]) if "centre" in members else (),
        note=_optional_text(members, "note"),
        schema=_optional_text(members, "$schema"),
        seed=members["seed"].integer() if "seed" in members else None,
    )
    if "events" in members:
        nodes = members["events"].items(limits.MAX_EVENTS, tr("events"))
        game = replace(game, events=tuple(read_event(node, game) for node in nodes))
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


def _players(node: Node, deck: Deck) -> tuple[Player, ...]:
    players = []
    for item in node.items(limits.MAX_PLAYERS, tr("players")):
        members = item.members(PlayerFile)
        players.append(
            Player(
                members["name"].name(),
                colour_order_in(members["colours"], deck) if "colours" in members else None,
                read_tiles(members["tiles"]) if "tiles" in members else None,
                _optional_text(members, "note"),
                read_tiles(members["crossed"]) if "crossed" in members else (),
                members["help"].choice(HELP_LEVELS) if "help" in members else "everything",
                _optional_text(members, "bot"),
            )
        )
    if not players:
        raise node.refuse(tr("the list is empty"))
    return tuple(players)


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
