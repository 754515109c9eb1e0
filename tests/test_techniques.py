"""Counting and supposing, against brute force and a solver of the tests' own."""

import json
import re
from collections import Counter
from dataclasses import replace
from itertools import chain

import pytest

import gotfive_solver as g
from gotfive_solver._analysis.pencil_steps import crossing_off
from gotfive_solver._analysis.ruled_out import argue
from gotfive_solver._analysis.steps import (
    Excluded,
    InSight,
    Moved,
    Narrowed,
    Refuted,
    Remainder,
    Squeezed,
    Supposed,
)
from gotfive_solver._engines.counting import Counted, Miscount
from gotfive_solver._engines.knowledge import knowledge_of
from gotfive_solver._engines.techniques import Trial, ties_cited
from gotfive_solver._game.event_dicts import read_event
from gotfive_solver._game.view import view_of
from gotfive_solver._present.technique_lessons import technique_lesson
from gotfive_solver._text.json_node import Node
from gotfive_solver._text.languages import named_language
from tests import brute
from tests.own_kind import EVERY_KIND
from tests.pencil import Solver, changed


def _parsed(game):
    empty = replace(g.parse_game({**game, "events": []}), rules=EVERY_KIND)
    return empty.with_events(*(read_event(Node(event), empty) for event in game["events"]))


def _game(seed, turns=None):
    kinds = (*brute.EVERY_KIND, "count", "count", "interval")[:: 1 if seed % 2 else 2]
    turns = 2 + seed % 6 if turns is None else turns
    game = brute.random_game(seed, small=seed % 3 == 0, turns=turns, kinds=(*kinds, "count"))
    return {**game, "events": [{**event, "player": "Ana"} for event in game["events"]]}


def _puzzle(seed, grade):
    game = json.loads(g.dump_game(g.generate(seed, grade)).replace("Solver", "Ana"))
    return {key: game[key] for key in ("me", "players", "events")}


def _typed(colours, *counts):
    events = [{"type": "count", "player": "Ana", "tile": t, "count": n} for t, n in counts]
    return {"me": "Ana", "players": [{"name": "Ana", "colours": colours}], "events": events}


GAMES = [
    *map(_game, range(40)),
    *(_puzzle(seed, grade) for seed in range(6) for grade in ("tricky", "fiendish")),
    _typed(brute.COLOURS, (1, 2), (6, 3)),
]


class Audit:
    """Follows steps on a sheet of its own, and holds each to what it cites."""

    def __init__(self, game):
        self.solver, self.deck = Solver(game, "Ana"), _parsed(game).deck
        self.seen = Counter()

    def sheet(self, tiles):
        colours, numbers = brute.order(self.solver.game, "Ana"), self.deck.numbers_in(tiles)
        return tuple(frozenset(n for n in numbers if self.solver.tiles[n][0] == c) for c in colours)

    def follow(self, sheet, steps, depth=0):
        for step in steps:
            assert all(sheet)
            move = getattr(step, "move", step)
            self.seen[type(move).__name__, depth] += 1
            if isinstance(step, Remainder):
                assert self.solver.quotas[step.quota.points] == step.quota.size
                continue
            after = self.sheet(step.left)
            gone = {n for old, new in zip(sheet, after, strict=True) for n in old - new}
            assert gone
            assert all(new <= old for old, new in zip(sheet, after, strict=True))
            if isinstance(step, Refuted):
                slot = next(i for i, numbers in enumerate(sheet) if move.number in numbers)
                supposed = changed(sheet, {slot: {move.number}})
                assert gone == {move.number}
                assert not all(self.follow(supposed, step.steps, depth + 1))
            else:
                self._check(sheet, move, gone)
            sheet = after
        return sheet

    def _check(self, sheet, move, gone):
        solver = self.solver
        if isinstance(move, Squeezed):
            low, high = sorted((move.squeezes[0].slot, move.squeezes[0].neighbour))
            assert high == low + 1
            assert gone <= sheet[low] | sheet[high]
            assert gone.isdisjoint(n for pair in solver.hands(sheet[low : high + 1]) for n in pair)
        elif isinstance(move, Trial):
            hands = solver.hands(sheet, [tie.entry for tie in move.ties])
            assert gone.isdisjoint(n for hand in hands for n in hand)
        else:
            self.check_counting(sheet, move, gone)

    def check_counting(self, sheet, move, gone):
        """From the cited counts alone, with no help from the order."""
        solver, (points, size, counts, is_remainder) = self.solver, move.quota
        said = {solver.tiles[solver.asked[c.entry][0]["tile"]][1]: c.answer for c in counts}
        if is_remainder:
            assert said.keys() == {p for _, p in solver.tiles.values()} - {points}
            assert size == len(sheet) - sum(said.values())
        else:
            assert said == {points: size}
        can = [i for i, slot in enumerate(sheet) if solver.having(slot, points)]
        must = [i for i in can if solver.having(sheet[i], points) == sheet[i]]
        assert list(move.slots) == (can if move.are_all_that_can else must)
        if isinstance(move, Miscount):
            assert len(can) < size if move.are_all_that_can else len(must) > size
            return
        assert len(move.slots) == size
        for number in gone:
            is_listed = any(number in sheet[i] for i in move.slots)
            has_points = solver.tiles[number][1] == points
            assert is_listed == move.are_all_that_can != has_points


def _after_routine(steps):
    return [step for step in steps if not isinstance(step, InSight | Narrowed)]


def _audited(game):
    audit = Audit(game)
    steps = _after_routine(crossing_off(knowledge_of(view_of(_parsed(game)))))
    return audit, audit.follow(audit.solver.start, steps)


@pytest.mark.parametrize("game", GAMES)
def test_each_step_follows_from_what_it_cites_and_together_they_leave_what_is_possible(game):
    left = _audited(game)[1]
    assert {n for slot in left for n in slot} == {n for h in brute.fitting(game, "Ana") for n in h}


def test_the_games_have_every_sort_of_step():
    seen = sum((_audited(game)[0].seen for game in GAMES), Counter())
    outside = {(name, 0) for name in ("Squeezed", "Counted", "Remainder", "Trial", "Supposition")}
    assert outside | {(name, 1) for name in ("Squeezed", "Counted", "Miscount")} <= seen.keys()


def test_a_supposition_has_another_inside_it_only_where_no_plain_one_is_left():
    games = (
        brute.random_game(s, False, 3 + s % 14, ("interval", "points", "count")) for s in (59, 562)
    )
    for game in games:
        audit, left = _audited(game)
        assert audit.seen["Supposition", 1]
        assert not audit.seen["Trial", 0]
        assert {*chain(*left)} == {*chain(*brute.fitting(game, "Ana"))}
        assert any("Suppose also" in hint.text for _, hint in _hints(game))


def _hints(game):
    parsed, solver, crossed = _parsed(game), Solver(game, "Ana"), set()
    rows = [{n for n, t in solver.tiles.items() if t[0] == c} for c in brute.order(game, "Ana")]
    while (found := g.hint(parsed, crossed=crossed, level=3)).kind == "step":
        yield tuple(frozenset(row - crossed) for row in rows), found
        crossed.update(found.numbers)
    assert found.kind == "done"
    assert solver.tiles.keys() - crossed == {*chain(*brute.fitting(game, "Ana"))}


@pytest.mark.parametrize("game", GAMES[::2])
def test_a_hint_is_the_simplest_step_and_rests_on_the_sheet_and_what_it_cites(game):
    solver = Solver(game, "Ana")
    for sheet, hint in _hints(game):
        if not all(now <= start for now, start in zip(sheet, solver.start, strict=True)):
            assert "count with" not in hint.text
            continue
        assert {*hint.numbers}.isdisjoint(chain(*solver.hands(sheet, hint.because)))
        named = re.findall(r"counts? with ([\d, and]+)", hint.text)
        cited = {solver.asked[pointer][0]["tile"] for pointer in hint.because}
        if "No hand that agrees" not in hint.text:
            assert {*map(int, re.findall(r"\d+", " ".join(named)))} == cited
        assert bool(hint.because) == (not solver.next_sheets(sheet, counting=False))
        if "Suppose" in hint.text:
            assert not solver.next_sheets(sheet)
        if "No hand that agrees" in hint.text:
            assert "total" in {solver.asked[pointer][0]["type"] for pointer in hint.because}


@pytest.mark.parametrize("seed", range(12))
def test_each_supposition_is_as_short_as_any(seed):
    game = _puzzle(seed, "fiendish")
    audit = Audit(game)
    solver, sheet = audit.solver, audit.solver.start
    for step in _after_routine(crossing_off(knowledge_of(view_of(_parsed(game))))):
        if isinstance(step, Refuted):
            fewest = solver.fewest_steps_to_a_dead_end({*solver.suppositions(sheet).values()})
            assert len(step.move.moves) == fewest
        sheet = audit.follow(sheet, [step])
    assert audit.seen["Supposition", 0]


@pytest.mark.parametrize("game", GAMES[1::2])
def test_why_argues_from_its_own_entries_alone(game):
    parsed, solver = _parsed(game), Solver(game, "Ana")
    squeezed = {*chain(*solver.settled(solver.start, counting=False))}
    for number in sorted(squeezed - {*chain(*brute.fitting(game, "Ana"))})[:4]:
        argument = argue(parsed, number, None, None, "count")
        audit, used = Audit(game), knowledge_of(view_of(parsed)).only(argument.because)
        sheet, (*steps, last) = audit.sheet(used.allowed), _after_routine(argument.steps)
        assert isinstance(last, Excluded)
        if not steps and not isinstance(last.cause, Counted):
            continue  # Fewer entries rule it out by the order, which `test_explain` follows.
        cited = {
            t.entry for s in steps if isinstance(s, Moved | Refuted) for t in ties_cited([s.move])
        }
        assert cited <= set(argument.because)
        if steps and isinstance(steps[0], Supposed):
            slot = next(i for i, numbers in enumerate(sheet) if number in numbers)
            assert not all(audit.follow(changed(sheet, {slot: {number}}), steps[1:]))
        elif isinstance(last.cause, Counted):
            audit.check_counting(audit.follow(sheet, steps), last.cause, {number})
        else:
            assert number not in chain(*audit.follow(sheet, [*steps, last.cause]))


def _solved(seed):
    games = (_game(seed, turns) for turns in range(1, 16))
    return next((game for game in games if len(brute.fitting(game, "Ana")) == 1), None)


SOLVED = [*filter(None, map(_solved, range(30))), *GAMES[40:-1]]


@pytest.mark.parametrize("game", SOLVED)
def test_the_grade_the_shortcut_and_the_suppositions(game):
    parsed, solver = _parsed(game), Solver(game, "Ana")
    result, hands = g.check(parsed), solver.without_ties()
    assert result.difficulty == solver.grade()
    assert result.shortcut == (result.solution in (hands[0], hands[-1]))
    text = " ".join(g.walkthrough(parsed).steps)
    if "total" not in {event["type"] for event in game["events"]}:
        assert bool(result.suppositions) == ("Suppose" in text) == (result.difficulty == "fiendish")
        assert ("count with" in text or "counts with" in text) == (
            result.difficulty in ("tricky", "fiendish")
        )


def test_the_solved_games_have_every_grade():
    assert len({Solver(game, "Ana").grade() for game in SOLVED}) == 5


@pytest.mark.parametrize("game", SOLVED[::2])
def test_spare_tiles(game):
    def as_seen(event):
        is_draw = event["type"] == "draw"
        return {"type": "seen", "player": "Ana", "tiles": [event["tile"]]} if is_draw else event

    (ana, *others), events = game["players"], [*map(as_seen, game["events"])]
    events += [{"type": "seen", "player": "Ana", "tiles": other["tiles"]} for other in others]
    game = {**game, "players": [ana], "events": events}

    def is_spare(tile):
        fewer = [
            {**e, "tiles": [*{*e["tiles"]} - {tile}]} if e["type"] == "seen" else e for e in events
        ]
        shown = [event for event in fewer if event.get("tiles") != []]
        return len(brute.fitting({**game, "events": shown}, "Ana")) == 1

    seen = sorted({tile for event in events for tile in event.get("tiles", ())})
    assert g.check(_parsed(game)).spare_tiles == tuple(filter(is_spare, seen))


def test_an_unsolved_game_has_none_of_a_puzzle_s_figures():
    shown = g.check(_parsed(GAMES[-1])).to_dict()
    assert [shown[key] for key in ("suppositions", "shortcut", "spare_tiles")] == [None] * 3


def test_the_words_of_the_lessons():
    counting, supposing = map(technique_lesson, ("counting", "supposing"))
    assert counting.step == (
        "Only green, blue and red can have one dot, and exactly 3 of your tiles do (the count with "
        "47), so they all do: that leaves green 1, blue 18 and red 34."
    )
    assert supposing.step == (
        "Suppose that orange is 25. Red stands before orange, which is 25: that leaves red 24. "
        "Red and orange must have two dots, but exactly 1 of your tiles does (the count with 52): "
        "a dead end. So cross off 25: that leaves orange 30."
    )
    assert "une impasse. Rayez donc 25" in named_language("fr").say(supposing.step)


def test_a_walkthrough_counts_before_squeezes_that_the_count_saves():
    lines = "colours gborp\ni 8 1\ni 37 4\ni 47 4\np 54 1 n\ncount 45 4"
    steps = [step for step in g.walkthrough(g.parse_game(lines)).steps if "Event" not in step]
    first = next(step for step in steps if "in sight" not in step)
    assert first.startswith("Only blue, orange, red and pink can have three dots")


@pytest.mark.parametrize(("seed", "number"), [(1, 26), (2, 28), (2, 41)])
def test_why_prefers_entries_that_need_no_supposition(seed, number):
    """In each game, another set with nothing to spare rules the number out by supposing."""
    found = g.why(_parsed(_game(seed, 7)), number)
    assert (found.possible, "Suppose" in " ".join(found.steps)) == (False, False)
