"""What a real rack, turned round after a wrong guess, says of the record."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from gotfive_solver._errors import InvalidInput
from gotfive_solver._game.physical_checks import existing_tile
from gotfive_solver._game.record import Guess
from gotfive_solver._game.view import View, first_events
from gotfive_solver._text.message import tr

if TYPE_CHECKING:
    from gotfive_solver._advice.real_rack import Mistake


def slips_against(view: View, tiles: Sequence[int]) -> tuple[Mistake, ...]:
    from gotfive_solver._advice.real_rack import mistakes

    hand = tuple(sorted(existing_tile(view.deck, tile) for tile in tiles))
    if sorted(view.deck.colours_of(hand)) != sorted(view.deck.colours):
        raise InvalidInput(tr("Tap one of each colour"))
    return mistakes(view, hand)


def verdict_on_guess(view: View, had_slips: bool) -> str:
    """Once every entry fits the real rack."""
    if had_slips:
        return tr("Everything now fits your real rack. The guess was made before that was mended.")
    for index, guess in enumerate(view.events):
        if isinstance(guess, Guess) and guess.player == view.me and guess.tiles:
            is_rack = sorted(view.deck.colours_of(guess.tiles)) == sorted(view.deck.colours)
            if not is_rack or slips_against(first_events(view, index), guess.tiles):
                return tr("Everything fits your real rack, and rules out what was guessed.")
    return tr("Everything fits your real rack: the guess was a gamble that didn't come off.")
