"""`Table`, a game in progress. The terminal and the page give it commands, and show the outcome."""

from __future__ import annotations

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from gotfive_solver._analysis.diagnosis import (
    Contradiction,
    consistent_view,
    repair_words,
)
from gotfive_solver._editing.commands import (
    Command,
    DrawColour,
    Enter,
    GameChange,
    GiveAway,
    PlayOn,
    RecordChange,
    Redo,
    Save,
    SetRack,
    Setting,
    Undo,
)
from gotfive_solver._editing.corrections import edited
from gotfive_solver._editing.edits import seat_in
from gotfive_solver._editing.history import History, Retrace
from gotfive_solver._editing.prompts import Option, Prompt, Replies
from gotfive_solver._editing.value_changes import changed
from gotfive_solver._errors import InvalidInput
from gotfive_solver._formats.decoding import check_size
from gotfive_solver._game.game import Game
from gotfive_solver._game.record import Event, Guess, Pass
from gotfive_solver._game.state import GameState, check_may_pass
from gotfive_solver._game.view import View, redacted
from gotfive_solver._limits import MAX_BYTES
from gotfive_solver._table.doubts import new_doubts
from gotfive_solver._table.echo import (
    describe_choice,
    describe_step,
    drop_words,
    marking_between,
    marking_label,
    step_label,
)
from gotfive_solver._table.guesses import confirm_guess_is_left, confirm_repeated_guess
from gotfive_solver._table.kept import PART, history_to_dict, kept_in, read_history, upgraded
from gotfive_solver._table.store import SaveFailed, Store, file_text, within_limit
from gotfive_solver._text.message import tr

KEEP = "keep"
NO_CHANGE = tr("Nothing has changed.")


@dataclass(frozen=True)
class Outcome:
    """What to tell a player after their command. It is made only from what that player can see."""

    echo: tuple[str, ...] = ()
    """What was done, in words."""
    doubts: tuple[str, ...] = ()
    """Warnings about entries that this command has made look like mistakes."""
    announcement: str | None = None
    """For everyone at a shared table. It names nothing that any player may not know."""


class Pending(NamedTuple):
    """What the next undo or redo would do. `name` identifies that step, to detect a stale tap."""

    name: str
    label: str
    """A few words, for a button: "draw 30"."""


@dataclass(frozen=True, kw_only=True)
class ClashPrompt(Prompt):
    """The question asked when a new entry would leave no possible hand.

    The options are the repairs that would make a hand fit, followed by `KEEP`.
    """

    clash: Contradiction


class Table:
    """A game in progress. `do` carries out a command and saves the game.

    This class is one player's record of a real game; subclasses are the other ways to play. The
    game is always what reading its saved file would give. A `seat` argument names the player who
    acts or looks, and defaults to the game's `me`.
    """

    undoes_idle_commands = False
    """Whether a command that changes nothing still counts as a step to undo, as in the terminal."""
    trusts_racks = False
    """Whether a rack changes only by being entered again, never to settle a clash over a tile."""

    def __init__(self, game: Game, store: Store) -> None:
        self.store, kept = store, kept_in(store)
        self.unsaved: SaveFailed | None = None
        """A game that can't be saved goes on in memory, and this says why."""
        self._history = read_history(game, kept.get("history"))
        self.game = upgraded(game, kept)
        self.revision: int = kept["revision"] if isinstance(kept.get("revision"), int) else 0
        """Counts the steps of the record, undone ones too."""
        self._judged: tuple[Game | None, bool] = None, False

    @property
    def state(self) -> GameState:
        return GameState.after(self.game)

    @property
    def is_closed(self) -> bool:
        """Whether play has stopped, so that the racks may be shown."""
        if self._judged[0] is not self.game:  # Each screen asks a dozen times.
            self._judged = self.game, self.state.is_over
        return self._judged[1]

    @property
    def steps_done(self) -> int:
        return len(self._history.done)

    def view(self, seat: str | None = None) -> View:
        return redacted(self.game, seat)

    def pending(self, seat: str | None = None, *, is_undo: bool) -> Pending | None:
        seat = self.game.player(seat).name
        try:
            move = self._next(seat, is_undo)
        except InvalidInput:
            return None
        if sheet := move.step.sheet:
            sheets = self.game.player(sheet), move.game.player(sheet)
            label = marking_label(marking_between(*sheets[:: -1 if is_undo else 1]))
            marks = sum(step.marker == seat for step in self._history.done)
            return Pending(f"{self.revision}.{marks}", label)
        then = redacted(move.game, seat_in(move.game, self.game, seat))
        return Pending(str(self.revision), step_label(self.view(seat), then))

    def do(
        self, command: Command, seat: str | None = None, replies: Replies | None = None
    ) -> Outcome:
        """Saves before it returns. Raises `InvalidInput` or `MustAsk`, and then changes nothing."""
        return self._do(command, self.game.player(seat).name, replies or Replies())

    def save(self) -> None:
        self._put(self.game)

    def forget_history(self) -> None:
        self._put(self.game, History())

    def _do(self, command: Command, seat: str, replies: Replies) -> Outcome:
        match command:
            case Undo() | Redo():
                return self._retrace(command, seat, replies)
            case Save(where):
                return self._save(where)
            case DrawColour() | PlayOn():
                raise InvalidInput(tr("only a practice game deals the tiles"))
            case GiveAway():
                return Outcome()
        before, doubts = self.game, []
        game = self._edited(command, seat, replies)
        if isinstance(command, Enter) and command.before is None:
            doubts = self._late_guesses(command.events, seat, replies)
            game = self._reconciled(game, seat, replies)
        history = self._history.copy()
        if game != before or self.undoes_idle_commands:
            history.note(command, lambda: before, seat)
        if game == before and not isinstance(command, Setting):
            self._put(game, history)
            return Outcome((NO_CHANGE,))
        if not isinstance(command, RecordChange):
            self._put(game, history)
            return Outcome((describe_choice(command, game, seat),))
        outcome = self._step(game, seat, history)
        if isinstance(command, SetRack) and command.player == seat:
            return Outcome((tr("Your own tiles are recorded, so your answers are worked out."),))
        return replace(outcome, doubts=(*doubts, *outcome.doubts))

    def _edited(self, command: GameChange, seat: str, replies: Replies) -> Game:
        return edited(self.game, command, replies, seat, trusts_racks=self.trusts_racks)

    def _confirm_guess(self, guess: Guess, seat: str, replies: Replies) -> None:
        confirm_repeated_guess(self.game, guess, replies)

    def _late_guesses(self, events: Sequence[Event], seat: str, replies: Replies) -> list[str]:
        """A pass that isn't awaited is refused, and a guess that comes too late is asked about."""
        if passers := [event.player for event in events if isinstance(event, Pass)]:
            check_may_pass(self.state, passers)
        guesses = [event for event in events if isinstance(event, Guess)]
        for guess in guesses:
            self._confirm_guess(guess, seat, replies)
        return [why for g in guesses if (why := confirm_guess_is_left(self.state, g, replies))]

    def _reconciled(self, game: Game, seat: str, replies: Replies) -> Game:
        """If a new entry leaves no possible hand, asks whether to repair the game or keep it so.

        A guess is never asked about: it is recorded as it happened.
        """
        if isinstance(game.events[-1], Guess) or _clash(self.game, seat):
            return game
        if (clash := _clash(game, seat)) is None:
            return game
        repairs = {str(number): repair for number, repair in enumerate(clash.repairs, 1)}
        options = [Option(key, repair_words(repair)) for key, repair in repairs.items()]
        options.append(Option(KEEP, tr("Keep it all, and mend later")))
        drop = drop_words(self.game, game)
        prompt = ClashPrompt(clash.message, clash.clash, tuple(options), drop=drop, clash=clash)
        reply = replies.to(prompt)
        return game if reply == KEEP else changed(game, repairs[reply].changes)

    def _next(self, seat: str, is_undo: bool) -> Retrace:
        move = self._history.next(self.game, seat, is_undo=is_undo)
        if move.step.marker is None:
            self._check_retrace(move.game, seat)
        return move

    def _check_retrace(self, target: Game, seat: str) -> None:
        """A subclass raises `InvalidInput` here to refuse an undo or a redo of the record."""

    def _retrace(self, command: Undo | Redo, seat: str, replies: Replies) -> Outcome:
        before, history, is_undo = self.game, self._history.copy(), isinstance(command, Undo)
        pending = self.pending(seat, is_undo=is_undo)
        if command.step not in (None, pending.name if pending else str(self.revision)):
            raise InvalidInput(tr("the table has moved on; look again"))
        move = self._next(seat, is_undo)
        history.retrace(move, before)
        if sheet := move.step.sheet:
            self._put(move.game, history)
            marking = marking_between(before.player(sheet), move.game.player(sheet))
            return Outcome((describe_choice(marking, move.game, sheet),))
        outcome = self._step(move.game, seat, history)
        if history.has_lost_steps and not move.is_known:
            warning = tr("The earlier steps were not kept, so undo takes back the last event")
            return replace(outcome, echo=(warning, *outcome.echo))
        return outcome

    def _step(self, game: Game, seat: str, history: History | None = None) -> Outcome:
        """Saves and describes a change of the record. Without `history`, it adds no undo step."""
        before, after = self.view(seat), redacted(game, seat_in(game, self.game, seat))
        self._put(game, history, self.revision + 1)
        return Outcome(tuple(describe_step(before, after)), tuple(new_doubts(before, after)))

    def _put(self, game: Game, history: History | None = None, revision: int = 0) -> None:
        """Saves a game and makes it current. Over the size limit, it may shrink but not grow."""
        text = file_text(game)
        if (size := len(text.encode())) > MAX_BYTES and size > len(file_text(self.game).encode()):
            check_size(size)
        history, revision = history or self._history, revision or self.revision
        kept = {"revision": revision, "history": history_to_dict(history, game)}
        # The history goes first, so that it lacks no saved step. The game is whole without it.
        with suppress(SaveFailed):
            self.store.keep(PART, json.dumps(kept | self._more_to_keep()))
        try:
            self.store.save(within_limit(text))
            self.unsaved = None
        except SaveFailed as failure:
            self.unsaved = failure
        self.game, self._history, self.revision = game, history, revision

    def _more_to_keep(self) -> dict[str, object]:
        return {}

    def _save(self, where: str | None) -> Outcome:
        if where is None:
            self.save()
        if where is not None or self.unsaved:
            self.store = self.store.moved(within_limit(file_text(self.game)), where)
            self.save()
        return Outcome((tr("Saving to {path}", path=self.store.name),))


def _clash(game: Game, seat: str) -> Contradiction | None:
    """The contradiction, if no hand fits and the player's level of help is "everything".

    Knowing that no hand fits is itself a deduction, so players with less help are not told.
    """
    player = game.player(seat)
    if player.colours is None or player.tiles is not None or player.help != "everything":
        return None
    try:
        consistent_view(game, seat)
    except Contradiction as contradiction:
        return contradiction
    return None
