"""Working out what each opponent knew of their own rack at each of their moves.

Opponents also see the player's tiles, which the player doesn't know. Callers allow for that by
trying each hand that the player may hold.
"""

from __future__ import annotations

from dataclasses import dataclass, field

from gotfive_solver._engines.batch_counter import BatchCounter, batch_counter_of
from gotfive_solver._engines.knowledge import Answered
from gotfive_solver._game.record import Clue, Draw, Event, Guess, tiles_shown
from gotfive_solver._game.state import GameState
from gotfive_solver._game.view import View
from gotfive_solver._rules.deck import Hand, Rack, TileSet, shared_rack
from gotfive_solver._rules.rules import Rules


@dataclass
class Opponent:
    """An opponent's rack and moves, with their sheet at each move.

    A *sheet* is the tiles that they could still hold, going only by the face-up tiles and their own
    clues. The tiles in other racks are not crossed off it.
    """

    name: str
    rules: Rules
    rack: Rack
    hand: Hand
    other_racks: TileSet
    """The tiles in the racks of the other opponents."""
    sheet: TileSet
    draws: list[tuple[TileSet, str]] = field(default_factory=list)
    asks: list[tuple[TileSet, tuple[int, ...], int]] = field(default_factory=list)
    """For each clue: their sheet, the pool, and their question's index among those on offer."""
    at_last_chance: TileSet = -1
    """Their sheet when they last let a chance to guess go by."""
    at_own_clue: TileSet = -1
    passes: list[TileSet] = field(default_factory=list)
    """Their sheet after each of their own clues that they did not follow with a guess."""
    guessed: list[Hand] = field(default_factory=list)
    ties: list[Answered] = field(default_factory=list)
    """Their answers that tie slots together, which no sheet can hold."""

    @property
    def batch(self) -> BatchCounter:
        return batch_counter_of(self.rack, self.rules.kinds_for(self.rack.deck))

    @property
    def allowed(self) -> TileSet:
        return self.sheet & ~self.other_racks


def yet_to_guess(view: View) -> list[str]:
    """The players whose chance to guess comes after mine, since the last draw or clue.

    The player who moved may guess first, and then the others in turn order.
    """
    moves = (event for event in reversed(view.events) if isinstance(event, Draw | Clue))
    if (last := next(moves, None)) is None:
        return []
    start = view.names.index(last.player)
    order = view.names[start:] + view.names[:start]
    return list(order[order.index(view.me) + 1 :])


def opponents_of(view: View) -> list[Opponent]:
    """The opponents whose tiles are recorded, whether still in the game or not."""
    deck = view.deck
    racked = deck.set_of(tile for player in view.players for tile in player.tiles or ())
    opponents = {
        player.name: Opponent(
            player.name,
            view.rules,
            shared_rack(deck, deck.colours_of(hand)),
            hand,
            racked & ~deck.set_of(hand),
            deck.everything & ~deck.set_of(view.centre) | deck.set_of(hand),
        )
        for player in view.opponents
        if (hand := player.hand)
    }
    own = {name: deck.set_of(opponent.hand) for name, opponent in opponents.items()}
    state = GameState(view)
    for event in view.events:
        mover, shown = opponents.get(event.player), deck.set_of(tiles_shown(event))
        if mover:
            _note_choice(mover, event, state)
        for name, opponent in opponents.items():
            if isinstance(event, Draw | Clue):
                opponent.at_last_chance = opponent.sheet
            opponent.sheet &= ~shown | own[name]
        if mover and isinstance(event, Clue):
            question, answer = event.question, event.question.answer(deck, mover.hand)
            mover.sheet &= question.allowed(mover.rack, answer)
            if not question.is_mask:
                mover.ties.append(Answered("", question, answer))
            mover.at_own_clue = mover.sheet
            mover.passes.append(mover.sheet)
        state.follow(event)
    for name in opponents.keys() - yet_to_guess(view):
        opponents[name].at_last_chance = opponents[name].sheet
    for name in opponents.keys() & state.out:
        opponents[name].at_last_chance = opponents[name].at_own_clue = -1
    return list(opponents.values())


def _note_choice(opponent: Opponent, event: Event, state: GameState) -> None:
    deck = opponent.rack.deck
    match event:
        case Draw() if state.rules.draw == "chosen":
            opponent.draws.append((opponent.sheet, deck.colour[event.tile]))
        case Clue() if event.tile in state.pool:
            offered = state.rules.questions_on(deck, event.tile)
            if event.question in offered and state.kinds == state.rules.kinds_for(deck):
                place = state.pool.index(event.tile) * len(offered) + offered.index(event.question)
                opponent.asks.append((opponent.sheet, tuple(state.pool), place))
        case Guess():
            opponent.guessed.append(tuple(sorted(event.tiles)))
            del opponent.passes[-1:]
