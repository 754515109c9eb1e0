"""A transcript: the lines that `play` takes, with `#` comments."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import NamedTuple

from gotfive_solver import _limits as limits
from gotfive_solver._editing import edits
from gotfive_solver._editing.commands import (
    Cross,
    RecordChange,
    SetCentre,
    SetColours,
    SetPlayers,
    SetRack,
)
from gotfive_solver._editing.corrections import edited
from gotfive_solver._editing.prompts import MustAsk, Replies
from gotfive_solver._errors import Faults, InvalidInput
from gotfive_solver._formats.command_lines import CommandLines
from gotfive_solver._formats.line_words import player_named, split_player, split_verb
from gotfive_solver._formats.notation import Notation
from gotfive_solver._formats.read_options import (
    SOLE_PLAYER,
    ReadOptions,
    placed,
    rule_settings,
    sound_rack,
)
from gotfive_solver._game.event_dicts import event_keys
from gotfive_solver._game.game import Game
from gotfive_solver._game.physical_checks import untruths
from gotfive_solver._game.record import Draw, Event, Player, event_index
from gotfive_solver._game.state import GameState
from gotfive_solver._game.typed_places import refuse_doubt
from gotfive_solver._rules.colour_names import EITHER_LANGUAGE
from gotfive_solver._text.json_node import Node, place
from gotfive_solver._text.message import ENGLISH, figure, quoted, tr
from gotfive_solver._text.words import folded, numbers_in, whole_number, words_in

_COMMENT = re.compile(r"(?:^|\s)(?:#|//).*")
_NOTE = re.compile(r"\s*note\b\s*:?(.*)", re.IGNORECASE)
_FRENCH = re.compile(
    r"\b(?:couleurs|joueurs|tuiles|pioche|oui|non|rose|rouge|verte?|bleue?|r o$)\b|rs.*rg|rg.*rs"
)
_LOOKS = {
    "log",
    "show",
    "why",
    "advise",
    "review",
    "hint",
    "check",
    "checklist",
    "help",
    "save",
    "quit",
}
# A correction goes over the whole record, so their product is bounded.
_MOST_WORK = 20 * limits.MAX_EVENTS
_WORK_OF_A_LINE = 20


class _Entry(NamedTuple):
    event: Event
    line: int


class _State(NamedTuple):
    """The game after a line: its set-up, and the first `length` entries of a shared list."""

    set_up: Game
    entries: list[_Entry]
    length: int


class _OverLimit(Exception):
    """Ends the replay, where an `InvalidInput` would only be noted."""


def read_transcript(text: str, options: ReadOptions) -> Game:
    replay, faults = _Replay(options), Faults()
    for number, line in enumerate(text.split("\n"), 1):
        try:
            replay.read(line, number)
        except InvalidInput as error:
            faults.found.append(_at(error, number))
            if len(faults.found) >= limits.MAX_EVENTS:
                break
        except _OverLimit as limit:
            faults.found.append(_at(InvalidInput(limit.args[0], "/events"), number))
            faults.raise_any()
    with faults:
        replay.check(is_complete=not faults.found)
    faults.found.sort(key=lambda error: error.details.get("line", 0))
    faults.raise_any()
    return replay.game


def _line_name(number: int) -> str:
    return tr("line {n}", n=number)


def _at(error: InvalidInput, line: int | None) -> InvalidInput:
    return placed(error, _line_name(line), line=line) if line else error


def _has_french_keyword(verb: str, line: str, game: Game) -> bool:
    """After one, `r` may be red or rose, and is refused. A name is no keyword."""
    words = words_in(line[:200])
    if verb in ("players", "rename", "swap", "turn", "tiles"):
        words = words[:1]
    elif verb in ("edit", "insert") and len(words) > 2:
        words = words_in(split_player(game, " ".join(words[2:]))[1])
    elif verb == "colours" and words[-1] == "o":  # Orange, and not `oui`.
        words.pop()
    return bool(_FRENCH.search(" ".join(words)))


class _Replay:
    """Events are only collected, and are checked together at the end, so that time is linear."""

    def __init__(self, options: ReadOptions) -> None:
        self.options, self.language = options, ENGLISH
        self.set_up = self._seated(
            Game(options.deck, (Player(SOLE_PLAYER),), SOLE_PLAYER, rules=options.base_rules)
        )
        self.entries: list[_Entry] = []
        self.state = GameState(self.set_up)
        self.drawer: str | None = None
        self.history = [_State(self.set_up, self.entries, 0)]
        self.position = 0
        self.notes: list[str] = []
        self.rack_lines: dict[str, int] = {}
        self.rule_line: int | None = None
        self.work = 0

    @property
    def game(self) -> Game:
        events = tuple(entry.event for entry in self.entries)
        return replace(self.set_up, events=events, note=" ".join(self.notes) or None)

    def read(self, line: str, number: int) -> None:
        if (note := _NOTE.match(line)) and "note" not in map(folded, self.set_up.names):
            self.notes.append(Node(note[1].strip()).text())
            return
        if not (line := " ".join(_COMMENT.sub("", line).split()).strip(" \u200b\ufeff")):
            return
        if "=" in line and (settings := rule_settings(line)):
            self._set_rules(settings, number)
            return
        name, line = split_player(self.set_up, line)
        verb, rest = split_verb(line, self.set_up.rules)
        if verb in _LOOKS or (verb == "pool" and not rest):
            return
        if _has_french_keyword(verb, line, self.set_up):
            self.language = EITHER_LANGUAGE
        if verb in ("undo", "redo"):
            self._step(verb, rest)
            return
        if verb in event_keys(self.set_up.rules):
            self._enter(name, verb, line, number)
        else:
            self._correct(name, line, number)
        self._remember()

    def _remember(self) -> None:
        self.position += 1
        self.history[self.position :] = [_State(self.set_up, self.entries, len(self.entries))]

    def _set_rules(self, settings: dict[str, str], number: int) -> None:
        self._count_work()
        rules = self.options.ruled_by(settings, self.set_up.rules)
        self._become(replace(self.game, rules=rules), number)
        self.rule_line = number
        self._remember()

    def check(self, *, is_complete: bool) -> None:
        game, options = self.options.seated(self.game), self.options
        try:
            game.rules.check(game.deck, len(game.players))
        except InvalidInput as error:
            raise _at(error, self.rule_line) from None
        found = untruths(
            game,
            options.viewer,
            tells_answers=options.tells_answers,
            name_place=lambda at: _line_name(n) if (n := self._line_of(at)) else place(at),
        )
        faults = Faults(_at(error, self._line_of(error.path)) for error in found)
        if is_complete and not any(player.colours or player.tiles for player in game.players):
            cause = tr("no colours are given; add a line such as `colours gpbro`, or --colours")
            faults.found.append(InvalidInput(cause, "/players"))
        faults.raise_any()

    def _line_of(self, pointer: str) -> int | None:
        if (index := event_index(pointer)) is not None:
            return self.entries[index].line
        _, key, seat, *_ = pointer.split("/")
        return self.rack_lines.get(self.set_up.names[int(seat)] if key == "players" else "")

    def _enter(self, name: str | None, verb: str, line: str, number: int) -> None:
        drawer = name or self.drawer or self.state.next_to_draw
        self.drawer = None
        notation = Notation(self.set_up, self.language, refuse_doubt, checks_answers=False)
        try:
            events = notation.events(line, drawer, name or self.set_up.me)
        except InvalidInput:
            if verb == "draw":  # The turn passes all the same, or every later line would be wrong.
                self.drawer = self.state.following(drawer)
            raise
        for event in events:
            self.entries.append(_Entry(event, number))
            self.state.follow(event)
        if len(self.entries) > limits.MAX_EVENTS:
            raise _OverLimit(tr("over the limit of {n} events", n=figure(limits.MAX_EVENTS)))

    def _correct(self, name: str | None, line: str, number: int) -> None:
        self._count_work()
        game, (verb, rest) = self.game, split_verb(line)
        replies = Replies(can_ask=False)
        if verb == "turn":
            drawer = player_named(game, rest)
            if not any(isinstance(event, Draw) for event in game.events):
                self._become(edits.started_by(game, drawer), number)
            self.drawer = drawer
            return
        if verb in ("cross", "uncross"):
            marks = Cross(numbers_in(rest), verb == "cross")
            self._become(edits.with_marks(game, name or game.me, marks), number)
            return
        if verb == "tiles" and not name and all(map(whole_number, words_in(rest))):
            name = game.me
        # A colour order shows its own language.
        language = ENGLISH if verb == "colours" else self.language
        command = CommandLines(Notation(game, language, refuse_doubt), replies).command(name, line)
        if command is None:
            raise InvalidInput(tr("this line has a meaning only in `play`"))
        if isinstance(command, SetRack | SetColours):
            self.rack_lines[command.player] = number
        elif isinstance(command, SetCentre):
            self.rack_lines[""] = number
        self._become(_changed(game, command, replies), number)

    def _become(self, game: Game, number: int) -> None:
        lines = {id(entry.event): entry.line for entry in self.entries}
        entries = [_Entry(event, lines.get(id(event), number)) for event in game.events]
        self._restore(_State(self._seated(replace(game, events=())), entries, len(entries)))

    def _seated(self, game: Game) -> Game:
        """The viewer may have yet to be named."""
        named = self.options.named
        is_there = named is None or folded(named) in map(folded, game.names)
        return self.options.seated(game) if is_there else game

    def _step(self, verb: str, rest: str) -> None:
        if rest:
            raise InvalidInput(tr("{words} is one argument too many", words=quoted(rest)))
        position = self.position + (-1 if verb == "undo" else 1)
        if not 0 <= position < len(self.history):
            raise InvalidInput(tr("there is no line for `{verb}` to act on", verb=verb))
        self._count_work()
        self.position = position
        self._restore(self.history[position])

    def _restore(self, state: _State) -> None:
        self.set_up, self.entries = state.set_up, state.entries[: state.length]
        self.state, self.drawer = GameState.after(self.game), None

    def _count_work(self) -> None:
        self.work += len(self.entries) + _WORK_OF_A_LINE
        if self.work > _MOST_WORK:
            raise _OverLimit(
                tr("too many corrections for so long a file; correct the lines instead")
            )


def _changed(game: Game, command: RecordChange, replies: Replies) -> Game:
    """As `play` would do it, except that a transcript may hold its own player's rack."""
    match command:
        case SetPlayers(names) if game.names == (SOLE_PLAYER,):
            game = edits.renamed(game, SOLE_PLAYER, names[0])
        case SetRack(name, tiles) if name == game.me:
            return edits.with_player(game, name, tiles=sound_rack(tiles, game.deck))
        case SetColours(name, colours) if game.player(name).tiles is not None:
            return edits.with_player(game, name, colours=colours)
    try:
        return edited(game, command, replies)
    except MustAsk as question:
        raise InvalidInput(question.prompt.title) from None
