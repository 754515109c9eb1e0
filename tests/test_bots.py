import json
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from gotfive_solver import (
    Interval,
    InvalidInput,
    Points,
    advise,
    check,
    dump_game,
    hands,
    parse_deck,
    parse_game,
    possible,
    review,
    simulate,
    why,
)
from gotfive_solver._bots.dealer import Dealer, Due, IllegalMove
from gotfive_solver._bots.named import named_bot
from gotfive_solver._rules.deck import BOXED

NAMES = ["Ana", "Ben", "Cleo"]


class Plain:
    def draw(self, view):
        return view.drawable[0]

    def ask(self, view):
        return Points(np.int64(view.pool[0]), 1 + len(view.events) // 4 % view.deck.rack_size)

    def guess(self, view):
        return possible(view, engine="count").solution


def _step(dealer, moves):
    while dealer.due and len(dealer.game.events) < moves:
        dealer.move_of(named_bot("casual", Random(f"{len(dealer.game.events)} {dealer.due}")))
    return dealer


def test_a_turn_offers_everyone_a_guess_after_the_draw_and_after_the_clue():
    dealer, dues = Dealer(BOXED, NAMES, Random(0)), []
    for _ in range(9):
        dues.append(dealer.due)
        dealer.move_of(Plain())
    chances = [Due(name, "guess") for name in NAMES]
    assert dues == [Due("Ana", "draw"), *chances, Due("Ana", "ask"), *chances, Due("Ben", "draw")]


@pytest.mark.parametrize("seed", range(6))
def test_a_resumed_game_goes_on_as_it_would_have(seed):
    whole = _step(Dealer(BOXED, NAMES, Random(seed)), 1000).game
    for moves in range(0, len(whole.events) + 1, 5):
        saved = parse_game(dump_game(replace(whole, events=whole.events[:moves])))
        assert _step(Dealer.resume(saved, Random(seed)), 1000).game.events == whole.events


def test_another_deal_is_not_resumed():
    game = _step(Dealer(BOXED, NAMES, Random(0)), 1).game
    with pytest.raises(InvalidInput, match="not what the seed deals") as raised:
        Dealer.resume(game, Random(1))
    assert raised.value.path == "/players/0/tiles"
    taken = {*game.pool, *(tile for player in game.players for tile in player.tiles)}
    other = replace(game.events[0], tile=min(set(BOXED.numbers) - taken))
    with pytest.raises(InvalidInput, match="not what the seed deals") as raised:
        Dealer.resume(replace(game, events=(other,)), Random(0))
    assert raised.value.path == "/events/0/tile"


def test_a_guess_is_taken_out_of_turn_and_once():
    dealer = Dealer(BOXED, NAMES, Random(0))
    with pytest.raises(IllegalMove, match="Ana must draw first"):
        dealer.ask(Interval(dealer.game.pool[0]))
    assert dealer.guess("Ana", dealer.game.centre).answer is False
    assert dealer.due == Due("Ben", "draw")
    with pytest.raises(IllegalMove, match="Ana is out"):
        dealer.guess("Ana", dealer.game.player("Ana").tiles)
    dealer.guess("Cleo", dealer.game.player("Cleo").tiles)
    assert (dealer.due, dealer.state.winners) == (None, ["Cleo"])


def test_a_view_hides_the_rack_and_is_taken_by_every_analysis():
    dealer = _step(Dealer(BOXED, NAMES, Random(3)), 13)
    view, game = dealer.view("Ben"), dealer.game
    assert "tiles" not in json.loads(dump_game(view))["players"][1]
    assert (view.pool, view.drawable) == (game.pool, dealer.state.drawable)
    for analysis in (possible, hands, advise):
        assert analysis(view).to_dict() == analysis(game, "Ben").to_dict()
    assert why(view, 30).possible == why(game, 30, "Ben").possible
    assert review(view).turns == review(game, "Ben").turns
    assert check(view).hands == possible(view).hands


def test_a_bot_of_ones_own_keeps_its_state_whatever_the_jobs():
    class Counting(Plain):
        draws = 0

        def draw(self, view):
            self.draws += 1
            return super().draw(view)

    bot, games = Counting(), []
    result = simulate([bot, "cautious"], 20, jobs=2, on_game=games.append)
    assert result.strategies == ("Counting", "cautious")
    assert result.wins == simulate([Plain(), "cautious"], 20).wins
    assert bot.draws == sum(
        type(event).__name__ == "Draw" and game.player(event.player).note == "Counting"
        for game in games
        for event in game.events
    )
    assert parse_game(dump_game(games[0])) == games[0]


@pytest.mark.parametrize(
    ("move", "given", "cause"),
    [
        ("draw", lambda view: "purple", "can't be drawn"),
        ("draw", lambda view: None, "can't be drawn"),
        ("ask", lambda view: view.pool[0], "is not a question"),
        ("ask", lambda view: Interval(view.opponents[0].tiles[0]), "is not in the pool"),
        ("ask", lambda view: Points(view.pool[0], 0), "can't be asked"),
        ("guess", lambda view: (1, 2, 3), "5 different tiles"),
        ("guess", lambda view: (1, 2, 3, 4, 4), "5 different tiles"),
        ("guess", lambda view: (1, 2, 3, 4, 99), "5 different tiles"),
        ("guess", lambda view: False, "5 different tiles"),
        ("guess", lambda view: None, "a guess is due"),
    ],
)
def test_an_illegal_move_names_the_bot(move, given, cause):
    cheat = type("Cheat", (Plain,), {move: staticmethod(given)})()
    with pytest.raises(InvalidInput, match=f"the bot Cheat made an illegal move: .*{cause}"):
        simulate([cheat, cheat], 1)


def test_what_is_no_bot_is_refused():
    with pytest.raises(InvalidInput, match=r"give Plain\(\)"):
        simulate([Plain, "random"])
    with pytest.raises(InvalidInput, match="needs the methods"):
        simulate([3, "random"])


def test_as_many_players_as_the_deck_seats():
    assert simulate(["expert", "casual", *["greedy"] * 9], 2).games == 2
    assert simulate(["expert", "casual", *["greedy"] * 4], 2).games == 2
    with pytest.raises(InvalidInput, match="13 tiles of each colour"):
        simulate(["greedy"] * 12)
    deck = parse_deck({"per_colour": 8})
    result = simulate(["greedy"] * 2, 1, deck=deck)
    assert (result.deck, result.to_dict()["deck"]["tiles"]) == (deck, 40)


def test_casual_lags_and_gambles_and_stands_between_random_and_greedy():
    games = []
    assert simulate(["casual", "random"], 100, on_game=games.append).wins[0] > 65
    assert simulate(["casual", "greedy"], 100).wins[0] < 40
    won = [game for game in games if game.player().note == "casual"]
    assert any(review(game).solved_after not in (None, len(game.events) - 1) for game in won[:20])
    assert any(game.events[-1].answer is False for game in games)
