"""The table is the truth, and any slip in its record can be mended."""

import json
from contextlib import suppress
from dataclasses import replace
from itertools import product
from random import Random

import pytest

from benchmarks.checklist import has_a_false_item
from benchmarks.scribe import Scribe, greedy_games
from gotfive_solver import Contradiction, InvalidInput, parse_game, possible
from gotfive_solver._analysis.possible import Deduction
from gotfive_solver._editing.commands import Edit, Enter, Mend, Retile, SetColours, SetEntries, Undo
from gotfive_solver._editing.prompts import Replies
from gotfive_solver._engines.counter import count_fitting
from gotfive_solver._engines.knowledge import knowledge_of
from gotfive_solver._game.record import Clue, Draw, Guess, Pool, Seen
from gotfive_solver._game.state import GameState
from gotfive_solver._rules.questions import Interval
from gotfive_solver._table.doubts import standing_doubts
from gotfive_solver._table.table import Table
from tests import brute
from tests.files import case, solo
from tests.stores import Memory, prompt_for

GAMES = greedy_games(30, seed=5)
TWO = {
    "players": [{"name": "Ana", "colours": "gpbro"}, {"name": "Ben", "tiles": [4, 16, 28, 42, 50]}],
    "centre": [6, 12, 18, 24, 35],
}


def _table(game, *events):
    return Table(parse_game(game).with_events(*events), Memory())


def _do(table, command, *replies):
    return table.do(command, replies=Replies(replies))


def _fits_after(table, command, *replies):
    _do(table, command, *replies)
    return count_fitting(knowledge_of(table.view())) > 0


def _tiles(table):
    return [event.tile for event in table.game.events]


@pytest.mark.parametrize("game", GAMES, ids=range(len(GAMES)))
def test_a_clumsy_scribe_ends_with_the_true_record(game):
    for seed in range(6):
        scribe = Scribe(game, Random(f"{game.centre} {seed}"))
        slipped = scribe.record
        table = Table(replace(slipped, events=()), store := Memory())
        for event in slipped.events:
            _do(table, Enter((event,)), "keep")
        assert table.game == slipped
        while scribe.slips:
            assert _do(table, scribe.correction(), "everywhere").echo
            assert parse_game(store.text) == table.game == scribe.record
        assert table.game == scribe.truth


def test_the_scribe_makes_every_kind_of_slip():
    made = {
        slip.kind
        for game in GAMES
        for n in range(6)
        for slip in Scribe(game, Random(f"{game.centre} {n}")).slips
    }
    assert made == {
        *("tile", "answer", "slot", "colours by colour", "colours by position"),
        *("player", "skipped", "doubled", "racks"),
    }


def test_a_wrong_got_five_has_a_false_entry_on_its_checklist():
    wrong = 0
    for seed, game in product(range(8), GAMES):
        assert not has_a_false_item(Deduction.of(game), game)
        with suppress(Contradiction):
            result = Deduction.of(Scribe(game, Random(seed)).record)
            if result.solution not in (None, game.player().hand):
                wrong += 1
                assert has_a_false_item(result, game)
    assert wrong


@pytest.mark.parametrize("seed", range(30))
def test_the_checklist_proves_the_hand_with_nothing_to_spare(seed):
    game = brute.random_game(seed, turns=[30, 9][seed % 2])
    game = brute.with_wrong_guesses(game, seed)
    result, fitting = possible(parse_game(game), engine="count"), brute.fitting(game, "Ana")
    assert (result.to_dict()["checklist"] is None) == (len(fitting) > 1)
    for entry in result.checklist or ():
        assert brute.fitting(game, "Ana", only=result.checklist) == fitting
        assert len(brute.fitting(game, "Ana", only=set(result.checklist) - {entry})) > 1


@pytest.mark.parametrize("with_centre", [True, False])
@pytest.mark.parametrize(
    "command", [Edit(3, (Draw("Ben", 24),)), Edit(4, (Clue("Ben", Interval(24)),)), Retile(29, 24)]
)
def test_a_tile_is_corrected_wherever_it_is_named(command, with_centre):
    table = _table(case("draw-mistyped") | ({} if with_centre else {"centre": None}))
    outcome = table.do(command, replies=Replies(can_ask=False))
    assert [line[:15] for line in outcome.echo] == ["Event 3 is now:", "Event 4 is now:"]
    assert _tiles(table) == [1, 15, 24, 24, 3, 34]
    assert possible(table.game, engine="count").chance(29) > 0


def test_where_the_pool_is_unknown_a_clues_new_tile_is_asked_about():
    table = _table(solo(), Draw("Ana", 30), Clue("Ana", Interval(30), 2))
    command = Edit(2, (Clue("Ana", Interval(25), 2),))
    assert prompt_for(table, command).title == "Was 30 a typo for 25 from the start?"
    _do(table, command, "here")
    assert _tiles(table) == [30, 25]


def test_a_clue_on_another_tile_of_the_pool_leaves_the_draw_alone():
    table = _table(TWO, Draw("Ana", 30), Clue("Ana", Interval(30), 2))
    _do(table, Edit(2, (Clue("Ana", Interval(35), 2),)))
    assert _tiles(table) == [30, 35]


def test_a_tile_that_is_recorded_in_a_rack_can_still_be_drawn():
    table = _table(TWO, Clue("Ben", Interval(18), 2))
    prompt = prompt_for(table, command := Enter((Draw("Ana", 16),)))
    assert (prompt.lines, prompt.tiles[:4]) == (("16 is in Ben's rack",), (1, 6, 11, 21))
    assert _do(table, command, "21").echo == (
        "Ben's rack: 4 red, 21 green, 28 blue, 42 pink, 50 orange",
        "Event 1 is now: Ben's clue: 18 stands between red and green (gap 1)",
        "Event 2: Ana draws 16 (green, 1 dot)",
    )


def test_two_typos_can_be_corrected_in_either_order():
    table = _table(TWO, Draw("Ana", 30), Draw("Ben", 31), Clue("Ben", Interval(31)))
    _do(table, Edit(1, (Draw("Ana", 31),)), "41")
    assert _tiles(table) == [31, 41, 41]


def test_a_draw_that_was_forgotten_until_after_its_clue():
    table = _table(TWO, Clue("Ana", Interval(30), 2))
    _do(table, Enter((Draw("Ben", 30),)), "earlier")
    assert table.game.events == (Draw("Ana", 30), Clue("Ana", Interval(30), 2))


def test_an_edit_is_kept_though_no_hand_fits():
    table = _table(TWO, Clue("Ana", Interval(12), 2), Clue("Ana", Interval(35), 3))
    assert not _fits_after(table, Edit(1, (Clue("Ana", Interval(12), 4),)))
    assert _fits_after(table, Edit(2, (Clue("Ana", Interval(35), 5),)))


def test_a_clash_offers_every_repair_and_to_keep_the_entry():
    table = _table(TWO, Clue("Ana", Interval(30), 4))
    prompt = prompt_for(table, command := Enter((Clue("Ana", Interval(35), 2),)))
    *repairs, keep = prompt.options
    assert (len(table.game.events), keep.key) == (1, "keep")
    assert len(repairs) == len(prompt.clash.repairs) > 3
    for option in repairs:
        assert _fits_after(table, command, option.key)
        _do(table, Undo())
    assert not _fits_after(table, command, "keep")
    assert _fits_after(table, Mend(prompt.clash.repairs[-1].changes))


def test_every_repair_leaves_a_valid_file():
    game = case("untrue-repair")
    with pytest.raises(Contradiction) as raised:
        possible(parse_game(game), "P3")
    assert raised.value.repairs
    for repair in raised.value.repairs:
        mended = parse_game(brute.changed(game, repair.to_dict()["changes"]))
        assert possible(mended, "P3").hands == repair.hands


def test_a_new_order_shows_the_rack_both_ways():
    table = _table(case("colours-swapped"))
    command = SetColours("Ana", ("red", "blue", "orange", "green", "pink"))
    options = prompt_for(table, command).options
    assert {o.key: o.game.events[1].question.slot for o in options} == {"position": 3, "colour": 2}
    echo = table.do(command, replies=Replies(can_ask=False)).echo
    assert (
        echo[1]
        == "Event 2 is now: Ana's clue: no, 36 doesn't have the same dots as slot 3 (orange)"
    )
    _do(table, Undo())
    _do(table, command, "colour")
    assert table.game.events[1].question.slot == 2


def test_repairs_try_both_readings_of_a_swap():
    clues = [
        {"type": "interval", "tile": 9, "gap": 2},
        {"type": "points", "tile": 11, "slot": 1, "match": True},
    ]
    with pytest.raises(Contradiction) as raised:
        possible(parse_game(solo(*clues)), engine="count")
    swap = {"path": "/players/0/colours", "value": ["blue", "pink", "green", "red", "orange"]}
    offered = [repair.to_dict()["changes"] for repair in raised.value.repairs]
    assert [swap] not in offered
    assert any(len(changes) > 1 and changes[-1]["path"] == "/events/1/slot" for changes in offered)


def test_a_wrong_guess_is_recorded_as_it_happened():
    table = _table(case("solved"))
    assert not _fits_after(table, Enter((Guess("Ana", (30, 31, 39, 42, 58), False),)))
    assert table.game.events[-1].answer is False


def test_an_opponents_right_guess_corrects_their_rack():
    table = _table(TWO)
    _do(table, Enter((Guess("Ben", (4, 21, 28, 42, 50), True),)))
    assert table.game.player("Ben").tiles == (4, 21, 28, 42, 50)


def test_light_entries_keep_no_turns_and_the_file_says_so():
    table = _table(TWO)
    _do(table, SetEntries("light"))
    _do(table, Enter((Draw("Ben", 30), Clue("Ana", Interval(41), 3))))
    assert (table.game.events[0], standing_doubts(table.view())) == (Seen("Ana", (30,)), [])
    assert "in Ben's rack too" in _do(table, Enter((Draw("Ana", 16),))).doubts[0]
    _do(table, Retile(16, 21))
    assert (standing_doubts(table.view()), table.game.events[-1]) == ([], Seen("Ana", (16,)))
    assert json.loads(table.store.text)["entries"] == "light"


@pytest.mark.parametrize(
    ("events", "in_doubt"),
    [
        ([], False),
        ([Draw("Ana", 30)], False),
        ([Draw("Ana", 30), Clue("Ana", Interval(12), 1)], False),
        ([Draw("Ana", 30), Draw("Ben", 31)], True),
        ([Clue("Ana", Interval(12), 1)], True),
        ([Seen("Ana", (30,))], True),
        ([Seen("Ana", (30,)), Pool("Ana", (6, 12, 18, 24, 30)), Draw("Ana", 31)], False),
    ],
)
def test_a_pool_that_cannot_be_right_is_noticed(events, in_doubt):
    assert GameState.after(_table(TWO, *events).game).pool_in_doubt == in_doubt


def test_a_pool_event_states_the_pool_and_shows_its_tiles():
    game = _table(TWO, Pool("Ana", (6, 31, 35))).game
    assert (game.pool, possible(game).chance(31), possible(game).chance(12)) == ((6, 31, 35), 0, 0)
    with pytest.raises(InvalidInput, match="in Ben's rack"):
        game.with_events(Pool("Ana", (16,)))
