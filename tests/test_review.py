import json
import math
import re
from dataclasses import replace
from random import Random

import pytest

from gotfive_solver import (
    Clue,
    Contradiction,
    Draw,
    Guess,
    Points,
    Seen,
    advise,
    dump_game,
    load_game,
    parse_game,
    possible,
    review,
)
from gotfive_solver._advice.rated_moves import Move, rate_move
from gotfive_solver._bots.position import Position
from gotfive_solver._editing.commands import DrawColour, Enter, PlayOn
from gotfive_solver._game.mentions import mentions
from gotfive_solver._game.state import GameState
from gotfive_solver._game.view import first_events, view_of
from gotfive_solver._page.panels.chance_plot import plot_of
from gotfive_solver._present.advice import advice_sections
from gotfive_solver._present.review import (
    choice_words,
    move_verdict,
    retry_verdict,
    review_headline,
    review_notes,
    review_sections,
)
from gotfive_solver._table.practice import PracticeTable, practice_game
from gotfive_solver._text.languages import plain
from gotfive_solver._text.message import ENGLISH, percent
from tests import brute
from tests.files import CASES, EXAMPLES
from tests.rated import all_rated, dealt_games, pool_of, rated
from tests.serving import Alone, words_of
from tests.stores import Memory

LOST = CASES / "strategy" / "lost-by-a-slip.json"
WON = CASES / "strategy" / "opponent-review.json"


@pytest.mark.parametrize("seed", range(6))
def test_review(seed):
    game = brute.random_game(seed, turns=12)
    tiles, expected, counts = brute.table(game), [], []
    for index in range(len(game["events"]) + 1):
        before = {**game, "events": game["events"][:index]}
        hands = brute.fitting(before, "Ana")
        counts.append(len(hands))
        for event in game["events"][index : index + 1]:
            if brute.is_clue(event) and event["player"] == "Ana":
                after = brute.fitting({**game, "events": game["events"][: index + 1]}, "Ana")
                best = max(clue["bits"] for clue in all_rated(tiles, pool_of(before), hands))
                bits, gain = rated(tiles, event, hands)["bits"], math.log2(len(hands) / len(after))
                expected.append(pytest.approx((f"/events/{index}", bits, best, gain)))
    result = review(parse_game(game))
    assert [(t.event, t.bits, t.best_bits, t.gained_bits) for t in result.turns] == expected
    assert result.solved_after == (counts.index(1) if 1 in counts else None)


def test_following_the_advice_costs_nothing():
    for game in dealt_games("expert", "casual", "expert"):
        for player in game.players:
            result = review(game, player.name)
            own = [f"/events/{i}" for i, e in enumerate(game.events) if e.player == player.name]
            assert [move.event for move in result.moves] == own
            if player.note == "expert":
                assert all(move.win_chance == move.best_win_chance > 0 for move in result.moves)
                assert (result.passes, result.turning_point) == ((), None)


def test_each_move_has_the_chance_that_advise_gave_it():
    for game in dealt_games("random", "casual", games=2):
        result = review(game, "Seat 1", against="cautious")
        for move in result.moves:
            advice = advise(game, "Seat 1", after=move.index, against="cautious")
            chances = {clue.question: clue.win_chance for clue in advice.clues}
            chances |= {draw.colour: draw.win_chance for draw in advice.draws}
            assert move.best_win_chance == pytest.approx(advice.win_chance)
            assert result.chances[move.index] == pytest.approx(advice.win_chance)
            if move.kind != "guess":
                assert move.win_chance == pytest.approx(chances[move.played])
                assert (
                    rate_move(game, move.index, move.played, "Seat 1", against="cautious") == move
                )
                assert (
                    rate_move(game, move.index, move.best, "Seat 1", against="cautious").cost == 0
                )
        assert result.turning_point.cost == max(m.cost for m in (*result.moves, *result.passes))
        assert result.chances[-1] == (game.me == "Seat 1")
        assert len(result.chances) == len(game.events) + 1


def test_a_solved_rack_that_was_let_go_is_noticed():
    games = dealt_games("casual", "cautious", games=30)
    game = next(g for g in games if isinstance(g.events[-2], Clue) and g.events[-2].player == g.me)
    (other,) = set(game.names) - {game.me}
    named = {place.tile for place in mentions(game)}
    drawn = Draw(other, next(tile for tile in game.deck.numbers if tile not in named))
    (move,) = review(replace(game, events=(*game.events[:-1], drawn))).passes[-1:]
    assert (move.index, move.best, move.best_win_chance) == (
        len(game.events) - 2,
        game.player().hand,
        1,
    )
    assert move_verdict(review(game), move).startswith(
        f"Waiting after the clue with {game.events[-2].tile} gave"
    )
    assert f"after {drawn.tile} was drawn" in move_verdict(
        review(game), replace(move, follows=drawn)
    )


def test_a_guess_that_follows_anothers_wrong_one_was_not_let_go():
    games = dealt_games("cautious", "cautious", "cautious", games=12)
    game = next(g for g in games if isinstance(g.events[-2], Clue) and g.events[-2].player == g.me)
    other = next(player for player in game.players if player.name != game.me)

    def is_let_go(*guesses):
        passes = review(replace(game, events=(*game.events[:-1], *guesses))).passes
        return len(game.events) - 2 in [move.index for move in passes]

    assert not is_let_go(Guess(other.name, game.player().hand), game.events[-1])
    assert is_let_go(Guess(other.name, other.hand))


def test_nobody_is_blamed_for_not_guessing_in_the_middle_of_anothers_turn():
    could_have = 0
    for game in dealt_games("casual", "cautious", games=30):
        name = next(player.name for player in game.players if player.note == "casual")
        result = review(game, name)
        draws = {i for i, e in enumerate(game.events) if isinstance(e, Draw) and e.player != name}
        could_have += any(result.chances[index + 1] == 1 for index in draws)
        assert draws.isdisjoint(move.index for move in result.passes)
    assert could_have


@pytest.mark.parametrize("hands", [range(2, 21), range(21, 65)])
def test_a_guess_has_one_figure_in_advice_and_in_the_review(hands):
    views = (view_of(game, "Seat 1", 9) for game in dealt_games("cautious", "greedy", games=40))
    view, advice = next((v, a) for v in views if (a := advise(v)).hands in hands)
    result = review(view.with_events(Guess("Seat 1", advice.guess.likeliest, False)))
    move, exact = result.moves[-1], percent(1, advice.hands)
    assert move.win_chance == pytest.approx(advice.guess.win_chance)
    assert (move.win_chance == advice.guess.chance) == (advice.hands > 20)
    read, verdict = percent(move.win_chance), move_verdict(result, move)
    assert {read, exact} <= set(verdict.replace(";", "").split())
    assert review_sections(result)[0].rows[-1][1] == read


def test_weak_moves_are_told_apart_by_cost_and_plotted_where_they_fell():
    moves = [Move(1, "draw", "red", "blue", 1 - cost, 1) for cost in (0.005, 0.02, 0.07, 0.5)]
    assert [move.grade for move in moves] == [None, "slight", "costly", "mistake"]
    plot = plot_of([0.5, 1, None, 0.5, 0], moves[1:])
    assert plot.lines == [[(0, 45), (65, 0)], [(195, 45), (260, 90)]]
    assert plot.marks[-1][:3] == (65, 45, 0)
    assert plot.marks[0].radius < plot.marks[1].radius < plot.marks[2].radius
    assert plot_of([None, None, 1], []) is None


def test_a_retry_says_whether_the_best_was_found():
    game = dealt_games("random", "casual", games=2)[0]
    result = review(game, "Seat 1")
    weak = next(move for move in result.moves if move.is_weak)
    found, missed = (
        retry_verdict(result, rate_move(game, weak.index, choice, "Seat 1"))
        for choice in (weak.best, weak.played)
    )
    assert (found.startswith("Found it!"), missed.startswith("Not this one.")) == (True, True)


def test_plain_words_have_no_terms_of_the_file():
    game, say = dealt_games("random", "casual", games=2)[0], plain(ENGLISH).say
    for result in (
        review(game, "Seat 1"),
        review(load_game(LOST), tiles=[1, 2, 3, 4, 10]),
        review(load_game(EXAMPLES / "designer.json")),
    ):
        said = [review_headline(result)]
        for section in review_sections(result):
            said += [section.title, *section.remarks, *(c for row in section.rows for c in row)]
        assert not re.search(r"\b(bits?|events?|entry|entries)\b", " ".join(map(say, said)), re.I)
    for after in (0, 1):
        advice = advise(game, "Seat 1", after=after)
        assert not re.search(r"\bbits?\b", str(advice_sections(advice, result.colours)))


def test_the_page_words_a_review_and_a_retry_plainly():
    table = PracticeTable(practice_game("Ana", ["expert"], 3), Memory())
    while table.phase != "over":
        clue = Enter((Clue("Ana", Points(table.game.pool[0], 1)),))
        moves = {"draw": DrawColour(table.state.drawable[0]), "ask": clue, "wait": PlayOn()}
        table.do(moves[table.phase])
    player = Alone()
    player.page.resume(table.game, Memory())
    weak = review(table.game).turning_point
    offered = GameState.after(view_of(table.game, "Ana", weak.index)).questions
    found, missed = (
        player.get(f"panel/retry?index={weak.index}&choice={offered.index(choice)}")["html"]
        for choice in (weak.best, weak.played)
    )
    assert ("warning found" in found, "warning found" in missed) == (True, False)
    for html in (found, missed, player.get("panel/review?best=1")["html"]):
        assert not re.search(r"\b(bits?|events?|entry|slot|gap|seed)\b", words_of(html), re.I)


def test_the_page_plots_no_chances_for_a_player_with_no_rated_move():
    game = json.loads(dump_game(dealt_games("casual", "cautious")[0]))
    me, other = game["players"][1]["name"], game["players"][0]["name"]
    events = game["events"][:2]
    hand = next(
        hand
        for hand in brute.fitting(game | {"events": events}, other)
        if list(hand) != sorted(game["players"][0]["tiles"])
    )
    events.append({"type": "guess", "player": other, "tiles": list(hand), "correct": False})
    player = Alone()
    player.page.resume(parse_game(game | {"me": me, "events": events}), Memory())
    html = player.get("panel/review")["html"]
    assert "There is no estimate" in html
    assert 'class="plot"' not in html


def test_a_game_lost_by_a_slip_could_not_have_been_known(cli):
    blind = cli("review", LOST, "--json").json
    assert (blind["consistent"], blind["solved_after"], blind["slips"]) == (False, None, [])
    assert {move["win_chance"] for move in blind["moves"]} == {None}
    assert "add --tiles" in cli("review", LOST).text
    told = cli("review", LOST, "--tiles", "1,2,3,4,10", "--json").json
    assert told["slips"] == [{"path": "/events/1/gap", "value": 4}]
    assert told["moves"][-1]["win_chance"] is None
    for flags in ([], ["--tiles", "1,2,3,4,10"], ["--tiles", "1,2,3,4,10", "--after", 2]):
        assert not re.search("be known|luck", cli("review", LOST, *flags).text, re.IGNORECASE)
    assert "between red and orange (gap 4)" in cli("review", LOST, "--tiles", "1,2,3,4,10").text
    assert cli("review", LOST, "--tiles", "1,2,3,4,9").status == 2


@pytest.mark.parametrize("seed", range(10))
def test_every_slip_is_found_with_its_true_value(seed):
    whole = brute.random_game(seed, small=False, turns=9)
    game, rack = brute.blind(whole), whole["players"][0]["tiles"]
    assert review(parse_game(game), tiles=rack).slips == ()
    change = Random(seed).choice([c for c in brute.single_changes(game) if "slot" not in c["path"]])
    if seed % 3 == 0:
        change = {"path": "/events/2/tile", "value": rack[0]}
    result = review(parse_game(brute.changed(game, [change])), tiles=rack)
    (slip,) = result.to_dict()["slips"]
    assert (slip["path"], result.solved_after) == (change["path"], None)
    if seed % 3:
        assert brute.changed(game, [slip]) == game
    else:
        assert slip["value"] is None


def test_a_contradiction_needs_the_real_rack_to_be_reviewed():
    with pytest.raises(Contradiction):
        review(load_game(EXAMPLES / "slip.json"))


def test_a_right_guess_reveals_a_rack(cli):
    assert review(load_game(WON), "Bob").hands == 4
    game = json.loads(WON.read_text())
    del game["events"][-1]
    assert review(parse_game(game), "Bob").hands == 6
    assert "The tiles of me aren't recorded" in cli("review", game, "--player", "Bob").text
    game["events"].append({"type": "guess", "tiles": [11, 28, 32, 39, 40], "correct": True})
    game["events"][17]["gap"] = 4
    assert review(parse_game(game)).to_dict()["slips"] == [{"path": "/events/17/gap", "value": 5}]


@pytest.mark.parametrize(("language", "you"), [("en", r"\byou"), ("fr", r"\b(vous|votre|vos)\b")])
def test_the_turning_point_comes_first_and_nobody_is_called_you(cli, language, you):
    out = cli("review", WON, "--player", "Bob", "--lang", language).out
    assert f" {review(load_game(WON), 'Bob').turning_point.index + 1}." in out.splitlines()[1]
    assert not re.search(you, out, re.I)
    assert "first be known after event 39" in cli("review", EXAMPLES / "solved.json").text


def test_the_better_move_can_be_kept_back():
    result = review(load_game(WON), "Bob")
    shown, kept = (
        str([review_headline(result, shows_best=shows), review_sections(result, shows_best=shows)])
        for shows in (True, False)
    )
    better = choice_words(result, result.turning_point.best)
    assert (better in shown, better in kept, "better" in kept) == (True, False, False)


def test_several_games_show_habits(cli):
    games = [json.loads(dump_game(game)) for game in dealt_games("random", "casual", games=2)]
    summary = cli("review", *games, "--player", "Seat 1", "--json").json
    moves = [move for one in summary["reviews"] for move in one["moves"] + one["passes"]]
    lost = sum(move["best_win_chance"] - move["win_chance"] for move in moves)
    assert sum(habit["cost_per_game"] for habit in summary["habits"]) == pytest.approx(lost / 2)
    assert summary["wins"] == sum(game["me"] == "Seat 1" for game in games)
    assert cli("review", *games).text.startswith("2 games, 2 won")
    refused = cli("review", games[0], EXAMPLES / "slip.json")
    assert (refused.status, "slip.json: No hand fits" in refused.text) == (3, True)


def test_a_long_record_is_estimated_only_near_its_end(monkeypatch):
    game = dealt_games("random", "casual", games=2)[0]
    padding = (Seen("Seat 1", game.centre),) * 9_000
    long = replace(game, events=(*game.events[:2], *padding, *game.events[2:]))
    positions = []
    monkeypatch.setattr(
        "gotfive_solver._advice.rated_moves.Position",
        lambda view: positions.append(0) or Position(view),
    )
    result = review(long, "Seat 1")
    assert 0 < len(positions) < 10
    assert [t.bits for t in result.turns] == [t.bits for t in review(game, "Seat 1").turns]


def test_a_verdict_leads_with_the_figures_that_it_rests_on(cli):
    run = cli("review", CASES / "odd-verdict.json", "--player", "Seat 1", "--json")
    reviewed = review(load_game(CASES / "odd-verdict.json"), "Seat 1")
    assert run.json["turning_point"]["reason"].startswith("It ")
    assert run.json["turning_point"]["reason"] in review_headline(reviewed)
    let_go = Move(31, "pass", None, (3, 16, 40, 42, 44), 0.16, 0.19, (None, 1 / 14))
    assert move_verdict(reviewed, let_go, shows_best=False) == (
        "Waiting gave a chance to win of about 16%; the best move gave about 19% "
        "(judging by the opponents' moves; 7% if all hands are equally likely)."
    )


def test_a_guess_that_would_have_been_a_gamble_is_not_given_as_the_real_hand():
    gambles = []
    for game in dealt_games("cautious", "cautious", games=12):
        for move in review(game, "Seat 1").passes:
            if move.is_weak:
                gambles.append(move.exact_chances[1] < 1)
                assert ("whether or not it was right" in move.reason) == gambles[-1]
    assert any(gambles)


def test_a_reason_that_names_an_opponent_also_says_what_the_player_learns():
    games = dealt_games("casual", "cautious", games=8)
    moves = [move for game in games for move in review(game, "Seat 1").moves]
    reasons = [move.reason for move in moves if "Seat 2" in (move.reason or "")]
    assert reasons
    assert all(re.search("hands this turn|tell about as much", reason) for reason in reasons)


def test_a_hasty_guess_is_told_what_the_turn_would_have_left():
    game = first_events(next(iter(dealt_games("casual", "cautious", games=1))), 0)
    name = game.names[0]
    hand, hands = game.player(name).hand, possible(game, player=name).hands
    (move,) = review(game.with_events(Guess(name, hand)), name).moves
    bits = next(d.bits for d in advise(game, player=name).draws if d.colour == move.best)
    assert move.reason.endswith(f"That turn would have left about {round(hands / 2**bits)}.")


def test_moves_with_no_estimate_are_not_called_the_best():
    rated = Move(0, "draw", "blue", "blue", 0.5, 0.5)
    spare = Move(2, "guess", (1, 2, 3, 4, 5), (1, 2, 3, 4, 5))
    reviewed = replace(review(load_game(EXAMPLES / "state.json")), passes=())
    whole, partial = (replace(reviewed, moves=moves) for moves in ((rated,), (rated, spare)))
    assert (review_headline(whole)[:14], review_notes(whole)) == ("Every move was", [])
    assert review_headline(partial).startswith("Every move that can be rated")
    assert review_notes(partial)[0].startswith("1 move can't be rated")
