"""Every analysis against brute force, on games that mix the built-in kinds and a user's."""

import random
from collections import Counter
from dataclasses import replace
from itertools import combinations, product

import pytest

import gotfive_solver as g
from gotfive_solver._engines.counter import answer_counts
from gotfive_solver._engines.knowledge import knowledge_of
from gotfive_solver._game.event_dicts import event_to_dict, read_event
from gotfive_solver._game.view import view_of
from gotfive_solver._present.checklist import checklist_items
from gotfive_solver._text.json_node import Node
from tests import brute
from tests.own_kind import EVERY_KIND

ENGINES = ["count", "cp-sat"]


def _parsed(game):
    empty = replace(g.parse_game({**game, "events": []}), rules=EVERY_KIND)
    return empty.with_events(*(read_event(Node(event), empty) for event in game["events"]))


def _game(seed, turns):
    """Every other seed leans on the kinds that tie slots together."""
    kinds = brute.EVERY_KIND if seed % 2 else ("count", "count", "total", "higher")
    game = brute.random_game(seed, small=seed % 6 > 0, turns=turns, kinds=kinds)
    for event in game["events"]:
        event["player"] = "Ana"
    return game


def _open(seed):
    game = _game(seed, 1 + seed % 5)
    return brute.with_wrong_guesses(game, seed) if seed % 3 == 1 else game


def _solved(seed):
    games = (_game(seed, turns) for turns in range(1, 14))
    return next((game for game in games if len(brute.fitting(game, "Ana")) == 1), None)


SOLVED = [game for game in map(_solved, range(1, 30)) if game]


def _clues(game):
    return [f"/events/{i}" for i, event in enumerate(game["events"]) if brute.is_clue(event)]


@pytest.mark.parametrize("seed", range(36))
def test_counts_lists_and_answers(seed):
    game = _open(seed)
    parsed, fitting, tiles = _parsed(game), brute.fitting(game, "Ana"), brute.table(game)
    for engine in ENGINES:
        result = g.possible(parsed, engine=engine)
        assert brute.without_checklist(result) == brute.possible(game, "Ana")
        assert list(g.hands(parsed, engine=engine).list) == fitting
    knowledge, tile = knowledge_of(view_of(parsed)), random.Random(seed).choice([*tiles])
    for question in EVERY_KIND.questions_on(parsed.deck, tile):
        answers = (brute.answer(tiles, question.to_dict(), h) for h in fitting if tile not in h)
        assert answer_counts(knowledge, question) == Counter(answers)


@pytest.mark.parametrize("seed", range(1, 20))
def test_why(seed):
    game = _open(seed)
    parsed, possible = _parsed(game), {n for hand in brute.fitting(game, "Ana") for n in hand}

    def allows(number, entries):
        return any(number in hand for hand in brute.fitting(game, "Ana", only=entries))

    numbers = random.Random(seed).sample([*brute.table(game)], 6)
    assert g.why(parsed, numbers[0], engine="cp-sat") == g.why(parsed, numbers[0])
    for number in numbers:
        found = g.why(parsed, number)
        assert found.possible == (number in possible)
        if not found.possible:
            assert not allows(number, set(found.because))
            assert all(allows(number, set(found.because) - {one}) for one in found.because)
            assert found.steps[-1].endswith(f"can't be {number}.")


@pytest.mark.parametrize("seed", range(1, 20))
def test_hints_lead_to_exactly_what_is_possible(seed):
    game = _open(seed)
    parsed, crossed = _parsed(game), set()
    while (found := g.hint(parsed, crossed=crossed, level=3)).kind != "done":
        assert found.kind == "step"
        assert g.hint(parsed, crossed=crossed, level=2).text
        assert crossed.isdisjoint(found.numbers)
        crossed.update(found.numbers)
    possible = {n for hand in brute.fitting(game, "Ana") for n in hand}
    assert brute.table(game).keys() - crossed == possible


@pytest.mark.parametrize("game", SOLVED)
def test_the_checklist_and_the_walkthrough(game):
    parsed, (hand,) = _parsed(game), brute.fitting(game, "Ana")
    result = g.possible(parsed, engine="count")
    listed = set(result.checklist)
    assert brute.fitting(game, "Ana", only=listed) == [hand]
    assert all(len(brute.fitting(game, "Ana", only=listed - {one})) > 1 for one in listed)
    items = checklist_items(result)
    answered = {item.entry for item in items if item.tile is None}
    in_sight = {item.tile for item in items}
    left = brute.fitting(game, "Ana", only=answered)
    assert [other for other in left if in_sight.isdisjoint(other)] == [hand]
    steps = g.walkthrough(parsed)
    assert steps.solution == hand
    assert brute.fitting(game, "Ana", answers=set(steps.rests_on)) == [hand]


@pytest.mark.parametrize("game", SOLVED)
def test_the_fewest_clues_needed(game):
    clues, result = _clues(game), g.check(_parsed(game), steps=True)
    choices = (c for size in range(len(clues) + 1) for c in combinations(clues, size))
    fewest = next(c for c in choices if len(brute.fitting(game, "Ana", answers=set(c))) == 1)
    assert (result.needed, result.proved) == (fewest, True)
    events = game["events"]
    after = [brute.fitting({**game, "events": events[:n]}, "Ana") for n in range(len(events) + 1)]
    numbers = [{n for hand in hands for n in hand} for hands in after]
    assert result.trace == tuple(map(len, after))
    assert result.to_dict()["steps"] == [
        {
            "event": f"/events/{n}",
            "hands": len(after[n + 1]),
            "ruled_out": sorted(numbers[n] - numbers[n + 1]),
        }
        for n in range(len(events))
    ]


@pytest.mark.parametrize("seed", [seed for seed in range(1, 20) if seed % 6])
def test_the_fewest_clues_that_finish_and_any_hand(seed):
    game = _game(seed, 2)
    parsed, tiles = _parsed(game), brute.table(game)
    hand = tuple(sorted(brute.seat(game, "Ana")["tiles"]))
    asked = [event for event in game["events"] if brute.is_clue(event)]
    groups = Counter(
        tuple(brute.answer(tiles, event, other) for event in asked)
        for other in brute.fitting(game, "Ana", answers=())
    ).values()
    found = g.check_any_hand(parsed)
    assert (found.solved, found.worst) == ([*groups].count(1), max(groups))

    completion = g.check(parsed, kinds="count+total").completion or ()
    assert brute.fitting({**game, "events": [*game["events"], *completion]}, "Ana") == [hand]
    taken = {n for player in game["players"] for n in player["tiles"]}
    free = tiles.keys() - taken - {event["tile"] for event in asked}
    others = set(brute.fitting(game, "Ana")) - {hand}
    left_by = [
        {
            frozenset(
                other
                for other in others
                if tile not in other
                and brute.answer(tiles, question, other) == brute.answer(tiles, question, hand)
            )
            for question in brute.questions_of(("count", "total"), tile, len(hand))
        }
        for tile in free
    ]
    for chosen in combinations(left_by, len(completion) - 1) if completion else ():
        assert all(others.intersection(*left) for left in product(*chosen))


def _slipped(seed):
    game = brute.blind(_game(seed, 7))
    changes = list(brute.single_changes(game))
    random.Random(seed).shuffle(changes)
    slipped = (brute.changed(game, [change]) for change in changes)
    return next((game for game in slipped if not brute.fitting(game, "Ana")), None)


@pytest.mark.parametrize("game", list(filter(None, map(_slipped, range(1, 12)))))
def test_conflicts_and_repairs(game):
    with pytest.raises(g.Contradiction) as raised:
        g.possible(_parsed(game), engine="cp-sat")
    conflict, repairs = set(raised.value.conflict), raised.value.to_dict()["repairs"]
    assert not brute.fitting(game, "Ana", only=conflict)
    assert all(brute.fitting(game, "Ana", only=conflict - {entry}) for entry in conflict)
    for repair in repairs:
        assert len(brute.fitting(brute.changed(game, repair["changes"]), "Ana")) == repair["hands"]
    offered = [repair["changes"] for repair in repairs]
    for change in brute.single_changes(game):
        assert ([change] in offered) == bool(brute.fitting(brute.changed(game, [change]), "Ana"))


@pytest.mark.parametrize(
    "wishes",
    [
        {},
        {"difficulty": "hard"},
        {"difficulty": "tricky"},
        {"difficulty": "fiendish"},
        {"difficulty": "easy", "kinds": "interval+count"},
        {"kinds": "interval+count", "clues": 5},
        {"kinds": "higher", "solution": (3, 17, 30, 41, 54)},
        {"kinds": "interval+total", "most_seen": 12},
    ],
)
def test_generated_puzzles(wishes):
    puzzle = g.generate(2, rules=EVERY_KIND, **wishes)
    game = {
        "players": [{"name": puzzle.me, "colours": list(puzzle.player().colours)}],
        "events": list(map(event_to_dict, puzzle.events)),
    }
    (hand,), clues = brute.fitting(game, puzzle.me), set(_clues(game))
    assert all(len(brute.fitting(game, puzzle.me, answers=clues - {one})) > 1 for one in clues)
    kinds = {event["type"] for event in game["events"]} - {"seen"}
    # A puzzle that needs the user's kind is tricky.
    usable = brute.EVERY_KIND[: None if wishes.get("difficulty") in (None, "tricky") else -1]
    assert kinds == set(wishes.get("kinds", "+".join(usable)).split("+"))
    assert len(g.check(puzzle).spare_tiles) <= 3
    found = {"solution": hand, "clues": len(clues), "difficulty": g.check(puzzle).difficulty}
    assert all(found[key] == wishes[key] for key in found.keys() & wishes.keys())


def test_a_kind_of_ones_own_is_refused_for_a_grade_that_cannot_need_it():
    with pytest.raises(g.InvalidInput, match="a kind of your own is tricky, not hard"):
        g.generate(2, "hard", rules=EVERY_KIND, kinds="interval+total")
