"""One game at the served table: its set-up and its log, as the seats change them."""

from __future__ import annotations

from dataclasses import replace

from gotfive_solver._analysis.diagnosis import repair_of
from gotfive_solver._errors import InvalidInput
from gotfive_solver._record import edits
from gotfive_solver._record.changes import changed
from gotfive_solver._record.game import Game
from gotfive_solver._record.record import colour_order
from gotfive_solver._record.view import redacted
from gotfive_solver._table.echo import describe_step
from gotfive_solver._table.table import Table
from gotfive_solver._text.message import joined, tr
from gotfive_solver._web import actions, entries, fair_play, racks
from gotfive_solver._web.seating import Seating


class Sitting:
    def __init__(self, table: Table, seating: Seating) -> None:
        self.table = table
        self.seating = seating
        self._changes = 0
        self._last: tuple[str, actions.LogChange] | None = None
        game = table.game
        racks.align_racks(seating, game)
        has_colours = colour_order(game, game.player()) is not None
        seating.started = has_colours and (seating.started or bool(game.events))

    @property
    def revision(self) -> str:
        """Names the state of the log. No two states share a name, even across a restart."""
        return f"{self.seating.starts}.{self._changes}"

    @property
    def seats(self) -> tuple[str, ...]:
        game = self.table.game
        return game.names if self.seating.whole_table else (game.me,)

    def start(self) -> None:
        game = self.table.game
        if self.seating.started:
            return
        if self.seating.whole_table:
            racks.check_ready(self.seating, game)
        elif colour_order(game, game.player()) is None:
            raise InvalidInput(tr("your colours are not entered yet"))
        self.seating.started = True
        self.table.forget_history()

    def set_up(self, seat: str, change: actions.SetUp, repair: int | None) -> None:
        game, seating = self.table.game, self.seating
        if isinstance(change, actions.SetColours) and (seating.whole_table or game.player().tiles):
            raise InvalidInput(tr("a seat can't read or edit its own rack"))
        if not isinstance(change, actions.SetRack):
            # A centre that is accepted tells its sender of five tiles that aren't theirs.
            in_view = seating.started or (change.do == "centre" and bool(game.centre))
            self._apply(seat, entries.with_set_up(game, change), repair, in_view=in_view)
            return
        owner, tiles = game.player(change.player), tuple(sorted(change.tiles))
        if owner.name == seat:
            raise InvalidInput(tr("a seat can't read or edit its own rack"))
        if seating.whole_table and seating.started:
            raise InvalidInput(tr("the racks are locked once play has started"))
        if change.do == "confirm" and tiles != owner.hand:
            raise InvalidInput(tr("the table has moved on; look again"))
        self._apply(seat, entries.with_set_up(game, change), repair, in_view=False)
        if seating.whole_table:
            racks.note_reading(seating, owner.name, seat, tiles, is_repeat=change.do == "repeat")

    def change_log(
        self, seat: str, change: actions.LogChange, revision: str, repair: int | None
    ) -> None:
        game = self.table.game
        if not self.seating.started:
            raise InvalidInput(tr("play has not started yet"))
        if self._is_made_already(change, revision):
            return
        # A guess is a race, and means the same whatever has been entered meanwhile.
        if revision != self.revision and not isinstance(change, actions.GuessEntry):
            raise InvalidInput(tr("the table has moved on; look again"))
        match change:
            case actions.Step(do="mend"):
                self._apply(seat, game, repair, in_view=True)
            case actions.Step():
                self._step(seat, back=change.do == "undo")
            case actions.Delete():
                self._apply(seat, edits.replaced(game, change.event, []), repair, in_view=True)
            case _:
                self._enter(seat, change, repair)
        self._last = revision, change

    def _is_made_already(self, change: actions.LogChange, revision: str) -> bool:
        """A double tap, or two people entering the same thing."""
        if self._last == (revision, change) and revision != self.revision:
            return True
        game = self.table.game
        if not isinstance(change, actions.TileEntry) or change.event is not None:
            return False
        event = entries.event_of(game, change)
        return any(replace(event, player=last.player) == last for last in game.events[-1:])

    def _enter(
        self, seat: str, entry: actions.TileEntry | actions.GuessEntry, repair: int | None
    ) -> None:
        game, edited = self.table.game, entries.with_entry(self.table.game, entry)
        is_new = len(edited.events) > len(game.events)
        if self.seating.whole_table:
            if entry.do == "seen":
                raise InvalidInput(tr("only a draw can show a face-down tile"))
            if is_new:
                fair_play.check_new_event(game, edited.events[-1], seat, self.seating.held)
        self._apply(seat, edited, repair, in_view=not is_new)
        if self.seating.whole_table and entry.do == "guess" and edited.events[-1].player != seat:
            text = tr("{name} entered {owner}'s guess.", name=seat, owner=edited.events[-1].player)
            self.seating.announce(text)

    def _step(self, seat: str, *, back: bool) -> None:
        before = self.table.game
        after = self.table.undone if back else self.table.redone
        if self.seating.whole_table and after is not None:
            fair_play.check_final(before, after)
        (self.table.undo if back else self.table.redo)()
        self._changed(seat, before, in_view=True)

    def _apply(self, seat: str, edited: Game, repair: int | None, *, in_view: bool) -> None:
        before = self.table.game
        if self.seating.whole_table:
            fair_play.check_final(before, edited)
        try:
            fair_play.check_entry(before, edited, seat)
        except fair_play.NamesHiddenTile:
            text = tr("{name}'s entry was refused: it names a tile of their own rack.", name=seat)
            if not self.seating.started:
                hint = tr("If the entry was right, read {name}'s rack again.", name=seat)
                text = joined([text, hint])
            self.seating.announce(text)
            raise
        if repair is not None:
            edited = changed(edited, repair_of(redacted(edited, seat), repair).changes)
        if edited != before:
            self.table.apply(edited)
            self._changed(seat, before, in_view=in_view)

    def _changed(self, seat: str, before: Game, *, in_view: bool) -> None:
        self._changes += 1
        self._last = None
        if in_view and self.seating.whole_table:
            # No step in view changes a rack, so it names only what lies on the table.
            step = describe_step(redacted(before, seat), redacted(self.table.game, seat))
            self.seating.announce(
                tr("{name} changed the log. {changes}.", name=seat, changes=joined(step, ". "))
            )
