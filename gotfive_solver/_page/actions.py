"""Reading the JSON that a tap sends, and turning it into a command for the `Table`."""

from __future__ import annotations

import json
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from gotfive_solver import _limits as limits
from gotfive_solver._advice.real_rack import mending_colours
from gotfive_solver._analysis.diagnosis import repair_of
from gotfive_solver._editing import commands
from gotfive_solver._editing.prompts import Replies
from gotfive_solver._formats.read_options import sound_rack
from gotfive_solver._game.event_dicts import name_among, read_event, read_tiles
from gotfive_solver._game.record import HELP_LEVELS, Draw, Entries, Event, Guess
from gotfive_solver._game.state import GameState
from gotfive_solver._game.view import View
from gotfive_solver._page.house_rules import rules_in_form
from gotfive_solver._page.requests import NotUnderstood
from gotfive_solver._rules.colour_names import read_colour_order
from gotfive_solver._rules.rules import ANY
from gotfive_solver._text.json_node import Node, clean_name

_MOST_REPLIES = 100
_OF_RACKS = ("colours", "rack", "repeat", "order", "confirm", "swap")
SET_UP = (*_OF_RACKS, "centre", "witness", "rename", "first", "rules")
SETTINGS = ("cross", "favourite", "suppose", "help", "entries")
IN_PLAY = ("draw", "enter", "delete", "retile", "mend", "undo", "redo", "colour", "play on")


@dataclass(frozen=True)
class Action:
    """One tap: what it asks for, and which game and revision were on the sender's screen."""

    name: str
    values: dict[str, Any]
    game: int
    revision: str
    clock: object = None
    """For a puzzle on the sender's screen: its attempt, and the seconds that it has been there."""
    is_witnessed: bool = False

    @classmethod
    def read(cls, body: bytes) -> Action:
        match sent := read_json(body):
            case {"action": {"do": str(name)} as values, "game": int(game), "revision": str(seen)}:
                return cls(name, values, game, seen, sent.get("clock"))
        raise NotUnderstood

    def __getitem__(self, key: str) -> Node:
        if self.values.get(key) is None:
            raise Node(self.values).missing(key)
        return Node(self.values[key], f"/{key}")

    def __contains__(self, key: str) -> bool:
        return self.values.get(key) is not None

    def texts(self, key: str, limit: int) -> list[str]:
        return [item.text() for item in self[key].items(limit, key)] if key in self else []

    @property
    def reply_keys(self) -> list[str]:
        return self.texts("replies", _MOST_REPLIES)

    @cached_property
    def replies(self) -> Replies:
        """The player's replies to the questions that this action has raised so far."""
        return Replies(self.reply_keys, is_witnessed=self.is_witnessed)


def read_json(body: bytes) -> Any:
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        raise NotUnderstood from None


def command_of(action: Action, view: View) -> commands.Command:
    def player(key: str = "player") -> str:
        return name_among(action[key], view.players)

    match action.name:
        case "draw":
            # The key doesn't say whose draw it is, so that taps can wait in a queue.
            drawer = GameState.after(view).next_to_draw
            return commands.Enter((Draw(drawer, action["tile"].integer()),))
        case "enter" if "number" in action:
            return commands.Edit(action["number"].integer(), (_event(action, view),))
        case "enter":
            before = action["before"].integer() if "before" in action else None
            return commands.Enter((_event(action, view),), before)
        case "delete":
            return commands.Delete(action["number"].integer())
        case "retile":
            return commands.Retile(action["old"].integer(), action["new"].integer())
        case "colours":
            order = read_colour_order(view.deck, action.texts("colours", limits.MAX_COLOURS))
            return commands.SetColours(view.me, order)
        case "rack" | "repeat" | "confirm":
            return commands.SetRack(player(), tuple(sorted(read_tiles(action["tiles"]))))
        case "centre":
            return commands.SetCentre(tuple(sorted(read_tiles(action["tiles"]))))
        case "swap":
            return commands.SwapRacks(player(), player("other"))
        case "rename":
            return commands.Rename(player(), clean_name(action["name"].text()))
        case "first":
            return commands.SetFirst(player())
        case "rules":
            rules = rules_in_form(action.values, view.rules, view.deck, len(view.players))
            return commands.SetRules(rules)
        case "mend" if "tiles" in action:
            hand = sound_rack(sorted(read_tiles(action["tiles"])), view.deck)
            return commands.Mend(mending_colours(view, hand))
        case "mend":
            return commands.Mend(repair_of(view, action["number"].integer()).changes)
        case "undo":
            return commands.Undo(action["step"].text())
        case "redo":
            return commands.Redo(action["step"].text())
        case "cross" if "tiles" in action:
            tiles, is_crossed = read_tiles(action["tiles"]), action["crossed"].yes_or_no()
            return commands.Cross(tiles, is_crossed, is_firm="dragged" not in action)
        case "cross":
            tile, supposing = action["tile"].integer(), view.player().supposing
            if supposing and supposing.number == tile:  # A double tap must not cross it off.
                return commands.Suppose(None)
            crossed = (*view.player().crossed, *(supposing.crossed if supposing else ()))
            return commands.Cross((tile,), tile not in crossed)
        case "suppose":
            return commands.Suppose(action["tile"].integer() if "tile" in action else None)
        case "help":
            return commands.SetHelp(action["level"].choice(HELP_LEVELS))
        case "entries":
            return commands.SetEntries(entries_of(action))
        case "favourite":
            return commands.Favourite(action["tile"].integer())
        case "colour":
            return commands.DrawColour(action["colour"].choice((*view.deck.colours, ANY)))
        case "play on":
            return commands.PlayOn()
    raise NotUnderstood


def entries_of(action: Action) -> Entries:
    return "light" if "light" in action and action["light"].yes_or_no() else "all"


def _event(action: Action, view: View) -> Event:
    event = read_event(action["event"], view)
    return replace(event, tiles=tuple(sorted(event.tiles))) if isinstance(event, Guess) else event
