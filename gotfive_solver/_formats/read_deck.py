"""Reading a game file's `deck`, which gives either a formula for the tiles or a list of them."""

from __future__ import annotations

from contextlib import suppress

from gotfive_solver import _limits as limits
from gotfive_solver._errors import InvalidInput
from gotfive_solver._formats.schema import DECK, TILE
from gotfive_solver._rules.colour_names import colour_words, is_yellow, read_colour_order
from gotfive_solver._rules.deck import BOXED, BOXED_COLOURS, Deck, Formula, Tile
from gotfive_solver._text.json_node import Node
from gotfive_solver._text.message import quoted, tr
from gotfive_solver._text.words import folded


def read_deck(node: Node) -> Deck:
    members = node.members(DECK)
    colours = _colours(members["colours"]) if "colours" in members else None
    if "tiles" in members:
        for key in sorted(members.keys() & Formula._fields):
            raise members[key].refuse(tr("a deck that lists its tiles needs no formula"))
        return _table(members["tiles"], colours)
    formula = Formula(**{key: members[key].integer(1) for key in Formula._fields if key in members})
    colours = colours or BOXED_COLOURS
    node.check_limit(len(colours) * formula.per_colour, limits.MAX_TILES, tr("tiles"))
    deck = Deck.from_formula(colours, formula)
    return BOXED if deck == BOXED else deck


def _colours(node: Node) -> tuple[str, ...]:
    if isinstance(node.value, str):
        # Here "yellow" names a colour of the set's own.
        if not any(map(is_yellow, words := colour_words(BOXED, node.value))):
            with suppress(InvalidInput):
                return read_colour_order(BOXED, words)
        node = Node(node.value.replace(",", " ").split(), node.pointer)
    names: dict[str, str] = {}
    for item in node.items(limits.MAX_COLOURS, tr("colours")):
        name = _colour(item)
        if folded(name) in names:
            raise item.refuse(tr("{name} is listed twice", name=quoted(name)))
        names[folded(name)] = name
    if not names:
        raise node.refuse(tr("the list is empty"))
    return tuple(names.values())


def _colour(node: Node) -> str:
    name = node.name()
    return folded(name) if folded(name) in BOXED_COLOURS else name


def _table(node: Node, declared: tuple[str, ...] | None) -> Deck:
    names = {folded(colour): colour for colour in declared or ()}
    tiles: dict[int, Tile] = {}
    rows = [(row, row.members(TILE)) for row in node.items(limits.MAX_TILES, tr("tiles"))]
    has_points = any("points" in members for _, members in rows)
    for row, members in rows:
        number, colour = members["number"].integer(), _colour(members["colour"])
        if number in tiles:
            raise members["number"].refuse(tr("{name} is listed twice", name=number))
        if declared and folded(colour) not in names:
            raise members["colour"].refuse(tr("{name} is not in deck.colours", name=quoted(colour)))
        if has_points and "points" not in members:
            raise row.missing("points")
        colour = names.setdefault(folded(colour), colour)
        tiles[number] = Tile(number, colour, members["points"].integer(0) if has_points else 0)
    if not tiles:
        raise node.refuse(tr("the list is empty"))
    node.check_limit(len(names), limits.MAX_COLOURS, tr("colours"))
    for colour in sorted(set(names.values()) - {tile.colour for tile in tiles.values()}):
        raise node.refuse(tr("no tile has the colour {name}", name=quoted(colour)))
    return Deck(tuple(names.values()), tuple(tiles.values()))
