"""A sitting at the table: each line read, done, saved and shown."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from gotfive_solver._analysis.diagnosis import Contradiction, repair_of
from gotfive_solver._cli.play import report, setup
from gotfive_solver._cli.play.dialogue import Dialogue
from gotfive_solver._cli.play.saving import SavedTable
from gotfive_solver._cli.show_reasons import show_contradiction, show_explanation, show_walkthrough
from gotfive_solver._cli.show_sheet import show_possibilities
from gotfive_solver._disk.file_store import FileStore
from gotfive_solver._errors import GotFiveError, InvalidInput
from gotfive_solver._file.line_words import (
    names_in,
    player_named,
    spellings,
    split_player,
    split_verb,
)
from gotfive_solver._present.explanations import walkthrough, why
from gotfive_solver._present.possibilities import possible
from gotfive_solver._record import edits
from gotfive_solver._record.changes import changed
from gotfive_solver._record.colours import colour_name
from gotfive_solver._record.entries import event_keys
from gotfive_solver._record.game import Game
from gotfive_solver._record.physical_checks import Untrue
from gotfive_solver._record.record import Draw, colour_order
from gotfive_solver._record.turns import Standing
from gotfive_solver._record.view import View, redacted
from gotfive_solver._table.echo import crosses_check
from gotfive_solver._text.message import quoted, tr
from gotfive_solver._text.words import number_in, numbers_in

_TAKE_NOTHING = ("undo", "redo", "log", "show", "advise", "review", "new", "quit")


class Session:
    def __init__(self, dialogue: Dialogue, game: Game, store: FileStore) -> None:
        self.dialogue, self.screen = dialogue, dialogue.screen
        self.saved = SavedTable(dialogue, game, store)
        self.table = self.saved.table
        self.drawer: str | None = None
        """Who draws next, if `turn` has said so. It lasts until the game next changes."""

    @property
    def game(self) -> Game:
        return self.table.game

    @property
    def view(self) -> View:
        return redacted(self.game)

    def open(self, *, is_new: bool) -> None:
        if colour_order(self.game, self.game.player()) is None:
            self._apply(setup.ask_colours(self.dialogue, self.game), show_state=False)
            self.table.forget_history()
        if is_new:
            setup.ask_the_rest(
                self.dialogue, lambda: self.game, lambda game: self._apply(game, show_state=False)
            )
        self._show_state(None)
        if is_new and (verdict := crosses_check(self.view)):
            self.screen.say(verdict, "bold")
        if Standing.after(self.game).winner is None:
            self.screen.say(tr("Type a turn, such as `30 i 30 2`, or `help`."), "dim")

    def run(self) -> bool:
        """Reads lines to the end. Returns whether a rematch is wanted."""
        while True:
            line = self.dialogue.read(self._prompt(), self._completions())
            try:
                if line and not line.startswith("#") and (verb := self.do(line)) in ("new", "quit"):
                    return verb == "new"
            except GotFiveError as error:
                self.dialogue.refuse(error)

    def do(self, line: str) -> str:
        name, line = split_player(self.game, line)
        verb, rest = split_verb(line)
        if rest and verb in _TAKE_NOTHING:
            raise InvalidInput(tr("{words} is one argument too many", words=quoted(rest)))
        if verb in event_keys():
            self._add_events(name, line)
        elif verb in ("undo", "redo"):
            self._step(self.table.undo if verb == "undo" else self.table.redo)
        elif verb == "turn":
            self._set_turn(player_named(self.game, rest))
        elif verb == "save":
            self.saved.save_as(rest)
        elif game := self._edited(verb, name, rest):
            self._apply(game)
        else:
            with self._analysis():
                self._look(verb, rest)
        return verb

    def _prompt(self) -> str:
        standing = Standing.after(self.game)
        if standing.winner is not None:
            return tr("Game over (review, new, quit)>")
        if standing.has_drawn and standing.turn == self.game.me and not self.drawer:
            return tr("{name} to ask>", name=standing.turn)
        return tr("{name} to draw>", name=self.drawer or standing.next_to_draw)

    def _completions(self) -> list[str]:
        french = self.screen.language.code == "fr"
        names = [name + colon for name in self.game.names for colon in (":", "")]
        verbs = [words[french] for words in spellings().values()]
        return [*verbs, *names, *map(colour_name, self.game.deck.colours)]

    def _add_events(self, name: str | None, line: str) -> None:
        game, before = self.game, self.view
        drawer = name or self.drawer or Standing.after(game).next_to_draw
        events = self.dialogue.notation(game).events(line, drawer, name or game.me)
        if self._apply(edits.appended(game, events), show_state=False):
            report.show_new_clue(self.screen, self.view)
            self._show_state(before)

    def _set_turn(self, name: str) -> None:
        if not any(isinstance(event, Draw) for event in self.game.events):
            self._apply(edits.started_by(self.game, name), show_state=False)
        self.drawer = name
        self.screen.say(tr("{name} draws next.", name=name))

    def _edited(self, verb: str, name: str | None, rest: str) -> Game | None:
        """The game after a line that changes an earlier entry, if this is such a line."""
        game, notation = self.game, self.dialogue.notation(self.game)
        match verb:
            case "edit":
                typed, _, line = rest.partition(" ")
                if not line:
                    raise InvalidInput(
                        tr("give the event and its new line, such as `edit 4 i 30 3`")
                    )
                number, (named, line) = number_in(typed), split_player(game, line)
                owner = named or name or edits.event_at(game, number).player
                return edits.replaced(game, number, notation.events(line, owner, owner))
            case "delete":
                return edits.replaced(game, number_in(rest), [])
            case "repair":
                return changed(game, repair_of(game, number_in(rest)).changes)
            case "colours":
                return edits.with_colours(game, name or game.me, notation.colour_order(rest))
            case "tiles":
                return self._with_rack(name, rest)
            case "centre":
                return edits.with_centre(game, numbers_in(rest))
            case "players" if names := names_in(rest):
                return edits.with_players(game, names)
            case "rename" if len(names := names_in(rest)) == 2:
                return edits.renamed(game, player_named(game, names[0]), names[1])
            case "players" | "rename":
                raise InvalidInput(tr("give names, such as `players Ana Ben` or `rename Ben Bo`"))
        return None

    def _with_rack(self, name: str | None, rest: str) -> Game:
        if name is None:
            words = re.split(r"[\s,]+", rest)
            count = sum(1 for word in words[1:] if re.fullmatch(r"-?\d+", word))
            split = len(words) - min(count, self.game.deck.rack_size)
            name, rest = player_named(self.game, " ".join(words[:split])), " ".join(words[split:])
        if name == self.game.me:
            raise InvalidInput(tr("you can't see your own tiles; `colours` sets your colours"))
        return edits.with_tiles(self.game, name, numbers_in(rest))

    def _look(self, verb: str, rest: str) -> None:
        view, screen = self.view, self.screen
        match verb:
            case "help":
                report.show_help(screen)
            case "log":
                report.show_log(screen, view)
            case "show":
                show_possibilities(screen, possible(view, engine="count"))
            case "why" if rest:
                show_explanation(screen, why(view, number_in(rest)))
            case "why":
                show_walkthrough(screen, walkthrough(view))
            case "advise" | "review":
                # numpy is loaded only for those who want advice.
                from gotfive_solver._cli.show_strategy import show_advice, show_review
                from gotfive_solver._strategy.advice import advise
                from gotfive_solver._strategy.review import review

                if verb == "advise":
                    show_advice(screen, advise(view), view.rack.colours)
                else:
                    show_review(screen, review(view))

    def _apply(self, game: Game, *, show_state: bool = True) -> bool:
        """Returns whether the line was kept."""
        try:
            self._step(lambda: self.table.apply(game), show_state=show_state)
        except Untrue as error:
            raise edits.refusal_of(error, self.game, game) from None
        except Contradiction as contradiction:
            if not self.dialogue.keyboard.interactive:
                raise
            if repair := self.dialogue.choose_repair(contradiction):
                return self._apply(changed(game, repair.changes), show_state=show_state)
            self.screen.say(tr("The line is dropped."))
            return False
        return True

    def _step(self, change: Callable[[], None], *, show_state: bool = True) -> None:
        """The table saves before it returns, so nothing is acknowledged that isn't on disk."""
        before = self.view
        change()
        self.drawer = None
        self.saved.report()
        report.show_echo(self.screen, before, self.view)
        if show_state:
            self._show_state(before)

    def _show_state(self, before: View | None) -> None:
        with self._analysis(), self.screen.console:
            report.show_state(self.screen, self.view, before)

    @contextmanager
    def _analysis(self) -> Iterator[None]:
        try:
            yield
        except Contradiction as contradiction:
            show_contradiction(self.screen, contradiction)
            self.screen.say(tr("`repair 1` makes the first repair; `edit` and `undo` work too."))
        except GotFiveError:
            raise
        except Exception as error:  # A fault in an analysis must not end the game.
            failure = tr("That analysis failed ({error}). The game goes on.", error=repr(error))
            self.dialogue.messages.say(failure, "red")
