"""Practice on the page: the bots, the end, the rematch, the file, and the words."""

import json
import re

import pytest

from gotfive_solver import hands, parse_game, possible, review
from gotfive_solver._game.event_dicts import event_to_dict
from gotfive_solver._game.record import Clue, Draw
from gotfive_solver._game.wording import describe_event
from gotfive_solver._present.lesson import STEPS
from gotfive_solver._text.languages import named_language, plain
from gotfive_solver._text.message import ENGLISH, capitalised
from tests.files import case
from tests.serving import PANELS, Alone, any_move, assert_plain, words_of


def _practice(strengths, language=ENGLISH, **choices):
    player = Alone(language=language)
    player.do("new", mode="practice", bots=len(strengths), bot=strengths, seed="3", **choices)
    return player


def test_the_bots_are_named_with_their_racks():
    player = _practice(["expert", "casual"], named_language("fr"))
    assert player.page.game.names == ("Vous", "Robot 1", "Robot 2")
    for bot, strength in zip(player.page.game.players[1:], ("Expert", "Amateur"), strict=True):
        tiles = " ".join(map(str, bot.hand))
        assert f"{bot.name} {strength} {tiles}" in " ".join(player.text.replace("•", "").split())


def test_every_move_of_a_bot_is_shown_up_to_its_last():
    player = _practice(["greedy", "cautious"])
    while player.state["screen"] == "play":
        before = len(player.page.game.events)
        any_move(player)
        game = player.page.game
        shown = words_of(player.state["html"].partition('class="recent"')[0])
        for event in game.events[before:]:
            if event.player != game.me:
                assert plain(ENGLISH).say(capitalised(describe_event(game, event))) in shown
    assert any(isinstance(e, Draw | Clue) for e in game.events[before:])


def test_a_wrong_guess_stands_beside_the_real_tiles():
    player = _practice(["greedy", "greedy"])
    real = player.page.game.player().hand
    wrong = real[0] + 5 if real[0] < 56 else real[0] - 5
    player.guess("You", [wrong, *real[1:]])
    guessed, _, were = player.text.partition("Your tiles were")
    assert guessed.startswith("Your guess was wrong The game is over: Bot 1 has won.")
    assert (guessed.count("✕"), guessed.count("✓")) == (1, 4)
    assert [word for word in were.split() if word.isdigit()][:5] == [*map(str, real)]


def test_a_rematch_keeps_the_settings():
    rules = {"guesses": "2", "draw": "blind", "clues": ["interval", "higher"]}
    player = _practice(["expert", "casual"], level="hints", **rules)
    first = player.page.game
    player.do("rematch", sure=True)
    second = player.page.game
    assert (second.rules, second.rules.guesses, second.player().help) == (first.rules, 2, "hints")
    assert [bot.bot for bot in second.players[1:]] == ["expert", "casual"]
    said = player.panel("rules")
    assert ("Higher than 39?" in said, "2 guesses" in said) == (True, True)
    assert not any(words in said for words in ("Same dots as 39?", "any colour", "one guess"))


def test_a_download_says_first_if_it_will_not_reopen_as_practice():
    player = _practice(["casual"])
    warning = player.press(player.get("panel/menu"), "Download the game file")
    assert "the bots can't play on from it" in words_of(warning["html"])
    player.guess("You", list(player.page.game.player().hand))
    assert "data-download" in player.get("panel/menu")["html"]
    again = Alone()
    again.post("open", player.get("download")["file"].encode())
    assert (again.page.seating.mode, again.page.game) == ("practice", player.page.game)


def test_the_guided_game_is_offered_first_and_can_be_left():
    player = Alone()
    assert player.text.index("Learn to play") < player.text.index("Practice")
    player.press(player.state, "Learn to play")
    player.press(player.state, "Next")
    again, store = Alone(), player.page.store
    again.page.resume(parse_game(store.text), store)
    assert "They stand in order" in again.text
    player.press(player.state, "Leave the guide")
    assert "Your turn: pick a colour" in player.text
    home = player.panel("home")
    assert home.index("Learn to play") > home.index("Practice")


def test_the_guides_tile_can_be_tapped_on_the_sheet_too():
    player = Alone()
    player.press(player.state, "Learn to play")
    assert "Use it for a clue" not in player.panel("tile?tile=22")
    player.do("colour", colour="pink")
    assert ["Use it for a clue" in player.panel(f"tile?tile={n}") for n in (22, 47)] == [
        False,
        True,
    ]


@pytest.mark.parametrize("code", ["en", "fr"])
def test_no_screen_or_panel_has_jargon(code):
    language = named_language(code)
    players = [_practice(["casual"], language) for _ in range(2)]
    while players[0].state["screen"] == "play":
        any_move(players[0])
    for name in ("mid-game", "slip", "solved", "lost-by-a-slip", "spoiled-hint"):
        players.append(Alone(language=language))
        assert "state" in players[-1].post("open", json.dumps(case(name)).encode())
    for player in players:
        assert_plain(player.state["html"])
        for target in [*PANELS, "review?best=1"]:
            reply = player.get(f"panel/{target}")
            assert_plain(reply.get("html", ""), reply.get("said"), reply.get("error"))


def test_a_bot_that_wins_before_my_clue_is_answered_is_said_to():
    said = set()
    for seed in (61, 62):
        player = Alone()
        player.do("new", mode="practice", bots=3, bot=["cautious"] * 3, seed=seed)
        while player.state["screen"] == "play":
            was_asking, before = player.page.table.phase == "ask", len(player.page.game.events)
            any_move(player)
        is_unanswered = was_asking and not isinstance(player.page.game.events[before], Clue)
        assert ("your clue was not answered" in player.text) == is_unanswered
        said.add(is_unanswered)
    assert said == {False, True}


def test_the_review_of_the_guided_game_leaves_out_the_moves_that_it_dictated():
    player = Alone()
    player.do("new", mode="practice", teaches=True)
    for step in STEPS:
        if step.points_at == "pile":
            player.do("colour", colour=step.move)
        elif step.points_at == "pool":
            player.do("enter", event=event_to_dict(Clue("You", step.move)))
        elif step.points_at == "play on":
            player.do("play on")
    assert any(move.is_weak for move in review(player.page.game).moves)
    player.guess("You", [1, 2, 3, 4, 5])
    reviewed = player.get("panel/review")["html"]
    assert ("Guessing 1 2 3 4 5 gave" in reviewed, "retry?index" in reviewed) == (True, False)
    assert "drawing" not in player.panel("review?best=1").lower()


def test_a_pool_tile_opens_no_clue_until_one_is_due():
    player = _practice(["cautious"])
    said = []
    for _ in range(3):
        reply = player.open(f"clue?tile={player.page.game.pool[0]}")
        said.append(reply.get("error"))
        any_move(player)
    assert said == ["Your turn: pick a colour to draw.", None, "It is Bot 1's turn."]


def test_a_hasty_guess_can_be_tried_again():
    player = _practice(["cautious"])
    player.guess("You", [1, 2, 3, 4, 5])
    retry = player.press(player.get("panel/review"), "better move than guessing 1 2 3 4 5")
    assert "the best move gave" in retry["html"]
    best = review(player.page.game).moves[0].best
    offered = re.findall(r'aria-label="(\w+)" aria-pressed', retry["html"])
    assert offered == list(player.page.game.deck.colours)
    drawn = player.get(f"panel/retry?index=0&choice={offered.index(best)}")["html"]
    assert f"Found it! Drawing {best} gave" in drawn
    for html in (drawn, player.press(retry, "Show the better move")["html"]):
        assert re.findall(r'aria-label="(\w+)" aria-pressed="true"', html) == [best]


def test_a_guess_in_place_of_a_clue_is_tried_against_the_questions():
    player = _practice(["cautious"])
    any_move(player)
    player.guess("You", [1, 2, 3, 4, 5])
    assert player.get("panel/retry?index=1")["html"].count("aria-pressed") == 6 * 6


def test_a_guess_out_of_turn_is_no_quiz_and_its_better_move_is_named():
    player = _practice(["cautious"])
    for _ in range(2):
        any_move(player)
    player.guess("You", [1, 2, 3, 4, 5])
    reviewed = player.get("panel/review")["html"]
    assert ("waiting would have given" in reviewed, "retry?index=2" in reviewed) == (True, False)
    assert player.panel("retry?index=2") == ""


def test_a_long_shot_keeps_its_chance_and_its_round_in_the_review():
    player = _practice(["cautious"])
    for _ in range(3):
        any_move(player)
    assert player.page.table.phase == "draw"
    view = player.page.table.view()
    assert possible(view).hands > 200
    player.guess("You", next(iter(hands(view))))
    said = player.panel("review?best=1")
    assert re.search(r"came in round 2. Guessing [\d ]+ gave a chance to win of <1%", said)
    assert "in round 2 <1%" in said


def test_an_unnamed_player_is_you_in_the_language_of_the_moment():
    player = _practice(["casual"])
    player.language = named_language("fr")
    assert "Vous et Bot 1" in player.panel("home")
