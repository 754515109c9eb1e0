"""Converting events to and from dicts, the form that game files and the page's requests use."""

from __future__ import annotations

from collections.abc import Callable, Collection
from functools import lru_cache
from typing import Any, NamedTuple

from gotfive_solver import _limits as limits
from gotfive_solver._errors import Faults, InvalidInput
from gotfive_solver._game.record import (
    Clue,
    Draw,
    Event,
    Guess,
    Pass,
    Player,
    Pool,
    Record,
    Seen,
    unknown_player,
)
from gotfive_solver._game.typed_places import RackWords
from gotfive_solver._rules.own_kinds import with_remedy
from gotfive_solver._rules.questions import Question, Value
from gotfive_solver._rules.rules import BOXED_RULES, Rules
from gotfive_solver._text.json_node import Node
from gotfive_solver._text.message import quoted, tr
from gotfive_solver._text.words import folded, unknown_word, whole_number


class Keys(NamedTuple):
    """The keys that one type of event needs or allows, beside `type`, `player` and `note`."""

    required: tuple[str, ...]
    optional: tuple[str, ...] = ()


_TILES = tr("tiles")
_OTHER_TYPE_NAMES = {"sort": "interval", "compare": "points"}
_TILE_LISTS: dict[str, type[Seen | Pool]] = {"seen": Seen, "pool": Pool}


def event_keys(rules: Rules = BOXED_RULES) -> dict[str, Keys]:
    """For each type of event, its keys beside `type`, `player` and `note`."""
    return _keys_with(*rules.kinds.values())


@lru_cache(maxsize=8)
def _keys_with(*kinds: type[Question]) -> dict[str, Keys]:
    clues = {kind.kind: Keys(("tile", *kind.fields), (kind.answer_key,)) for kind in kinds}
    return {
        "draw": Keys(("tile",)),
        **clues,
        "seen": Keys(("tiles",)),
        "guess": Keys((), ("tiles", "correct")),
        "pool": Keys(("tiles",)),
        "pass": Keys(()),
    }


def event_to_dict(event: Event) -> dict[str, Any]:
    body: dict[str, Any]
    match event:
        case Draw():
            body = {"type": "draw", "tile": event.tile}
        case Clue():
            body = {**event.question.to_dict(), event.question.answer_key: event.answer}
        case Guess():
            tiles = None if _listed(event.tiles) == [] else _listed(event.tiles)
            body = {"type": "guess", "tiles": tiles, "correct": event.answer}
        case Seen() | Pool():
            kind = "seen" if isinstance(event, Seen) else "pool"
            body = {"type": kind, "tiles": _listed(event.tiles)}
        case Pass():
            body = {"type": "pass"}
    members = {"type": body["type"], "player": event.player, **body, "note": event.note}
    return {key: value for key, value in members.items() if value is not None}


def _listed(tiles: object) -> object:
    """Tiles as a list. Any other value is returned as it is, for `read_event` to refuse."""
    return list(tiles) if isinstance(tiles, tuple | set | frozenset | range) else tiles


def read_event(node: Node, game: Record) -> Event:
    """Reads one event and checks its form. It is not checked against the rest of the game."""
    keys, faults, keyed = event_keys(game.rules), Faults(), node.keyed()
    kind = _event_type(node, keyed.get("type"), keys)
    required, optional = keys[kind]
    members = node.known(("type", *required), ("player", "note", *optional), faults, keyed)
    player = None
    with faults:
        player = name_among(members["player"], game.players) if "player" in members else game.me
    values: dict[str, Any] = {}
    for key in (*required, *optional, "note"):
        if key in members:
            with faults:
                values[key] = _member(members[key], key, kind, game, player or game.me)
    faults.raise_any()
    assert player is not None
    note = values.get("note")
    if kind in _TILE_LISTS:
        return _TILE_LISTS[kind](player, values["tiles"], note)
    if kind == "guess":
        if not values.get("tiles", "correct" in values):
            raise node.missing("tiles")
        return Guess(player, values.get("tiles", ()), values.get("correct"), note)
    if kind == "pass":
        return Pass(player, note)
    if kind == "draw":
        return Draw(player, values["tile"], note)
    question = game.rules.kinds[kind](*(values[key] for key in required))
    return Clue(player, question, values.get(question.answer_key), note)


def value_types(kind: str, rules: Rules = BOXED_RULES) -> dict[str, Value]:
    """For a type of event, those of its keys that hold a place or an answer."""
    if asked := rules.kinds.get(kind):
        return {**asked.fields, asked.answer_key: asked.answer_type}
    return {"correct": Value.YES_OR_NO} if kind == "guess" else {}


def read_tiles(node: Node) -> tuple[int, ...]:
    return tuple(item.integer() for item in node.items(limits.MAX_EVENTS, _TILES))


def name_among(node: Node, players: tuple[Player, ...]) -> str:
    typed = node.name()
    for player in players:
        if folded(player.name) == folded(typed):
            return player.name
    raise node.refuse(unknown_player(typed, tuple(player.name for player in players)))


def _event_type(node: Node, member: Node | None, known: Collection[str]) -> str:
    if member is None or member.value is None:
        raise node.missing("type")
    typed = folded(member.text())
    kind = _OTHER_TYPE_NAMES.get(typed, typed)
    if kind not in known:
        complaint = tr("unknown type {type}", type=quoted(typed))
        raise member.refuse(with_remedy(unknown_word(complaint, typed, known), typed))
    return kind


def _member(node: Node, key: str, kind: str, game: Record, player: str) -> object:
    if key in _PLAIN_KEYS:
        return _PLAIN_KEYS[key](node)
    value = value_types(kind, game.rules)[key]
    if value is Value.ANY:
        is_word = isinstance(node.value, str) and whole_number(node.value) is None
        return node.yes_or_no() if is_word or isinstance(node.value, bool) else node.integer()
    if value is Value.YES_OR_NO:
        return node.yes_or_no()
    is_number = not isinstance(node.value, str) or whole_number(node.value) is not None
    if is_number or value is Value.COUNT:
        choices = value.choices(game.deck.rack_size)
        return node.integer(choices[0], choices[-1])
    rack = RackWords(game, player)
    try:
        return (rack.gap if value is Value.GAP else rack.slot)(node.text())
    except InvalidInput as error:
        raise node.refuse(error.cause) from None


_PLAIN_KEYS: dict[str, Callable[[Node], object]] = {
    "tile": Node.integer,
    "tiles": read_tiles,
    "note": Node.text,
}
