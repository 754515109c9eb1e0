"""The main loop of `play`: each line is read, carried out, saved and shown."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from gotfive_solver._analysis.diagnosis import Contradiction
from gotfive_solver._cli.play import report
from gotfive_solver._cli.play.dialogue import Dialogue
from gotfive_solver._cli.play.help_pages import MORE_HELP, HelpPage, play_help
from gotfive_solver._cli.play.queries import Queries
from gotfive_solver._cli.play.setup import SetUp, SetUpQuestion, line_or_reply
from gotfive_solver._cli.play.teaching import TOPICS, show_lesson, teach_once
from gotfive_solver._cli.show_reasons import show_contradiction
from gotfive_solver._design.difficulty import Difficulty
from gotfive_solver._editing.commands import Command, Save
from gotfive_solver._editing.prompts import MustAsk, Prompt, Replies
from gotfive_solver._errors import GotFiveError, InvalidInput
from gotfive_solver._formats.line_reader import LineReader, is_look, refuse_argument
from gotfive_solver._formats.line_words import (
    Line,
    spellings,
    spelt_out_verb,
    split_line,
)
from gotfive_solver._formats.notation import Unfinished
from gotfive_solver._game.game import Game
from gotfive_solver._game.view import View
from gotfive_solver._present.technique_lessons import TechniqueName, techniques_for
from gotfive_solver._rules.clue_words import words_of
from gotfive_solver._rules.colour_names import AmbiguousColour, colour_name
from gotfive_solver._rules.questions import KINDS
from gotfive_solver._rules.rule_words import describe_rules
from gotfive_solver._table.doubts import standing_doubts
from gotfive_solver._table.echo import crosses_check
from gotfive_solver._table.table import KEEP, NO_CHANGE, ClashPrompt, Outcome, Table
from gotfive_solver._text.message import listed, tr
from gotfive_solver._text.words import bare, whole_number

_SUPPOSE_WORDS = {"suppose", "supposer", "supposons"}
_TAKE_NOTHING = ("log", "show", "advise", "checklist", "keep", "new", "quit")


class Session:
    """One game in a terminal. `run` reads lines, and gives them to the `Table` as commands.

    This class records a real game. `practice.py` has subclasses for bots and for puzzles.
    """

    def __init__(self, dialogue: Dialogue, table: Table, *, is_new: bool = False) -> None:
        self.dialogue, self.screen, self.table = dialogue, dialogue.screen, table
        table.undoes_idle_commands = True
        self.queries = Queries(self.screen)
        self.reader = LineReader(table, self.screen.language)
        self._set_up = SetUp(table, is_new=is_new)
        self._refused: tuple[Line, Contradiction] | None = None
        """The last line of a pipe, if it clashed: `keep` or `repair 1` may follow."""
        self._taught: set[TechniqueName] = set()
        self._expects_reply = False
        """After a refusal or a list of repairs, a bare number may not be meant as a draw."""

    @property
    def game(self) -> Game:
        return self.table.game

    @property
    def view(self) -> View:
        return self.table.view()

    def greet(self) -> None:
        if not self.game.events and (verdict := crosses_check(self.view)):
            self.screen.say(verdict, "bold")
        self.show_state(None)
        for doubt in standing_doubts(self.view):
            self.screen.say(doubt, "yellow")
        self.show_house_rules()
        if self.table.state.is_over:
            return
        clue = words_of(self.game.rules.kinds_for(self.game.deck)[0]).example
        usage = tr("Type a turn, such as `30 {clue}`, or `help`.", clue=clue)
        if self.game.are_entries_light:
            usage = tr(
                "Type each tile, such as `30`, your clue, such as `{clue}`, or `help`.", clue=clue
            )
        self.screen.say(usage, "dim")

    @property
    def grade(self) -> Difficulty | None:
        return None

    def teach(self) -> None:
        """Shows each lesson that the clues call for, once, unless the lines are piped or pasted."""
        for name in techniques_for(self.view, self.grade) if self.dialogue.can_ask else ():
            if name not in self._taught:
                self._taught.add(name)
                teach_once(self.screen, name)

    def show_house_rules(self) -> None:
        for sentence in describe_rules(self.game.rules):
            self.screen.say(sentence, "bold")

    def help_page(self, topic: str) -> HelpPage:
        return MORE_HELP if topic else play_help(self.game)

    def run(self) -> bool:
        """Reads lines to the end. Returns whether a rematch is wanted."""
        has_greeted = False
        while True:
            if (question := self._set_up.due()) is None and not has_greeted:
                self.greet()
                has_greeted = True
            prompt = question.prompt if question else self.prompt()
            typed = self.dialogue.read(prompt, self._completions())
            expected_reply, self._expects_reply = self._expects_reply, False
            is_number = whole_number(typed) is not None
            try:
                if is_number and expected_reply and not question and not self._is_a_draw(typed):
                    self.screen.say(tr("Nothing is recorded. Type the whole line, or `help`."))
                    continue
                verb = self._take_reply(question, typed) if question else self.take(typed)
                if verb in ("new", "quit"):
                    return verb == "new"
            except GotFiveError as error:
                self.dialogue.refuse(error)
                self._expects_reply = not is_number

    def _is_a_draw(self, number: str) -> bool:
        question = tr("Has {tile} just been turned up? (y/n)", tile=number)
        return not self.dialogue.can_ask or self.dialogue.confirm(question)

    def take(self, typed: str) -> str | None:
        """Returns the line's verb."""
        first, _, rest = typed.partition(" ")
        if bare(first) in _SUPPOSE_WORDS - {*map(bare, self.game.names)}:
            self.suppose(rest.strip())
            return None
        line = split_line(self.game, typed)
        return self._do(line) if line else None

    def suppose(self, typed: str) -> None:
        raise InvalidInput(tr("a number can be supposed only in a puzzle; `hint` works here"))

    def _take_reply(self, question: SetUpQuestion, typed: str) -> str | None:
        can_ask, steps_done = self.dialogue.can_ask, self.table.steps_done
        if not typed and can_ask and question.verb == "players":
            typed = self.screen.words(tr("You"))
        if not typed:
            self._set_up.note_passed(question, is_skipped=True)
            return None
        line, is_reply = line_or_reply(self.game, question, typed, self._reads)
        if line is None or (line.verb == "undo" and self._set_up.unskip()):
            return None
        self._do(line, quietly=True)
        if self.table.steps_done > steps_done and is_reply:
            self._set_up.note_passed(question, is_skipped=False)
        elif self.table.steps_done > steps_done and not can_ask:
            self._set_up.asks_for_all = False  # It is a transcript, which says all that it has.
        return line.verb

    def _reads(self, line: Line) -> bool:
        if is_look(line):
            return not (line.rest and line.verb in _TAKE_NOTHING)
        if self.dialogue.can_ask and line.word.isdigit() and line.rest == line.word:
            return False  # Typed in reply to a question, a lone number is no draw.
        return bool(self.command(line, Replies(can_ask=False)))

    def _do(self, line: Line, *, quietly: bool = False) -> str:
        refused, self._refused = self._refused, None
        if line.verb in _TAKE_NOTHING:
            refuse_argument(line)
        if refused and _settles(line, refused[1]):
            self.dialogue.refusals -= self.perform(refused[0], KEEP, quietly=line.verb != "keep")
        elif line.verb == "keep":
            raise InvalidInput(tr("no line has just been refused"))
        if not is_look(line):
            self.perform(line, quietly=quietly or line.verb == "turn")
        elif line.verb == "help" and (topic := TOPICS.get(bare(line.rest))):
            show_lesson(self.screen, topic)
        elif line.verb == "help":
            self.screen.definitions(self.help_page(line.rest))
        elif line.verb == "save":
            self.save_as(line.rest)
        elif line.verb not in ("keep", "new", "quit"):
            self.look(line)
        return line.verb

    def look(self, line: Line) -> None:
        with self._analysis():
            self.queries.answer(self.view, line.verb, line.rest)
        self._expects_reply |= line.verb == "repair"

    def prompt(self) -> str:
        state, drawer = self.table.state, self.reader.drawer
        if state.last_guessers:
            return tr("A last guess from {names}, or `pass`>", names=listed(state.last_guessers))
        if state.is_over:
            return tr("Game over (review, new, quit)>")
        if self.game.are_entries_light:
            return tr("A tile, or your clue>")
        if state.phase == "guess":
            return tr("Your guess>")
        # An opponent's clue need not be entered, so after their draw the next draw is due.
        is_optional = state.has_drawn and state.turn != self.game.me
        if state.phase == "ask" and not is_optional and not drawer:
            return tr("{name} to ask>", name=state.turn)
        return tr("{name} to draw>", name=drawer or state.next_to_draw)

    def command(self, line: Line, replies: Replies) -> Command:
        return self.reader.command(line, replies)

    def perform(self, given: Line | Command, *keys: str, quietly: bool = False) -> bool:
        """Returns whether it was done. The table saves first, so all that is shown is on disk."""
        before = self.view
        if (outcome := self._outcome(given, list(keys))) is None:
            self.screen.say(tr("The line is dropped."))
            self._expects_reply = True
            return False
        self._report_saving()
        echo = list(outcome.echo)
        if isinstance(given, Line):
            self.reader.note_done(given)
            if given.verb == "turn":
                drawer = tr("{name} draws next.", name=self.reader.drawer)
                echo = [*(line for line in echo if line != NO_CHANGE), drawer]
        for line in echo:
            self.screen.say(self.screen.with_paint(self.game.deck, line))
        if not quietly and self.view.player().colours:
            self.teach()
            self.show_step(before)
        # What needs acting on comes last, where a small terminal still shows it.
        for doubt in outcome.doubts:
            self.screen.say(doubt, "yellow")
        if _has_new_event(before, self.view):
            report.show_what_to_answer(self.screen, self.view)
        return True

    def _report_saving(self) -> None:
        while notice := self.table.store.take_notice():
            self.dialogue.messages.line(notice)
        if failure := self.table.unsaved:
            warning = tr(
                "NOT SAVED: {cause}. The game goes on in memory; `save FILE` moves it elsewhere.",
                cause=failure.message,
            )
            self.dialogue.messages.say(warning, "bold red")

    def save_as(self, typed: str) -> None:
        """With no path: the same file again, or else the first folder that takes the game."""
        for line in self.table.do(Save(typed.strip("\"'") or None)).echo:
            self.screen.line(line)

    def _outcome(self, given: Line | Command | None, keys: list[str]) -> Outcome | None:
        """None if the player drops the line."""
        while given:
            replies = Replies(keys, can_ask=self.dialogue.can_ask)
            try:
                command = self.command(given, replies) if isinstance(given, Line) else given
                return self.table.do(command, replies=replies)
            except Unfinished as unfinished:
                assert isinstance(given, Line)
                given = self._finished(given, unfinished)
            except MustAsk as question:
                if not replies.can_ask:
                    raise self._refusal(given, question.prompt) from None
                if (key := self.dialogue.choose(question.prompt)) is None:
                    break
                keys.append(key)
        return None

    def _refusal(self, given: Line | Command, prompt: Prompt) -> GotFiveError:
        if isinstance(prompt, ClashPrompt) and isinstance(given, Line):
            self._refused = given, prompt.clash
            return prompt.clash
        return InvalidInput(prompt.title)

    def _finished(self, line: Line, unfinished: Unfinished) -> Line | None:
        """Asks for the missing end of a line, such as the answer to `17 i 17`, and adds it."""

        def with_end(end: str) -> Line:
            whole = line._replace(rest=f"{line.rest} {end}")
            self.command(whole, Replies(can_ask=False))
            return whole

        def understand(reply: str) -> Line | None:
            if not reply or spelt_out_verb(reply) == "undo":
                return None
            with suppress(Unfinished, AmbiguousColour):
                with_end(reply)
            return line._replace(rest=f"{line.rest} {reply}")

        if self.dialogue.can_ask:
            return self.dialogue.ask(unfinished.question, understand)
        self.screen.say(unfinished.question)
        try:  # The next line is the answer only if it can be.
            whole = with_end(self.dialogue.peek())
        except InvalidInput:
            raise unfinished from None
        self.dialogue.read(unfinished.question)
        return whole

    def show_step(self, before: View) -> None:
        view = self.view
        is_new = _has_new_event(before, view)
        self.show_state(before)
        if is_new and view.events[-1].player == view.me and view.me in self.table.state.out:
            self.screen.say(
                tr("To learn which entry was wrong, give your real tiles: `review 1 7 33 44 55`.")
            )

    def show_state(self, before: View | None) -> None:
        with self._analysis(), self.screen.console:
            report.show_state(self.screen, self.view, before)

    def _completions(self) -> list[str]:
        french = self.screen.language.code == "fr"
        names = [name + colon for name in self.game.names for colon in (":", "")]
        unused = KINDS.keys() - {kind.kind for kind in self.game.rules.kinds_for(self.game.deck)}
        verbs = [w[french] for verb, w in spellings().items() if verb not in unused]
        verbs += (kind.kind for kind in self.game.rules.clues if kind.kind not in KINDS)
        return [*verbs, *names, *map(colour_name, self.game.deck.colours)]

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


def _settles(line: Line, clash: Contradiction) -> bool:
    """Whether a line is `keep` or `repair N`, either of which accepts the line just refused."""
    is_a_repair = line.verb == "repair" and 0 < (whole_number(line.rest) or 0) <= len(clash.repairs)
    return is_a_repair or line.verb == "keep"


def _has_new_event(before: View, after: View) -> bool:
    return len(after.events) > len(before.events) and after.events[-1:] != before.events[-1:]
