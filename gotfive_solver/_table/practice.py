"""A practice game against bots, in which the program deals the tiles and answers the clues."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from random import Random, randrange
from typing import Literal, TypeAlias

from gotfive_solver._bots.dealer import Bot, Dealer
from gotfive_solver._editing.commands import (
    Command,
    DrawColour,
    Enter,
    GiveAway,
    Marking,
    PlayOn,
    Redo,
    Save,
    SetHelp,
    Undo,
)
from gotfive_solver._editing.prompts import Replies
from gotfive_solver._engines import counter
from gotfive_solver._engines.knowledge import knowledge_of
from gotfive_solver._errors import InvalidInput
from gotfive_solver._game.game import Game
from gotfive_solver._game.record import Clue, Guess, HelpLevel, Pass
from gotfive_solver._game.state import Phase, ending
from gotfive_solver._rules.deck import BOXED, Deck
from gotfive_solver._rules.rules import BOXED_RULES, Rules
from gotfive_solver._table.guesses import confirm_final_guess
from gotfive_solver._table.store import Store
from gotfive_solver._table.table import Outcome, Table
from gotfive_solver._text.json_node import clean_name
from gotfive_solver._text.message import ENGLISH, Language, tr
from gotfive_solver._text.words import folded

STRENGTHS = {
    "casual": tr("Casual"),
    "cautious": tr("Cautious"),
    "greedy": tr("Greedy"),
    "expert": tr("Expert"),
}
"""The bots' names for players, from the easiest to the hardest."""
OPPONENTS = tuple(STRENGTHS)
MOST_OPPONENTS = 3

PlayerPhase: TypeAlias = Phase | Literal["wait"]
"""The game's phase, or "wait" while it is a bot's move."""
_TOO_LATE = tr("A bot guessed first, so your clue was not answered.")
_NO_TAKING_BACK = tr("in practice the table deals and answers, and nothing can be taken back")


def practice_game(
    name: str,
    opponents: Sequence[str],
    seed: int,
    deck: Deck = BOXED,
    level: HelpLevel = "everything",
    rules: Rules = BOXED_RULES,
    language: Language = ENGLISH,
) -> Game:
    """The player starts. The seed alone fixes the deal and the order of every pile."""
    if not 1 <= len(opponents) <= MOST_OPPONENTS:
        raise InvalidInput(tr("practice is against 1 to 3 bots, not {n}", n=len(opponents)))
    numbered = (language.say(tr("Bot {n}", n=n)) for n in range(1, MOST_OPPONENTS + 2))
    bots = [bot for bot in numbered if folded(bot) != folded(name)][: len(opponents)]
    rules.check(deck, len(opponents) + 1)
    dealt = Dealer(deck, [clean_name(name), *bots], _deal(seed), rules).game
    me, *others = dealt.players
    seats = (replace(seat, bot=bot) for seat, bot in zip(others, opponents, strict=True))
    game = replace(dealt, players=(replace(me, help=level), *seats), seed=seed, entries="all")
    _check_bots(game)
    return game


def any_seed() -> int:
    return randrange(1_000_000)


def another_deal(game: Game, language: Language) -> Game:
    bots = [player.bot for player in game.players if player.bot]
    level = game.player().help
    return practice_game(game.me, bots, any_seed(), game.deck, level, game.rules, language)


def is_practice(game: Game) -> bool:
    return game.seed is not None


def _deal(seed: int) -> Random:
    return Random(f"practice {seed}")


def _bot(strategy: str, choices: Random) -> Bot:
    from gotfive_solver._bots.named import named_bot  # It needs numpy.

    return named_bot(strategy, choices)


def _check_bots(game: Game) -> None:
    for seat, player in enumerate(game.players):
        if player.name != game.me:
            try:
                _bot(player.bot or "", Random())
            except InvalidInput as error:
                raise InvalidInput(error.message, f"/players/{seat}/bot") from None


class PracticeTable(Table):
    """Runs a practice game: it deals, answers the player's clues and moves the bots.

    No move can be undone, since the player has already seen its tile or its answer.
    """

    def __init__(self, game: Game, store: Store) -> None:
        _check_bots(game)
        super().__init__(game, store)
        self._dealer = self._resumed()

    @property
    def phase(self) -> PlayerPhase:
        state = self._dealer.state
        is_due = state.is_over or self.game.me in (state.last_guessers or [state.turn])
        return state.phase if is_due else "wait"

    @property
    def what_is_due(self) -> str:
        if self.phase == "draw" and self.game.rules.draw == "blind":
            return tr("Your turn: draw a tile.")
        return {
            "draw": tr("Your turn: pick a colour to draw."),
            "ask": tr("Now spend a tile of the pool on a clue."),
            "wait": tr("It is {name}'s turn.", name=self._dealer.state.turn),
            "guess": tr("Nothing is left to draw or ask: make your guess."),
            "last guesses": tr("The round is complete. Make your last guess, or let it go."),
            "over": ending(self._dealer.state) or "",
        }[self.phase]

    def _check_retrace(self, target: Game, seat: str) -> None:
        raise InvalidInput(_NO_TAKING_BACK)

    def _do(self, command: Command, seat: str, replies: Replies) -> Outcome:
        if isinstance(command, Marking | SetHelp | GiveAway | Undo | Redo | Save):
            return super()._do(command, seat, replies)
        if self.phase == "over":
            raise InvalidInput(self.what_is_due)
        try:
            self._move(command, seat, replies)
        except BaseException:
            self._dealer = self._resumed()
            raise
        game = replace(self.game, events=self._dealer.game.events)
        is_asked = isinstance(command, Enter) and isinstance(command.events[0], Clue)
        new = game.events[len(self.game.events) :]
        is_cut_short = is_asked and not any(isinstance(e, Clue) and e.player == seat for e in new)
        return replace(self._step(game, seat), doubts=(_TOO_LATE,) * is_cut_short)

    def _move(self, command: Command, me: str, replies: Replies) -> None:
        dealer, state = self._dealer, self._dealer.state
        match command:
            case PlayOn() if self.phase == "wait":
                self._bots_turn()
            case DrawColour(colour) if self.phase == "draw":
                if self._guesses_pass():
                    dealer.draw(colour)
            case Enter((Clue(question=question),), None) if self.phase == "ask":
                if self._guesses_pass():
                    dealer.ask(question)
            case Enter((Guess(tiles=tiles),), None):
                confirm_final_guess(self.game, Guess(me, tiles), me, replies)
                dealer.guess(me, tiles)
            case Enter((Pass(), *_), None):
                dealer.let_go(me)
            case PlayOn() | DrawColour() | Enter((Clue(),), None):
                raise InvalidInput(self.what_is_due)
            case _:
                raise InvalidInput(_NO_TAKING_BACK)
        # Once the player has no turn left, the bots play on to the player's last guess or the end.
        while (due := dealer.due) and due.player != me:
            if state.may_guess(me) and not state.last_guessers:
                break
            self._bot_moves()

    def _guesses_pass(self) -> bool:
        """Lets the bots guess before the player moves. Returns whether that move is still due."""
        dealer, phase = self._dealer, self.phase
        while (due := dealer.due) and due.step == "guess" and self.phase == phase:
            if due.player == self.game.me:
                dealer.decline()
            else:
                self._bot_moves()
        return self.phase == phase

    def _bots_turn(self) -> None:
        """Plays one bot's turn, and stops where the player has a chance to guess."""
        dealer, me, state = self._dealer, self.game.me, self._dealer.state
        bot, start = state.turn, len(dealer.game.events)
        while (due := dealer.due) and not state.last_guessers:
            has_moved = len(dealer.game.events) > start
            if due.player != me and (due.step == "guess" or state.turn == bot):
                self._bot_moves()
            elif state.turn != bot or (has_moved and self._is_shown_solved()):
                return
            else:
                dealer.decline()

    def _is_shown_solved(self) -> bool:
        """Whether the player has one hand left, and their level of help lets them be told so.

        A bot's turn then pauses after its draw. At a lower level, the pause would be a hint.
        """
        view = self._dealer.view(self.game.me)
        return (
            self.game.player().help == "everything"
            and counter.count_fitting(knowledge_of(view)) == 1
        )

    def _bot_moves(self) -> None:
        """Makes one bot's move. Its seed comes from the position, so resuming changes nothing."""
        dealer = self._dealer
        due = dealer.due
        assert due is not None
        seat = self.game.names.index(due.player)  # Its name depends on the language.
        choices = Random(f"bot {self.game.seed} {len(dealer.game.events)} Bot {seat} {due.step}")
        dealer.move_of(_bot(self.game.player(due.player).bot or "", choices))

    def _resumed(self) -> Dealer:
        return Dealer.resume(self.game, _deal(self.game.seed or 0))
