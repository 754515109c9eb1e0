"""An event as plain keys and values: the form that files, taps and programs give it in."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any, NamedTuple

from gotfive_solver._record import limits
from gotfive_solver._record.node import Node
from gotfive_solver._record.record import (
    Clue,
    Draw,
    Event,
    Guess,
    Player,
    Pool,
    Record,
    Seen,
    unknown_player,
)
from gotfive_solver._rules.questions import KINDS, Answer, Value
from gotfive_solver._text.message import quoted, tr
from gotfive_solver._text.words import folded, unknown_word


class Keys(NamedTuple):
    required: tuple[str, ...]
    optional: tuple[str, ...] = ()


_OTHER_TYPE_NAMES = {"sort": "interval", "compare": "points"}
_TILE_LISTS: dict[str, type[Seen | Pool]] = {"seen": Seen, "pool": Pool}


def event_keys() -> dict[str, Keys]:
    """For each type of event, its keys beside `type`, `player` and `note`."""
    clues = {name: Keys(("tile", *kind.fields), (kind.answer_key,)) for name, kind in KINDS.items()}
    return {
        "draw": Keys(("tile",)),
        **clues,
        "seen": Keys(("tiles",)),
        "guess": Keys(("tiles",), ("correct",)),
        "pool": Keys(("tiles",)),
    }


def event_to_dict(event: Event) -> dict[str, Any]:
    body: dict[str, Any]
    match event:
        case Draw():
            body = {"type": "draw", "tile": event.tile}
        case Clue():
            body = {**event.question.to_dict(), event.question.answer_key: event.answer}
        case Guess():
            body = {"type": "guess", "tiles": _listed(event.tiles), "correct": event.answer}
        case Seen() | Pool():
            kind = "seen" if isinstance(event, Seen) else "pool"
            body = {"type": kind, "tiles": _listed(event.tiles)}
    members = {"type": body["type"], "player": event.player, **body, "note": event.note}
    return {key: value for key, value in members.items() if value is not None}


def _listed(tiles: object) -> object:
    """What a program gave in place of tiles is left for the reader to refuse."""
    return list(tiles) if isinstance(tiles, tuple | set | frozenset | range) else tiles


def read_event(node: Node, game: Record) -> Event:
    """Well formed, but not yet checked against the other entries."""
    keys = event_keys()
    kind = _event_type(node, keys)
    members = node.only(("type", *keys[kind].required), ("player", "note", *keys[kind].optional))
    player = name_among(members["player"], game.players) if "player" in members else game.me
    note = members["note"].text() if "note" in members else None
    if kind in _TILE_LISTS:
        return _TILE_LISTS[kind](player, read_tiles(members["tiles"]), note)
    if kind == "guess":
        correct = members["correct"].yes_or_no() if "correct" in members else None
        return Guess(player, read_tiles(members["tiles"]), correct, note)
    tile = members["tile"].integer()
    if kind == "draw":
        return Draw(player, tile, note)
    asked, size = KINDS[kind], game.deck.rack_size
    fields = (_value(members[key], value, size) for key, value in asked.fields.items())
    given = members.get(asked.answer_key)
    answer = None if given is None else _value(given, asked.answer_type, size)
    return Clue(player, asked(tile, *fields), answer, note)


def read_tiles(node: Node) -> tuple[int, ...]:
    return tuple(item.integer() for item in node.items(limits.MAX_EVENTS, tr("tiles")))


def name_among(node: Node, players: tuple[Player, ...]) -> str:
    typed = node.name()
    for player in players:
        if folded(player.name) == folded(typed):
            return player.name
    raise node.refuse(unknown_player(typed, tuple(player.name for player in players)))


def _event_type(node: Node, known: Collection[str]) -> str:
    member = node.keyed().get("type")
    if member is None or member.value is None:
        raise node.missing("type")
    typed = folded(member.text())
    kind = _OTHER_TYPE_NAMES.get(typed, typed)
    if kind not in known:
        complaint = tr("unknown type {type}", type=quoted(typed))
        raise member.refuse(unknown_word(complaint, typed, known))
    return kind


def _value(node: Node, value: Value, rack_size: int) -> Answer:
    if value is Value.YES_OR_NO:
        return node.yes_or_no()
    choices = value.choices(rack_size)
    return node.integer(choices[0], choices[-1])
