import copy
import json
import math
import re
from collections import Counter
from dataclasses import replace
from itertools import product
from statistics import mean

import numpy as np
import pytest

from gotfive_solver import (
    Clue,
    Draw,
    InvalidInput,
    Seen,
    advise,
    dump_game,
    load_game,
    parse_game,
    review,
)
from gotfive_solver._advice.chances import expert_against
from gotfive_solver._advice.closeness import closeness
from gotfive_solver._bots.expert.belief import MOST_LISTED
from gotfive_solver._bots.expert.race_model import fitted_model
from gotfive_solver._bots.position import Position
from gotfive_solver._game.view import view_of
from gotfive_solver._game.wording import describe_question
from gotfive_solver._present.advice import advice_sections
from gotfive_solver._text.languages import plainly
from tests import brute
from tests.files import CASES, EXAMPLES, solo
from tests.rated import all_rated, dealt_games, pool_of

GAMBLE = CASES / "strategy" / "gamble.json"
UNEXPLAINED = CASES / "strategy" / "advice-unexplained.json"


def _mid_game(seed):
    game = brute.random_game(seed, turns=[9, 2, 12, 5][seed % 4])
    return brute.with_wrong_guesses(game, seed) if seed % 5 == 4 else game


@pytest.mark.parametrize("seed", range(20))
def test_clues_and_draws(seed):
    game = _mid_game(seed)
    tiles, hands, pool = brute.table(game), brute.fitting(game, "Ana"), pool_of(game)
    advice = advise(parse_game(game)).to_dict()

    def key(clue):
        return clue["tile"], clue.get("slot", 0)

    expected = sorted(all_rated(tiles, pool, hands), key=key)
    exact = [{key: row[key] for key in row if key != "win_chance"} for row in advice["clues"]]
    assert sorted(exact, key=key) == [pytest.approx(clue) for clue in expected]

    seen = {tile for shown, _ in brute.entries(game, "Ana").values() for tile in shown}
    draws = {}
    for colour in brute.order(game, "Ana"):
        unseen = [n for n in tiles if tiles[n][0] == colour and n not in seen]
        for tile in unseen:
            if left := [hand for hand in hands if tile not in hand]:
                best = max(clue["bits"] for clue in all_rated(tiles, [*pool, tile], left))
                chance = len(left) / len(hands) / (len(unseen) - 1)
                gain = math.log2(len(hands) / len(left)) + best
                draws[colour] = draws.get(colour, 0) + chance * gain
    assert {d["colour"]: d["bits"] for d in advice["draws"]} == pytest.approx(draws)
    for ranking in (advice["clues"], advice["draws"]):
        bits = [round(row["bits"], 6) for row in ranking]
        assert bits == sorted(bits, reverse=True)


@pytest.mark.parametrize("seed", range(12))
def test_opponents(seed):
    game = brute.random_game(seed, turns=3 if seed % 2 else 12)
    expected = []
    for player in game["players"][1:]:
        without_mine = brute.fitting(brute.blind(game), player["name"])
        counts = [
            sum(set(mine).isdisjoint(theirs) for theirs in without_mine)
            for mine in brute.fitting(game, "Ana")
        ]
        expected.append((player["name"], mean(counts), min(counts), max(counts)))
        expected[-1] += (counts.count(1) / len(counts),)
    found = advise(parse_game(game)).opponents
    assert [
        (o.name, o.expected_hands, o.min_hands, o.max_hands, o.solved_chance) for o in found
    ] == [pytest.approx(row) for row in expected]


@pytest.mark.parametrize("seed", range(10))
def test_advice_ignores_the_players_own_tiles(seed):
    game = brute.random_game(seed, turns=2 if seed % 2 else 8)
    twin = copy.deepcopy(game)
    own, fitting = tuple(sorted(game["players"][0]["tiles"])), brute.fitting(game, "Ana")
    twin["players"][0]["tiles"] = next((hand for hand in fitting if hand != own), own)
    first, *others = (advise(parse_game(g)).to_dict() for g in (game, twin, brute.blind(game)))
    assert others == [first, first]


def test_the_phase_decides_the_move(cli):
    asking = cli("advise", EXAMPLES / "state.json", "--json").json
    assert (asking["phase"], asking["draws"]) == ("clue", [])
    assert asking["move"] in asking["clues"]
    drawing = cli("advise", EXAMPLES / "state.json", "--after", 12, "--json").json
    assert (drawing["phase"], drawing["move"]["type"]) == ("draw", "draw")
    assert cli("advise", EXAMPLES / "state.json").out.startswith("Ask: Where does 18 stand?\n")
    solved = cli("advise", EXAMPLES / "solved.json", "--json").json
    assert solved["move"] == {"type": "guess", "tiles": [30, 31, 39, 42, 58]}
    assert (solved["guess"]["chance"], solved["guess"]["recommended"]) == (1, True)


def test_a_partial_record_gets_the_rest(cli):
    game = solo()
    game["players"].append({"name": "Ben"})
    text = cli("advise", game).text
    assert text.startswith("Draw ")
    assert "The tiles that started in the pool aren't entered" in text
    assert "Enter the tiles of Ben too" in text
    assert cli("advise", CASES / "largest-deck.json").status == 0


def _own_moves(games):
    """Each player's view, just before each of their draws and clues."""
    for game in games:
        for index, event in enumerate(game.events):
            if isinstance(event, Draw | Clue):
                yield view_of(game, event.player, index)


def test_the_advised_move_has_the_best_chance_and_every_figure_agrees():
    for view in _own_moves(dealt_games("casual", "cautious", "greedy")):
        advice = advise(view)
        rows = advice.draws or advice.clues
        best = max(rows, key=lambda row: round(row.win_chance, 9))
        assert all(0 <= row.win_chance <= 1 for row in rows)
        if advice.guess.recommended:
            assert advice.win_chance == pytest.approx(advice.guess.win_chance or 1)
            assert advice.win_chance >= best.win_chance
            continue
        assert advice.win_chance == pytest.approx(best.win_chance)
        assert advice.win_chance == pytest.approx(advice.guess.waiting_chance)
        assert advice.move.get("colour") == getattr(best, "colour", None)
        assert advice.move.get("win_chance", best.win_chance) == pytest.approx(best.win_chance)


def _asked(view, question):
    return plainly(describe_question(view.rack.colours, question))


def test_a_reason_says_only_what_the_figures_bear_out():
    causes = Counter()
    for view in _own_moves(dealt_games("casual", "cautious", games=16)):
        advice = advise(view)
        if advice.move["type"] in ("draw", "guess"):
            continue
        move, richest, reason = advice.move, advice.clues[0], advice.reason
        lead = move["win_chance"] - richest.win_chance
        costliest = move["win_chance"] - min(clue.win_chance for clue in advice.clues)
        assert (reason == "The other questions are about as good.") == (costliest < 0.01)
        if costliest >= 0.01:
            is_richest = richest.bits - move["bits"] < 1e-9
            assert ("tells you more" in reason) == reason.startswith("No other") == is_richest
            assert reason.endswith("would be about as good.") == (lead < 0.01 and not is_richest)
        if kept := re.search(r"takes the (\d+) before (Seat \d)", reason):
            causes["denial"] += 1
            assert kept[2] != view.me
            assert int(kept[1]) == move["tile"] != richest.question.tile
        if odds := re.search(r"leave just one hand this turn: (\d+)%, not (\d+)%", reason):
            true = [round(100 * move["solve_chance"]), round(100 * richest.solve_chance)]
            assert [int(odds[1]), int(odds[2])] == true
        if lead >= 0.01 and move["bits"] < richest.bits - 1e-9:
            assert f'Asking "{_asked(view, richest.question)}" would' in reason
        if price := re.search(r"would leave you about ([\d.]+) hands, not ([\d.]+),", reason):
            causes["price"] += 1
            true = richest.expected_hands, move["expected_hands"]
            assert [*map(float, price.groups())] == pytest.approx(true, abs=0.5)
        for high, low in re.findall(r"about ([\d.]+) hands left, not (\d+(?:\.\d)?)", reason):
            assert float(high) > 1.2 * float(low)
    assert causes["denial"]
    assert causes["price"]


def test_advice_to_play_on_says_when_an_opponent_could_win_at_once():
    warned = 0
    for game, back in product(dealt_games("greedy", "random", games=8), (1, 5)):
        loser = next(name for name in game.names if name not in game.winners)
        advice = advise(game, loser, after=len(game.events) - back)
        is_due = advice.opponents[0].solved_chance == 1 and advice.move["type"] != "guess"
        assert any("has enough clues to win now" in note for note in advice.notes) == is_due
        warned += is_due
    assert warned


@pytest.mark.parametrize("equal_turns", [False, True])
def test_a_helped_opponent_who_could_win_at_once_is_raced(equal_turns):
    raced = 0
    for game, back in product(dealt_games("greedy", "greedy", games=12), (1, 2, 3)):
        loser = next(name for name in game.names if name not in game.winners)
        game = replace(game, rules=replace(game.rules, equal_turns=equal_turns))
        advice = advise(game, loser, after=len(game.events) - back, against="helped")
        is_due = advice.opponents[0].solved_chance == 1 and 1 < advice.hands <= 20
        says_so = "has enough clues to win now" in (advice.reason or "")
        assert says_so == (is_due and not equal_turns)
        if says_so:
            assert advice.move["type"] == "guess"
            assert advice.guess.waiting_chance < min(0.1, advice.win_chance)
        raced += is_due
    assert raced


@pytest.mark.parametrize("equal_turns", [False, True])
def test_only_a_helped_opponent_who_is_surely_solved_is_about_to_win(equal_turns):
    met = set()
    for game, back in product(dealt_games("greedy", "greedy", games=60), range(1, 4)):
        game = replace(game, rules=replace(game.rules, equal_turns=equal_turns))
        loser = next(name for name in game.names if name not in game.winners)
        position = Position(view_of(game, loser, len(game.events) - back))
        if position.hands <= MOST_LISTED:
            (other,) = closeness(position)
            is_due = other.max_hands == 1 and not equal_turns
            assert bool(expert_against("helped").race(position).about_to_win) == is_due
            assert expert_against("people").race(position).about_to_win is None
            met.add((other.min_hands == 1, other.max_hands == 1))
    assert len(met) == 3


def test_a_question_that_can_lead_to_a_gamble_says_to_look_again():
    outcomes = set()
    for game in dealt_games("expert", "expert", "greedy", games=20):
        name = next(player.name for player in game.players if player.note == "expert")
        for index, event in enumerate(game.events):
            if isinstance(event, Clue) and event.player == name:
                asked, then = (advise(game, name, after=index + n) for n in (0, 1))
                is_gamble = then.summary.startswith("Risk a guess")
                title = advice_sections(asked, asked.colours)[-1].title
                outcomes.add(("get advice again" in title, is_gamble))
    assert outcomes == {(True, True), (True, False), (False, False)}


def test_a_helped_opponents_play_is_not_trusted_as_a_bots_is():
    read, exact, waiting = np.array([[0.9], [0.25], [0.5]])
    gambles = [fitted_model(whom).gambles(read, exact, waiting)[0] for whom in ("helped", "expert")]
    assert gambles == [False, True]


def test_helped_opponents_are_harder_to_beat():
    for game in dealt_games("greedy", "greedy", "greedy"):
        for name in game.names:
            chances = [advise(game, name, after=0, against=whom) for whom in ("helped", "people")]
            assert chances[0].win_chance < chances[1].win_chance - 0.05


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_advice_fits_a_small_terminal(cli, language):
    for view in _own_moves(dealt_games("casual", "cautious", "greedy", "random", games=2)):
        out = cli("advise", json.loads(dump_game(view)), "--lang", language).out
        assert len(out.splitlines()) <= 23
        assert max(map(len, out.splitlines())) <= 80
        assert not re.search("(about|environ) [<>]", " ".join(out.split()))


def test_people_see_the_advised_move_first_and_the_richest_beside_it(cli):
    advice = advise(load_game(UNEXPLAINED), after=11)
    lines = cli("advise", UNEXPLAINED, "--after", 11).out.splitlines()
    rows = [line for line in lines if line.startswith(("  an interval", "  points"))]
    assert f"with {advice.move['tile']} " in rows[0]
    assert any("with 55 " in row for row in rows)
    chances = [int(re.search(r"(\d+)%", row)[1]) for row in rows]
    assert chances == sorted(chances, reverse=True)


def test_whom_the_chances_assume(cli):
    def chance(*flags):
        return cli("advise", UNEXPLAINED, "--json", *flags).json["win_chance"]

    assert min(chance("--against", "casual"), chance()) > chance("--against", "expert")
    default, named = (cli("advise", UNEXPLAINED, "--json", *f) for f in ([], ["--against=people"]))
    assert (default.json, default.json["against"]) == (named.json, None)
    with pytest.raises(InvalidInput, match='did you mean "casual"'):
        advise(load_game(UNEXPLAINED), against="casul")


@pytest.mark.parametrize("function", [advise, review])
@pytest.mark.parametrize("wrong", [{"game": "a.json"}, {"after": "3"}, {"against": 1}])
def test_a_wrong_type_is_named(function, wrong):
    with pytest.raises(InvalidInput, match=f"^{next(iter(wrong))}: expected"):
        function(**{"game": load_game(UNEXPLAINED), **wrong})


def test_no_coin_toss_is_passed_off_as_nearly_sure(cli):
    advice = advise(load_game(GAMBLE))
    assert (advice.hands, advice.guess.recommended) == (2, False)
    assert advice.guess.win_chance < 0.93
    assert re.search(
        r"a guess now has a chance of 50%\. Judging by the opponents' moves",
        cli("advise", GAMBLE).text,
    )
    assert advise(load_game(GAMBLE), against="cautious").guess.win_chance > 0.95


def test_a_gamble_is_no_clear_mistake_if_the_play_means_nothing():
    taken = barred = 0
    for game in dealt_games("cautious", "greedy", games=40):
        for after in range(len(game.events) - 4, len(game.events)):
            advice = advise(game, "Seat 1", after=after)
            guess = advice.guess
            if advice.hands > 1 and guess.recommended:
                taken += 1
                assert advice.win_chance == guess.win_chance > guess.waiting_chance
                assert guess.chance > guess.waiting_chance - 0.1
                assert advice.reason.startswith(f"You have {advice.hands} possible hands")
            elif advice.hands > 1 and guess.win_chance > guess.waiting_chance:
                barred += 1
                assert advice.win_chance == guess.waiting_chance
    assert min(taken, barred) > 0


def _without_their_clues(view):
    return [e for e in view.events if e.player == view.me or isinstance(e, Draw)]


def _without_their_turns(view):
    return [event for event in view.events if event.player == view.me]


def _light(view):
    events = _without_their_clues(view)
    return [Seen(view.me, (e.tile,)) if isinstance(e, Draw) else e for e in events]


@pytest.mark.parametrize("kept", [_without_their_clues, _without_their_turns, _light])
def test_a_partial_record_names_no_tile_that_has_left_and_gives_no_figure(kept):
    asked = 0
    for whole in _own_moves(dealt_games("cautious", "greedy", "greedy", games=3)):
        if len(whole.events) < 7 or not isinstance(whole.events[-1], Draw):
            continue
        partial = replace(whole, events=tuple(kept(whole)))
        advice, mended = advise(partial), advise(partial, pool=whole.pool)
        if mended.hands == 1:
            continue
        asked += 1
        assert (advice.needs_pool, mended.needs_pool) == (True, False)
        assert advice.move.get("tile", whole.pool[0]) in whole.pool
        assert {clue.question.tile for clue in mended.clues} == set(whole.pool)
        assert mended.move == mended.clues[0].to_dict()
        for either in (advice, mended):
            assert (either.win_chance, either.guess.waiting_chance) == (None, None)
            assert either.opponents == ()
            assert any(note.startswith("Enter the clues of Seat") for note in either.notes)
    assert asked > 10


def test_a_whole_record_is_in_no_doubt_whoever_began():
    for view in _own_moves(dealt_games("casual", "casual", "expert")):
        turned = replace(view, players=view.players[1:] + view.players[:1])
        for advice in (advise(view), advise(turned), advise(view, pool=view.pool)):
            assert (advice.needs_pool, advice.notes) == (False, ())
            assert advice.win_chance is not None


def test_the_pool_from_the_command_line(cli):
    game = solo({"type": "seen", "tiles": [4, 8, 15, 22, 27, 30]}, centre=[6, 12, 18, 24, 35])
    assert "add --pool" in cli("advise", game).text
    advice = cli("advise", game, "--pool", "4,8,15,22,27,30", "--json").json
    assert (advice["phase"], advice["needs_pool"]) == ("clue", False)
    assert advice["move"]["tile"] in (4, 8, 15, 22, 27, 30)
    refused = cli("advise", game, "--pool", "4,99")
    assert (refused.status, "--pool: there is no tile 99" in refused.text) == (2, True)


def test_an_empty_pool_after_a_draw_is_asked_about():
    advice = advise(load_game(UNEXPLAINED), after=11, pool=[])
    assert (advice.move, advice.needs_pool) == ({"type": "pool"}, True)
