"""Making a checked `Game` from parsed JSON, or reporting all the file's faults together."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from gotfive_solver import _limits as limits
from gotfive_solver._errors import Faults, InvalidInput
from gotfive_solver._formats.read_deck import read_deck
from gotfive_solver._formats.read_options import ReadOptions, colour_order_in
from gotfive_solver._formats.schema import GAME, PLAYER
from gotfive_solver._game.event_dicts import event_keys, name_among, read_event, read_tiles
from gotfive_solver._game.game import Game
from gotfive_solver._game.game_dicts import FORMAT_VERSION
from gotfive_solver._game.physical_checks import untruths
from gotfive_solver._game.record import ENTRIES, HELP_LEVELS, Event, Player, Seen, event_index
from gotfive_solver._rules.deck import Deck
from gotfive_solver._text.json_node import Node, Pairs, refusal
from gotfive_solver._text.message import listed, quoted, tr

_SMALLEST_FILE = '{"players": [{"name": "Ana", "colours": "gpbro"}]}'
_NAMES_FOR_EVENTS = ("/clues", "/moves", "/turns", "/indices", "/tours")
_TOP_KEYS: dict[str, Callable[[Node], Any]] = {
    "centre": read_tiles,
    "note": Node.text,
    "$schema": Node.text,
    "seed": Node.integer,
    "entries": lambda node: node.choice(ENTRIES),
}


def read_json(root: Node, options: ReadOptions) -> Game:
    try:
        return _game(root, options)
    except InvalidInput as first:
        typed = root.as_typed(error.path for error in first.errors)
        for error, pointer in zip(first.errors, typed, strict=True):
            error.details["typed_path"] = pointer
        if first.path != "/version" and _lacks_players(root):
            first.message = tr(
                "{problem} (`gotfive-solve init` writes a file to fill in). The smallest whole "
                "one is: {file}",
                problem=first.message,
                file=_SMALLEST_FILE,
            )
            first.args = (first.message,)
        raise


def _lacks_players(root: Node) -> bool:
    try:
        members = root.keyed()
    except InvalidInput:
        return not isinstance(root.value, Pairs | Mapping)
    players = members["players"].value if "players" in members else None
    return players is None or isinstance(players, Pairs | Mapping | str | int)


def _game(root: Node, options: ReadOptions) -> Game:
    _check_version(root)
    faults, game = Faults(), None
    unsound: set[str] = set()
    members = root.known(GAME["required"], GAME["properties"], faults)
    faults.found = [_of_misplaced_event(error) or error for error in faults.found]
    with faults:
        if "players" in members:
            game = _set_up(root, members, options, faults, unsound)
    nodes: list[Node] = []
    with faults:
        if "events" in members:
            nodes = members["events"].items(limits.MAX_EVENTS, tr("events"))
    if game:
        game = with_checked_events(game, nodes, options, faults, unsound=unsound)
    faults.raise_any()
    assert game is not None
    return game


def _of_misplaced_event(error: InvalidInput) -> InvalidInput | None:
    """A better error for an unknown key at the top that stands for events, such as `seen`."""
    if error.path in _NAMES_FOR_EVENTS:
        problem = tr("unknown key {key}", key=quoted(error.path[1:]))
        cause = tr("{problem}; did you mean {word}?", problem=problem, word=quoted("events"))
        return InvalidInput(refusal("", cause).message, error.path, cause)
    if (keys := event_keys().get(kind := error.path[1:])) is None:
        return None
    members = "".join(f', "{key}": ...' for key in (*keys.required, *keys.optional))
    event = f'{{"type": "{kind}"{members}}}'
    cause = tr('this is a type of event; in "events", write {event}', event=event)
    return refusal(error.path, cause)


def with_checked_events(
    game: Game, nodes: Iterable[Node], options: ReadOptions, faults: Faults, **how: Any
) -> Game:
    """Notes every fault, in the order of the record. `how` is passed to `untruths`."""
    events: list[Event] = []
    for node in nodes:
        # An event that says nothing holds the place of one that can't be read.
        events.append(Seen(game.me, ()))
        with faults:
            events[-1] = read_event(node, game)
    game = replace(game, events=tuple(events))
    faults.found += untruths(game, options.viewer, tells_answers=options.tells_answers, **how)
    faults.found.sort(key=lambda error: -1 if (at := event_index(error.path)) is None else at)
    return game


def _set_up(
    root: Node, members: dict[str, Node], options: ReadOptions, faults: Faults, unsound: set[str]
) -> Game | None:
    """None where the faults that are noted leave no way to read the events."""
    top = _values(members, _TOP_KEYS, faults)
    deck = read_deck(members["deck"]) if "deck" in members else options.deck
    rules = options.ruled_by(members["rules"].value) if "rules" in members else options.base_rules
    nodes = members["players"].items(limits.MAX_PLAYERS, tr("players"))
    if not nodes:
        raise members["players"].refuse(tr("the list is empty"))
    players: tuple[Player, ...] = ()
    for node in nodes:
        noted = len(faults.found)
        with faults:
            if player := _player(node, deck, faults):
                players += (player,)
                if len(faults.found) > noted:
                    unsound.add(player.name)
    if len(players) < len(nodes):
        return None
    if "me" in members:
        me = name_among(members["me"], players)
    elif options.has_rack and options.named:
        me = name_among(Node(options.named, "/players"), players)
    elif unsound or (options.has_rack and not any(p.colours or p.tiles for p in players)):
        me = next(p.name for p in players if p.name in unsound or not unsound)
    else:
        me = _default_me(root, players)
    note, schema, seed, entries = map(top.get, ("note", "$schema", "seed", "entries"))
    rules.check(deck, len(players))
    centre = top.get("centre", ())
    return options.seated(Game(deck, players, me, centre, (), note, schema, seed, rules, entries))


def _player(node: Node, deck: Deck, faults: Faults) -> Player | None:
    members = node.known(PLAYER["required"], PLAYER["properties"], faults)
    readers: dict[str, Callable[[Node], Any]] = {
        "name": Node.name,
        "colours": lambda member: colour_order_in(member, deck),
        "tiles": read_tiles,
        "note": Node.text,
        "crossed": read_tiles,
        "help": lambda member: member.choice(HELP_LEVELS),
        "bot": Node.text,
    }
    values = _values(members, readers, faults)
    return Player(**values) if "name" in values else None


def _values(
    members: dict[str, Node], readers: dict[str, Callable[[Node], Any]], faults: Faults
) -> dict[str, Any]:
    values = {}
    for key, read in readers.items():
        if key in members:
            with faults:
                values[key] = read(members[key])
    return values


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
