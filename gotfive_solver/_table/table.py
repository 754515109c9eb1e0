"""A game in progress. Every face gives it commands, and shows what comes back."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace
from typing import Any

from gotfive_solver._analysis.diagnosis import (
    Contradiction,
    consistent_view,
    repair_of,
    repair_words,
)
from gotfive_solver._editing.commands import (
    Command,
    Cross,
    DrawColour,
    Edit,
    Enter,
    Mend,
    PlayOn,
    RecordChange,
    Redo,
    Save,
    SetEntries,
    SetHelp,
    Undo,
    Waive,
)
from gotfive_solver._editing.corrections import edited
from gotfive_solver._editing.prompts import MustAsk, Option, Prompt, Replies
from gotfive_solver._editing.value_changes import changed
from gotfive_solver._errors import InvalidInput
from gotfive_solver._game.game import Game
from gotfive_solver._game.record import Clue, Draw, Guess, Seen
from gotfive_solver._game.state import GameState
from gotfive_solver._game.view import View, redacted
from gotfive_solver._table.autosave import Autosave
from gotfive_solver._table.doubts import new_doubts, standing_doubts
from gotfive_solver._table.echo import describe_entries, describe_step, drop_words, step_label
from gotfive_solver._table.guesses import confirm_guess_is_left
from gotfive_solver._table.history import History, with_sheets_of
from gotfive_solver._table.outcome import Outcome, Pending
from gotfive_solver._table.own_sheet import PencilHistory, marks_label, with_sheet_changed
from gotfive_solver._table.store import SaveFailed, Store
from gotfive_solver._text.message import listed, tr

_KEEP = "keep"


class Table:
    """One player's record of a game. The game is always what a fresh replay of the file gives.

    Wherever a `seat` is taken, it is the player who acts or looks; by default, `me`.
    """

    def __init__(self, game: Game, store: Store) -> None:
        self.game = game
        self._autosave = Autosave(store)
        kept = self._autosave.kept()
        self._history = History.of(game, kept.get("history"))
        self._pencils: dict[str, PencilHistory] = defaultdict(PencilHistory)
        self.are_entries_light = kept["light"] is True if "light" in kept else _looks_light(game)
        waived = kept.get("waived")
        self.waived = [name for name in game.names if isinstance(waived, list) and name in waived]
        """Those who have let their last guess go."""
        self.revision: int = kept["revision"] if isinstance(kept.get("revision"), int) else 0
        """Counts the steps, undone ones too."""

    @property
    def store(self) -> Store:
        return self._autosave.store

    @property
    def unsaved(self) -> SaveFailed | None:
        return self._autosave.failure

    @property
    def last_guessers(self) -> list[str]:
        """With equal turns, those whose last guess the end of the game waits for."""
        state = GameState.after(self.game)
        if not (state.winners if self.are_entries_light else state.is_over):
            return []
        return [n for n in self.game.names if state.may_guess(n) and n not in self.waived]

    @property
    def is_over(self) -> bool:
        state = GameState.after(self.game)
        has_ended = state.is_over or (self.are_entries_light and bool(state.winners))
        return has_ended and not (self.game.rules.equal_turns and self.last_guessers)

    def view(self, seat: str | None = None) -> View:
        return redacted(self.game, seat)

    def doubts(self, seat: str | None = None) -> list[str]:
        return standing_doubts(self.view(seat), has_turns=not self.are_entries_light)

    def next_undo(self, seat: str | None = None) -> Pending | None:
        return self._next_mark(seat, True) or self._pending(self._history.undone, seat)

    def next_redo(self, seat: str | None = None) -> Pending | None:
        return self._next_mark(seat, False) or self._pending(self._history.redone, seat)

    def do(
        self, command: Command, seat: str | None = None, replies: Replies | None = None
    ) -> Outcome:
        """Saves before it returns. A refusal is an `InvalidInput`, and changes nothing."""
        try:
            return self._do(command, self.game.player(seat).name, replies or Replies())
        except _Clash as clash:
            return Outcome(prompt=clash.prompt, clash=clash.contradiction)
        except MustAsk as question:
            return Outcome(prompt=question.prompt)

    def save(self) -> None:
        self._put(self.game)

    def forget_history(self) -> None:
        self._history = History.of(self.game)
        self._keep()

    def _do(self, command: Command, seat: str, replies: Replies) -> Outcome:
        match command:
            case Undo() | Redo():
                return self._retrace(command, seat, replies)
            case Mend(number):
                return self._advance(
                    changed(self.game, repair_of(self.view(seat), number).changes), seat
                )
            case Cross():
                crossed = self.game.player(seat).crossed
                outcome = self._change_sheet(command, seat)
                self._pencils[seat].note(self._history.place, command, crossed)
                return outcome
            case SetHelp():
                return self._change_sheet(command, seat)
            case Waive(players):
                return self._waive(players or (seat,))
            case SetEntries(are_light):
                self.are_entries_light = are_light
                self._keep()
                return Outcome((describe_entries(are_light),))
            case Save(where):
                return self._save(where)
            case DrawColour() | PlayOn():
                raise InvalidInput(tr("only a practice game deals the tiles"))
        if self.are_entries_light:
            command = _without_turns(command, seat)
        game = edited(self.game, command, replies, seat)
        if not isinstance(command, Enter) or command.before is not None:
            return self._advance(game, seat)
        guesses = (event for event in command.events if isinstance(event, Guess))
        doubts = [why for g in guesses if (why := confirm_guess_is_left(self.game, g, replies))]
        outcome = self._advance(self._reconciled(game, seat, replies), seat)
        return replace(outcome, doubts=(*doubts, *outcome.doubts))

    def _change_sheet(self, command: Cross | SetHelp, seat: str) -> Outcome:
        game, echo = with_sheet_changed(self.game, command, seat)
        self._put(game)
        return Outcome((echo,))

    def _waive(self, players: tuple[str, ...]) -> Outcome:
        if not set(players) <= {*self.last_guessers, *self.waived}:
            raise InvalidInput(tr("no last guess is awaited"))
        self.waived = [name for name in self.game.names if name in (*self.waived, *players)]
        self._keep()
        said = tr("No last guess from {names}.", names=listed(players))
        return Outcome((said,), announcement=said)

    def _reconciled(self, game: Game, seat: str, replies: Replies) -> Game:
        """A new entry that leaves no hand is asked about. A guess is recorded as it happened."""
        if isinstance(game.events[-1], Guess) or _clash(self.game, seat):
            return game
        if (clash := _clash(game, seat)) is None:
            return game
        repairs = {str(number): repair for number, repair in enumerate(clash.repairs, 1)}
        options = [Option(key, repair_words(repair)) for key, repair in repairs.items()]
        keep = Option(_KEEP, tr("Keep it as it is"))
        drop = drop_words(redacted(game, seat), len(self.game.events))
        prompt = Prompt("clash", clash.message, clash.clash, (*options, keep), drop=drop)
        try:
            reply = replies.to(prompt)
        except MustAsk as question:
            raise _Clash(question.prompt, clash) from None
        return game if reply == _KEEP else changed(game, repairs[reply].changes)

    def _advance(self, game: Game, seat: str) -> Outcome:
        if game == self.game:
            return Outcome((tr("Nothing has changed."),))
        outcome = self._step(game, seat, self._history.then(game))
        self._pencils[seat].undone.clear()
        return outcome

    def _retrace(self, command: Undo | Redo, seat: str, replies: Replies) -> Outcome:
        history, is_undo = self._history, isinstance(command, Undo)
        mark = self._next_mark(seat, is_undo)
        if command.step not in (None, mark.name if mark else str(self.revision)):
            raise InvalidInput(tr("the table has moved on; look again"))
        if mark:
            return self._change_sheet(self._pencils[seat].retrace(is_undo), seat)
        if (target := history.undone if is_undo else history.redone) is None:
            raise InvalidInput(
                tr("there is nothing to undo") if is_undo else tr("there is nothing to redo")
            )
        self._allow_retrace(target.game, seat, replies)
        outcome = self._step(with_sheets_of(self.game, target.game), seat, target)
        if is_undo and history.place == 0 and history.has_lost_steps:
            warning = tr("The earlier steps were not kept, so undo takes back the last event")
            return replace(outcome, echo=(warning, *outcome.echo))
        return outcome

    def _allow_retrace(self, target: Game, seat: str, replies: Replies) -> None:
        """Where a table may refuse an undo or a redo, or ask first."""

    def _step(self, game: Game, seat: str, history: History | None = None) -> Outcome:
        """Every change of the record passes through here. With no history, it can't be undone."""
        before, seat_after = self.view(seat), seat_in(game, self.game, seat)
        history = history or History.of(game)
        waived = self.waived if self.waived and GameState.after(game).winners else []
        to_keep = self._to_keep(self.revision + 1, history) | {"waived": waived}
        self._autosave.save(game, self.game, to_keep)
        self.game, self._history, self.waived = game, history, waived
        self.revision += 1
        after = self.view(seat_after)
        doubts = new_doubts(before, after, has_turns=not self.are_entries_light)
        return Outcome(
            tuple(describe_step(before, after)), tuple(doubts), clash=_clash(game, seat_after)
        )

    def _put(self, game: Game) -> None:
        self._autosave.save(game, self.game)
        self.game = game

    def _keep(self) -> None:
        self._autosave.keep(self._to_keep(self.revision, self._history))

    def _to_keep(self, revision: int, history: History) -> dict[str, Any]:
        state = {"revision": revision, "light": self.are_entries_light, "waived": self.waived}
        return {**state, "history": history.to_dict()}

    def _save(self, where: str | None) -> Outcome:
        if where is None:
            self.save()
        if where is not None or self.unsaved:
            self._autosave.move(self.game, where)
        self._keep()
        return Outcome((tr("Saving to {path}", path=self.store.name),))

    def _next_mark(self, seat: str | None, is_undo: bool) -> Pending | None:
        pencil = self._pencils[self.game.player(seat).name]
        if (marks := pencil.next(self._history.place, is_undo)) is None:
            return None
        return Pending(f"{self.revision}.{len(pencil.done)}", marks_label(marks))

    def _pending(self, target: History | None, seat: str | None) -> Pending | None:
        if target is None:
            return None
        now = self.view(seat)
        then = redacted(target.game, seat_in(target.game, self.game, now.me))
        return Pending(str(self.revision), step_label(now, then))


class _Clash(MustAsk):
    def __init__(self, prompt: Prompt, contradiction: Contradiction) -> None:
        super().__init__(prompt)
        self.contradiction = contradiction


def seat_in(game: Game, before: Game, seat: str) -> str:
    """What a player is called after a step, which may have renamed them."""
    if seat in game.names:
        return seat
    return game.me if seat == before.me else next(n for n in game.names if n not in before.names)


def _clash(game: Game, seat: str) -> Contradiction | None:
    """That no hand fits is a deduction too, so it is told only to those who want everything."""
    player = game.player(seat)
    if player.colours is None or player.tiles is not None or player.help != "everything":
        return None
    try:
        consistent_view(game, seat)
    except Contradiction as contradiction:
        return contradiction
    return None


def _looks_light(game: Game) -> bool:
    """A file doesn't say how it was entered. Tiles turned up one by one, by nobody, do."""
    sightings = 0
    for event in reversed(game.events):
        if isinstance(event, Draw) or (isinstance(event, Clue) and event.player != game.me):
            return sightings > 2
        sightings += isinstance(event, Seen) and len(event.tiles) == 1
    return sightings > 0 and len(game.players) > 1


def _without_turns(command: RecordChange, seat: str) -> RecordChange:
    """With no turns kept, nobody is said to have drawn a tile: it is only in sight."""
    if not isinstance(command, Enter | Edit):
        return command
    events = (Seen(seat, (e.tile,)) if isinstance(e, Draw) else e for e in command.events)
    return replace(command, events=tuple(events))
