"""A real game that all the players record together, each on their own device.

The record holds every rack, so the program answers the clues and guesses. It must also stop a
player from learning their own tiles by what they enter or correct.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from gotfive_solver._editing.commands import (
    Command,
    Delete,
    Edit,
    Enter,
    GameChange,
    Mend,
    RecordChange,
    Redo,
    Retile,
    SetColours,
    SetEntries,
    SetFirst,
    SetHelp,
    SetPlayers,
    SetRack,
    SetRules,
    Undo,
)
from gotfive_solver._editing.corrections import NamesHiddenTile
from gotfive_solver._editing.history import History
from gotfive_solver._editing.prompts import Option, Prompt, Replies
from gotfive_solver._errors import InvalidInput
from gotfive_solver._game.game import Game
from gotfive_solver._game.legality import question_faults
from gotfive_solver._game.mentions import mentions, mentions_of
from gotfive_solver._game.record import Clue, Draw, Event, Guess, Pass, Seen
from gotfive_solver._game.state import GameState, check_may_pass, ending, last_guesses_due
from gotfive_solver._game.view import in_public
from gotfive_solver._game.wording import describe_event
from gotfive_solver._table.echo import describe_step
from gotfive_solver._table.guesses import confirm_final_guess, is_repeated
from gotfive_solver._table.kept import kept_in
from gotfive_solver._table.store import Store
from gotfive_solver._table.table import Outcome, Table
from gotfive_solver._table.witness import check_needs_no_witness
from gotfive_solver._text.message import joined, listed, tr

SPOILT = tr("A correction has undone the win, but the racks have been shown: the game can't go on.")
ANSWERS_ANEW = tr("The answers are worked out anew, and the whole table is told.")
_ANYWAY = "anyway"
_INSTEAD = "instead"


class SharedTable(Table):
    """A `Table` that knows every rack, and enforces fair play.

    What a player is asked or told depends only on what they can see. A command that could name
    one of their own tiles raises `NeedsWitness`. Only once it is witnessed can it raise
    `NamesHiddenTile`.
    """

    trusts_racks = True

    def __init__(self, game: Game, store: Store) -> None:
        super().__init__(game, store)
        self.game = replace(self.game, entries="all")
        was_shown = kept_in(store).get("racks shown") is True
        self._racks_shown = was_shown and all(player.tiles for player in game.players)

    @property
    def is_closed(self) -> bool:
        """Once the racks have been shown, no correction can make play go on."""
        return self._racks_shown or super().is_closed

    def _more_to_keep(self) -> dict[str, object]:
        return {"racks shown": self._racks_shown}

    def _do(self, command: Command, seat: str, replies: Replies) -> Outcome:
        if isinstance(command, SetEntries | SetColours | SetPlayers | Mend):
            raise InvalidInput(tr("at a shared table, that follows from the racks"))
        if isinstance(command, SetRack) and command.player == seat:
            raise InvalidInput(tr("you can't see your own tiles, so you can't enter them"))
        if isinstance(command, Retile) and any(
            place.place == "rack" for place in mentions_of(self.view(seat), command.old)
        ):
            raise InvalidInput(tr("to correct a rack, read it again, under Set-up"))
        if isinstance(command, SetRack):
            _check_not_face_up(self.game, command.tiles)
        if isinstance(command, SetFirst) and self.state.winners:
            raise InvalidInput(tr("after a right guess, the order of play is final"))
        if isinstance(command, SetRules) and are_rules_final(self.game):
            raise InvalidInput(tr("once someone has guessed, the rules are final"))
        self._racks_shown = self.is_closed
        if isinstance(command, Enter | Delete) and self._racks_shown:
            raise InvalidInput(ending(self.state) or SPOILT)
        if isinstance(command, Enter | Edit):
            unanswered = replace(command, events=_unanswered(command.events))
            command = self._by_the_rules(unanswered, replies)
        outcome = super()._do(command, seat, replies)
        if isinstance(command, SetHelp):
            return replace(outcome, announcement=outcome.echo[0])
        return outcome

    def _edited(self, command: GameChange, seat: str, replies: Replies) -> Game:
        """The player's own tile is refused last, so that until then it fares as any other."""
        if not isinstance(command, RecordChange):
            return super()._edited(command, seat, replies)
        refusal = None
        try:
            game = super()._edited(command, seat, replies)
        except NamesHiddenTile as error:
            game, refusal = error.game, error
        self._check_step(game)
        if not (replies.is_witnessed or self._racks_shown):
            check_needs_no_witness(self.game, game, seat)
        if refusal:
            raise refusal
        return game

    def _step(self, game: Game, seat: str, history: History | None = None) -> Outcome:
        before = self.game
        outcome = super()._step(game, seat, history)
        return replace(outcome, announcement=_announcement(before, game, seat))

    def _check_step(self, game: Game) -> None:
        _check_final(self.game, game)
        if self._racks_shown and len(game.events) != len(self.game.events):
            raise InvalidInput(SPOILT)

    def _check_retrace(self, target: Game, seat: str) -> None:
        self._check_step(target)
        if seat in _racks_changed(self.game, target):
            raise InvalidInput(tr("only an opponent can take back a reading of your rack"))

    def _retrace(self, command: Undo | Redo, seat: str, replies: Replies) -> Outcome:
        target = self._next(seat, isinstance(command, Undo)).game
        if owners := listed(_racks_changed(self.game, target)):
            title = tr("Put back the other reading of the rack of {owners}?", owners=owners)
            replies.confirm("rack", title, ANSWERS_ANEW, tr("Put it back"))
        return super()._retrace(command, seat, replies)

    def _by_the_rules(self, command: Enter | Edit, replies: Replies) -> Enter | Edit:
        """Refuses an event that the rules forbid, and asks about one that is out of turn.

        The program answers each clue, so a forbidden question would be free information.
        """
        if isinstance(command, Edit) or command.before is not None:
            return command
        state = self.state
        for event in command.events:
            if over := ending(state, event.player):
                raise InvalidInput(over)
            if isinstance(event, Pass):
                check_may_pass(state, state.last_guessers)
            elif not isinstance(event, Guess) and (due := last_guesses_due(state)):
                raise InvalidInput(due)
            for fault in question_faults(state, event.question) if isinstance(event, Clue) else ():
                raise InvalidInput(fault)
            prompt = _turn_prompt(state, event, self.game.events[-1:])
            if prompt and replies.to(prompt) == _INSTEAD:
                return Edit(len(self.game.events), (replace(event, player=state.turn),))
            if not isinstance(event, Guess):
                state.follow(event)
        return command

    def _confirm_guess(self, guess: Guess, seat: str, replies: Replies) -> None:
        """Two opponents may each enter the guess of a player who has no phone."""
        if guess.player != seat and is_repeated(self.game, guess):
            raise InvalidInput(tr("that guess of {name}'s is recorded already", name=guess.player))
        confirm_final_guess(self.game, guess, seat, replies)


def are_rules_final(game: Game) -> bool:
    """After a guess, new rules could change who has won or is out."""
    return any(isinstance(event, Guess) for event in game.events)


def _check_not_face_up(game: Game, tiles: Collection[int]) -> None:
    """Refuses a rack that has a tile which is recorded as face up.

    Asking "which tile is really there?" instead could, after a mis-tap, reveal a hidden tile.
    """
    for place in mentions(game):
        if place.tile in tiles and place.place != "rack":
            cause = tr(
                "{tile} is recorded as face up; if it isn't, correct that first", tile=place.tile
            )
            raise InvalidInput(cause)


def _unanswered(events: tuple[Event, ...]) -> tuple[Event, ...]:
    if any(isinstance(event, Seen) for event in events):
        raise InvalidInput(tr("only a draw can show a face-down tile"))
    return tuple(replace(e, answer=None) if isinstance(e, Clue | Guess) else e for e in events)


def _turn_prompt(state: GameState, event: Event, last: Sequence[Event]) -> Prompt | None:
    due, options, drop = state.turn, [Option(_ANYWAY, tr("Enter it anyway"))], None
    if isinstance(event, Draw) and state.has_drawn:
        title = tr("{name} has drawn already, and has still to ask.", name=due)
        drop = tr("Enter {name}'s clue first", name=due)
        options = [Option(_ANYWAY, tr("Enter the draw anyway"))]
        for draw in last:
            if isinstance(draw, Draw):
                label = tr("{name} drew {new}, not {old}", name=due, new=event.tile, old=draw.tile)
                options.insert(0, Option(_INSTEAD, label))
    elif isinstance(event, Draw | Clue) and event.player != due:
        title = tr("It is {due}'s turn, not {name}'s.", due=due, name=event.player)
    elif isinstance(event, Clue) and state.phase == "draw":
        title = tr("{name}'s draw isn't entered yet.", name=event.player)
    else:
        return None
    if isinstance(event, Clue):  # No undo makes the table forget an answer.
        drop = tr("Cancel")
    return Prompt(title, (), tuple(options), unasked=_ANYWAY, drop=drop)


def _check_final(before: Game, after: Game) -> None:
    """Refuses to change a guess, or to add or remove events once play has stopped.

    Last guesses may still be added. A rack may be corrected even after the end, since a wrong rack
    may have made a right guess count as wrong.
    """
    not_renamed = set(before.names) & set(after.names)
    made, now = (_guesses(game, not_renamed) for game in (before, after))
    if now[: len(made)] != made:
        raise InvalidInput(tr("a guess is final"))
    state = GameState.after(before)
    last_guesses = len(now) - len(made) if state.last_guessers else 0
    stopped = ending(state) or last_guesses_due(state)
    if stopped and len(after.events) - len(before.events) != last_guesses:
        raise InvalidInput(stopped)


def _racks_changed(before: Game, after: Game) -> list[str]:
    return [
        p.name
        for p in before.players
        if p.hand and p.name in after.names and p.hand != after.player(p.name).hand
    ]


def _guesses(game: Game, names: Collection[str]) -> list[tuple[str | None, tuple[int, ...]]]:
    """A pass counts as a guess of no tiles."""
    made = (event for event in game.events if isinstance(event, Guess | Pass))
    return [(e.player if e.player in names else None, getattr(e, "tiles", ())) for e in made]


def _announcement(before: Game, after: Game, seat: str) -> str | None:
    """What to tell everyone about a correction, using only public facts. None for new events."""
    if replace(after, events=after.events[: len(before.events)]) == before:
        return None
    changes = joined(describe_step(in_public(before), in_public(after)), ". ")
    if before.rules != after.rules:
        return tr("{name} changed the house rules. {changes}", name=seat, changes=changes)
    if not (reread := _racks_changed(before, after)):
        return tr("{name} changed the log. {changes}.", name=seat, changes=changes)
    news = tr("{name} changed the rack recorded for {owners}.", name=seat, owners=listed(reread))
    return joined([news, *_what_follows(in_public(before), in_public(after))])


def _what_follows(before: Game, after: Game) -> Iterator[str]:
    pairs = [
        (was, now) for was, now in zip(before.events, after.events, strict=False) if was != now
    ]
    moves = [describe_event(after, now) for _, now in pairs if isinstance(now, Clue)]
    if moves:
        yield tr("These clue tiles must move: {moves}.", moves=joined(moves, "; "))
    else:
        yield tr("No clue tile has to move.")
    for _, now in pairs:
        if not isinstance(now, Clue):
            yield tr("Now {event}.", event=describe_event(after, now))
