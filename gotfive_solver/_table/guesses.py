"""The confirmations that a player is asked for before a guess is recorded."""

from __future__ import annotations

from gotfive_solver._editing.prompts import Option, Prompt, Replies
from gotfive_solver._game.game import Game
from gotfive_solver._game.mentions import mentions
from gotfive_solver._game.record import Guess, colour_order, guesses_of
from gotfive_solver._game.state import GameState, ending
from gotfive_solver._game.view import in_public, redacted
from gotfive_solver._rules.colour_names import colour_names
from gotfive_solver._text.message import joined, listed, tr, tr_n

_REPEATED = tr("It can't be right: that guess has been made already.")


def is_repeated(game: Game, guess: Guess) -> bool:
    return bool(guess.tiles) and tuple(sorted(guess.tiles)) in guesses_of(game, guess.player)


def confirm_repeated_guess(game: Game, guess: Guess, replies: Replies) -> None:
    """Asks before the same guess is recorded twice.

    A player with no guess left is not asked here, since `confirm_guess_is_left` asks them.
    """
    if is_repeated(game, guess) and GameState.after(game).may_guess(guess.player):
        title = tr("Enter the guess {tiles} a second time?", tiles=joined(sorted(guess.tiles)))
        _warn(title, [_REPEATED], replies)


def _warn(title: str, faults: list[str], replies: Replies) -> None:
    anyway, drop = Option("faulty", tr("Guess it anyway")), tr("Don't guess that")
    replies.to(Prompt(title, tuple(faults), (anyway,), unasked=anyway.key, drop=drop))


def _plain_faults(game: Game, guess: Guess, seat: str) -> list[str]:
    """Why a guess can't be right, from what both the guesser and the sender can see."""
    visible = redacted(game, seat) if guess.player == seat else in_public(game)
    deck, tiles = game.deck, sorted(guess.tiles)
    faults: list[str] = [_REPEATED] * is_repeated(game, guess)
    if len(tiles) != deck.rack_size or not all(tile in deck for tile in tiles):
        return []  # It is refused instead.
    order = colour_order(visible, visible.player(guess.player))
    if order and (given := deck.colours_of(tiles)) != order:
        faults.append(
            tr(
                "It can't be right: its colours go {given}, and the rack's go {order}.",
                given=colour_names(given),
                order=colour_names(order),
            )
        )
    if in_sight := sorted({mention.tile for mention in mentions(visible)}.intersection(tiles)):
        faults.append(
            tr_n(
                "It can't be right: {tiles} is in sight.",
                "It can't be right: {tiles} are in sight.",
                len(in_sight),
                tiles=listed(in_sight),
            )
        )
    return faults


def confirm_final_guess(game: Game, guess: Guess, seat: str, replies: Replies) -> None:
    """Asks to confirm a guess that can't be taken back, with a warning if it can't be right."""
    tiles = joined(sorted(guess.tiles))
    title = tr("Is your guess {tiles}?", tiles=tiles)
    line = tr("Check each number: a guess is final.")
    if guess.player != seat:
        title = tr("Does {name} guess {tiles}?", name=guess.player, tiles=tiles)
        line = tr("Read it back to them: a guess is final.")
    if faults := _plain_faults(game, guess, seat):
        _warn(title, faults, replies)
    else:
        replies.confirm("guess", title, line, tr("Yes, that is the guess"))


def confirm_guess_is_left(state: GameState, guess: Guess, replies: Replies) -> str | None:
    """Asks before recording a guess by a player who has none left. Returns why they have none."""
    if state.may_guess(guess.player) or not (title := ending(state, guess.player)):
        return None
    line = tr("This guess would count for nothing. To correct an earlier one, change it.")
    replies.confirm("late", title, line, tr("Enter it anyway"))
    return title
