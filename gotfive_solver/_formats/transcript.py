"""Reading a *transcript*: a text file of the lines that a player would type into `play`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from gotfive_solver import _limits as limits
from gotfive_solver._editing import edits
from gotfive_solver._editing.commands import (
    AddNote,
    Enter,
    GameChange,
    Redo,
    SetCentre,
    SetColours,
    SetRack,
    SetRules,
    Undo,
)
from gotfive_solver._editing.corrections import as_entered, edited, reveals_a_rack, stated
from gotfive_solver._editing.history import History, Snapshot
from gotfive_solver._editing.prompts import MustAsk, Replies
from gotfive_solver._errors import Faults, InvalidInput, together
from gotfive_solver._formats.line_reader import LineReader, is_look
from gotfive_solver._formats.line_words import split_line
from gotfive_solver._formats.read_options import ReadOptions, placed
from gotfive_solver._game.game import Game
from gotfive_solver._game.physical_checks import untruths
from gotfive_solver._game.record import SOLE_PLAYER, Event, event_index
from gotfive_solver._game.state import GameState
from gotfive_solver._text.json_node import place
from gotfive_solver._text.message import ENGLISH, figure, tr
from gotfive_solver._text.words import folded, option

EXAMPLE = (
    "players Ana Ben",
    "colours gpbro",
    "tiles Ben 4 16 28 42 50",
    "centre 6 12 18 24 35",
    "30 i 30 pink<blue",
    "41 p 12 blue",
)
_FAULTS_OF_FREE_NOTES = 3
# Each correction goes over the whole record, so corrections times events must be limited.
_MOST_WORK = 20 * limits.MAX_EVENTS
_WORK_OF_A_LINE = 20


class _OverLimit(Exception):
    """The transcript is too large. This ends the reading, which goes on after an `InvalidInput`."""


def read_transcript(text: str, options: ReadOptions) -> Game:
    replay, faults = _Replay(options), Faults()
    for number, line in enumerate(text.split("\n"), 1):
        try:
            replay.read(line, number)
        except MustAsk as question:
            faults.found.append(_at(InvalidInput(question.prompt.title), number))
        except InvalidInput as error:
            faults.found.append(_at(error, number))
            if len(faults.found) >= limits.MAX_EVENTS:
                break
        except _OverLimit as limit:
            faults.found.append(_at(InvalidInput(limit.args[0], "/events"), number))
            faults.raise_any()
    if len(faults.found) > max(replay.lines_read, 2 * _FAULTS_OF_FREE_NOTES):
        raise _as_free_notes(faults.found)
    with faults:
        game = replay.checked(is_complete=not faults.found)
    faults.found.sort(key=lambda error: error.details.get("line", 0))
    faults.raise_any()
    return game


def _as_free_notes(errors: list[InvalidInput]) -> InvalidInput:
    """Where most lines are refused, an example helps more than the rest of the errors."""
    first = together(errors[:_FAULTS_OF_FREE_NOTES])
    first.example = (
        tr("{n} lines can't be read. Write the game like this:", n=figure(len(errors))),
        *EXAMPLE,
    )
    return first


def _line_name(number: int) -> str:
    return tr("line {n}", n=number)


def _at(error: InvalidInput, line: int | None) -> InvalidInput:
    return placed(error, _line_name(line), line=line) if line else error


class _Replay:
    """Builds a game by carrying out a transcript's lines in order.

    New events are checked together at the end, so that the time stays linear in the file's length.
    """

    def __init__(self, options: ReadOptions) -> None:
        self.options, self.history, self.lines_read = options, History(), 0
        self.reader = LineReader(self, ENGLISH, checks_answers=False)
        self._event_lines: dict[int, tuple[Event, int]] = {}
        """Each event and its line, by its `id`. Holding the event stops that `id` being reused."""
        self._set_up_lines: dict[str, int] = {}
        self._notes: list[str] = []
        self._work = 0
        self._become(edits.new_game(options.deck, [SOLE_PLAYER]), 0)

    @property
    def game(self) -> Game:
        self._work += len(self._events) + _WORK_OF_A_LINE
        if self._work > _MOST_WORK:
            raise _OverLimit(
                tr("too many corrections for so long a file; correct the lines instead")
            )
        return self._snapshot()()

    def _snapshot(self) -> Snapshot:
        set_up, events, length = self._set_up, self._events, len(self._events)
        return lambda: replace(set_up, events=tuple(events[:length]))

    def read(self, typed: str, number: int) -> None:
        if (line := split_line(self._set_up, typed)) is None:
            return
        if line.verb == "new":
            raise InvalidInput(tr("a transcript holds one game; put the next in a file of its own"))
        if not is_look(line):
            try:
                self._do(self.reader.command(line, Replies(can_ask=False)), number)
            except InvalidInput:
                if line.verb == "draw":  # The turn passes, or every later line would be wrong.
                    drawer = line.name or self.reader.drawer or self.state.next_to_draw
                    self.reader.drawer = self.state.following(drawer)
                raise
            self.reader.note_done(line)
        self.lines_read += 1

    def _do(self, command: GameChange | Undo | Redo, number: int) -> None:
        set_up, before = self._set_up, self._snapshot()
        match command:
            case AddNote(text):
                self._notes.append(text)
            case Undo() | Redo():
                game = self.game
                move = self.history.next(game, game.me, is_undo=isinstance(command, Undo))
                self.history.retrace(move, game)
                self._become(move.game, number)
                return
            case Enter(events, None) if not reveals_a_rack(set_up, events[0], set_up.me):
                self._append(as_entered(set_up, events, set_up.me), number)
            case _:
                game, replies = self.game, Replies(can_ask=False)
                self._become(
                    stated(game, command, game.me) or edited(game, command, replies), number
                )
                self._set_up_lines[_part_of(command)] = number
        self.history.note(command, before, set_up.me)

    def _append(self, events: Sequence[Event], number: int) -> None:
        for event in events:
            self._events.append(event)
            self._event_lines.setdefault(id(event), (event, number))
            self.state.follow(event)
        if len(self._events) > limits.MAX_EVENTS:
            raise _OverLimit(tr("over the limit of {n} events", n=figure(limits.MAX_EVENTS)))

    def _become(self, game: Game, number: int) -> None:
        """Goes on from this game. The options' rules and rack override the file's.

        The rack is left out until a line has named the viewer.
        """
        options = self.options
        set_up = replace(game, events=(), rules=options.rules or game.rules)
        if options.named is None or folded(options.named) in map(folded, game.names):
            set_up = options.seated(set_up)
        self._set_up: Game = set_up
        self.state = GameState(set_up)
        self._events: list[Event] = []
        self._append(game.events, number)

    def checked(self, *, is_complete: bool) -> Game:
        options, game = self.options, self._snapshot()()
        game = replace(options.seated(game), note=" ".join(filter(None, self._notes)) or None)
        try:
            game.rules.check(game.deck, len(game.players))
        except InvalidInput as error:
            raise _at(error, self._set_up_lines.get("/rules")) from None
        found = untruths(
            game,
            options.viewer,
            tells_answers=options.tells_answers,
            name_place=lambda at: _line_name(n) if (n := self._line_of(at)) else place(at),
        )
        faults = Faults(_at(error, self._line_of(error.path)) for error in found)
        if is_complete and not any(player.colours or player.tiles for player in game.players):
            cause = tr(
                "no colours are given; add a line such as `colours gpbro`, or {option}",
                option=option("colours"),
            )
            faults.found.append(InvalidInput(cause, "/players"))
        faults.raise_any()
        return game

    def _line_of(self, pointer: str) -> int | None:
        if (index := event_index(pointer)) is not None:
            return self._event_lines[id(self._events[index])][1]
        _, key, seat, *_ = pointer.split("/")
        name = self._set_up.names[int(seat)] if key == "players" else None
        return self._set_up_lines.get(f"/players/{name}" if name else "/centre")


def _part_of(command: GameChange) -> str:
    """What a line of the set-up gave, so that a fault found there later can name the line."""
    if isinstance(command, SetRack | SetColours):
        return f"/players/{command.player}"
    return {SetCentre: "/centre", SetRules: "/rules"}.get(type(command), "")
