"""The rules that a game is played by. The defaults are those in the box."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from inspect import isabstract
from itertools import cycle, islice
from typing import Literal

from gotfive_solver._limits import MAX_GUESSES, MAX_TILES
from gotfive_solver._rules.colour_names import colour_name
from gotfive_solver._rules.deck import Deck
from gotfive_solver._rules.own_kinds import LOADED
from gotfive_solver._rules.own_words import fault_of_asks
from gotfive_solver._rules.questions import KINDS, Interval, Points, Question, questions_of
from gotfive_solver._text.json_node import Node
from gotfive_solver._text.message import expected, labelled, listed, quoted, tr

PLAYER_COUNTS = range(2, 5)
ANY, NONE = "any", "none"
_TAKEN_NAMES = {"draw", "seen", "guess", "pool", "pass", "sort", "compare", "both", ANY, NONE}


@dataclass(frozen=True, init=False)
class Rules:
    """The rules that a game is played by. `Rules()` gives those in the box.

    Rules decide what is legal, dealt and advised. They never change which hands fit a player's
    clues. Each argument is an attribute too. The attribute `clues` is always a tuple of classes,
    and `opening` is always a text.

    Args:
        centre: How many tiles start face up, taken from the colours in turn. By default there is
            one of each colour.
        draw: `"chosen"` if a player chooses the colour to draw, or `"blind"` if not.
        clues: The kinds of clue that may be asked, as a text such as `"interval+count"` or as a
            list of names or classes. The built-in names are `"interval"`, `"points"`, `"higher"`
            and `"count"`. Give a kind of your own as its class.
        opening: What the game's very first turn may ask: `"any"`, one kind of clue, or `"none"` for
            a draw with no clue.
        equal_turns: Whether the round is finished after a right guess. Everyone who has guessed
            right by its end shares the win.
        guesses: How many wrong guesses put a player out.

    Raises:
        InvalidInput: A value is not allowed, or a class is not a proper kind of clue.

    Examples:
        >>> from gotfive_solver import Count, Interval, Rules
        >>> Rules(clues=[Interval, Count], equal_turns=True)
        Rules(clues='interval+count', equal_turns=True)
    """

    centre: int | None
    draw: Literal["chosen", "blind"]
    clues: tuple[type[Question], ...]
    opening: str
    equal_turns: bool
    guesses: int

    def __init__(
        self,
        centre: int | None = None,
        draw: Literal["chosen", "blind"] = "chosen",
        clues: str | Sequence[str | type[Question]] = (Interval, Points),
        opening: str | type[Question] = "any",
        equal_turns: bool = False,
        guesses: int = 1,
    ) -> None:
        kinds = _kinds(Node(clues, "/rules/clues"))
        first = Node(getattr(opening, "kind", opening), "/rules/opening")
        vars(self).update(
            centre=None if centre is None else Node(centre, "/rules/centre").integer(0, MAX_TILES),
            draw=Node(draw, "/rules/draw").choice(("chosen", "blind")),
            clues=kinds,
            opening=first.choice((ANY, NONE, *(kind.kind for kind in kinds))),
            equal_turns=Node(equal_turns, "/rules/equal_turns").yes_or_no(),
            guesses=Node(guesses, "/rules/guesses").integer(1, MAX_GUESSES),
        )

    def __repr__(self) -> str:
        changed = {k: value for k, value in vars(self).items() if value != getattr(BOXED_RULES, k)}
        if "clues" in changed:
            changed["clues"] = "+".join(kind.kind for kind in self.clues)
        return f"Rules({', '.join(f'{key}={value!r}' for key, value in changed.items())})"

    @property
    def kinds(self) -> Mapping[str, type[Question]]:
        """The kinds that a game file may name: built in, loaded by `--clue`, or in `clues`."""
        return {**KINDS, **LOADED.kinds, **{kind.kind: kind for kind in self.clues}}

    def kinds_for(self, deck: Deck) -> tuple[type[Question], ...]:
        # The kinds that may be asked. A deck with no dots allows no question about dots.
        if deck.has_points:
            return self.clues
        return tuple(kind for kind in self.clues if not kind.needs_points)

    def questions_on(self, deck: Deck, tile: int) -> list[Question]:
        # Every way to spend a tile, on any turn but the first.
        return [q for kind in self.kinds_for(deck) for q in questions_of(kind, deck, tile)]

    def centre_colours(self, deck: Deck) -> tuple[str, ...]:
        # The colour of each tile that starts face up.
        size = deck.rack_size if self.centre is None else self.centre
        return tuple(islice(cycle(deck.colours), size))

    def is_whole_centre(self, deck: Deck, tiles: tuple[int, ...]) -> bool:
        return sorted(deck.colours_of(tiles)) == sorted(self.centre_colours(deck))

    def check(self, deck: Deck, players: int) -> None:
        # Refuses house rules that can't be played with this deck and so many players.
        askable = [kind.kind for kind in self.kinds_for(deck)]
        if not askable or self.opening not in (ANY, NONE, *askable):
            key = "opening" if askable else "clues"
            cause = tr("this deck has no points, so that leaves nothing to ask")
            raise Node(None, f"/rules/{key}").refuse(cause)
        for colour, count in Counter(self.centre_colours(deck) if self.centre else ()).items():
            if (tiles := deck.of_colour[colour].bit_count()) < count + players:
                raise Node(None, "/rules/centre").refuse(
                    tr(
                        "the racks and a centre of {centre} need {needed} {colour} tiles, "
                        "and the deck has {tiles}",
                        centre=self.centre,
                        needed=count + players,
                        colour=colour_name(colour),
                        tiles=tiles,
                    )
                )


def listed_kinds(node: Node) -> list[Node]:
    """Each kind of clue in a list, or in a text such as "interval+points"."""
    if isinstance(node.value, str):
        node = Node(re.findall(r"[^+,\s]+", node.value), node.pointer)
    return node.items(MAX_TILES, tr("kinds of clue"))


def _kinds(node: Node) -> tuple[type[Question], ...]:
    kinds = tuple(map(_kind, listed_kinds(node)))
    if not kinds:
        raise node.refuse(tr("at least one kind of clue is needed"))
    if twice := [name for name, n in Counter(kind.kind for kind in kinds).items() if n > 1]:
        raise node.refuse(tr("{name} is listed twice", name=listed(map(quoted, twice))))
    return kinds


def _kind(node: Node) -> type[Question]:
    kind = node.value
    if isinstance(kind, str):
        return KINDS[node.choice(KINDS)]
    if not (isinstance(kind, type) and issubclass(kind, Question)):
        raise node.refuse(expected(tr("a kind of clue, such as Interval"), kind))
    if kind not in KINDS.values() and (fault := fault_of_own(kind)):
        raise node.refuse(labelled(kind.__name__, fault))
    return kind


def fault_of_own(kind: type[Question]) -> str | None:
    name = getattr(kind, "kind", "")
    # It would inherit a mask and a constraint, which know nothing of its own answer.
    if kind.is_mask or issubclass(kind, tuple(KINDS.values())):
        return tr("a kind of your own must derive from Question, and not from a built-in kind")
    if isabstract(kind):
        return tr("a kind needs the method answer(deck, hand)")
    is_word = isinstance(name, str) and re.fullmatch("[a-z][a-z_]*", name)
    if not is_word or name in KINDS or name in _TAKEN_NAMES:
        return tr("its `kind` must be a lower-case word that no other type of event has")
    if [field.name for field in fields(kind)] != ["tile", *kind.fields]:
        return tr("a kind is a frozen dataclass whose only fields are `tile` and perhaps `slot`")
    return fault_of_asks(kind)


BOXED_RULES = Rules()
