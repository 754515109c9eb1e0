"""At a shared table, the advice and the review allow for the opponents' own phones."""

from functools import cache

import pytest

from gotfive_solver import Draw, advise, review
from gotfive_solver._present.review import review_headline
from gotfive_solver._text.languages import plainly
from tests.rated import dealt_games
from tests.serving import deal, phones_for


@cache
def _photo_finish():
    """A game in which the next player could tell that the winner's last clue had solved it."""
    for game in dealt_games("greedy", "greedy", "greedy", games=40):
        (winner,) = game.winners
        chaser = game.names[(game.names.index(winner) + 1) % 3]
        advice = advise(game, chaser, after=len(game.events) - 1)
        solved = [each.name for each in advice.opponents if each.max_hands == 1]
        if solved == [winner] and advice.move["type"] == "draw" and 2 < advice.hands < 10:
            return game, winner, chaser
    raise AssertionError("no such game")


def _before_the_guess():
    game, winner, chaser = _photo_finish()
    racks = {player.name: list(player.tiles) for player in game.players}
    phones = phones_for(racks)
    deal(phones, racks, list(game.centre))
    for event in game.events[:-1]:
        if isinstance(event, Draw):
            phones[event.player].do("draw", tile=event.tile)
        else:
            asked = event.question.to_dict()
            phones[event.player].do("enter", event={"player": event.player, **asked})
    return phones[winner], phones[chaser], winner, racks


def test_the_advice_is_to_guess_while_an_opponents_phone_shows_their_hand():
    leader, chaser, winner, _ = _before_the_guess()
    assert ("risk a guess" in chaser.text, "risk a guess" in leader.text) == (True, False)
    assert 'class="main" data-open="advice"' in chaser.state["html"]
    advice = chaser.panel("advice")
    assert "Risk a guess now" in advice
    assert f"{winner} has enough clues to win now. You have" in advice
    assert "Playing on pays" not in advice


@pytest.mark.parametrize("lacks", ["hints", "none", "a phone"])
def test_an_opponent_without_that_help_may_not_have_noticed(lacks):
    leader, chaser, winner, _ = _before_the_guess()
    if lacks == "a phone":
        leader.do("free", seat=winner, sure=True)
    else:
        leader.do("help", level=lacks)
    advice = chaser.panel("advice")
    assert ("Draw " in advice, "risk a guess" in chaser.text) == (True, False)
    assert f"Playing on pays only if {winner} hasn't noticed" in advice
    assert "against opponents who have this help too" in advice
    assert 'data-open="guess?hand=' in chaser.open("advice")["html"]


def test_a_player_who_keeps_their_own_sheet_is_not_told_to_guess():
    _, chaser, *_ = _before_the_guess()
    chaser.do("help", level="hints")
    assert "risk a guess" not in chaser.text


def test_with_no_helped_opponent_the_chances_are_those_against_people():
    _, chaser, *_ = _before_the_guess()
    for phone in chaser.others:
        phone.do("help", level="hints")
    advice = chaser.panel("advice")
    assert "Your chance to win with each move" in advice
    assert "this help too" not in advice


def test_the_review_and_the_retry_judge_as_the_advice_did():
    leader, chaser, winner, racks = _before_the_guess()
    game, _, name = _photo_finish()
    index = len(game.events) - 1
    used = {*game.centre, *(n for rack in racks.values() for n in rack)}
    used |= {event.tile for event in game.events[:-1]}
    chaser.do("draw", tile=next(n for n in range(1, 61) if n not in used))
    leader.guess(winner, racks[winner])

    reviewed = review(chaser.page.game, name, against="helped")
    assert reviewed.moves[-1].is_weak
    assert isinstance(reviewed.moves[-1].best, tuple)
    shown = chaser.panel("review?best=1")
    assert plainly(review_headline(reviewed, shows_best=True)) in shown
    assert "against opponents who have this help too" in shown
    retry = chaser.open(f"retry?index={index}")
    waiting = f"{round(100 * reviewed.moves[-1].win_chance)}%"
    for tried in ("", "&choice=0"):
        assert f"about {waiting}" in chaser.panel(f"retry?index={index}{tried}")
    assert 'class="warning found"' not in chaser.open(f"retry?index={index}&choice=0")["html"]
    assert 'class="warning found"' in chaser.press(retry, "Guess")["html"]
