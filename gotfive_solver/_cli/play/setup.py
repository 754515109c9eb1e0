"""The questions that set up a new game."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from gotfive_solver._analysis.diagnosis import consistent_view
from gotfive_solver._cli.play.dialogue import Dialogue, Reply
from gotfive_solver._cli.play.live_commands import live_command
from gotfive_solver._cli.play.session import Session
from gotfive_solver._editing import edits
from gotfive_solver._editing.commands import Command, SetCentre, SetColours, SetFirst, SetRack, Undo
from gotfive_solver._errors import GotFiveError, InvalidInput
from gotfive_solver._formats.line_words import names_in, player_named, spelt_out_verb
from gotfive_solver._game.game import Game
from gotfive_solver._game.record import colour_order
from gotfive_solver._rules.deck import Deck
from gotfive_solver._rules.rules import Rules
from gotfive_solver._table.echo import crosses_check
from gotfive_solver._table.table import Table
from gotfive_solver._text.message import tr
from gotfive_solver._text.words import numbers_in


class _GoBack(Exception):
    """`undo` asks the last question again."""


class _Step(NamedTuple):
    question: str
    command: Callable[[str], Command]


class SetUp:
    """Each answer is applied, and so saved, as it is given."""

    def __init__(self, dialogue: Dialogue, choices: Sequence[Command]) -> None:
        self.dialogue = dialogue
        self._choices = list(choices)
        """The level of help and the way of entering, until there is a table to take them."""
        self._is_transcript = False
        """A pipe whose lines name themselves, as `colours gpbro` does, is asked nothing more."""
        self._early_colours: str | None = None

    def players(self, deck: Deck, rules: Rules) -> Game:
        self.dialogue.screen.say(
            tr("Enter skips any question but your colours, and `undo` goes back.")
        )
        self.dialogue.screen.say(
            tr("Type `entries light` to enter no turns, or `level hints` to do your own deducing."),
            "dim",
        )
        return self._new_game(deck, rules)

    def complete(self, session: Session, *, is_new: bool) -> None:
        game = session.game
        if colour_order(game, game.player()) is None:
            self._colours(session, is_new)
            session.table.forget_history()
        self._make_choices(session)
        if is_new and not self._is_transcript:
            self._the_rest(session)
            if verdict := crosses_check(session.view):
                self.dialogue.screen.say(verdict, "bold")

    def _ask(self, question: str, understand: Callable[[str], Reply]) -> Reply:
        def or_choice(reply: str) -> list[Reply]:
            first, _, rest = reply.partition(" ")
            if spelt_out_verb(reply) == "undo":
                raise _GoBack
            if reply.startswith("#"):
                return []
            if rest and (verb := spelt_out_verb(first)) in ("level", "entries"):
                self._choices += filter(None, [live_command(verb, rest)])
                return []
            return [understand(reply)]

        while not (understood := self.dialogue.ask(question, or_choice)):
            pass
        return understood[0]

    def _without(self, verb: str, reply: str) -> str:
        """The reply without its verb: `colours gpbro` is taken for `gpbro`."""
        first, _, rest = reply.partition(" ")
        if not rest or spelt_out_verb(first) != verb:
            return reply
        self._is_transcript = not self.dialogue.keyboard.interactive
        return rest.strip()

    def _new_game(self, deck: Deck, rules: Rules) -> Game:
        def understand(reply: str) -> Game:
            if self._without("colours", reply) != reply:
                self._early_colours, reply = reply, ""
            reply = self._without("players", reply)
            if reply.isdigit():
                raise InvalidInput(tr("give their names, such as `Ana Ben`"))
            names = names_in(reply) or [self.dialogue.screen.words(tr("You"))]
            rules.check(deck, len(names))
            return edits.new_game(deck, names, names[0], rules)

        while True:
            with suppress(_GoBack):
                return self._ask(tr("Players in turn order, you first:"), understand)

    def _colours(self, session: Session, is_new: bool) -> None:
        def understand(reply: str) -> None:
            game = session.game
            colours = self.dialogue.notation(game).colour_order(self._without("colours", reply))
            consistent_view(edits.with_colours(replace(game, events=()), game.me, colours))
            session.perform(SetColours(game.me, colours), quietly=True)

        early, self._early_colours = self._early_colours, None
        try:
            if early:
                return understand(early)
        except GotFiveError as error:
            self.dialogue.refuse(error)
        while True:
            try:
                return self._ask(tr("Your colours from the - end (like gpbro):"), understand)
            except _GoBack:
                if is_new:
                    game = self._new_game(session.game.deck, session.game.rules)
                    session.table = Table(game, session.table.store)

    def _the_rest(self, session: Session) -> None:
        changed_it: list[bool] = []
        while len(changed_it) < len(steps := _steps(session)):
            step, before = steps[len(changed_it)], session.game
            try:
                if self._ask(step.question, partial(_answer, session, step)):
                    changed_it.append(session.game != before)
            except _GoBack:
                if not changed_it:
                    self._colours(session, is_new=True)
                    session.table.forget_history()
                elif changed_it.pop():
                    session.perform(Undo(), quietly=True)
            self._make_choices(session)

    def _make_choices(self, session: Session) -> None:
        while self._choices:
            session.perform(self._choices.pop(0), quietly=True)


def _answer(session: Session, step: _Step, reply: str) -> bool:
    return not reply or session.perform(step.command(reply), quietly=True)


def _steps(session: Session) -> list[_Step]:
    game = session.game

    def rack(name: str) -> _Step:
        question = tr("{name}'s tiles, in any order:", name=name)
        return _Step(question, lambda reply: SetRack(name, numbers_in(reply)))

    steps = [rack(name) for name in game.names if name != game.me]
    if game.rules.centre_colours(game.deck):
        question = tr("The tiles in the centre:")
        steps.append(_Step(question, lambda reply: SetCentre(numbers_in(reply))))
    if len(game.players) > 1 and not session.table.are_entries_light:
        question = tr("Who starts? (Enter for {name})", name=game.names[0])
        steps.append(_Step(question, lambda reply: SetFirst(player_named(game, reply))))
    return steps
