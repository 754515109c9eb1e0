import math
from collections import Counter
from dataclasses import dataclass, replace
from random import Random

import numpy as np
import pytest

from gotfive_solver import (
    Clue,
    Count,
    Draw,
    Guess,
    Higher,
    Interval,
    InvalidInput,
    Points,
    Question,
    Rules,
    TooLarge,
    dump_game,
    parse_deck,
    parse_game,
    simulate,
)
from gotfive_solver._bots.dealer import Dealer, Due, IllegalMove
from gotfive_solver._bots.named import named_bot
from gotfive_solver._bots.position import Position, _is_one_hand
from gotfive_solver._bots.ratings import draw_bits, question_bits, rate_draws, shares_left
from gotfive_solver._engines.counter import hands_of
from gotfive_solver._game.legality import violations
from gotfive_solver._game.record import Pass
from gotfive_solver._rules.deck import BOXED

NAMES = ["Ana", "Ben", "Cleo"]
SMALL = parse_deck({"colours": ["green", "pink", "blue"], "per_colour": 8})


@dataclass(frozen=True)
class Spread(Question):
    kind = "spread"

    def answer(self, deck, hand):
        return (hand[-1] - hand[0] - self.tile) // 4


HOUSES = [
    Rules(),
    Rules(centre=0, clues=(Higher, Points), opening="points"),
    Rules(centre=7, draw="blind", opening="none", guesses=2),
    Rules(clues=(Count,), equal_turns=True),
    Rules(centre=1, clues=(Interval, Points, Higher, Count, Spread), equal_turns=True, guesses=3),
]


def _play(dealer, events=1000):
    while dealer.due and len(dealer.game.events) < events:
        dealer.move_of(named_bot("casual", Random(f"{len(dealer.game.events)} {dealer.due}")))
    return dealer


def _until(dealer, step):
    while dealer.due.step != step:
        dealer.decline()


def _turn(dealer):
    _until(dealer, "draw")
    tile = dealer.draw(dealer.state.drawable[0]).tile
    _until(dealer, "ask")
    dealer.ask(Interval(tile))


@pytest.mark.parametrize("rules", HOUSES)
def test_every_strategy_plays_legal_games(rules):
    for table in (["random", "casual", "cautious"], ["greedy", "expert"]):
        games = []
        result = simulate(table, 4, deck=SMALL, rules=rules, on_game=games.append)
        assert sum(result.wins) == pytest.approx(4) == sum(result.seat_wins)
        for game in games:
            assert violations(game) == ()
            assert parse_game(dump_game(game), rules=rules).events == game.events


@pytest.mark.parametrize("rules", HOUSES[1:])
def test_a_resumed_game_goes_on_as_it_would_have(rules):
    whole = _play(Dealer(SMALL, NAMES, Random(1), rules)).game
    for moves in range(0, len(whole.events) + 1, 3):
        saved = replace(whole, events=whole.events[:moves])
        assert _play(Dealer.resume(saved, Random(1))).game == whole


def test_any_rules_deal_the_same_racks():
    assert len({Dealer(BOXED, NAMES, Random(4), rules).game.players for rules in HOUSES}) == 1


def test_a_blind_draw_takes_no_colour_and_any_tile_is_as_likely():
    deck, drawn = parse_deck({"colours": ["a", "b"], "per_colour": 6}), Counter()
    for seed in range(700):
        dealer = Dealer(deck, NAMES[:2], Random(seed), Rules(draw="blind", centre=5))
        with pytest.raises(IllegalMove, match="draws are blind"):
            dealer.draw("a")
        drawn[deck.colour[dealer.draw().tile]] += 1
    assert drawn["a"] / 700 == pytest.approx(1 / 3, abs=0.06)


def test_the_opening_binds_the_first_turn_alone():
    dealer = Dealer(BOXED, NAMES, Random(0), Rules(opening="points"))
    tile = dealer.draw("red").tile
    _until(dealer, "ask")
    with pytest.raises(IllegalMove, match="only ask: Points"):
        dealer.ask(Interval(tile))
    dealer.ask(Points(tile, 1))
    _turn(dealer)
    assert dealer.game.events[-1].question.kind == "interval"


def test_a_spare_guess_is_offered_at_once():
    dealer = Dealer(BOXED, NAMES, Random(0), Rules(guesses=2))
    dealer.draw("red")
    dealer.guess("Ana", dealer.game.centre)
    assert dealer.due == Due("Ana", "guess")
    dealer.guess("Ana", dealer.game.player("Ben").tiles)
    assert (dealer.due, dealer.state.out) == (Due("Ben", "guess"), ["Ana"])


def test_those_who_had_declined_get_a_last_chance_to_share_the_win():
    dealer = Dealer(BOXED, NAMES, Random(0), Rules(equal_turns=True))
    for _ in NAMES:
        _turn(dealer)
    dealer.decline()
    dealer.guess("Ana", dealer.game.player("Ana").tiles)
    assert (dealer.state.phase, dealer.due) == ("last guesses", Due("Ben", "guess"))
    dealer.decline()
    assert (dealer.game.events[-1], dealer.due) == (Pass("Ben"), Due("Cleo", "guess"))
    dealer.guess("Cleo", dealer.game.player("Cleo").tiles)
    assert (dealer.due, dealer.state.winners) == (None, ["Ana", "Cleo"])


def _fitting(view):
    """By each kind's own answer, and by nothing else."""
    deck = view.deck
    seen = {*view.centre, *(tile for player in view.opponents for tile in player.tiles)}
    seen |= {event.tile for event in view.events if isinstance(event, Draw | Clue)}
    mine = [event for event in view.events if event.player == view.me]
    return seen, [
        hand
        for hand in hands_of(view.rack, deck.everything & ~deck.set_of(seen))
        if all(e.question.answer(deck, hand) == e.answer for e in mine if isinstance(e, Clue))
        and not any(isinstance(e, Guess) and e.tiles == hand for e in mine)
    ]


def _shares(question, hands):
    return np.array([*Counter(question.answer(SMALL, h) for h in hands).values()]) / len(hands)


def _bits(question, hands):
    return -sum(share * math.log2(share) for share in _shares(question, hands))


def _draw_bits(position, colour, seen, hands):
    weights, gains, state = [], [], position.state
    for tile in set(SMALL.numbers_in(SMALL.of_colour[colour])) - seen:
        if left := [hand for hand in hands if tile not in hand]:
            asked = [q for q in state.rules.questions_on(SMALL, tile) if type(q) in state.kinds]
            best = max(_bits(question, left) for question in state.questions + asked)
            weights.append(len(left))
            gains.append(math.log2(len(hands) / len(left)) + best)
    return np.average(gains, weights=weights)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("rules", [replace(r, draw="chosen", guesses=2) for r in HOUSES])
def test_positions_followed_or_fresh_rate_every_move_as_brute_force_does(rules, seed):
    dealer, bot = Dealer(SMALL, NAMES[:2], Random(seed), rules), named_bot("random", Random(seed))
    followed = None
    while (due := dealer.due) and not dealer.state.winners:
        view = dealer.view("Ana")
        followed = Position(view, followed)
        seen, hands = _fitting(view)
        for position in (followed, Position(view)):
            assert (position.hands, position.is_certain) == (len(hands), len(hands) == 1)
            assert position.first_hand() == hands[0]
            assert [*position.through[0]] == [sum(n in h for h in hands) for n in SMALL.numbers]
            if due == Due("Ana", "ask"):
                questions = dealer.state.questions
                assert list(map(position.question, range(len(questions)))) == questions
                bits = [_bits(question, hands) for question in questions]
                assert question_bits(position).ravel() == pytest.approx(bits, abs=1e-9)
                left = [(_shares(question, hands) ** 2).sum() for question in questions]
                assert shares_left(position).ravel() == pytest.approx(left)
            elif due == Due("Ana", "draw"):
                bits = {c: _draw_bits(position, c, seen, hands) for c in dealer.state.drawable}
                assert draw_bits(position) == pytest.approx([*bits.values()], abs=1e-9)
                assert {r.colour: r.bits for r in rate_draws(position)} == pytest.approx(bits)
        if seed and len(view.events) == 3 and len(hands) > 1:
            dealer.guess("Ana", next(h for h in hands if h != dealer.game.players[0].hand))
        else:
            dealer.move_of(bot)


def test_what_cannot_be_played_is_refused():
    with pytest.raises(TooLarge, match="use a smaller deck"):
        simulate(["greedy"] * 2, deck=parse_deck({"per_colour": 200}), rules=HOUSES[3])
    with pytest.raises(InvalidInput, match="centre of 51"):
        simulate(["greedy"] * 2, rules=Rules(centre=51))
    for centre, players in [(50, 2), (0, 12)]:
        assert simulate(["greedy"] * players, 1, rules=Rules(centre=centre)).games == 1


def test_certainty_is_a_count_of_one():
    rack, rng, counts = Dealer(SMALL, NAMES, Random(0)).view("Ana").rack, Random(0), set()
    for _ in range(300):
        allowed = rng.getrandbits(24) & rng.getrandbits(24)
        counts.add(hands := len(list(hands_of(rack, allowed))))
        assert _is_one_hand(rack, allowed) == (hands == 1)
    assert counts >= {0, 1, 2}
