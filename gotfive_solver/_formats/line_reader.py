"""Turning a typed line, such as `i 30 2` or `undo`, into a command.

Every line is read here, whether it comes from the keyboard, a pipe, a paste or a transcript file.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from typing import Literal, Protocol

from gotfive_solver._analysis.diagnosis import Contradiction, repair_of
from gotfive_solver._analysis.possible import last_hand
from gotfive_solver._editing import edits
from gotfive_solver._editing.commands import (
    AddNote,
    Cross,
    Delete,
    Edit,
    Enter,
    GameChange,
    Mend,
    Redo,
    Rename,
    SetCentre,
    SetColours,
    SetEntries,
    SetFirst,
    SetHelp,
    SetPlayers,
    SetRack,
    SetRules,
    SetUpChange,
    SwapRacks,
    Undo,
)
from gotfive_solver._editing.prompts import Option, Prompt, Replies
from gotfive_solver._errors import InvalidInput
from gotfive_solver._formats.line_words import (
    OUT,
    Line,
    names_in,
    player_named,
    split_player,
    split_verb,
)
from gotfive_solver._formats.notation import Notation, Unfinished
from gotfive_solver._formats.read_options import sound_rack
from gotfive_solver._game.event_dicts import event_keys
from gotfive_solver._game.game import Game
from gotfive_solver._game.physical_checks import EVERYONE, check_truth
from gotfive_solver._game.record import Clue, Draw, Entries, Event, Guess, HelpLevel, Pass, Record
from gotfive_solver._game.state import GameState, check_may_pass
from gotfive_solver._game.typed_places import refuse_doubt
from gotfive_solver._game.view import View, view_of
from gotfive_solver._rules.colour_names import EITHER_LANGUAGE, AmbiguousColour, colour_name
from gotfive_solver._rules.deck import Hand
from gotfive_solver._rules.rule_words import read_rules, rules_from
from gotfive_solver._text.json_node import Node
from gotfive_solver._text.message import ENGLISH, Language, quoted, tr
from gotfive_solver._text.words import bare, folded, number_in, numbers_in, whole_number, words_in

LOOKS = (
    *("log", "show", "why", "advise", "review", "hint", "check", "checklist", "help"),
    *("keep", "save", "quit", "new"),
)
"""The verbs that don't change the record. Nor do `pool` and `repair` with nothing after them."""

_TAKE_NOTHING = ("undo", "redo", "pass")
_LEVELS: dict[str, HelpLevel] = {
    **dict.fromkeys(("everything", "all", "tout"), "everything"),
    **dict.fromkeys(("hints", "hint", "pistes", "piste"), "hints"),
    **dict.fromkeys(("none", "nothing", "rien", "aucune"), "none"),
}
_ENTRIES: dict[str, Entries] = {
    **dict.fromkeys(("light", "legere", "leger"), "light"),
    **dict.fromkeys(("all", "full", "tout", "complete"), "all"),
}
_CLUES_FOLLOW: dict[str, Literal["colour", "position"]] = {
    **dict.fromkeys(("colour", "color", "couleur"), "colour"),
    **dict.fromkeys(("position", "place"), "position"),
}
_BY_SUFFIX = re.compile(r"(.*?)\s+(?:by|par)\s+(\w+?)s?", re.IGNORECASE)
_FRENCH = re.compile(
    r"\b(?:couleurs|joueurs|tuiles|pioche|oui|non|rose|rouge|verte?|bleue?|r o$)\b|rs.*rg|rg.*rs"
)


class GameInHand(Protocol):
    """The game that lines are read for: a live table, or a transcript that is being replayed."""

    @property
    def game(self) -> Game:
        """The whole record, which a long transcript is slow to make."""

    @property
    def state(self) -> GameState:
        """The state of play. Its `game` has the set-up, but may lack the events."""


def is_look(line: Line) -> bool:
    return line.verb in LOOKS or (line.verb in ("pool", "repair") and not line.rest)


def refuse_argument(line: Line) -> None:
    if line.rest:
        raise InvalidInput(tr("{words} is one argument too many", words=quoted(line.rest)))


@dataclass
class LineReader:
    """Turns the lines of one game into commands, one after another.

    Between lines it remembers whom `turn` named, and whether French has been typed.
    """

    source: GameInHand
    language: Language
    checks_answers: bool = True
    """Whether a new clue's answer is held against the rack at once."""
    drawer: str | None = None
    """Who draws next, if `turn` has just said so."""
    _has_read_french: bool = field(default=False, init=False)

    def command(self, line: Line, replies: Replies) -> GameChange | Undo | Redo:
        """The command for a line that fails `is_look`. Raises `MustAsk` if it is ambiguous."""
        name, verb, rest = line.name, line.verb, line.rest
        if verb in _TAKE_NOTHING:
            refuse_argument(line)
        game, notation = self.source.state.game, self._notation(line, replies)
        if verb in event_keys(game.rules):
            return Enter(self._new_events(line, notation, self.source.state, replies))
        match verb:
            case "undo" | "redo":
                return Undo() if verb == "undo" else Redo()
            case "edit" | "insert":
                return self._correction(line, replace(notation, checks_answers=True), replies)
            case "delete":
                return Delete(number_in(rest))
            case "repair":
                return Mend(repair_of(self._checked_view(), number_in(rest)).changes)
            case "cross" | "uncross":
                return Cross(numbers_in(rest), verb == "cross", name)
            case "note":
                return AddNote(Node(rest).text())
            case "level" if bare(rest) in _LEVELS:
                return SetHelp(_LEVELS[bare(rest)])
            case "level":
                raise InvalidInput(tr("the level is `everything`, `hints` or `none`"))
            case "entries" if bare(rest) in _ENTRIES:
                return SetEntries(_ENTRIES[bare(rest)])
            case "entries":
                raise InvalidInput(tr("give `entries light`, or `entries all`"))
            case "turn":
                has_begun = any(isinstance(event, Draw) for event in self.source.game.events)
                named = player_named(game, rest)
                return SetFirst(game.names[0] if has_begun else named)
        return _set_up_change(line, notation)

    def note_done(self, line: Line) -> None:
        """To be called once a line's command has been carried out."""
        if line.verb == "turn":
            self.drawer = player_named(self.source.state.game, line.rest)
        elif line.verb != "note":
            self.drawer = None
        self._has_read_french |= _is_french(line, self.source.state.game)

    def _notation(self, line: Line, replies: Replies) -> Notation:
        chosen: dict[tuple[str, int | None], str] = {}

        def choose(doubt: AmbiguousColour) -> str:
            """The line may be read twice over, but a colour is asked about once."""
            if (key := (doubt.word, doubt.position)) not in chosen:
                options = tuple(Option(colour, colour_name(colour)) for colour in doubt.choices)
                chosen[key] = replies.to(Prompt(doubt.message, (), options))
            return chosen[key]

        game, language = self.source.state.game, self.language
        if language is ENGLISH and (self._has_read_french or _is_french(line, game)):
            language = EITHER_LANGUAGE
        return Notation(
            game, language, choose if replies.can_ask else refuse_doubt, self.checks_answers
        )

    def _correction(self, line: Line, notation: Notation, replies: Replies) -> Edit | Enter:
        game, (typed, _, text) = self.source.game, line.rest.partition(" ")
        if not text:
            raise _lacks_its_line(line, replies)
        number, (named, text) = number_in(typed), split_player(game, text)
        new = Line(named or line.name, *split_verb(text, game.rules))
        if line.verb == "edit":
            owner = new.name or edits.event_at(game, number).player
            return Edit(number, tuple(notation.events(new.verb, new.rest, owner, owner)))
        earlier = replace(game, events=edits.inserted(game, number, ()).events[: number - 1])
        then = replace(self, drawer=None)
        return Enter(then._new_events(new, notation, GameState.after(earlier), replies), number)

    def _new_events(
        self, line: Line, notation: Notation, state: GameState, replies: Replies
    ) -> tuple[Event, ...]:
        me = state.game.me
        if line.verb == "pass":
            check_may_pass(state, names := [line.name] if line.name else state.last_guessers)
            return tuple(map(Pass, names))
        drawer = line.name or (me if state.game.are_entries_light else self.drawer)
        drawer = drawer or _whose_turn(line, notation, state.next_to_draw, replies)
        match events := notation.events(line.verb, line.rest, drawer, line.name or me):
            # In a file, a wrong guess without numbers may be of any hand, and rules none out.
            case [Guess(tiles=()) as guess] if guess.player == me and line.rest != OUT:
                if guess.answer or replies.can_ask:
                    return (replace(guess, tiles=self._last_hand()),)
        return tuple(events)

    def _last_hand(self) -> Hand:
        """`guess yes` means the one hand that is left. With several, only the result is known."""
        try:
            return last_hand(self._checked_view()) or ()
        except (InvalidInput, Contradiction):
            return ()

    def _checked_view(self) -> View:
        check_truth(game := self.source.game, EVERYONE)
        return view_of(game)


def _lacks_its_line(line: Line, replies: Replies) -> InvalidInput:
    usage = tr("give the event and its new line, such as `edit 4 i 30 3`")
    question = tr("What should event {n} be?", n=line.rest)
    if line.verb == "insert":
        usage = tr("give the event that it comes before, such as `insert 4 Ben: 41`")
        question = tr("What comes before event {n}?", n=line.rest)
    # Any next line of a pipe could pass for the missing one.
    can_finish = replies.can_ask and line.rest.isdigit()
    return Unfinished(usage, question) if can_finish else InvalidInput(usage)


def _whose_turn(line: Line, notation: Notation, due: str, replies: Replies) -> str:
    """Who draws on this line: the player who is due, unless the user says a turn was missed.

    The user is asked if the line has an answer, since only their own clues need one.
    """
    me = notation.game.me

    def events_if_read(drawer: str) -> list[Event]:
        try:
            return notation.events(line.verb, line.rest, drawer, me)
        except InvalidInput:
            return []

    mine = events_if_read(me) if due != me and replies.can_ask else []
    if len(mine) < 2 or not isinstance(clue := mine[-1], Clue) or clue.answer is None:
        return due
    options = [Option(me, tr("Mine: a turn was missed"))]
    if events_if_read(due):
        options.append(Option(due, tr("{name}'s", name=due)))
    title = tr("It is {name}'s turn by the record. Whose clue is this?", name=due)
    return replies.to(Prompt(title, (), tuple(options)))


def _set_up_change(line: Line, notation: Notation) -> SetUpChange:
    game, rest = notation.game, line.rest
    match line.verb:
        case "rule":
            return SetRules(rules_from(read_rules(rest), game.rules))
        case "colours":
            return _colours(line.name or game.me, rest, notation)
        case "tiles":
            return _rack(line.name, rest, game)
        case "centre":
            return SetCentre(numbers_in(rest))
        case "players" if names := names_in(rest):
            return SetPlayers(tuple(names))
        case "rename" if len(names := names_in(rest)) == 2:
            return Rename(player_named(game, names[0]), names[1])
        case "swap" if len(names := names_in(rest)) == 2:
            return SwapRacks(*(player_named(game, typed) for typed in names))
        case "swap":
            raise InvalidInput(tr("give two names, such as `swap Ben Cleo`"))
    raise InvalidInput(tr("give names, such as `players Ana Ben` or `rename Ben Bo`"))


def _colours(name: str, rest: str, notation: Notation) -> SetColours:
    if notation.language is EITHER_LANGUAGE:  # A colour order shows its own language.
        notation = replace(notation, language=ENGLISH)
    if not (match := _BY_SUFFIX.fullmatch(rest)):
        return SetColours(name, notation.colour_order(rest))
    if (follow := _CLUES_FOLLOW.get(folded(match[2]))) is None:
        raise InvalidInput(tr("the clues stay `by position`, or go `by colour`"))
    return SetColours(name, notation.colour_order(match[1]), follow)


def _rack(name: str | None, rest: str, game: Record) -> SetRack:
    """With no name, the tiles are the player's own."""
    if name is None and not all(map(whole_number, words_in(rest))):
        words = re.split(r"[\s,]+", rest)
        count = sum(1 for word in words[1:] if re.fullmatch(r"-?\d+", word))
        split = len(words) - min(count, game.deck.rack_size)
        name = player_named(game, " ".join(words[:split]).rstrip(" :"))
        rest = " ".join(words[split:])
    if name in (None, game.me):
        return SetRack(game.me, sound_rack(numbers_in(rest), game.deck))
    return SetRack(str(name), numbers_in(rest))


def _is_french(line: Line, game: Record) -> bool:
    """Whether a line has a French keyword, after which `r` may be red or rose."""
    words = words_in(line.rest[:200])
    if line.verb in ("players", "rename", "swap", "turn", "tiles", "note", "rule"):
        words = []
    elif line.verb in ("edit", "insert") and words[1:]:
        words = words_in(split_player(game, " ".join(words[1:]))[1])
    elif line.verb == "colours" and words[-1:] == ["o"]:  # Orange, and not `oui`.
        words.pop()
    return bool(_FRENCH.search(" ".join([line.word, *words])))
