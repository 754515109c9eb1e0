"""A typed line as a command. `play` and transcripts share it."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from typing import Literal

from gotfive_solver._editing import edits
from gotfive_solver._editing.commands import (
    Delete,
    Edit,
    Enter,
    RecordChange,
    Rename,
    SetCentre,
    SetColours,
    SetPlayers,
    SetRack,
    SwapRacks,
)
from gotfive_solver._editing.prompts import Option, Prompt, Replies
from gotfive_solver._errors import InvalidInput
from gotfive_solver._formats.line_words import names_in, player_named, split_player, split_verb
from gotfive_solver._formats.notation import Notation
from gotfive_solver._game.event_dicts import event_keys
from gotfive_solver._game.game import Game
from gotfive_solver._game.record import Clue, Event
from gotfive_solver._game.state import GameState
from gotfive_solver._text.message import tr
from gotfive_solver._text.words import folded, number_in, numbers_in

_CLUES_FOLLOW: dict[str, Literal["colour", "position"]] = {
    **dict.fromkeys(("colour", "color", "couleur"), "colour"),
    **dict.fromkeys(("position", "place"), "position"),
}
_BY_SUFFIX = re.compile(r"(.*?)\s+(?:by|par)\s+(\w+?)s?", re.IGNORECASE)


_CHANGES = ("edit", "insert", "delete", "colours", "tiles", "centre", "players", "rename", "swap")


def changes_the_record(verb: str) -> bool:
    return verb in _CHANGES or verb in event_keys()


@dataclass(frozen=True)
class CommandLines:
    """Reads the lines that change a game: new events, corrections and the set-up."""

    notation: Notation
    replies: Replies
    drawer: str | None = None
    """Who draws next, if the player has said so."""
    has_turns: bool = True

    @property
    def game(self) -> Game:
        return self.notation.game

    def command(self, name: str | None, line: str) -> RecordChange | None:
        """None for a line that doesn't change the record. `name` is what `split_player` found."""
        game = self.game
        verb, rest = split_verb(line, game.rules)
        if verb in event_keys(game.rules):
            return Enter(self._new_events(name, line))
        match verb:
            case "edit":
                number, named, line = self._numbered(
                    rest, tr("give the event and its new line, such as `edit 4 i 30 3`")
                )
                owner = named or name or edits.event_at(game, number).player
                return Edit(number, tuple(self.notation.events(line, owner, owner)))
            case "insert":
                number, named, line = self._numbered(
                    rest, tr("give the event that it comes before, such as `insert 4 Ben: 41`")
                )
                earlier = replace(
                    game, events=edits.inserted(game, number, ()).events[: number - 1]
                )
                then = replace(self, notation=replace(self.notation, game=earlier), drawer=None)
                return Enter(then._new_events(named or name, line), number)
            case "delete":
                return Delete(number_in(rest))
            case "colours":
                return self._colours(name or game.me, rest)
            case "tiles":
                return self._rack(name, rest)
            case "centre":
                return SetCentre(numbers_in(rest))
            case "players" if names := names_in(rest):
                return SetPlayers(tuple(names))
            case "rename" if len(names := names_in(rest)) == 2:
                return Rename(player_named(game, names[0]), names[1])
            case "players" | "rename":
                raise InvalidInput(tr("give names, such as `players Ana Ben` or `rename Ben Bo`"))
            case "swap" if len(names := names_in(rest)) == 2:
                return SwapRacks(*(player_named(game, typed) for typed in names))
            case "swap":
                raise InvalidInput(tr("give two names, such as `swap Ben Cleo`"))
        return None

    def change(self, name: str | None, line: str) -> RecordChange:
        command = self.command(name, line)
        assert command is not None
        return command

    def _numbered(self, rest: str, usage: str) -> tuple[int, str | None, str]:
        typed, _, line = rest.partition(" ")
        if not line:
            raise InvalidInput(usage)
        return number_in(typed), *split_player(self.game, line)

    def _new_events(self, name: str | None, line: str) -> tuple[Event, ...]:
        me = self.game.me
        if stated := name or (None if self.has_turns else me):
            return tuple(self.notation.events(line, stated, stated))
        drawer = self.drawer or GameState.after(self.game).next_to_draw
        if not self.drawer and drawer != me and self.replies.can_ask:
            drawer = self._whose_turn(line, drawer)
        return tuple(self.notation.events(line, drawer, me))

    def _whose_turn(self, line: str, due: str) -> str:
        """Only my own clues need an answer, so a line that has one may follow a missed turn."""
        me = self.game.me
        mine = self._events_if_read(line, me)
        if len(mine) < 2 or not isinstance(clue := mine[-1], Clue) or clue.answer is None:
            return due
        options = [Option(me, tr("Mine: a turn was missed"))]
        if self._events_if_read(line, due):
            options.append(Option(due, tr("{name}'s", name=due)))
        title = tr("It is {name}'s turn by the record. Whose clue is this?", name=due)
        return self.replies.to(Prompt("whose", title, (), tuple(options)))

    def _events_if_read(self, line: str, drawer: str) -> list[Event]:
        try:
            return self.notation.events(line, drawer, self.game.me)
        except InvalidInput:
            return []

    def _colours(self, name: str, rest: str) -> SetColours:
        if not (match := _BY_SUFFIX.fullmatch(rest)):
            return SetColours(name, self.notation.colour_order(rest))
        if (follow := _CLUES_FOLLOW.get(folded(match[2]))) is None:
            raise InvalidInput(tr("the clues stay `by position`, or go `by colour`"))
        return SetColours(name, self.notation.colour_order(match[1]), follow)

    def _rack(self, name: str | None, rest: str) -> SetRack:
        if name is None:
            words = re.split(r"[\s,]+", rest)
            count = sum(1 for word in words[1:] if re.fullmatch(r"-?\d+", word))
            split = len(words) - min(count, self.game.deck.rack_size)
            name = player_named(self.game, " ".join(words[:split]))
            rest = " ".join(words[split:])
        return SetRack(name, numbers_in(rest))
