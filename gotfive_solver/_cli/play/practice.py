"""Practice games and puzzles, in a terminal."""

from __future__ import annotations

from datetime import timedelta

from gotfive_solver._analysis.possible import Deduction, last_hand
from gotfive_solver._cli.play import report
from gotfive_solver._cli.play.dialogue import Dialogue
from gotfive_solver._cli.play.help_pages import PUZZLE_HELP, HelpPage, practice_help
from gotfive_solver._cli.play.queries import MORE_WORDS
from gotfive_solver._cli.play.session import Session
from gotfive_solver._cli.show_sheet import painted_hand, show_rack
from gotfive_solver._design.difficulty import Difficulty
from gotfive_solver._editing import edits
from gotfive_solver._editing.commands import Command, DrawColour, Enter, GiveAway, PlayOn, Suppose
from gotfive_solver._editing.prompts import Replies
from gotfive_solver._errors import InvalidInput
from gotfive_solver._formats.line_words import Line, spellings, spelt_out_verb, split_verb
from gotfive_solver._formats.notation import Notation
from gotfive_solver._formats.read_options import sound_rack
from gotfive_solver._game.record import Clue, Guess
from gotfive_solver._game.state import GameState, ending
from gotfive_solver._game.view import View, first_events
from gotfive_solver._present.puzzles import puzzle_title, result_lines, share_text
from gotfive_solver._rules.clue_words import words_of
from gotfive_solver._rules.colour_names import AmbiguousColour, read_colour
from gotfive_solver._rules.deck import Hand
from gotfive_solver._rules.questions import Question
from gotfive_solver._rules.rule_words import how_to_play
from gotfive_solver._rules.rules import ANY
from gotfive_solver._table.echo import describe_rack
from gotfive_solver._table.practice import STRENGTHS, PracticeTable
from gotfive_solver._table.puzzle import LONGEST_BREAK, PuzzleTable
from gotfive_solver._text.message import joined, listed, tr
from gotfive_solver._text.words import (
    YES_OR_NO,
    bare,
    number_in,
    numbers_in,
    whole_number,
    words_in,
)

_RETRY_WORDS = ("retry", "rejouer")
_RETRY_USAGE = tr(
    "Try a move again, like `retry 1 blue` or `retry 2 i 30`. `review` names the best moves."
)


class _AnsweringSession(Session):
    """A session in which the program knows the player's tiles, so no answer is typed."""

    def command(self, line: Line, replies: Replies) -> Command:
        if line.verb != "guess":
            return super().command(line._replace(name=self.game.me), replies)
        words = [word for word in words_in(line.rest) if word not in YES_OR_NO]
        if not (tiles := tuple(map(number_in, words)) or last_hand(self.view)):
            raise InvalidInput(tr("more than one hand is left, so give the numbers that you guess"))
        return Enter((Guess(self.game.me, tiles),))


class PuzzleSession(_AnsweringSession):
    """Solving a puzzle in a terminal. It also times the player, and counts their hints."""

    table: PuzzleTable

    def __init__(self, dialogue: Dialogue, table: PuzzleTable) -> None:
        super().__init__(dialogue, table)
        self._seconds, self._timed_to = float(table.progress.seconds), table.log.now()

    def run(self) -> bool:
        try:
            return super().run()
        finally:
            self._note_time()

    def _note_time(self) -> None:
        """Adds the time since the last line, unless that was long enough to count as a break."""
        now = self.table.log.now()
        if timedelta() < (wait := now - self._timed_to) <= LONGEST_BREAK:
            self._seconds += wait.total_seconds()
        self._timed_to = now
        self.table.note_time(int(self._seconds))

    def greet(self) -> None:
        self.teach()
        self.screen.say(puzzle_title(self.table.progress), "bold")
        report.show_own_clues(self.screen, self.view)
        self.show_state(None)
        if self.table.is_closed:
            self._show_result()
        else:
            self.screen.say(
                tr("Type `cross 1 6`, `hint`, `check`, `guess` and your numbers, or `help`."), "dim"
            )

    def help_page(self, topic: str) -> HelpPage:
        return PUZZLE_HELP

    @property
    def grade(self) -> Difficulty | None:
        return self.table.progress.grade

    def take(self, typed: str) -> str | None:
        was_solved = self.table.is_closed
        self._note_time()
        verb = super().take(typed)
        if self.table.is_closed and not was_solved:
            self._show_result()
        return verb

    def look(self, line: Line) -> None:
        if _gives_all_away(line) and not self.perform(GiveAway(), quietly=True):
            return
        super().look(line)
        if line.verb in ("hint", "check"):
            self.table.note_help()
        elif line.verb == "why":
            self.table.note_answers(len(words_in(line.rest)))

    def suppose(self, typed: str) -> None:
        """A colour may come before the number, as in `suppose blue 38`."""
        if typed or not self.game.player().supposing:
            if not (words := words_in(typed)) or sum(word.isdigit() for word in words) > 1:
                raise InvalidInput(tr("suppose one number, as in `suppose 38`"))
            self.perform(Suppose(number_in(words[-1])))
        else:
            self.perform(Suppose(None))

    def _show_result(self) -> None:
        progress, statistics = self.table.progress, self.table.log.statistics()
        for line in result_lines(progress, statistics):
            self.screen.say(line, "bold green")
        self.screen.heading(tr("To share, with no spoiler:"))
        for line in self.screen.language.say(share_text(progress, statistics)).splitlines():
            self.screen.line("  ", line)

    def prompt(self) -> str:
        if supposing := self.game.player().supposing:
            return tr(
                "Supposing {number} (`cross {number}` at a dead end, `suppose` to take it back)>",
                number=supposing.number,
            )
        return tr("Solved (why, new, quit)>") if self.table.is_closed else tr("Puzzle>")

    def show_step(self, before: View) -> None:
        if not self.table.is_closed and self.view != before:
            self.show_state(before)

    def show_state(self, before: View | None) -> None:
        report.show_state(self.screen, self.view, before, with_pool=False)


def _gives_all_away(line: Line) -> bool:
    if line.verb == "check":
        return bare(line.rest) in MORE_WORDS
    return line.verb in ("show", "checklist", "advise") or (line.verb == "why" and not line.rest)


class PracticeSession(_AnsweringSession):
    """Playing against bots in a terminal. After the game, `retry` rates other moves."""

    table: PracticeTable

    def greet(self) -> None:
        if not self.game.events:
            self.screen.numbered(how_to_play(self.game.rules, self.game.deck))
            self.screen.line()
        self.show_house_rules()
        for bot in self.view.opponents:
            strength = joined(["(", STRENGTHS.get(bot.bot or "", bot.bot), ")"], "")
            rack = joined([describe_rack(self.view, bot), strength])
            self.screen.say(self.screen.with_paint(self.game.deck, rack))
        self.show_state(None)

    def help_page(self, topic: str) -> HelpPage:
        return practice_help(self.game)

    @property
    def _is_blind(self) -> bool:
        return self.game.rules.draw == "blind"

    def prompt(self) -> str:
        forms = (words_of(kind).form for kind in self.table.state.kinds)
        return {
            "draw": tr("Enter to draw>") if self._is_blind else tr("Draw which colour?>"),
            "ask": tr("Your clue ({forms})>", forms=listed(forms, either=True)),
            "wait": tr("Enter for {name}'s turn>", name=self.table.state.turn),
            "guess": tr("Your guess>"),
            "last guesses": tr("Your last guess, or `pass`>"),
            "over": tr("Game over (review, new, quit)>"),
        }[self.table.phase]

    def take(self, typed: str) -> str | None:
        first, _, rest = typed.partition(" ")
        if bare(first) in _RETRY_WORDS:
            self._retry(*rest.strip().partition(" ")[::2])
        elif not typed and self.table.phase == "wait":
            self.perform(PlayOn())
        elif not typed and self.table.phase == "draw" and self._is_blind:
            self.perform(DrawColour(ANY))
        elif typed and (colour := self._colour_to_draw(typed)):
            while self.table.phase == "wait":
                self.perform(PlayOn(), quietly=True)
            self.perform(DrawColour(colour))
        else:
            return super().take(typed)
        return None

    def command(self, line: Line, replies: Replies) -> Command:
        if line.verb == "draw":
            raise InvalidInput(tr("the table deals, so name a colour, such as `blue`"))
        return super().command(line, replies)

    def show_step(self, before: View) -> None:
        if self.table.phase != "over" or self.view.events == before.events:
            self.show_state(before)
            return
        # The result comes after the review, which is long enough to scroll it away.
        can_retry = self.queries.review(self.view, shows_best=False)
        self.screen.heading(ending(self.table.state, self.game.me))
        tiles = painted_hand(self.screen, self.game.deck, self.game.player().hand or ())
        self.screen.line(tr("Your tiles were:"), " ", tiles)
        if can_retry:
            self.screen.say(_RETRY_USAGE)

    def show_state(self, before: View | None) -> None:
        view = self.view
        if view.player().help == "everything" and Deduction.of(view).solution is None:
            show_rack(self.screen, view)
        super().show_state(before)

    def _retry(self, number: str, line: str) -> None:
        """Rates another move in place of a played one. That is advice, so the game must be over."""
        if self.table.phase != "over":
            raise InvalidInput(tr("a move can be tried again once the game is over"))
        index = number_in(number) - 1 if line else 0
        played = edits.event_at(self.game, index + 1)
        if not line or played.player != self.game.me:
            raise InvalidInput(_RETRY_USAGE)
        self.queries.retry(self.view, index, self._in_place_of(index, line))

    def _in_place_of(self, index: int, line: str) -> str | Question | Hand:
        """The move that a line names: a guess, or the draw or the clue that was due then."""
        me, then = self.game.me, first_events(self.game, index)
        state = GameState.after(then)
        first, _, rest = line.partition(" ")
        if bare(first) in spellings()["guess"]:
            return tuple(sorted(sound_rack(numbers_in(rest), then.deck)))
        if state.turn != me:
            raise InvalidInput(tr("it was not your turn then, so only a guess can be tried"))
        colour = self._colour_to_draw(line)
        if colour and state.phase == "draw" and not self._is_blind:
            return colour
        if not colour and state.phase == "ask":
            notation = Notation(then, self.screen.language)
            clue = notation.events(*split_verb(line, then.rules), me, me)[0]
            if isinstance(clue, Clue) and clue.tile not in then.pool:
                raise InvalidInput(
                    tr("the pool then held {tiles}", tiles=listed(sorted(then.pool)))
                )
            if isinstance(clue, Clue):
                return clue.question
        raise InvalidInput(_RETRY_USAGE)

    def _colour_to_draw(self, line: str) -> str | None:
        """The colour that a line asks to draw, if any: `p` is pink, but `p 12 3` is a clue."""
        first, _, rest = line.partition(" ")
        if self._is_blind and bare(line) in spellings()["draw"]:
            return ANY
        is_draw = bool(rest) and bare(first) in spellings()["draw"]
        word = rest if is_draw else line
        if (not is_draw and (rest or spelt_out_verb(line))) or whole_number(word) is not None:
            return None
        try:
            return read_colour(self.game.deck, word, self.screen.language)
        except InvalidInput as error:
            if is_draw or isinstance(error, AmbiguousColour):
                raise
            return None
