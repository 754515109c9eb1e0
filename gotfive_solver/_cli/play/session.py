"""The main loop of `play`: each line is read, carried out, saved and shown."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from gotfive_solver._analysis.diagnosis import Contradiction
from gotfive_solver._cli.play import report
from gotfive_solver._cli.play.dialogue import Dialogue
from gotfive_solver._cli.play.help_pages import MORE_HELP, Page, clue_help, play_help
from gotfive_solver._cli.play.live_commands import last_hand, live_command
from gotfive_solver._cli.play.queries import Queries
from gotfive_solver._cli.play.saving import report_saving, save_as
from gotfive_solver._cli.play.unfinished import finished
from gotfive_solver._cli.show_reasons import show_contradiction
from gotfive_solver._editing.commands import Command, Enter, SetFirst, Waive
from gotfive_solver._editing.prompts import MustAsk, Replies
from gotfive_solver._errors import GotFiveError, InvalidInput
from gotfive_solver._formats.command_lines import CommandLines, changes_the_record
from gotfive_solver._formats.line_words import player_named, spellings, split_player, split_verb
from gotfive_solver._game.game import Game
from gotfive_solver._game.record import Draw, Guess
from gotfive_solver._game.state import GameState
from gotfive_solver._game.view import View
from gotfive_solver._rules.colour_names import colour_name
from gotfive_solver._rules.questions import KINDS
from gotfive_solver._rules.rule_words import describe_rules
from gotfive_solver._table.outcome import Outcome
from gotfive_solver._table.table import Table
from gotfive_solver._text.message import listed, quoted, tr
from gotfive_solver._text.words import YES_OR_NO, bare, folded, number_in, whole_number

_TAKE_NOTHING = ("undo", "redo", "log", "show", "advise", "checklist", "keep", "new", "quit")
_PASS_WORDS = ("pass", "passe", "passer")

CommandMaker = Callable[[Replies], Command]
"""Makes a line's command, given the replies to any questions that reading it raises."""


class Session:
    knows_answers = False

    def __init__(self, dialogue: Dialogue, table: Table) -> None:
        self.dialogue, self.screen, self.table = dialogue, dialogue.screen, table
        self.queries = Queries(self.screen)
        self._drawer: str | None = None
        """Who draws next, if `turn` has said so. It lasts until the game next changes."""
        self._refused: CommandMaker | None = None
        """The last line of a pipe, if it clashed: `keep` or `repair 1` may follow."""
        self._expects_reply = False
        """After a refusal or a list of repairs, a bare number may not be meant as a draw."""

    @property
    def game(self) -> Game:
        return self.table.game

    @property
    def view(self) -> View:
        return self.table.view()

    def greet(self) -> None:
        self.show_state(None)
        for doubt in self.table.doubts():
            self.screen.say(doubt, "yellow")
        self.show_house_rules()
        if GameState.after(self.game).is_over:
            return
        clue = clue_help(self.game.rules.kinds_for(self.game.deck))[0].example
        usage = tr("Type a turn, such as `30 {clue}`, or `help`.", clue=clue)
        if self.table.are_entries_light:
            usage = tr(
                "Type each tile, such as `30`, your clue, such as `{clue}`, or `help`.", clue=clue
            )
        self.screen.say(usage, "dim")

    def show_house_rules(self) -> None:
        for sentence in describe_rules(self.game.rules):
            self.screen.say(sentence, "bold")

    def help_page(self, topic: str) -> Page:
        return MORE_HELP if topic else play_help(self.game)

    def run(self) -> bool:
        """Reads lines to the end. Returns whether a rematch is wanted."""
        while True:
            line = self.dialogue.read(self.prompt(), self._completions())
            expected_reply, self._expects_reply = self._expects_reply, False
            is_number = whole_number(line) is not None
            try:
                if not line:
                    self.on_blank_line()
                elif is_number and expected_reply and not self._is_a_draw(line):
                    self.screen.say(tr("Nothing is recorded. Type the whole line, or `help`."))
                elif not line.startswith("#") and (verb := self.do(line)) in ("new", "quit"):
                    return verb == "new"
            except GotFiveError as error:
                self.dialogue.refuse(error)
                self._expects_reply = not is_number

    def _drop(self) -> None:
        self.screen.say(tr("The line is dropped."))
        self._expects_reply = True

    def _is_a_draw(self, number: str) -> bool:
        return not self.dialogue.keyboard.interactive or self.dialogue.confirm(
            tr("Has {tile} just been turned up? (y/n)", tile=number)
        )

    def on_blank_line(self) -> None:
        pass

    def do(self, line: str) -> str:
        refused, self._refused = self._refused, None
        name, line = split_player(self.game, line)
        if bare(line) in _PASS_WORDS:
            self.perform(Waive((name,) if name else tuple(self.table.last_guessers)))
            return "pass"
        verb, rest = split_verb(line)
        if rest and verb in _TAKE_NOTHING:
            raise InvalidInput(tr("{words} is one argument too many", words=quoted(rest)))
        if refused and (verb == "keep" or (verb == "repair" and rest)):
            self.perform(refused, replies=[str(number_in(rest)) if rest else verb])
        elif verb == "keep":
            raise InvalidInput(tr("no line has just been refused"))
        elif verb == "help":
            report.show_help(self.screen, self.help_page(rest))
        elif verb == "turn":
            self._set_turn(player_named(self.game, rest))
        elif verb == "save":
            save_as(self.dialogue, self.table, rest)
        elif command := live_command(verb, rest):
            self.perform(command)
        elif changes_the_record(verb) and (rest or verb != "pool"):
            if change := self.read_change(name, verb, rest, line):
                self.perform(change)
            else:
                self._drop()
        elif verb not in ("new", "quit"):
            with self._analysis():
                self.queries.answer(self.view, verb, rest)
            self._expects_reply |= verb == "repair"
        return verb

    def prompt(self) -> str:
        state = GameState.after(self.game)
        if waiting := self.table.last_guessers:
            return tr("A last guess from {names}, or `pass`>", names=listed(waiting))
        if self.table.is_over:
            return tr("Game over (review, new, quit)>")
        if self.table.are_entries_light:
            return tr("A tile, or your clue>")
        if state.due == "guess":
            return tr("Your guess>")
        # An opponent's clue need not be entered, so after their draw the next draw is due.
        is_optional = state.has_drawn and state.turn != self.game.me
        if state.due == "ask" and not is_optional and not self._drawer:
            return tr("{name} to ask>", name=state.turn)
        return tr("{name} to draw>", name=self._drawer or state.next_to_draw)

    def read_change(
        self, name: str | None, verb: str, rest: str, line: str
    ) -> Command | CommandMaker | None:
        """None if the player drops the line."""
        me = self.game.me
        if verb == "guess" and name in (None, me) and folded(rest) in YES_OR_NO:
            return Enter((Guess(me, last_hand(self.view), YES_OR_NO[folded(rest)]),))
        notation, has_turns = self.dialogue.notation(self.game), not self.table.are_entries_light
        lines = CommandLines(notation, Replies(), self._drawer, has_turns)
        whole = line if self.knows_answers else finished(self.dialogue, lines, name, line)
        if whole is None:
            return None
        return lambda replies: replace(lines, replies=replies).change(name, whole)

    def perform(
        self, command: Command | CommandMaker, *, replies: Sequence[str] = (), quietly: bool = False
    ) -> bool:
        """Returns whether it was done. The table saves first, so all that is shown is on disk."""
        before, make = self.view, command if callable(command) else lambda _: command
        if (outcome := self._outcome(make, list(replies))) is None:
            self._drop()
            return False
        self._drawer = None
        report_saving(self.dialogue, self.table)
        for line in outcome.echo:
            self.screen.say(self.screen.with_paint(self.game.deck, line))
        if not quietly:
            self.show_step(before)
        # What needs acting on comes last, where a small terminal still shows it.
        for doubt in outcome.doubts:
            self.screen.say(doubt, "yellow")
        if not self.knows_answers and _has_new_event(before, self.view):
            report.show_what_to_answer(self.screen, self.view)
        return True

    def show_step(self, before: View) -> None:
        view = self.view
        is_new = _has_new_event(before, view)
        self.show_state(before)
        if is_new and view.events[-1].player == view.me and view.me in GameState.after(view).out:
            self.screen.say(
                tr("To learn which entry was wrong, give your real tiles: `review 1 7 33 44 55`.")
            )

    def show_state(self, before: View | None) -> None:
        with self._analysis(), self.screen.console:
            report.show_state(
                self.screen, self.view, before, with_pool=not self.table.are_entries_light
            )

    def _outcome(self, make: CommandMaker, keys: list[str]) -> Outcome | None:
        can_ask = self.dialogue.keyboard.interactive
        while True:
            replies = Replies(keys, can_ask=can_ask)
            try:
                outcome = self.table.do(make(replies), replies=replies)
            except MustAsk as question:
                outcome = Outcome(prompt=question.prompt)
            if outcome.prompt is None:
                return outcome
            if not can_ask:
                self._refused = make
                raise outcome.clash or InvalidInput(outcome.prompt.title)
            if (key := self.dialogue.choose(outcome.prompt, outcome.clash)) is None:
                return None
            keys.append(key)

    def _completions(self) -> list[str]:
        french = self.screen.language.code == "fr"
        names = [name + colon for name in self.game.names for colon in (":", "")]
        unused = KINDS.keys() - {kind.kind for kind in self.game.rules.kinds_for(self.game.deck)}
        verbs = [w[french] for verb, w in spellings().items() if verb not in unused]
        return [*verbs, *names, *map(colour_name, self.game.deck.colours)]

    def _set_turn(self, name: str) -> None:
        if name != self.game.names[0] and not any(isinstance(e, Draw) for e in self.game.events):
            self.perform(SetFirst(name), quietly=True)
        self._drawer = name
        self.screen.say(tr("{name} draws next.", name=name))

    @contextmanager
    def _analysis(self) -> Iterator[None]:
        try:
            yield
        except Contradiction as contradiction:
            show_contradiction(self.screen, contradiction)
            self._expects_reply = True
            self.screen.say(
                tr("`repair` lists them all, and `repair 1` makes one. `edit` works too.")
            )
        except (GotFiveError, OSError):
            raise
        except Exception as error:  # A fault in an analysis must not end the game.
            failure = tr("That analysis failed ({error}). The game goes on.", error=repr(error))
            self.dialogue.messages.say(failure, "red")


def _has_new_event(before: View, after: View) -> bool:
    return len(after.events) > len(before.events) and after.events[-1:] != before.events[-1:]
