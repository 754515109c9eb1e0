"""Practice games and puzzles, in a terminal."""

from __future__ import annotations

from gotfive_solver._analysis.possible import Deduction
from gotfive_solver._cli.play import report
from gotfive_solver._cli.play.live_commands import last_hand
from gotfive_solver._cli.play.session import CommandMaker, Session
from gotfive_solver._cli.show_sheet import painted_hand, show_rack
from gotfive_solver._editing import edits
from gotfive_solver._editing.commands import Command, DrawColour, Enter, PlayOn
from gotfive_solver._errors import InvalidInput
from gotfive_solver._formats.line_words import spellings, spelt_out_verb
from gotfive_solver._game.record import Clue, Draw, Guess
from gotfive_solver._game.view import View, first_events
from gotfive_solver._present.how_to_play import RULES
from gotfive_solver._rules.colour_names import AmbiguousColour, read_colour
from gotfive_solver._rules.questions import Question
from gotfive_solver._table.echo import describe_rack
from gotfive_solver._table.practice import PracticeTable
from gotfive_solver._table.puzzle import PuzzleTable
from gotfive_solver._text.message import joined, listed, tr
from gotfive_solver._text.words import YES_OR_NO, bare, number_in, whole_number, words_in

_OWN_SHEET_HELP = (
    (tr("cross 1 6 | uncross 6"), tr("your own marks")),
    (tr("hint | check"), tr("a nudge; check your sheet. Repeat it to hear more")),
    (tr("guess 1 7 33 44 55"), tr("your guess; without numbers, the one hand that is left")),
    (tr("level everything|hints|none"), tr("how much is shown unasked")),
    (tr("log | show"), tr("the events; the chance of each number")),
    (tr("why 31 | why"), tr("why 31 is out; how the solution follows")),
)


_RETRY_WORDS = ("retry", "rejouer")
_RETRY_USAGE = tr(
    "Try a move again, like `retry 1 blue` or `retry 2 i 30`; `review` names the best."
)


class _AnsweringSession(Session):
    """The table knows the answers, so none is typed."""

    knows_answers = True

    def read_change(
        self, name: str | None, verb: str, rest: str, line: str
    ) -> Command | CommandMaker | None:
        if verb != "guess":
            return super().read_change(name, verb, rest, line)
        words = [word for word in words_in(rest) if word not in YES_OR_NO]
        tiles = tuple(map(number_in, words)) or last_hand(self.view)
        return Enter((Guess(self.game.me, tiles),))


class PuzzleSession(_AnsweringSession):
    table: PuzzleTable
    help_pages = ((*_OWN_SHEET_HELP, (tr("new | quit"), tr("another one; leave"))),)

    def greet(self) -> None:
        report.show_own_clues(self.screen, self.view)
        self.show_state(None)
        self.screen.say(
            tr("Type `cross 1 6`, `hint`, `check`, `guess` and your numbers, or `help`."), "dim"
        )

    def prompt(self) -> str:
        return tr("Solved (why, new, quit)>") if self.table.is_solved else tr("Puzzle>")

    def show_step(self, before: View) -> None:
        if not self.table.is_solved and self.view != before:
            self.show_state(before)

    def show_state(self, before: View | None) -> None:
        report.show_state(self.screen, self.view, before, with_pool=False)


class PracticeSession(_AnsweringSession):
    table: PracticeTable
    help_pages = (
        (
            (tr("blue | draw blue"), tr("draw a tile of that colour")),
            (tr("i 30"), tr("ask where the pool's 30 stands among your tiles")),
            (tr("p 12 blue"), tr("ask whether your blue tile has as many points as 12")),
            (tr("Enter"), tr("the next bot plays")),
            *_OWN_SHEET_HELP,
            (tr("advise | review"), tr("what to do now; how you played")),
            (tr("retry 2 i 30"), tr("after the game, rate another move in event 2's place")),
            (tr("new | quit"), tr("another one; leave")),
        ),
    )

    def greet(self) -> None:
        if not self.game.events:
            self.screen.numbered(RULES)
            self.screen.line()
        for bot in self.view.opponents:
            rack = joined([describe_rack(self.view, bot), f"({bot.bot})"])
            self.screen.say(self.screen.with_paint(self.game.deck, rack))
        self.show_state(None)

    def prompt(self) -> str:
        return {
            "draw": tr("Draw which colour?>"),
            "ask": tr("Your clue (i TILE, or p TILE COLOUR)>"),
            "wait": tr("Enter for {name}'s turn>", name=self.table.turn),
            "guess": tr("Your guess>"),
            "over": tr("Game over (review, new, quit)>"),
        }[self.table.phase]

    def on_blank_line(self) -> None:
        if self.table.phase == "wait":
            self.perform(PlayOn())

    def do(self, line: str) -> str:
        first, _, rest = line.partition(" ")
        if bare(first) in _RETRY_WORDS:
            self._retry(*rest.strip().partition(" ")[::2])
            return "retry"
        if (colour := self._colour_to_draw(line)) is None:
            return super().do(line)
        while self.table.phase == "wait":
            self.perform(PlayOn(), quietly=True)
        self.perform(DrawColour(colour))
        return "draw"

    def read_change(
        self, name: str | None, verb: str, rest: str, line: str
    ) -> Command | CommandMaker | None:
        if verb == "draw":
            raise InvalidInput(tr("the table deals, so name a colour, such as `blue`"))
        return super().read_change(self.game.me, verb, rest, line)

    def show_step(self, before: View) -> None:
        self.show_state(before)
        if self.table.phase == "over" and self.view.events != before.events:
            tiles = painted_hand(self.screen, self.game.deck, self.game.player().hand or ())
            self.screen.line(tr("Your tiles were:"), " ", tiles)
            if self.queries.review(self.view, shows_best=False):
                self.screen.say(_RETRY_USAGE, "bold")

    def show_state(self, before: View | None) -> None:
        view = self.view
        if view.player().help == "everything" and Deduction.of(view).solution is None:
            show_rack(self.screen, view)
        super().show_state(before)

    def _retry(self, number: str, line: str) -> None:
        """Only at the end, since a rating is advice."""
        if self.table.phase != "over":
            raise InvalidInput(tr("a move can be tried again once the game is over"))
        me, index = self.game.me, number_in(number) - 1 if line else 0
        played, then = edits.event_at(self.game, index + 1), first_events(self.game, index)
        choice: str | Question | None = None
        if line and played.player == me and isinstance(played, Draw):
            choice = self._colour_to_draw(line)
        elif line and played.player == me and isinstance(played, Clue):
            clue = self.dialogue.notation(then).events(line, me, me)[0]
            if isinstance(clue, Clue) and clue.tile not in then.pool:
                raise InvalidInput(
                    tr("the pool then held {tiles}", tiles=listed(sorted(then.pool)))
                )
            choice = clue.question if isinstance(clue, Clue) else None
        if choice is None:
            raise InvalidInput(_RETRY_USAGE)
        self.queries.retry(self.view, index, choice)

    def _colour_to_draw(self, line: str) -> str | None:
        """A verb wins over a colour that it begins: `p 12 3` is a clue, and `p` alone is pink."""
        first, _, rest = line.partition(" ")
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
