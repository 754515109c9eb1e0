"""Questions rated by brute force, and games to rate them in."""

import math
from collections import Counter
from functools import cache

from gotfive_solver import simulate
from tests import brute


def pool_of(game):
    pool = list(game["centre"])
    for event in game["events"]:
        if event["type"] == "draw":
            pool.append(event["tile"])
        elif brute.is_clue(event):
            pool.remove(event["tile"])
    return pool


def rated(tiles, question, hands):
    groups = Counter(brute.answer(tiles, question, hand) for hand in hands).values()
    return {
        **question,
        "bits": sum(size / len(hands) * math.log2(len(hands) / size) for size in groups),
        "expected_hands": sum(size * size for size in groups) / len(hands),
        "worst_hands": max(groups),
        "solve_chance": [*groups].count(1) / len(hands),
    }


def all_rated(tiles, pool, hands):
    return [rated(tiles, q, hands) for tile in pool for q in brute.questions(tile, len(hands[0]))]


@cache
def dealt_games(*strategies, games=6):
    played = []
    simulate(strategies, games, seed=4, on_game=played.append)
    return played
