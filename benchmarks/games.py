"""Seeded games to measure on."""

from __future__ import annotations

from random import Random

from gotfive_solver._bots.named import named_bot
from gotfive_solver._bots.referee import play_game
from gotfive_solver._game.game import Game
from gotfive_solver._rules.deck import BOXED


def table_game(seed: int, players: int) -> Game:
    """Each seat is `cautious` or `random`, which gives both kinds of clue and every length."""
    rng = Random(f"benchmark {seed}")
    seats = [named_bot(rng.choice(["cautious", "random"]), rng) for _ in range(players)]
    return play_game(BOXED, seats, rng).game
